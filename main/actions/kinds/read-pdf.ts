import { z } from 'zod'
import { PdfLabel, pdfLabelInWords } from '#shared/model/pdfs'
import { ValueName } from '#shared/model/values'
import { quote } from '#shared/text/quote'
import { defineAction } from '../definition.ts'
import { downloadNamed, readInPdf } from '../pdfs.ts'

export const readPdf = defineAction({
  type: 'read_pdf',
  description: 'Keep the value with this label in a downloaded PDF, by default the last.',
  fields: PdfLabel.omit({ hasDigits: true }).extend({ as: ValueName, file: z.string().min(1).optional() }),
  target: 'none',
  changes: 'nothing',
  sentence: (action) => `Read ${pdfLabelInWords(action)} in ${action.file ? quote(action.file) : 'the downloaded PDF'}`,
  async perform(turn, action) {
    const value = await readInPdf(turn, (await downloadNamed(turn, action.file)).path, action)
    return { report: `It is ${quote(turn.workspace.redactor.text(value), 500)}.`, read: value }
  },
  stepProblem: () => 'In a routine, read_pdf is a kind of step, and not an action.',
})
