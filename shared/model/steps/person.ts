import { z } from 'zod'
import { StepBase, type StepKind, Words } from './kind.ts'

/** Waits until the person has taken control and handed back, or says that it is done. */
export const PersonStep = StepBase.extend({ kind: z.literal('person'), reason: Words })
export type PersonStep = z.infer<typeof PersonStep>

export const personKind: StepKind<PersonStep> = { sentence: ({ reason }) => `Wait for you: ${reason}` }
