import { z } from 'zod'
import { quote } from '../../text/quote.ts'
import { StepBase, type StepKind, Words } from './kind.ts'

/** Fails the run unless the page shows this text, or with `shown` off, unless it does not. */
export const CheckStep = StepBase.extend({ kind: z.literal('check'), text: Words, shown: z.boolean().default(true) })
export type CheckStep = z.infer<typeof CheckStep>

export const checkKind: StepKind<CheckStep> = {
  sentence: ({ shown, text }) => `Check that the page ${shown ? 'shows' : 'does not show'} ${quote(text)}`,
}
