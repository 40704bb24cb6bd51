import { z } from 'zod'
import { quote } from '../../text/quote.ts'
import { ValueName } from '../values.ts'
import { FileName, Folder } from './files.ts'
import { filterInWords, ItemFilter } from './item-filter.ts'
import { StepBase, type StepKind, Words } from './kind.ts'

/** Puts rows into a workbook or a CSV file. */
export const WriteStep = StepBase.extend({
  kind: z.literal('write'),
  /** It ends in `.xlsx` or `.csv`. */
  file: FileName,
  folder: Folder.optional(),
  /** Of a workbook. Without it, the one whose headings fit. */
  sheet: z.string().trim().min(1).max(200).optional(),
  mode: z.enum(['replace', 'append']).default('append'),
  /** A list or a record that has a name, such as `{{orders}}`, or one row as the text under each heading. */
  rows: z.union([Words, z.record(z.string().trim().min(1, 'Name each column').max(200), z.string().max(100_000))]),
  /** The name by which the filter knows a row. */
  as: ValueName.default('row'),
  ...ItemFilter.shape,
})
export type WriteStep = z.infer<typeof WriteStep>

export const writeKind: StepKind<WriteStep> = {
  sentence(step) {
    const { rows, file, sheet, mode } = step
    const what = typeof rows === 'string' ? rows : 'a row'
    const where = `${sheet ? `the sheet ${quote(sheet)} of ` : ''}${quote(file)}`
    return `${mode === 'append' ? `Add ${what} to ${where}` : `Replace the rows of ${where} with ${what}`}${filterInWords(step)}`
  },
  givesInside: ({ as }) => [{ name: as }],
}
