/** A PDF that the browser would only show in its viewer is a download. Those that a page makes itself are in page-world/files.ts. */

import { basename } from 'node:path/posix'
import type { CDPSession } from 'playwright-core'
import { decoded } from '#shared/text/address'
import type { Paused } from './exchange.ts'

const PDF_TYPE = /^\s*(?:application|text)\/pdf\b/i
const DISPOSITION = 'content-disposition'

const headerOf = ({ responseHeaders = [] }: Paused, wanted: string): string =>
  responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value ?? ''

export function opensInViewer(response: Paused): boolean {
  const { responseStatusCode: status = 0 } = response
  const isAttachment = /^\s*attachment/i.test(headerOf(response, DISPOSITION))
  return (status === 200 || status === 201) && PDF_TYPE.test(headerOf(response, 'content-type')) && !isAttachment
}

/** For a whole tab, which then stays on its page. The site is asked only once, as the answer to a form requires. */
export async function downloadInstead(cdp: CDPSession, response: Paused): Promise<void> {
  const { requestId, responseStatusCode: responseCode, responseHeaders = [] } = response
  const value = `attachment; ${headerOf(response, DISPOSITION).replace(/^\s*inline\s*;?/i, '')}`
  await cdp.send('Fetch.continueResponse', {
    requestId,
    responseCode,
    responseHeaders: [
      ...responseHeaders.filter(({ name }) => name.toLowerCase() !== DISPOSITION),
      { name: DISPOSITION, value },
    ],
  })
}

export function nameOfShownPdf(response: Paused): string {
  const disposition = headerOf(response, DISPOSITION)
  const encoded = /filename\*\s*=\s*[^']*'[^']*'([^;]+)/i.exec(disposition)?.[1]
  const [, quoted, bare] = /filename\s*=\s*(?:"([^"]+)"|([^;]+))/i.exec(disposition) ?? []
  const name = decoded(encoded ?? quoted ?? bare ?? basename(new URL(response.request.url).pathname)).trim()
  return `${name.replace(/\.(?:pdf|php|as[hp]x?|jsp|do)$/i, '') || 'document'}.pdf`
}

/** For a frame, which goes on to show it as the site has meant. */
export async function contentOfShownPdf(cdp: CDPSession, response: Paused): Promise<Buffer> {
  const { body, base64Encoded } = await cdp.send('Fetch.getResponseBody', { requestId: response.requestId })
  const content = Buffer.from(body, base64Encoded ? 'base64' : 'utf8')
  // The browser gives as much as it got, and does not say that the rest is missing.
  const length = headerOf(response, 'content-encoding') ? 0 : Number(headerOf(response, 'content-length'))
  if (content.length < length) throw new Error('it broke off')
  return content
}

/** A frame may be given a whole PDF as its address. */
export const isPdfAddress = (url: string): boolean => /^data:application\/pdf[;,]/i.test(url)

export async function contentOfAddress(url: string): Promise<Buffer> {
  // oxlint-disable-next-line no-restricted-globals -- A `data:` address makes no connection.
  return Buffer.from(await (await fetch(url)).arrayBuffer())
}
