import { z } from 'zod'
import { quote } from '../../text/quote.ts'
import { Description, labelOf } from '../descriptions.ts'
import { ValueName } from '../values.ts'
import { StepBase, type StepKind } from './kind.ts'

/** Reads the target's text or table, for later steps and the run's result. With no target, the page's. */
export const ExtractStep = StepBase.extend({
  kind: z.literal('extract'),
  as: ValueName,
  format: z.enum(['text', 'table']),
  target: Description.optional(),
})
export type ExtractStep = z.infer<typeof ExtractStep>

export const extractKind: StepKind<ExtractStep> = {
  sentence: ({ format, target, as }) =>
    `Keep the ${format} of ${target ? labelOf(target) : 'the page'} as ${quote(as)}`,
  gives: ({ as, format }) => ({ name: as, type: format === 'table' ? 'list' : 'text' }),
}
