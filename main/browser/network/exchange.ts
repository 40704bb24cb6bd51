import type { CDPSession } from 'playwright-core'
import type { Hop, Response } from './held.ts'

/** A page can decline to follow a redirect, which then never comes back to the gate. */
const NEXT_HOP_MS = 1000
const LONGEST_BODY = 2_000_000

/** The part of `Fetch.requestPaused` that tells of a response. */
export interface Paused {
  requestId: string
  request: { url: string }
  responseStatusCode?: number
  responseHeaders?: { name: string; value: string }[]
}

/** Follows a write that has left through its redirects, to the answer that counts. */
export class Exchange {
  readonly response: Promise<Response>
  readonly #cdp: CDPSession
  readonly #isDocument: boolean
  readonly #hops: Hop[] = []
  #resolve!: (response: Response) => void
  #timer: NodeJS.Timeout | undefined

  constructor(cdp: CDPSession, { isDocument }: { isDocument: boolean }) {
    this.#cdp = cdp
    this.#isDocument = isDocument
    this.response = new Promise((resolve) => (this.#resolve = resolve))
  }

  /** The request, or a redirect of it, is about to leave. */
  async send(requestId: string): Promise<void> {
    clearTimeout(this.#timer)
    await this.#cdp.send('Fetch.continueRequest', { requestId, interceptResponse: true }).catch(() => {
      this.#resolve(this.#hops.length > 0 ? { kind: 'answered', hops: this.#hops } : { kind: 'withdrawn' })
    })
  }

  /** Ends the exchange when no more responses will come. A redirect to an ordinary page counts as the answer. */
  giveUp(): void {
    const last = this.#hops.at(-1)
    this.#resolve(last && !resends(last) ? { kind: 'answered', hops: this.#hops } : { kind: 'lost' })
  }

  async receive({ requestId, request, responseStatusCode: status, responseHeaders = [] }: Paused): Promise<void> {
    if (status === undefined) return this.giveUp()
    const header = (wanted: string): string =>
      responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value ?? ''
    const isRedirect = status >= 300 && status < 400 && header('location') !== ''
    const location = isRedirect && URL.canParse(header('location'), request.url)
    const hop = { status, location: location ? new URL(header('location'), request.url).href : undefined }
    this.#hops.push(hop)
    // A document's redirect is not followed here, since the resulting page is inspected later.
    if (isRedirect && (resends(hop) || !this.#isDocument)) {
      this.#timer = setTimeout(() => this.giveUp(), NEXT_HOP_MS)
      return
    }
    // Reading a stream would keep it from the page, so only what is plainly a whole text is read.
    const type = header('content-type')
    const isText = /[/+]json\b(?!-)/.test(type) || (!this.#isDocument && /^text\/(html|plain|x-component)/.test(type))
    const length = Number(header('content-length') || (/json|html|x-component/.test(type) ? 0 : Infinity))
    if (isRedirect || !isText || length > LONGEST_BODY) return this.#resolve({ kind: 'answered', hops: this.#hops })
    const read = await this.#cdp.send('Fetch.getResponseBody', { requestId }).catch(() => undefined)
    const body = read && Buffer.from(read.body, read.base64Encoded ? 'base64' : 'utf8').toString()
    // The browser gives as much as it got, and does not say that the rest is missing.
    const isCutOff = body === undefined || (/json/.test(type) && /^\s*[[{]/.test(body) && !/[\]}]\s*$/.test(body))
    this.#resolve(isCutOff ? { kind: 'lost' } : { kind: 'answered', hops: this.#hops, body })
  }
}

const resends = ({ status }: Hop): boolean => status === 307 || status === 308
