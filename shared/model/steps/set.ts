import { z } from 'zod'
import { quote } from '../../text/quote.ts'
import { Notation, ValueName } from '../values.ts'
import { StepBase, type StepKind } from './kind.ts'

/** Gives a value a name. */
export const SetStep = StepBase.extend({
  kind: z.literal('set'),
  as: ValueName,
  value: z.string().max(100_000),
  /** What to read it as. A list has an item on each line. Without a type, a `{{name}}` alone keeps its own. */
  type: z.enum(['text', 'number', 'date', 'list']).optional(),
  ...Notation.shape,
})
export type SetStep = z.infer<typeof SetStep>

export const setKind: StepKind<SetStep> = {
  sentence: ({ as, value, type }) =>
    `Set ${quote(as)} to ${type && type !== 'text' ? `the ${type} ` : ''}${quote(value)}`,
  gives: ({ as, type }) => ({ name: as, type }),
}
