import { statSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import { isInFormat, problemOfFormat, writeDay } from '#main/values/date-formats'
import { type Clock, readDate } from '#main/values/dates'
import type { Parameter } from '#shared/routines'

export type Reading = { value: string } | { problem: string }

/** Even its opening is refused, since the next value could supply the rest. */
const SECRET_REFERENCE = /\{\{\s*secret\s*:/i
/** As any country writes it: 007, -3.5, 1,234.50, 1 234,50. */
const NUMBER = /^[-+−]?(?:\d+(?:[.,'’\s]\d{2,3})*(?:[.,]\d+)?|[.,]\d+)$/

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

/** The value as the steps use it. A number stays as it is written, leading zeros and all. */
export function readValue({ type, format }: Parameter, text: string, clock: Clock): Reading {
  if (SECRET_REFERENCE.test(text)) return { problem: 'A value cannot refer to a secret. Only a step can.' }
  if (type === 'text') return { value: text }
  const trimmed = text.trim()
  if (trimmed === '') return { problem: `It is empty, and must be a ${type}.` }
  if (type === 'date') return readDay(trimmed, format, clock)
  if (type === 'file') return readFile(trimmed)
  return NUMBER.test(trimmed) ? { value: trimmed } : { problem: `"${trimmed.slice(0, 80)}" is not a number.` }
}
