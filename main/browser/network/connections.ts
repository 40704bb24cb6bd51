import type { CDPSession } from 'playwright-core'
import { z } from 'zod'

const ANSWER_MS = 3000
/**
 * Older versions would open a hidden target as a tab. The headless shell reports another product name, and lacks the
 * page.
 */
const FIRST_VERSION = 137
const CLOSE = "location.protocol === 'chrome:' && !chrome.send('closeIdleSockets')"
const MOST_TRIES = 50

const Evaluated = z.object({ id: z.int(), result: z.object({ result: z.object({ value: z.unknown().optional() }) }) })

/**
 * When a connection that it has used before drops without an answer, Chromium sends the request again by itself, even a
 * POST, and tells nobody. It never does so on a fresh connection. So a write leaves only after the idle ones are closed,
 * which nothing can ask for but the browser's own page of network internals.
 */
export class Connections {
  readonly #cdp: CDPSession
  readonly #contextId: string | undefined
  /** Undefined where the browser has no such page. */
  #page: Promise<{ targetId: string; sessionId: string } | undefined> | undefined
  #lastId = 0

  constructor(cdp: CDPSession, contextId: string | undefined) {
    this.#cdp = cdp
    this.#contextId = contextId
  }

  /** Opening the page takes as long as a step or two, which the first write would otherwise wait for. */
  async prepare(): Promise<void> {
    await (this.#page ??= this.#open().catch(() => undefined))
  }

  async closeIdle(): Promise<void> {
    await this.prepare()
    const page = await this.#page
    if (page) await this.#tryClosing(page.sessionId)
  }

  /** Closes the hidden page for good. */
  async release(): Promise<void> {
    const page = await (this.#page ??= Promise.resolve(undefined))
    if (page) await this.#cdp.send('Target.closeTarget', { targetId: page.targetId }).catch(() => {})
  }

  async #open(): Promise<{ targetId: string; sessionId: string } | undefined> {
    const cdp = this.#cdp
    const { product } = await cdp.send('Browser.getVersion')
    if (!(Number(/^(?:Chrome|Edg)\/(\d+)/.exec(product)?.[1]) >= FIRST_VERSION)) return undefined
    const hidden = { url: 'chrome://net-internals/', browserContextId: this.#contextId, hidden: true, background: true }
    const { targetId } = await cdp.send('Target.createTarget', hidden)
    const { sessionId } = await cdp.send('Target.attachToTarget', { targetId, flatten: false })
    // The initial blank document may answer before the page has loaded, and a company policy may block the page
    // altogether.
    const deadline = performance.now() + ANSWER_MS
    for (let tries = 0; tries < MOST_TRIES && performance.now() < deadline; tries++)
      if (await this.#tryClosing(sessionId)) return { targetId, sessionId }
    await cdp.send('Target.closeTarget', { targetId })
    return undefined
  }

  #tryClosing(sessionId: string): Promise<boolean> {
    const cdp = this.#cdp
    const id = ++this.#lastId
    return new Promise((resolve) => {
      const end = (hasClosed: boolean): void => {
        clearTimeout(timer)
        cdp.off('Target.receivedMessageFromTarget', hear)
        resolve(hasClosed)
      }
      const hear = (heard: { sessionId: string; message: string }): void => {
        if (heard.sessionId !== sessionId) return
        const { data } = Evaluated.safeParse(JSON.parse(heard.message))
        if (!data || data.id === id) end(data?.result.result.value === true)
      }
      const timer = setTimeout(end, ANSWER_MS, false)
      cdp.on('Target.receivedMessageFromTarget', hear)
      const message = JSON.stringify({ id, method: 'Runtime.evaluate', params: { expression: CLOSE } })
      cdp.send('Target.sendMessageToTarget', { sessionId, message }).catch(() => end(false))
    })
  }
}
