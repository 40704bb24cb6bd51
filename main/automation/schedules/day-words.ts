/** The days in a schedule's words, as the last three fields of a cron pattern. */

import { refuse } from '#shared/errors'
import type { Phrases } from './phrases.ts'
import { Rhythm, toDate } from './rhythm.ts'
import { countOf } from './time-words.ts'

const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat']
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']
const RANKS = ['first', 'second', 'third', 'fourth', 'fifth']

export const WEEKDAY = '(?:sun|mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?)(?:day)?s?'
const WORKDAY = '(?:week|work|working|business) ?days?'
export const MONTH =
  'jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?'
const RANK = String.raw`(?:${RANKS.join('|')}|last|\d{1,2}(?:st|nd|rd|th))`

const whole = (pattern: string): RegExp => new RegExp(String.raw`\b(?:${pattern})\b`, 'g')
export const weekdayOf = (name = ''): number => WEEKDAYS.indexOf(name.slice(0, 3))
const rankOf = (text = ''): string => (text === 'last' ? 'L' : String(RANKS.indexOf(text) + 1 || Number.parseInt(text)))
const field = (values: (string | number)[]): string => [...new Set(values)].join(',') || '*'

/** "The first and third Monday". */
function readRankedWeekdays(phrases: Phrases): string[] {
  return phrases.takeAll(whole(`(${RANK}(?: and ${RANK})*) (${WEEKDAY})`)).flatMap(([, ranks = '', day]) =>
    ranks
      .split(' and ')
      .map(rankOf)
      .map((rank) => `${weekdayOf(day)}${rank === 'L' ? rank : `#${rank}`}`),
  )
}

function readWeekdays(phrases: Phrases): string[] {
  const ranges = phrases.takeAll(whole(`(?:from )?(${WEEKDAY}) ?(?:-|to|through|thru) ?(${WEEKDAY})`))
  return [
    ...ranges.flatMap(([, from, to]) => {
      const [first, last] = [weekdayOf(from), weekdayOf(to)]
      if (first <= last) return `${first}-${last}`
      return [...WEEKDAYS.keys()].filter((day) => day >= first || day <= last).map(String)
    }),
    ...phrases.takeAll(whole(WORKDAY)).map(() => '1-5'),
    ...phrases.takeAll(whole('weekends?')).flatMap(() => ['6', '0']),
    ...phrases.takeAll(whole(WEEKDAY)).map(([day]) => String(weekdayOf(day))),
  ]
}

/** "The last day of the quarter" and "of the year" are in their last months, and any other day is in their first. */
function readMonths(phrases: Phrases, dates: string[]): number[] {
  const isAtEnd = dates.every((date) => date.includes('L'))
  if (phrases.take(/\bquarter(?:ly)?\b/)) return isAtEnd ? [3, 6, 9, 12] : [1, 4, 7, 10]
  const named = phrases.takeAll(whole(MONTH)).map(([name = '']) => MONTHS.indexOf(name.slice(0, 3)) + 1)
  const isOfYear = named.length === 0 && dates.length > 0 && /\bof (?:\w+ )?year\b/.test(phrases.rest)
  return isOfYear ? [isAtEnd ? 12 : 1] : named
}

const RHYTHM = new RegExp(
  String.raw`\b(?:(?:every|each) (other|\d{1,3}|[a-z]+(?= (?:day|week|month|year)s\b)|(?:second|third|fourth|\d(?:nd|rd|th))(?= (?:week|month|year)\b))|(?:every )?alternat(?:e|ing)) (?:(day|week|month|year)s?|(${WEEKDAY}))\b`,
)

/** Takes the count out of "every 3 weeks" and "every other Monday", and leaves the week or the Monday. */
export function readRhythm(phrases: Phrases): Rhythm | undefined {
  if (/\bbi-?(?:week|month|annual)ly\b/.test(phrases.rest))
    refuse('That may mean twice in each, or every other. Say "every other Monday", or "the 1st and 15th".')
  phrases.replace(/\b(?:(?:every|each|once a) fortnight|fortnightly)\b/, 'every other week')
  const [phrase, word = 'other', unit = 'week', weekday] = RHYTHM.exec(phrases.rest) ?? []
  const count = countOf(word) || Number(rankOf(word))
  if (!phrase || Number.isNaN(count)) return undefined
  phrases.replace(RHYTHM, `every ${weekday ?? unit}`)
  if (count === 1) return undefined
  return Rhythm.safeParse({ count, unit }).data ?? refuse(`"${phrase}" is not a whole number of ${unit}s.`)
}

const PERIOD = `month|quarter|year|${MONTH}`

function spellOutEnds(phrases: Phrases): void {
  phrases.replace(/\beom\b/, 'end of month')
  phrases.replace(whole(`(month|quarter|year)(?:['’]s)?[ -]?ends?`), 'end of $1')
  phrases.replace(whole(`end[ -]of[ -](?:the |each |every )?(${PERIOD})`), 'the last day of each $1')
  phrases.replace(whole(`(?:start|beginning) of (?:the |each |every )?(${PERIOD})`), 'the first day of each $1')
}

/** "Every 3 weeks starting 4 January" is on that day of the week. */
function daysLike(firstDay: string, { unit }: Rhythm): string {
  const date = toDate(firstDay)
  if (unit === 'week') return `* * ${date.getDay()}`
  if (unit !== 'day' && date.getDate() > 28)
    refuse('Not every month has that day. Name the day as well, such as "on the last day".')
  return unit === 'day' ? '* * *' : `${date.getDate()} ${unit === 'year' ? date.getMonth() + 1 : '*'} *`
}

function fitsRhythm({ unit }: Rhythm, named: Record<'weekdays' | 'daysOfMonth' | 'months', unknown[]>): boolean {
  const { weekdays, daysOfMonth, months } = named
  const clashing = { day: [weekdays, daysOfMonth, months], week: [daysOfMonth, months], month: [months], year: [] }
  return clashing[unit].flat().length === 0
}

export function readDays(phrases: Phrases, { rhythm, firstDay }: { rhythm?: Rhythm; firstDay?: string }): string {
  spellOutEnds(phrases)
  const ranked = readRankedWeekdays(phrases)
  const workdays = phrases.takeAll(whole(`(first|1st|last) ${WORKDAY}`)).map(([, rank]) => `${rankOf(rank)}W`)
  const weekdays = readWeekdays(phrases)
  const numbered = phrases.takeAll(
    whole(String.raw`${RANK}|(?<=(?:\bday|\bthe|${MONTH}) )\d\d?|\d\d?(?= (?:${MONTH}))`),
  )
  const dates = [...workdays, ...numbered.map(([rank]) => rankOf(rank))]
  const months = readMonths(phrases, [...dates, ...ranked])

  const [period] = phrases.take(/\b(?:week|month|year)(?:ly)?\b|\bannually\b/) ?? []
  const namesMonths = months.length > 0
  const namesDays = dates.length + ranked.length + weekdays.length > 0
  if (rhythm && firstDay && !namesDays && !namesMonths) return daysLike(firstDay, rhythm)
  if (rhythm && !fitsRhythm(rhythm, { weekdays, daysOfMonth: [...dates, ...ranked], months }))
    refuse(`Those days do not go with every ${rhythm.count} ${rhythm.unit}s. Write it like "every other Monday at 9".`)
  if (dates.length > 0 && weekdays.length + ranked.length > 0)
    refuse('Name days of the week or of the month, but not both.')
  // "Every second Monday" and "every second day" may as well mean every other one.
  if (ranked.length + dates.length > 0 && !period && !namesMonths && !/\bthe\b/.test(phrases.rest))
    refuse('If a day of the month is meant, add "of each month".')
  if (period?.startsWith('week') && weekdays.length === 0)
    refuse(`Say on which day, such as "every ${rhythm ? `${rhythm.count} weeks on ` : ''}Monday at 9".`)
  if (period?.startsWith('month') && dates.length + ranked.length === 0)
    refuse('Say on which day of the month, such as "first day of each month at 9".')
  if ((/^(?:year|annual)/.test(period ?? '') && !namesMonths) || (namesMonths && !namesDays))
    refuse('Say on which day and in which month, such as "every 1 March at 9".')
  return [dates, months, [...ranked, ...weekdays]].map(field).join(' ')
}
