import { z } from 'zod'
import { ActionError } from '#main/browser/errors'
import { savePageAsPdf } from '#main/browser/save-page'
import { defineAction } from '../definition.ts'

export const savePdf = defineAction({
  type: 'save_pdf',
  description: 'Save the page as it would print, as a PDF among the downloads.',
  fields: z.object({}),
  target: 'none',
  changes: 'page',
  sentence: () => 'Save the page as a PDF',
  async perform(turn) {
    const state = await savePageAsPdf(turn)
    if (state.status === 'failed') throw new ActionError(`The page could not be saved: ${state.reason}.`)
  },
  mayWrite: () => false,
  replay: { isIdempotent: true },
  playwright: () => ['await savePdf(page, outcome, downloadFolder)'],
})
