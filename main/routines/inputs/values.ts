import { statSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { dayInFormat, isInFormat, ISO_FORMAT, problemOfFormat, writeDay } from '#main/values/date-formats'
import { type Clock, readDate } from '#main/values/dates'
import type { Reading } from '#main/values/field-values'
import type { Parameter } from '#shared/model/routines'
import { textOf, type Value } from '#shared/model/values'
import { findNamed } from '#shared/text/names'
import {
  type DecimalSign,
  decimalSignOf,
  numbersIn,
  numberWith,
  padded,
  plainFigure,
  readNumber,
  unpadded,
} from '#shared/text/numbers'
import type { Values } from '../templates.ts'

/** Even its opening is refused, since the next value could supply the rest. */
const SECRET_REFERENCE = /\{\{\s*secret\s*:/i
const FIGURES = /^[-+−]?\d+(?:[.,'’\s]\d+)*$/

export const decimalOf = ({ decimal, default: preset }: Parameter): DecimalSign | undefined =>
  decimal ?? decimalSignOf(plainFigure(preset ?? ''))

function readDay(text: string, format: string | undefined, clock: Clock): Reading {
  const problem = format && problemOfFormat(format)
  if (problem) return { problem }
  // Written just as the site writes it, it means what the site takes it to mean.
  if (format && isInFormat(text, format)) return { value: text }
  const reading = readDate(text, clock)
  return 'day' in reading ? { value: writeDay(reading.day, format || undefined) } : { problem: reading.problem }
}

function readFile(path: string): Reading {
  if (!isAbsolute(path)) return { problem: `Give the whole path of "${path}".` }
  try {
    return statSync(path).isFile() ? { value: path } : { problem: `${path} is not a file.` }
  } catch {
    return { problem: `There is no file ${path}.` }
  }
}

/** With the site's decimal sign and no grouping. Where that sign is not known, it keeps the one that it has. */
function readAmount(text: string, parameter: Parameter): Reading {
  const decimal = decimalOf(parameter)
  // What the routine was taught with means what the site takes it to mean.
  const isAsTaught =
    text === parameter.default && (decimal ? numberWith(decimal, text)?.includes('.') : FIGURES.test(text))
  if (isAsTaught) return { value: text }
  const reading = readNumber(text)
  if ('problem' in reading) return { problem: reading.problem }
  return { value: padded(reading.number.replace('.', decimal ?? decimalSignOf(plainFigure(text)) ?? '.')) }
}

/** The value as a run keeps it. Read again, as when the run is resumed, it comes to the same. */
export function readValue(parameter: Parameter, text: string, clock: Clock): Reading {
  const { type, format } = parameter
  if (SECRET_REFERENCE.test(text)) return { problem: 'A value cannot refer to a secret. Only a step can.' }
  if (type === 'text') return { value: text }
  const trimmed = text.trim()
  if (trimmed === '') return { problem: `It is empty, and must be a ${type}.` }
  if (type === 'date') return readDay(trimmed, format, clock)
  return type === 'file' ? readFile(trimmed) : readAmount(trimmed, parameter)
}

/** What to give `readValue` for this type. Undefined for a list or a record. */
export function textToRead(value: Value, type: Parameter['type']): string | undefined {
  if (typeof value !== 'object' || !('exact' in value) || value.type !== type) return textOf(value)
  return type === 'number' ? padded(value.exact) : value.exact
}

/** One whose meaning only the site knows, such as a default of 1,234 or a date with no year, stays a text. */
function inputValue(parameter: Parameter, text: string): Value {
  const { type, format } = parameter
  if (type === 'text') return text
  if (type === 'file') return { type, text }
  if (type === 'date') {
    const exact = dayInFormat(text, format || ISO_FORMAT)
    return exact ? { type, text, exact } : text
  }
  const decimal = decimalOf(parameter)
  const [exact, other] = decimal ? [numberWith(decimal, text)] : numbersIn(text)
  // A site that takes three decimals may refuse a fourth, so the zero that made a number unambiguous goes again.
  const typed = decimal && text !== parameter.default ? unpadded(text) : text
  return exact !== undefined && other === undefined ? { type, text: typed, exact } : typed
}

/** From what `readValue` has made of each input, to the values that the steps use. */
export function inputValues(parameters: Parameter[], values: Values): Record<string, Value> {
  const entries = Object.entries(values).map(([name, text]) => {
    const parameter = findNamed(parameters, name)
    return [name, parameter ? inputValue(parameter, text) : text]
  })
  return Object.fromEntries(entries)
}
