import { format } from 'date-fns/format'
import { isExists } from 'date-fns/isExists'
import { WheelhouseError } from '#shared/errors'
import { ISO_FORMAT } from './date-formats.ts'
import { dayInWords } from './date-words.ts'

export interface Clock {
  now: Date
  /** The default is this machine's. */
  timeZone?: string
  /** How the site writes a date such as 03/04/2026, if that is known. */
  order?: DateOrder
}

export type DateOrder = 'dmy' | 'mdy'

/** `day` is written `yyyy-MM-dd`. An ambiguous date can be read once its `order` is known. */
export type DateReading = { day: string } | { problem: string; isAmbiguous: boolean }

const LONGEST = 100
/** Sites and spreadsheets add a time of day to a date: `16:05:30`, `4:05 p.m.`, `4 PM` or `noon`. */
const TIME =
  /(?:(?<=\d)T|,? (?:at |um )?)(?:(?<hour>\d\d?)(?::(?<minute>\d\d)(?::(?<second>\d\d(?:\.\d+)?))?|(?= ?[ap]\.?m)) ?(?:(?<half>[ap])\.?m\.?)?|(?<word>noon|midnight))(?<zone> ?(?:Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d?(?::?\d\d)?))?$/i
const YEAR_FIRST = /^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)[.日]?$|^(\d{4})(\d\d)(\d\d)$/
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/
/** A year of two digits is at most this far ahead. */
const YEARS_AHEAD = 20

/** Formatters are cached, since making one is slow and a batch reads thousands of dates. */
const calendars = new Map<string, Intl.DateTimeFormat>()

function calendarOf(timeZone: string): Intl.DateTimeFormat {
  const calendar =
    calendars.get(timeZone) ??
    new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: 'numeric', day: 'numeric' })
  calendars.set(timeZone, calendar)
  return calendar
}

/**
 * The current day in the time zone, as noon on this machine's clock, so that counting days never crosses a clock
 * change.
 */
function todayIn({ now, timeZone }: Clock): Date {
  if (timeZone === undefined) return new Date(now.getFullYear(), now.getMonth(), now.getDate(), 12)
  try {
    const parts = calendarOf(timeZone).formatToParts(now)
    const part = (type: string): number => Number(parts.find((each) => each.type === type)?.value)
    return new Date(part('year'), part('month') - 1, part('day'), 12)
  } catch (error) {
    throw new WheelhouseError('usage', `"${timeZone}" is not a time zone, such as Europe/Berlin.`, { cause: error })
  }
}

/** The day as `yyyy-MM-dd`, and the time as `HH:mm:ss`. */
export function momentOf(clock: Clock): { day: string; time: string } {
  const day = format(todayIn(clock), ISO_FORMAT)
  return { day, time: clock.now.toLocaleTimeString('en-GB', { timeZone: clock.timeZone }) }
}

function existing(year: number, month: number, day: number): Date[] {
  return isExists(year, month - 1, day) ? [new Date(year, month - 1, day, 12)] : []
}

function fullYear(digits: string, today: Date): number {
  if (digits.length === 4) return Number(digits)
  const latest = today.getFullYear() + YEARS_AHEAD
  return latest - ((latest - Number(digits)) % 100)
}

/** A day that is counted from today can fall in any year, or beyond the calendar. */
const hasFourDigits = (day: Date): boolean => day.getFullYear() >= 1000 && day.getFullYear() <= 9999

/** Each day that the text can mean. */
function meanings(text: string, today: Date, order: DateOrder | undefined): Date[] {
  const [year, month, day] = YEAR_FIRST.exec(text)?.slice(1).filter(Boolean).map(Number) ?? []
  if (year !== undefined) return existing(year, Number(month), Number(day))

  const [, first, separator, second, digits] = YEAR_LAST.exec(text) ?? []
  if (digits === undefined) return [dayInWords(text, today) ?? []].flat()
  const dayFirst = existing(fullYear(digits, today), Number(second), Number(first))
  const monthFirst = existing(fullYear(digits, today), Number(first), Number(second))
  if (order) return order === 'dmy' ? dayFirst : monthFirst
  // Where dates have dots, the day comes first.
  return separator === '.' || Number(first) === Number(second) ? dayFirst : [...dayFirst, ...monthFirst]
}

const tidy = (text: string): string => text.slice(0, LONGEST).normalize('NFKC').replace(/\s+/g, ' ').trim()

/** A date without the time of day that follows it. `seconds` count from midnight. */
export function splitTime(written: string): { date: string; seconds?: number; hasZone: boolean } {
  const text = tidy(written)
  const found = TIME.exec(text)
  const { hour = 0, minute = 0, second = 0, half, word, zone } = found?.groups ?? {}
  const hours = (half ? Number(hour) % 12 : Number(hour)) + (/^(?:p|noon)$/i.test(half ?? word ?? '') ? 12 : 0)
  if (!found || hours > 24 || Number(minute) > 59) return { date: text, hasZone: false }
  const seconds = 3600 * hours + 60 * Number(minute) + Number(second)
  return { date: text.slice(0, found.index), seconds, hasZone: zone !== undefined }
}

/** The order that some of these dates show, as 31/03/2026 does, if none shows the other. */
export function dateOrderOf(texts: string[]): DateOrder | undefined {
  const orders = texts.flatMap((text): DateOrder[] => {
    const [, first, , second] = YEAR_LAST.exec(splitTime(text).date) ?? []
    return Number(first) > 12 === Number(second) > 12 ? [] : [Number(first) > 12 ? 'dmy' : 'mdy']
  })
  return new Set(orders).size === 1 ? orders[0] : undefined
}

/** Reads a date as people write it, in figures or in words. */
export function readDate(written: string, { order, ...clock }: Clock): DateReading {
  const text = tidy(written)
  const days = written.length > LONGEST ? [] : meanings(splitTime(text).date, todayIn(clock), order)
  const [one, other] = days.filter(hasFourDigits)
  if (!one) {
    const examples = 'Write it as 2026-03-31, or in words such as "yesterday" or "first day of last month".'
    return { problem: `"${text}" is not a date. ${examples}`, isAmbiguous: false }
  }
  if (!other) return { day: format(one, ISO_FORMAT) }
  const either = (pattern: string): string => `${format(one, pattern)} or ${format(other, pattern)}`
  return { problem: `"${text}" can mean ${either('d MMMM yyyy')}. Write ${either(ISO_FORMAT)}.`, isAmbiguous: true }
}
