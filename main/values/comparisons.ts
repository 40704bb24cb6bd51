/** The comparisons of a condition. What cannot be read as the number or the date that one needs is an error, and not a no. */

import type { ValueTest } from '#shared/model/conditions'
import { partsOf, textOf, typeOf, type Value } from '#shared/model/values'
import { readNumber, withoutSymbol } from '#shared/text/numbers'
import { type Clock, readDate } from './dates.ts'

export class Incomparable extends Error {}

/** Both days belong to it, and are written `yyyy-MM-dd`. */
export type Period = { first: string; last: string }

const DATE_IN_TEXT =
  /(?<![\p{L}\d/.-])(?:\d{1,4}([-/.])\d\d?\1\d{1,4}|\p{L}{3,}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}|\d\d?(?:st|nd|rd|th|\.)? \p{L}{3,}\.?,? \d{4})(?!\d)/gu

const plain = (text: string): string => text.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase()

function textIn(value: Value): string {
  const text = textOf(value)
  if (text === undefined) throw new Incomparable(`A ${typeOf(value)} cannot be compared in that way.`)
  return text
}

function exactOf(value: Value, type: 'number' | 'date'): string | undefined {
  return typeof value === 'object' && 'exact' in value && value.type === type ? value.exact : undefined
}

/** A step that sets a value can say how the site writes it. */
const unreadable = ({ problem, isAmbiguous }: { problem: string; isAmbiguous: boolean }, notation: string): never => {
  throw new Incomparable(isAmbiguous ? `${problem} Or set a value from it first, and give its ${notation}.` : problem)
}

function numberOf(value: Value): string {
  const exact = exactOf(value, 'number')
  const reading = exact === undefined ? readNumber(textIn(value).replace(/\s?%$/, '')) : { number: exact }
  return 'number' in reading ? reading.number : unreadable(reading, 'decimal sign')
}

function dayOf(value: Value, clock: Clock): string {
  const exact = exactOf(value, 'date')
  const reading = exact === undefined ? readDate(textIn(value), clock) : { day: exact }
  return 'day' in reading ? reading.day : unreadable(reading, 'format')
}

/** Below 0, 0 or above 0. A float would lose the last digits of a long number. */
function numberOrder(one: Value, other: Value): number {
  const parts = [one, other].map((each) => numberOf(each).split('.'))
  const decimals = Math.max(...parts.map(([, fraction = '']) => fraction.length))
  const [left = 0n, right = 0n] = parts.map(([whole, fraction = '']) => BigInt(whole + fraction.padEnd(decimals, '0')))
  return Number(left - right)
}

const dayOrder = (one: Value, other: Value, clock: Clock): number =>
  dayOf(one, clock).localeCompare(dayOf(other, clock))

/** With a leading zero it is a code, such as 007. */
function looksLikeNumber(value: Value): boolean {
  const text = textIn(value).trim()
  const reading = readNumber(withoutSymbol(text))
  return !/^0\d/.test(text) && ('number' in reading || reading.isAmbiguous)
}

function looksLikeDate(value: Value, clock: Clock): boolean {
  const text = textIn(value)
  if (
    looksLikeNumber(value) ||
    !/\d{4}|\d[./-]\d+[./-]\d|^\s*(today|yesterday|tomorrow|\w+ (minute|hour|day)s? ago)\s*$/i.test(text)
  )
    return false
  const reading = readDate(text, clock)
  return 'day' in reading || reading.isAmbiguous
}

/** A type that one side has, or that both texts show. */
function typeOfPair(pair: Value[], clock: Clock): 'number' | 'date' | 'text' {
  const types = pair.map(typeOf)
  if (types.includes('date')) return 'date'
  if (types.includes('number') || pair.every(looksLikeNumber)) return 'number'
  return pair.every((each) => looksLikeDate(each, clock)) ? 'date' : 'text'
}

function isEqual(one: Value, other: Value, clock: Clock): boolean {
  const [left, right] = [plain(textIn(one)), plain(textIn(other))]
  if (left === right || left === '' || right === '') return left === right
  const type = typeOfPair([one, other], clock)
  return type !== 'text' && (type === 'date' ? dayOrder(one, other, clock) : numberOrder(one, other)) === 0
}

/** A list or a record contains what is one of its values, at any depth. */
function hasPart(holder: Value, wanted: string): boolean {
  return partsOf(holder).some((part) => {
    const text = textOf(part)
    return text === undefined ? hasPart(part, wanted) : plain(text) === wanted
  })
}

