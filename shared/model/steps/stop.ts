import { z } from 'zod'
import { StepBase, type StepKind, Words } from './kind.ts'

/** `unconfirmed`: the run succeeds, and is not verified. */
export const StopOutcome = z.enum(['succeeded', 'failed', 'unconfirmed'])
export type StopOutcome = z.infer<typeof StopOutcome>

export const stoppedAs = (outcome: StopOutcome): string => (outcome === 'succeeded' ? 'done' : outcome)

/** Ends the routine. If another has run it, that one goes on, unless the outcome is `failed`. */
export const StopStep = StepBase.extend({
  kind: z.literal('stop'),
  outcome: StopOutcome,
  message: Words.optional(),
})
export type StopStep = z.infer<typeof StopStep>

export const stopKind: StepKind<StopStep> = {
  sentence: ({ outcome, message }) => `Stop as ${stoppedAs(outcome)}${message ? `: ${message}` : ''}`,
}
