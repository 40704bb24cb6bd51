/** The times of day in a schedule's words, each as the minute and hour fields of a cron pattern. */

import { refuse } from '#shared/errors'
import type { Phrases } from './phrases.ts'

const TIME = String.raw`(?:\d{1,2}(?:[:.]\d\d)?(?: ?[ap]m)?|noon|midday|midnight)\b`
const PLAIN_TIME = String.raw`(?:\d{1,2}[:.]\d\d(?: ?[ap]m)?|\d{1,2} ?[ap]m|noon|midday|midnight)\b`
const TIMES = new RegExp(String.raw`\b(?:at ${TIME}|${PLAIN_TIME})(?: and (?:at )?${TIME})*`)
const HOURS = new RegExp(String.raw`\b(?:between|from) (${TIME}) ?(?:and|to|until|-) ?(${TIME})`)
const INTERVAL =
  /\bevery (?:(\d{1,4}|[a-z]+)[ -]?)??(?:(min(?:ute)?s?|(?<=\d ?)m)|(?:an |of an )?(?:hours?|hrs?|(?<=\d ?)h))\b|\bhourly\b/

const COUNTS = new Map(
  Object.entries({
    quarter: 0.25,
    half: 0.5,
    one: 1,
    two: 2,
    other: 2,
    three: 3,
    four: 4,
    five: 5,
    six: 6,
    seven: 7,
    eight: 8,
    nine: 9,
    ten: 10,
    twelve: 12,
    fifteen: 15,
    twenty: 20,
    thirty: 30,
  }),
)

/** NaN for a word that is no number. */
export const countOf = (text: string): number => COUNTS.get(text) ?? Number(text)

/** In minutes since midnight. `partOfDay` settles a time that has no am or pm. */
function readTime(text: string, partOfDay?: string): number {
  if (!/\d/.test(text)) return text === 'midnight' ? 0 : 12 * 60
  const [, hours, minutes = '0', half] = /(\d+)(?:[:.](\d+))? ?([ap])?/.exec(text) ?? []
  const [hour, minute] = [Number(hours), Number(minutes)]
  if (hour > (half ? 12 : 23) || minute > 59) refuse(`"${text}" is not a time of day.`)
  if (half) return ((hour % 12) + (half === 'p' ? 12 : 0)) * 60 + minute
  if (!partOfDay || hour > 12) return hour * 60 + minute
  const isAfterMidnight = partOfDay === 'night' && hour % 12 < 6
  return ((hour % 12) + (isAfterMidnight ? 0 : 12)) * 60 + minute
}

export function readTimes(phrases: Phrases): string[] {
  const [list = ''] = phrases.take(TIMES) ?? []
  const [, partOfDay] = phrases.take(/\b(afternoon|evening|night)s?\b/) ?? []
  const times = [...new Set(list.match(new RegExp(TIME, 'g'))?.map((text) => readTime(text, partOfDay)))]
  times.sort((a, b) => a - b)
  return [...new Set(times.map((time) => time % 60))].map((minute) => {
    const hours = times.filter((time) => time % 60 === minute).map((time) => (time - minute) / 60)
    return `${minute} ${hours.join(',')}`
  })
}

/** The first and the last hour of "between 9 and 5". */
function readHours(phrases: Phrases): [first: number, last: number] | null {
  const [, from, to] = phrases.take(HOURS) ?? []
  if (!from || !to) return null
  const first = readTime(from) / 60
  const end = readTime(to) / 60 || 24
  const last = end <= first && /^[1-9]\d?$/.test(to) ? end + 12 : end
  if (!Number.isInteger(first) || !Number.isInteger(last) || last <= first || last > 24)
    refuse('Give whole hours of one day, such as "between 9am and 5pm".')
  return [first, last]
}

export function readInterval(phrases: Phrases): string[] | null {
  const interval = phrases.take(INTERVAL)
  if (!interval) return null
  const [phrase, count = '1', isInMinutes] = interval
  const minutes = countOf(count) * (isInMinutes ? 1 : 60)
  const between = readHours(phrases)
  const step = (size: number): string => (size > 1 ? `/${size}` : '')

  if (Number.isInteger(minutes) && minutes < 60 && 60 % minutes === 0)
    return [`*${step(minutes)} ${between ? `${between[0]}-${between[1] - 1}` : '*'}`]
  const hours = minutes / 60
  if (!Number.isInteger(hours) || (between ? hours < 1 || hours > 24 : 24 % hours !== 0))
    refuse(`"${phrase}" does not divide an hour or a day evenly. Name the times instead, such as "at 9 and 14:30".`)
  const [, minute = '0'] = phrases.take(/\bat (?::|(?=\d+ (?:minutes )?past))([0-5]?\d)\b(?: minutes)?(?: past)?/) ?? []
  return [`${Number(minute)} ${between ? `${between[0]}-${Math.min(between[1], 23)}` : '*'}${step(hours)}`]
}
