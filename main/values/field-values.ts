import { readNumber, unpadded, withoutSymbol } from '#shared/text/numbers'
import { type Clock, readDate } from './dates.ts'

/** Writes a value in the one form that an input of its type takes, whatever the browser's language. */

export type Reading = { value: string } | { problem: string }

/** A number as HTML writes it. In this form 1.234 has three decimals. */
const HTML_NUMBER = /^-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?$/i
const DAY_AND_TIME = /^(.+?)(?:T|,? (?:at )?)(\d\d?(?:[:.h]\d\d(?::[\d.]+)?)? ?(?:[ap]\.?m\.?|uhr)?)$/i

function asNumber(text: string): Reading {
  if (HTML_NUMBER.test(text)) return { value: unpadded(text) }
  const reading = readNumber(withoutSymbol(text))
  return 'number' in reading ? { value: unpadded(reading.number) } : reading
}

function asDay(text: string, clock: Clock): Reading {
  const reading = readDate(text, clock)
  return 'day' in reading ? { value: reading.day } : reading
}

function asTime(text: string): Reading {
  const value = readTime(text)
  return value ? { value } : { problem: `"${text.slice(0, 80)}" is not a time. Write it as 17:45 or 5:45 pm.` }
}

function asDayAndTime(text: string, clock: Clock): Reading {
  const [, date, time] = DAY_AND_TIME.exec(text.slice(0, 100).replace(/\s+/g, ' ')) ?? []
  if (!date || !time)
    return { problem: `"${text.slice(0, 80)}" is not a date with a local time. Write it as 2031-03-09T17:45.` }
  const [day, hour] = [asDay(date, clock), asTime(time)]
  if ('problem' in day) return day
  return 'problem' in hour ? hour : { value: `${day.value}T${hour.value}` }
}

function asMonth(text: string, clock: Clock): Reading {
  const inFigures = text.replace(/^(\d\d?)[-/.](\d{4})$/, '$2-$1').replace(/^(\d{4})[-/.](\d\d?)$/, '$1-$2-1')
  const day = [inFigures, `first day of ${text}`].map((each) => asDay(each, clock)).find((each) => 'value' in each)
  // "First day of 2031" is a day, but a year is no month.
  if (day && !/^\d+$|\b(year|quarter|q\d|week)\b/i.test(text)) return { value: day.value.slice(0, 7) }
  return { problem: `"${text.slice(0, 80)}" is not one month. Write it as 2031-03.` }
}

const READERS = new Map<string, (text: string, clock: Clock) => Reading>([
  ['number', asNumber],
  ['range', asNumber],
  ['date', asDay],
  ['time', asTime],
  ['datetime-local', asDayAndTime],
  ['month', asMonth],
])

/** An input of any other type takes the text as it is. */
export function valueForInput(inputType: string, text: string, clock: Clock): Reading {
  const read = READERS.get(inputType)
  if (!read) return { value: text }
  return text.trim() === '' ? { value: '' } : read(text.trim(), clock)
}

const TIME = /^(\d\d?)(?:[:.h](\d\d)(?::(\d\d(?:\.\d{1,3})?))?)? ?(?:([ap])\.?m\.?|(h|uhr))?$/i

/** A time of day as `17:45`, with its seconds if it has any. Without am or pm it is on the clock of 24 hours. */
export function readTime(text: string): string | undefined {
  const [, hours, minutes, seconds, half, unit] = TIME.exec(text.normalize('NFKC').trim()) ?? []
  if (!(minutes ?? half ?? unit) || Number(minutes) > 59 || Number(seconds) >= 60) return undefined
  if (half ? Number(hours) < 1 || Number(hours) > 12 : Number(hours) > 23) return undefined
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours)
  return [String(hour).padStart(2, '0'), minutes ?? '00', ...(Number(seconds) > 0 ? [seconds] : [])].join(':')
}
