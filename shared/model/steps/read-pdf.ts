import { z } from 'zod'
import { quote } from '../../text/quote.ts'
import { PdfLabel, pdfLabelInWords } from '../pdfs.ts'
import { ValueName } from '../values.ts'
import { StepBase, type StepKind } from './kind.ts'

/** Reads the value that has this label in a PDF. With no label, all of its text. */
export const ReadPdfStep = StepBase.extend({
  kind: z.literal('read_pdf'),
  as: ValueName,
  /** A `{{value}}` that is a file. The default is the last download. */
  file: z.string().min(1).max(200).optional(),
  ...PdfLabel.partial().shape,
})
export type ReadPdfStep = z.infer<typeof ReadPdfStep>

export const readPdfKind: StepKind<ReadPdfStep> = {
  sentence: (step) => `Read ${pdfLabelInWords(step)} in ${step.file ?? 'the downloaded PDF'} as ${quote(step.as)}`,
  gives: ({ as }) => ({ name: as, type: 'text' }),
}
