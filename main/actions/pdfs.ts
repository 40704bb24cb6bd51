/** Reading a PDF on behalf of a run, whose secrets stay hidden as they do on a page. */

import { ActionError } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import { valueLabelled } from '#main/pdf/labels'
import { textOfPages } from '#main/pdf/layout'
import type { Pdf } from '#main/pdf/reader'
import type { PdfLabel } from '#shared/model/pdfs'
import type { Download } from '#shared/model/runs'
import { REDACTED } from '#shared/secrets'
import { originOf } from '#shared/text/address'
import { quoteAll } from '#shared/text/quote'

const ARRIVAL_MS = 60_000

export const isPdfFile = ({ name }: Pick<Download, 'name'>): boolean => /\.pdf$/i.test(name)

/** The download of this name, or else the last one. */
export async function downloadNamed(turn: Turn, name: string | undefined): Promise<Download> {
  const { downloads } = turn.workspace
  if (!(await turn.until(() => !downloads.isBusy, ARRIVAL_MS))) throw new ActionError('A download is still arriving.')
  const last = downloads.all.at(-1)
  if (name === undefined && last?.status === 'failed')
    throw new ActionError(`The last download failed: ${last.reason}.`)
  const download = downloads.find(name ?? last?.name ?? '') ?? (name === undefined ? downloads.files.at(-1) : undefined)
  if (download) return download
  const names = downloads.files.map((each) => each.name).reverse()
  throw new ActionError(
    names.length > 0 ? `This run has no such download. It has ${quoteAll(names)}.` : 'This run has downloaded nothing.',
  )
}

export async function openPdf({ workspace, signal, tab }: Turn, path: string): Promise<Pdf> {
  const pdf = await workspace.pdfs.read(path, signal)
  workspace.secrets.takeShown(textOfPages(pdf.pages), originOf(tab.url))
  return pdf
}

/** The value with this label, or with no label all the text. No later step may pass on a secret that is in it. */
export async function readInPdf(turn: Turn, path: string, { label, ...rest }: Partial<PdfLabel>): Promise<string> {
  const pdf = await openPdf(turn, path)
  const text = label === undefined ? textOfPages(pdf.pages) : valueLabelled(pdf, { ...rest, label })
  const redacted = turn.workspace.redactor.text(text)
  return redacted.includes(REDACTED) ? redacted : text
}
