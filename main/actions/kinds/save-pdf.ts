import { z } from 'zod'
import { savePageAsPdf } from '#main/browser/save-page'
import { defineAction } from '../definition.ts'

export const savePdf = defineAction({
  type: 'save_pdf',
  description: 'Download the page as a PDF.',
  fields: z.object({}),
  target: 'none',
  changes: 'page',
  sentence: () => 'Save the page as a PDF',
  async perform(turn) {
    await savePageAsPdf(turn)
  },
  mayWrite: () => false,
  replay: { isIdempotent: true },
  playwright: () => ['await savePdf(page, outcome, downloadFolder)'],
})
