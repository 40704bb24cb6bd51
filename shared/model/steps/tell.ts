import { z } from 'zod'
import { StepBase, type StepKind, Words } from './kind.ts'

/** Says something to the operator, on the desktop and in the run, and goes on without waiting. */
export const TellStep = StepBase.extend({ kind: z.literal('tell'), message: Words })
export type TellStep = z.infer<typeof TellStep>

export const tellKind: StepKind<TellStep> = { sentence: ({ message }) => `Tell you: ${message}` }
