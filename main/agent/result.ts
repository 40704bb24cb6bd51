/** From what an agent says at the end, and the rows that it has collected, to a run's result. */

import { z } from 'zod'
import { explainIssues, refuse } from '#shared/errors'
import { type ResultSchema, Row } from '#shared/model/results'
import { rowsForResult } from '#shared/text/tables'
import { MalformedReply } from './decider.ts'

const ListSchema = z.object({ type: z.literal('array') })
const ObjectSchema = z.object({ properties: z.record(z.string(), z.unknown()) })

/** Text that is no JSON is a string, which a schema may well ask for. */
function readingsOf(text: string | undefined): unknown[] {
  try {
    return [JSON.parse(text ?? ''), text]
  } catch {
    return [text]
  }
}

/** Rows are the result if that is a list, and otherwise fill its one list. */
function withRows(value: unknown, rows: Row[], schema: ResultSchema): unknown {
  if (ListSchema.safeParse(schema).success) return rows
  const properties = Object.entries(ObjectSchema.safeParse(schema).data?.properties ?? {})
  const [list, another] = properties.filter(([, property]) => ListSchema.safeParse(property).success)
  return list && !another ? { ...Row.safeParse(value).data, [list[0]]: rows } : value
}

function judge(fits: z.ZodType, value: unknown): z.ZodSafeParseResult<unknown> {
  try {
    return fits.safeParse(value)
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    return refuse('The result cannot be checked, since a $ref in its schema leads back to itself without end.')
  }
}

const inWords = (rows: Row[] | string): string => (typeof rows === 'string' ? rows : JSON.stringify(rows))

/** Throws a `MalformedReply` when it does not fit the schema. */
export function resultOf(said: string | undefined, rows: Row[], schema: ResultSchema | undefined): string | undefined {
  if (!schema) return said || (rows.length > 0 ? inWords(rowsForResult(rows)) : said)
  const fits = z.fromJSONSchema(schema)
  const readings = readingsOf(said)
  // An agent whose rows were wrong can still give the whole result itself.
  const values = [...(rows.length > 0 ? [withRows(readings[0], rows, schema)] : []), ...readings]
  const fitting = values.findIndex((value) => value !== undefined && judge(fits, value).success)
  if (fitting >= 0) return JSON.stringify(values[fitting])
  const { error } = judge(fits, values[0])
  const why = error ? explainIssues(new z.ZodError(error.issues.slice(0, 5))) : 'There is none.'
  throw new MalformedReply(`The result does not fit the schema. ${why}`)
}
