/** The words for a single run: "tomorrow at 9", "on 5 March at 9", "in 2 hours". */

import { addDays } from 'date-fns/addDays'
import { refuse } from '#shared/errors'
import { readDay, tidied } from './calendar-words.ts'
import { MONTH } from './day-words.ts'
import type { Phrases } from './phrases.ts'
import { timeOn, toDate, toDay, type Written } from './rhythm.ts'
import { countOf, readTimes } from './time-words.ts'

const RECURS =
  /\b(?:every|each|(?:dai|night|hour|week|month|quarter|year|annual)ly|fortnightly|alternate|starting|beginning(?! of)|once (?:an?|per)|(?:week|sun|mon|tues|wednes|thurs|fri|satur)days)\b/
const NAMES_ONE_DAY =
  /\b(?:once|one[ -]time|today|tonight|tomorrow|yesterday|next|this|coming|ago|from now|\d{4}|in .*(?:day|week|month|year)s?)\b/
const DATE = String.raw`(?:\d\d?(?:st|nd|rd|th)? (?:of )?(?:${MONTH})|(?:${MONTH}) (?:the )?\d\d?(?:st|nd|rd|th)?)`
const ONE_DATE = new RegExp(String.raw`^(?:[a-z]{3,} )?(?:the )?${DATE}$`)

const UNITS_MS = new Map(Object.entries({ s: 1000, m: 60_000, h: 3_600_000 }))
const AMOUNT = /(\d{1,4}(?:\.\d+)?|[a-z]+(?= ))(?: an?)? ?(sec(?:ond)?s?|min(?:ute)?s?|hours?|hrs?|[smh])\b/g

/** "In 1 hour and 30 minutes", in milliseconds. */
function readDelay(text: string): number | undefined {
  const [, inWords, fromNow] = /^(?:in (.+)|(.+) from now)$/.exec(text) ?? []
  const words = inWords ?? fromNow
  if (!words || words.replace(AMOUNT, '').trim() !== '') return undefined
  const parts = [...words.matchAll(AMOUNT)].map(
    ([, count = '', unit = '']) => (/^an?$/.test(count) ? 1 : countOf(count)) * Number(UNITS_MS.get(unit.charAt(0))),
  )
  const delay = Math.round(parts.reduce((sum, part) => sum + part))
  return Number.isNaN(delay) ? undefined : delay
}

/** The moment of a single run, or null for words that recur, from which nothing is taken then. */
export function readOnce(phrases: Phrases, { now, today }: Written, timeZone: string): number | null {
  const text = phrases.rest
  if (RECURS.test(text)) return null
  const delay = readDelay(tidied(text))
  if (delay !== undefined) return now + delay

  const own = phrases.copy()
  own.replace(/\btonight\b/, 'today night')
  own.replace(/\bthis (afternoon|evening)\b/, 'today $1')
  own.replace(/\bin the (?=afternoon|evening)/, '')
  const [time, ...others] = readTimes(own)
  const words = tidied(own.rest)
  if (!NAMES_ONE_DAY.test(text) && !ONE_DATE.test(words)) return null

  const day = words ? readDay(words, today) : today
  if (!time) refuse(`Say at what time, such as "${words || 'once'} at 9am".`)
  if (others.length > 0 || time.includes(',')) refuse('A single run has one time. Add another for the second.')
  const later = (days: number): number => timeOn(toDay(addDays(toDate(day), days)), time, timeZone)
  const isNight = /night\b/.test(text.replace('midnight', ''))
  if (isNight && /^\d+ [0-5]$/.test(time)) return later(1)
  if (words && /midnight/.test(text))
    refuse('Midnight may be the start of that day or its end. Say "at 0:00" or "at 23:59".')
  // With no date, it is the next time that the clock shows this.
  if (later(0) <= now && /^(?:[a-z]+day)?$/.test(words) && !/today|yesterday/.test(words)) return later(words ? 7 : 1)
  return later(0)
}
