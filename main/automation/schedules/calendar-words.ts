/** The one day in a schedule's words: that of a single run, or the one that it starts from. */

import { addDays } from 'date-fns/addDays'
import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays'
import { dayInWords } from '#main/values/date-words'
import { refuse } from '#shared/errors'
import { MONTH, WEEKDAY, weekdayOf } from './day-words.ts'
import type { Phrases } from './phrases.ts'
import { toDate, toDay } from './rhythm.ts'

/** A date without a year that passed this recently is taken for a past one, and not for next year's. */
const RECENT_DAYS = 31
const ISO_DAY = /^\d{4}-\d\d-\d\d$/
const HAS_MONTH = new RegExp(String.raw`\b(?:${MONTH})\b`)
const LEADING_WEEKDAY = new RegExp(String.raw`^(?:this |coming |this coming )?(${WEEKDAY})(?: (?=.*\d)|$)`)

/** Done before the times are read, which would take 05.03 for one. */
export function refuseNumericDate(words: string): void {
  const [date] = /\b\d+\/\d+(?:\/\d+)?|\b\d\d?([.-])\d\d?\1\d+/.exec(words) ?? []
  if (date) refuse(`A date such as "${date}" can be read in more than one way. Name the month, as in "5 March".`)
}

function dateOf(words: string, today: Date): Date | undefined {
  if (ISO_DAY.test(words)) return Number.isNaN(toDate(words).getTime()) ? undefined : toDate(words)
  if (/^(?:the )?day after tomorrow$/.test(words)) return addDays(today, 2)
  if (!HAS_MONTH.test(words) || /\d{4}/.test(words)) return dayInWords(words, today)
  return [-1, 0, 1]
    .map((years) => dayInWords(`${words} ${today.getFullYear() + years}`, today))
    .find((date) => date && differenceInCalendarDays(today, date) <= RECENT_DAYS)
}

/** What is left of the words once the times are out, without the words that only join them. */
export const tidied = (words: string): string =>
  words
    .replace(/·|\b(?:and|on|once|one[ -]time|only|just|run|(?:in the |this )?morning)\b|:/g, ' ')
    .replace(/\s+/g, ' ')
    .trim()

/** Days are written `yyyy-MM-dd`. A weekday alone is the first such day from today on. */
export function readDay(words: string, today: string): string {
  const [lead = '', weekday] = LEADING_WEEKDAY.exec(words) ?? []
  const rest = words.slice(lead.length)
  const now = toDate(today)
  if (weekday && rest === '') return toDay(addDays(now, (weekdayOf(weekday) - now.getDay() + 7) % 7))
  if (/^(?:next|this) (?:week|month|year)$/.test(words)) refuse(`Say on which day of ${words}.`)
  // A second time of day would be read and then dropped.
  const date = /\bat\b|\d ?[ap]m|hour|minute/.test(rest) ? undefined : dateOf(rest, now)
  if (!date || date.getFullYear() > 2999)
    refuse(`"${words}" is not understood as a day. Write it like "tomorrow", "next Friday" or "5 March".`)
  if (weekday && date.getDay() !== weekdayOf(weekday))
    refuse(`"${words}" cannot be: that date is a ${date.toLocaleDateString('en', { weekday: 'long' })}.`)
  return toDay(date)
}

const START =
  /\b(?:(?:starting|beginning(?! of))(?: from| with)?|from(?= next| to(?:day|morrow)| (?:the )?\d))\b(.*?)(?=·| every|$)/
const PERIOD = new RegExp(String.raw`^(?:in )?((?:next|this) (?:week|month|quarter|year)|(?:${MONTH})(?: \d{4})?)$`)

/** "Starting 4 January", "from next week". */
export function readStart(phrases: Phrases, today: string): string | undefined {
  const [phrase, text = ''] = phrases.take(START) ?? []
  if (!phrase) return undefined
  const words = tidied(text).replace(PERIOD, 'start of $1')
  return words ? readDay(words, today) : refuse('Say from which day, such as "starting next Monday".')
}
