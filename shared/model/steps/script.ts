import { z } from 'zod'
import { quote } from '../../text/quote.ts'
import { ValueName } from '../values.ts'
import { StepBase, type StepKind } from './kind.ts'

const MAX_SCRIPT_CHARACTERS = 100_000
export const SCRIPT_SECONDS = 60

/** The body of an async function with `page`, `context` and `helpers` in scope. It is never read as a template. */
export const ScriptStep = StepBase.extend({
  kind: z.literal('script'),
  code: z.string().min(1).max(MAX_SCRIPT_CHARACTERS),
  /** Its time limit, if not `SCRIPT_SECONDS`. */
  maxSeconds: z.int().min(1).max(3600).optional(),
  /** The name by which later steps use what it returns. */
  as: ValueName.optional(),
})
export type ScriptStep = z.infer<typeof ScriptStep>

export const scriptKind: StepKind<ScriptStep> = {
  sentence: ({ as }) => `Run a script${as ? `, and keep its output as ${quote(as)}` : ''}`,
  gives: ({ as }) => (as ? { name: as } : undefined),
}
