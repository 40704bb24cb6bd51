import { z } from 'zod'
import { DECIMAL_SIGNS } from '../text/numbers.ts'

export const ValueName = z
  .string()
  .max(64)
  .regex(/^[\p{L}_][\p{L}\p{M}\p{N}_-]*$/u, 'Start with a letter, and go on with letters, digits, _ or -')

/** How a site writes dates and numbers. */
export const Notation = z.object({
  /** Of a date, such as `dd.MM.yyyy`. The default is `yyyy-MM-dd`. */
  format: z.string().max(60).optional(),
  /** The decimal sign of a number. */
  decimal: z.enum(DECIMAL_SIGNS).optional(),
})
export type Notation = z.infer<typeof Notation>

/** What a routine knows by name. A string is a text, and an array is a list. `text` is what a step types. */
export type Value =
  | string
  | Value[]
  | { type: 'record'; fields: { [name: string]: Value } }
  /** `exact` has a decimal point and no grouping, or is written `yyyy-MM-dd`. */
  | { type: 'number' | 'date'; text: string; exact: string }
  | { type: 'file'; text: string }

export const Value: z.ZodType<Value, Value> = z.lazy(() =>
  z.union([
    z.string(),
    z.array(Value),
    z.object({ type: z.literal('record'), fields: z.record(z.string(), Value) }),
    z.object({ type: z.enum(['number', 'date']), text: z.string(), exact: z.string() }),
    z.object({ type: z.literal('file'), text: z.string() }),
  ]),
)

export type ValueType = 'text' | 'number' | 'date' | 'file' | 'record' | 'list'

export function typeOf(value: Value): ValueType {
  return typeof value === 'string' ? 'text' : Array.isArray(value) ? 'list' : value.type
}

/** Undefined for a list or a record. */
export function textOf(value: Value): string | undefined {
  return typeof value === 'string' ? value : 'text' in value ? value.text : undefined
}

/** Undefined for anything but a record. */
export function fieldsOf(value: Value): Record<string, Value> | undefined {
  return typeof value === 'object' && 'fields' in value ? value.fields : undefined
}

/** The items of a list, or the values of a record. */
export function partsOf(value: Value): Value[] {
  return Array.isArray(value) ? value : Object.values(fieldsOf(value) ?? {})
}

/** What tells an item from the others of its list: its text, or the first text in it. */
export function labelOfValue(value: Value): string {
  return textOf(value) ?? partsOf(value).map(labelOfValue).find(Boolean) ?? ''
}

const DIGITS = new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: 21 })

/** For what a page or a script has given. `true` and `false` become texts, and `null` an empty one. */
export function valueOfJson(json: unknown): Value {
  if (Array.isArray(json)) return json.map(valueOfJson)
  if (typeof json === 'number') return { type: 'number', text: DIGITS.format(json), exact: DIGITS.format(json) }
  if (typeof json === 'string' || typeof json === 'boolean') return String(json)
  if (!json) return ''
  const fields = Object.entries(json).map(([name, each]) => [name, valueOfJson(each)])
  return { type: 'record', fields: Object.fromEntries(fields) }
}

/** As a script is given it. A date is written `yyyy-MM-dd`. */
export function jsonOfValue(value: Value): unknown {
  if (typeof value === 'string') return value
  if (Array.isArray(value)) return value.map(jsonOfValue)
  if (value.type === 'record')
    return Object.fromEntries(Object.entries(value.fields).map(([name, each]) => [name, jsonOfValue(each)]))
  return value.type === 'file' ? value.text : value.type === 'number' ? Number(value.exact) : value.exact
}
