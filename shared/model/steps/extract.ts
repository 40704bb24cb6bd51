import { z } from 'zod'
import { quote } from '../../text/quote.ts'
import { Description, labelOf } from '../descriptions.ts'
import { Columns, Part, partInWords } from '../readings.ts'
import { ValueName } from '../values.ts'
import { StepBase, type StepKind } from './kind.ts'

/** Reads a value, or a list to its end, for later steps and the run's result. With no target, the page's text or longest table. */
export const ExtractStep = StepBase.extend({
  kind: z.literal('extract'),
  as: ValueName,
  format: z.enum(['text', 'table']),
  target: Description.optional(),
  /** For a text. */
  part: Part.optional(),
  /** For a value: whether a blank or a dash is taken for it. That is so where it had no word or figure when it was taught. */
  mayBeEmpty: z.boolean().optional(),
  /** For a table: the columns to keep, in this order. Without it, all that the page has. */
  columns: Columns.optional(),
  /** For a table: what leads to more rows. Without it, the page's own pager is looked for. */
  next: Description.optional(),
  /** For a table: only the rows of the page that is open are wanted. */
  onlyThisPage: z.boolean().optional(),
})
export type ExtractStep = z.infer<typeof ExtractStep>

/** What is read, in words. `owner` names the target. */
export function readingInWords(
  { format, part, onlyThisPage }: Pick<ExtractStep, 'format' | 'part' | 'onlyThisPage'>,
  owner = 'the page',
): string {
  if (format === 'table')
    return `${onlyThisPage ? 'this page' : 'every row'} of ${owner === 'the page' ? 'the table on the page' : owner}`
  return part ? partInWords(part, owner) : owner === 'the page' ? 'the text of the page' : owner
}

export const extractKind: StepKind<ExtractStep> = {
  sentence: (step) => `Read ${readingInWords(step, step.target && labelOf(step.target))} as ${quote(step.as)}`,
  gives: ({ as, format }) => ({ name: as, type: format === 'table' ? 'list' : 'text' }),
}
