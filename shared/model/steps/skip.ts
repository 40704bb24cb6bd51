import { z } from 'zod'
import { StepBase, type StepKind, Words } from './kind.ts'

/** Goes on with the next item of the innermost for each. */
export const SkipStep = StepBase.extend({ kind: z.literal('skip'), reason: Words.optional() })
export type SkipStep = z.infer<typeof SkipStep>

export const skipKind: StepKind<SkipStep> = { sentence: ({ reason }) => `Skip this item${reason ? `: ${reason}` : ''}` }
