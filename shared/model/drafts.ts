import { z } from 'zod'
import { ParameterName, Procedure } from './routines.ts'
import { Usage } from './runs.ts'

/** A step acts in a row of a list, and nothing says whether that very row is meant. */
export const RowQuestion = z.object({
  /** The text that tells the row from the others. */
  row: z.string(),
  /** The first step that acts in it. */
  stepId: z.string(),
  /** What to call it as an input. */
  parameter: z.string(),
  /** The step with which a repeat over every row would most likely end. */
  lastStepId: z.string(),
})
export type RowQuestion = z.infer<typeof RowQuestion>

export const RowAnswer = z.discriminatedUnion('rows', [
  z.object({ rows: z.literal('that_row') }),
  z.object({ rows: z.literal('parameter'), parameter: ParameterName }),
  z.object({ rows: z.literal('first_row') }),
  z.object({ rows: z.literal('every_row'), lastStepId: z.string() }),
])
export type RowAnswer = z.infer<typeof RowAnswer>

/** What the model could not tell from the intent. It is answered in words. */
export const ModelQuestion = z.object({ id: z.uuid(), text: z.string(), choices: z.array(z.string()) })
export type ModelQuestion = z.infer<typeof ModelQuestion>

/** A routine in the making. It may be invalid, and is kept all the same. */
export const Draft = z.object({
  name: z.string().max(100),
  procedure: Procedure,
  /** The rows that are known to be meant as they were recorded. */
  meantRows: z.array(z.string()),
  modelQuestions: z.array(ModelQuestion),
})
export type Draft = z.infer<typeof Draft>

/** The model's latest work on a draft, which changes the draft only if it ends well. */
export const ModelWork = z.object({
  status: z.enum(['working', 'done', 'failed']),
  /** What the operator asked for. Null while compiling. */
  request: z.string().nullable(),
  /** What it has done so far, a sentence each. */
  notes: z.array(z.string()),
  /** Its last word, or why it failed. */
  outcome: z.string().nullable(),
  usage: Usage,
})
export type ModelWork = z.infer<typeof ModelWork>
