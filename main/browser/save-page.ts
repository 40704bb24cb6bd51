import type { Download } from '#shared/model/runs'
import { REDACTED } from '#shared/secrets'
import { ActionError } from './errors.ts'
import { wholeText } from './observation/lookups.ts'
import { nameOfPrintout, pdfOfPage } from './printing.ts'
import type { Turn } from './turn.ts'

const PRINTING_MS = 60_000

/** Adds the current page to the downloads, as it would print. */
export async function savePageAsPdf(turn: Turn): Promise<Download> {
  const { downloads, redactor } = turn.workspace
  if ((await wholeText(turn, null, { isPlain: true })).includes(REDACTED))
    throw new ActionError('The page shows a secret, so it is not saved as a PDF.')
  const name = redactor.text(nameOfPrintout(await turn.wait(turn.tab.page.title())))
  const pdf = await turn.wait(pdfOfPage(turn.tab.page), PRINTING_MS)
  const state = await downloads.savePage(name, pdf)
  if (state.status === 'failed') throw new ActionError(`The page could not be saved: ${state.reason}.`)
  return state
}
