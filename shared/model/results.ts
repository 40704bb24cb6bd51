import { z } from 'zod'

const LARGEST_SCHEMA = 20_000

/** One entry of a list that an agent collects across pages. */
export const Row = z.record(z.string(), z.json())
export type Row = z.infer<typeof Row>

/** The JSON Schema that a run's result must fit. */
export const ResultSchema = z.record(z.string(), z.json()).superRefine((schema, context) => {
  try {
    if (JSON.stringify(schema).length > LARGEST_SCHEMA) throw new Error('It is over 20,000 characters')
    z.fromJSONSchema(schema)
  } catch (error) {
    context.addIssue(`This is no JSON Schema that can be used. ${error instanceof Error ? error.message : ''}`)
  }
})
export type ResultSchema = z.infer<typeof ResultSchema>

/** A schema as it is typed, or read from a file. */
export const WrittenSchema = z
  .string()
  .transform((text, context): unknown => {
    try {
      if (/^\s*\{/.test(text)) return JSON.parse(text.trim())
      context.addIssue('Write a JSON Schema, such as {"type": "array"}.')
    } catch (error) {
      context.addIssue(`This is not JSON. ${error instanceof Error ? error.message : ''}`)
    }
    return z.NEVER
  })
  .pipe(ResultSchema)
