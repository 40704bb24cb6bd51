import { z } from 'zod'
import { quote } from '../../text/quote.ts'
import { ValueName } from '../values.ts'
import { StepBase, type StepKind } from './kind.ts'

/** Runs another routine, from its start page. The next step begins on the page where that one ended. */
export const CallStep = StepBase.extend({
  kind: z.literal('call'),
  /** Its name. A run keeps to the version that was the latest when the run began. */
  routine: z.string().trim().min(1, 'Choose the routine').max(100),
  /** For its inputs, by name. They may hold `{{names}}`. An input that is left out takes its default. */
  inputs: z.record(ValueName, z.string().max(100_000)).default({}),
  /** The name of a record of the values that it has read and set. */
  as: ValueName.optional(),
})
export type CallStep = z.infer<typeof CallStep>

export const callKind: StepKind<CallStep> = {
  sentence: ({ routine, as }) =>
    `Run the routine ${quote(routine)}${as ? `, and keep its values as ${quote(as)}` : ''}`,
  gives: ({ as }) => (as ? { name: as, type: 'record' } : undefined),
}
