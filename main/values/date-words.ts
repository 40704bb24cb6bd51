import * as chrono from 'chrono-node'
import { addDays } from 'date-fns/addDays'
import { addMonths } from 'date-fns/addMonths'
import { differenceInCalendarMonths } from 'date-fns/differenceInCalendarMonths'
import { eachDayOfInterval } from 'date-fns/eachDayOfInterval'
import { format } from 'date-fns/format'
import { isWeekend } from 'date-fns/isWeekend'
import { startOfISOWeek } from 'date-fns/startOfISOWeek'
import { startOfMonth } from 'date-fns/startOfMonth'
import { startOfQuarter } from 'date-fns/startOfQuarter'
import { startOfYear } from 'date-fns/startOfYear'

const LANGUAGES = [chrono.en, chrono.de, chrono.fr, chrono.es, chrono.it, chrono.nl, chrono.pt]

const UNITS = {
  week: { startOf: startOfISOWeek, add: (day: Date, count: number) => addDays(day, 7 * count) },
  month: { startOf: startOfMonth, add: addMonths },
  quarter: { startOf: startOfQuarter, add: (day: Date, count: number) => addMonths(day, 3 * count) },
  year: { startOf: startOfYear, add: (day: Date, count: number) => addMonths(day, 12 * count) },
}
type Unit = (typeof UNITS)[keyof typeof UNITS]

const SHIFTS = new Map(Object.entries({ last: -1, previous: -1, this: 0, current: 0, next: 1 }))
const PLACES = new Map(
  Object.entries({ start: 0, beginning: 0, first: 0, second: 1, third: 2, fourth: 3, last: -1, end: -1 }),
)
const WORKING_DAY = /^(?:(?:working|business) day|weekday|workday)$/

function daysFrom(start: Date, unit: Unit): Date[] {
  return eachDayOfInterval({ start, end: addDays(unit.add(start, 1), -1) })
}

/** The days of "last month", "quarter", "March", "March 2026", "Q1" or "2026". */
function daysOfPeriod(words: string, today: Date): Date[] {
  const [, which = 'this', name] = /^(?:(\w+) )?(\w+)$/.exec(words) ?? []
  const unit = Object.entries(UNITS).find(([each]) => each === name)?.[1]
  const shift = SHIFTS.get(which)
  if (unit) return shift === undefined ? [] : daysFrom(unit.add(unit.startOf(today), shift), unit)
  if (/^[1-9]\d{3}$/.test(words)) return daysFrom(new Date(Number(words), 0), UNITS.year)

  const [, part = '', year = today.getFullYear()] = /^(q[1-4]|[a-z]{3,})(?: ([1-9]\d{3}))?$/.exec(words) ?? []
  if (/^q\d$/.test(part)) return daysFrom(new Date(Number(year), 3 * (Number(part[1]) - 1)), UNITS.quarter)
  const months = Array.from({ length: 12 }, (_, month) => new Date(Number(year), month))
  const start = months.find((month) => part && format(month, 'MMMM').toLowerCase().startsWith(part))
  return start ? daysFrom(start, UNITS.month) : []
}

function isOfKind(day: Date, kind: string): boolean {
  if (WORKING_DAY.test(kind)) return !isWeekend(day)
  return kind === 'day' || format(day, 'EEEE').toLowerCase() === kind
}

/** "first day of last month", "end of quarter", "15th of next month", "last Friday of March". chrono has none of them. */
function dayOfPeriod(words: string, today: Date): Date | undefined {
  const [, place = '', kind = 'day', period = ''] = /^(\w+)(?: (.+?))? of (.+)$/.exec(words) ?? []
  const index = PLACES.get(place) ?? Number(/^([1-9]\d?)(?:st|nd|rd|th)?$/.exec(place)?.[1]) - 1
  if (Number.isNaN(index)) return undefined
  return daysOfPeriod(period, today)
    .filter((day) => isOfKind(day, kind))
    .at(index)
}

/** chrono finds a date anywhere in a text and guesses what is left out, and neither will do here. */
function dayByChrono(text: string, today: Date): Date | undefined {
  // It would also take 3/4 for the fourth of March.
  if (/\d[-/.]\d/.test(text)) return undefined
  const isCounted = /\b(?:ago|from now|from today)$|^in \w+ \w+$/i.test(text)
  for (const language of LANGUAGES) {
    const [found] = language.parse(text, today)
    if (!found || found.end || found.text.length < text.replace(/^on /i, '').length) continue
    const { start } = found
    if (!isCounted && !start.isCertain('day') && !start.isCertain('weekday')) continue
    // Left to itself, it puts "3 March" into whichever year is nearest.
    const hasNoYear = start.isCertain('day') && !start.isCertain('year')
    const year = hasNoYear ? today.getFullYear() : Number(start.get('year'))
    const day = new Date(year, Number(start.get('month')) - 1, Number(start.get('day')), 12)
    // `Date` runs over the end of a month, and makes 1926 of the year 26.
    return day.getDate() === start.get('day') && day.getFullYear() === year ? day : undefined
  }
  return undefined
}

/** "2 months ago", "in a year". On the 31st, chrono would run over the end of a shorter month. */
function monthsAway(words: string, today: Date): Date | undefined {
  if (!/^(?:in )?\w+ (?:month|quarter|year)s?(?: ago| from now| from today)?$/.test(words)) return undefined
  const start = dayByChrono(words, startOfMonth(today))
  return start && addMonths(today, differenceInCalendarMonths(start, today))
}

/** "previous working day", "next business day". */
function nearestWorkingDay(words: string, today: Date): Date | undefined {
  const [, which = '', kind = ''] = /^(\w+) (.+)$/.exec(words) ?? []
  const shift = SHIFTS.get(which)
  if (!shift || !WORKING_DAY.test(kind)) return undefined
  return [1, 2, 3].map((count) => addDays(today, shift * count)).find((day) => !isWeekend(day))
}

/** The one day that all of the text means, counted from `today`. */
export function dayInWords(text: string, today: Date): Date | undefined {
  const words = text.toLowerCase().replace(/\bthe /g, '')
  return (
    dayOfPeriod(words, today) ?? nearestWorkingDay(words, today) ?? monthsAway(words, today) ?? dayByChrono(text, today)
  )
}