/** Reads "this month", "Q2", "2026-12", "last 30 days", a day, or two of those with "to" between them. */
export function readPeriod(written: string, clock: Clock): Period | { problem: string } {
  const day = (words: string): string | undefined => {
    const reading = readDate(words, clock)
    return 'day' in reading ? reading.day : undefined
  }
  function edge(words: string, which: 'first' | 'last'): string | undefined {
    const [, direction, count] = /^(last|past|next) (\d+) days$/.exec(words) ?? []
    if (count && direction === 'next') return day(which === 'first' ? 'today' : `in ${count} days`)
    if (count) return day(which === 'first' ? `${count} days ago` : 'today')
    const [, year, month] = /^(\d{4})-(0[1-9]|1[0-2])$/.exec(words) ?? []
    const name = year ? `${new Date(2000, Number(month) - 1).toLocaleString('en', { month: 'long' })} ${year}` : words
    return day(`${which} day of ${name}`) ?? day(words)
  }
  const [from = '', to = from] = plain(written)
    .replace(/^(?:from )?(?:the )?/, '')
    .split(' to ')
  const [first, last] = [edge(from, 'first'), edge(to, 'last')]
  if (first && last) return first <= last ? { first, last } : { problem: `"${written}" ends before it begins.` }
  const examples = '"this month", "last 30 days", "2026-12" or "2026-03-01 to 2026-03-15"'
  return { problem: `"${written}" is not a period. Write it as ${examples}.` }
}

/** The period, if the text plainly names one. "May" may be a name, and 2026 an amount. */
export function periodNamedBy(text: string, clock: Clock): Period | undefined {
  const isPlain = /\d{4}|^(?:this|last|next|past|previous|current) |^(?:today|yesterday|tomorrow)$/.test(plain(text))
  const period = isPlain && !looksLikeNumber(text) ? readPeriod(text, clock) : undefined
  return period && 'first' in period ? period : undefined
}

/** The text if it is a date, and otherwise the dates that stand in it, as in "Paid on Dec. 3, 2026". */
export function datesIn(text: string, clock: Clock): string[] {
  const parts = looksLikeDate(text, clock) ? [text] : (text.match(DATE_IN_TEXT) ?? [])
  return parts.filter((part) => looksLikeDate(part, clock))
}

/** Throws `Incomparable`, unless a date that can be read in two ways gives one answer in both. */
export function isInPeriod(date: Value, { first, last }: Period, clock: Clock): boolean {
  const isIn = (day: string): boolean => first <= day && day <= last
  const readings = (['dmy', 'mdy'] as const).map((order) => readDate(textIn(date), { ...clock, order }))
  const [one, other] = readings.map((reading) => ('day' in reading ? isIn(reading.day) : undefined))
  return typeof date === 'string' && one !== undefined && one === other ? one : isIn(dayOf(date, clock))
}

/** As in "Date is this month". With such words a text that has figures must be a date, so that a strange one is no quiet no. */
function isAskedWhen(value: Value, other: Value, clock: Clock): boolean {
  const period = typeof other === 'string' ? periodNamedBy(other, clock) : undefined
  if (!period || period.first === period.last) return false
  const text = textIn(value)
  const isMeantAsDate = /\d/.test(text) && !/\d{4}/.test(textIn(other)) && !periodNamedBy(text, clock)
  return typeOfPair([value], clock) === 'date' || isMeantAsDate
}

/** Whether the value is or holds a date in the period that the other names. */
function hasDateIn(value: Value, other: Value, clock: Clock): boolean {
  const dates = typeOf(value) === 'date' ? [value] : datesIn(textIn(value), clock)
  const period = dates.length > 0 && typeof other === 'string' ? periodNamedBy(other, clock) : undefined
  return period !== undefined && dates.some((date) => isInPeriod(date, period, clock))
}

/** Throws `Incomparable`. Letter case and spacing do not count. */
export function compare(
  one: Value,
  comparison: Exclude<ValueTest['comparison'], 'has_changed'>,
  other: Value,
  clock: Clock,
): boolean {
  const text = textOf(one)
  switch (comparison) {
    case 'is':
      return isAskedWhen(one, other, clock) ? compare(one, 'within', other, clock) : isEqual(one, other, clock)
    case 'is_empty':
      return text === undefined ? partsOf(one).length === 0 : text.trim() === ''
    case 'contains': {
      const wanted = plain(textIn(other))
      if (wanted === '') throw new Incomparable('What it should contain is empty.')
      return text === undefined ? hasPart(one, wanted) : plain(text).includes(wanted) || hasDateIn(one, other, clock)
    }
    case 'more_than':
    case 'less_than': {
      const order = typeOfPair([one, other], clock) === 'date' ? dayOrder(one, other, clock) : numberOrder(one, other)
      return comparison === 'more_than' ? order > 0 : order < 0
    }
    case 'after':
      return dayOrder(one, other, clock) > 0
    case 'before':
      return dayOrder(one, other, clock) < 0
    case 'within': {
      const period = readPeriod(exactOf(other, 'date') ?? textIn(other), clock)
      if ('problem' in period) throw new Incomparable(period.problem)
      return isInPeriod(one, period, clock)
    }
  }
}
