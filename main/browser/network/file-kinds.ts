/** What a downloaded file really is, going by how it begins. */

import { open } from 'node:fs/promises'
import { extname } from 'node:path'

const HEAD_BYTES = 256 * 1024
const WEB_PAGE =
  /^(?:\s|<!--[^]*?-->|<\?xml[^>]*>)*<(?:!doctype html|html|head|body|meta|title|script|form|div|h1|p)[\s>]/i
const PASSWORD_FIELD = /<input\b[^>]*\btype\s*=\s*["']?password/i
/** A web page is never one of these. */
const OTHER_FORMATS = /^\.(pdf|zip|xlsx|docx|pptx|od[tsp]|csv|tsv|json|png|jpe?g|gif|tiff?|ofx|qif)$/

export async function headOf(path: string): Promise<string> {
  const file = await open(path)
  const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0).finally(() => file.close())
  return buffer.toString('utf8', 0, bytesRead)
}

export const isPdf = (head: string): boolean => head.slice(0, 1024).includes('%PDF-') && !isWebPage(head)

export const isWebPage = (head: string): boolean => WEB_PAGE.test(head.slice(0, 4096))

/** Why this cannot be the file that its name says. Many sites export a page with a table as `.xls`, which Excel opens. */
export function whyNotItsFile(name: string, head: string): string | undefined {
  const extension = extname(name).toLowerCase()
  if (extension === '.pdf' && head === '') return 'the site sent an empty file'
  if (!isWebPage(head))
    return extension === '.pdf' && /^\s*(?:\{\s*"|<\?xml)/.test(head)
      ? 'the site sent a message in its place'
      : undefined
  if (PASSWORD_FIELD.test(head)) return 'the site sent a sign-in page in its place'
  const isOther = OTHER_FORMATS.test(extension) || (extension === '.xls' && !/<table/i.test(head))
  return isOther ? 'the site sent a web page in its place' : undefined
}
