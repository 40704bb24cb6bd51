import { z } from 'zod'
import { StepBase, type StepKind, Words } from './kind.ts'

/** Ends the routine. If another has run it, that one goes on, unless the outcome is `failed`. */
export const StopStep = StepBase.extend({
  kind: z.literal('stop'),
  outcome: z.enum(['succeeded', 'failed']),
  message: Words.optional(),
})
export type StopStep = z.infer<typeof StopStep>

export const stopKind: StepKind<StopStep> = {
  sentence: ({ outcome, message }) =>
    `Stop as ${outcome === 'failed' ? 'failed' : 'done'}${message ? `: ${message}` : ''}`,
}
