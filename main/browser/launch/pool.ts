import { once } from 'node:events'
import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core'
import type { BrowserChoice, OwnBrowser } from '#shared/model/runs'
import pageWorldSource from '../in-page/page-world/page-world.ts?page-script'
import { gateOf, releaseConnections } from '../network/gate.ts'
import { attachToBrowser, launchBrowser } from './launch.ts'

export const VIEWPORT = { width: 1280, height: 800 }
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true }
const IDLE_MS = 2 * 60_000
/** Long enough for the next row of a batch. */
const BRIEF_IDLE_MS = 1000
const REWARM_MS = 250

/** Where nobody can see the browser's own prompts, this script also declines them. */
export const pageWorld = (window: { visible: boolean }): string =>
  `${pageWorldSource}.install(${JSON.stringify(window)})`

/** macOS takes a hidden browser for the user's own, and may send it their clicks on the Dock and on links. */
export const mayIdleHidden = (platform = process.platform): boolean => platform !== 'darwin'

/** A null colour scheme follows the system's, as the user's own browser does. */
export function contextOptionsOf({ kind, viewport }: OwnBrowser): BrowserContextOptions {
  if (kind === 'window') return { viewport: null, colorScheme: null }
  return { viewport: VIEWPORT, colorScheme: 'light', ...(viewport === 'mobile' && PHONE) }
}

/** A browser context for one session, with one blank tab open. */
export interface Lease {
  readonly browser: Browser
  readonly context: BrowserContext
  readonly page: Page
  /** Whether the person can reach the page without going through the live view. */
  readonly visible: boolean
  /** The context is the user's own, and holds tabs that are none of our business. */
  readonly borrowed: boolean
  /** Its cookies and storage outlast the session, in a profile or the user's own browser. Never replace or clear them. */
  readonly persistent: boolean
  release(): Promise<void>
}

/** Takes over a lease whose tab is blank again and holds nothing, for another session. */
export type KeepLease = (lease: Lease) => void

const ignore = (): void => {}

/** One browser process, started when it is needed. Each lease is a context that shares nothing with the others. */
class SharedBrowser {
  readonly #visible: boolean
  readonly #idleMs: number
  #browser: Promise<Browser> | undefined
  #leases = 0
  #idle: NodeJS.Timeout | undefined

  constructor(visible: boolean, idleMs: number) {
    this.#visible = visible
    this.#idleMs = idleMs
  }

  async lease(viewport?: OwnBrowser['viewport']): Promise<Lease> {
    const visible = this.#visible
    let context: BrowserContext | undefined
    let released: Promise<void> | undefined
    const release = (): Promise<void> =>
      (released ??= (async () => {
        if (context) await releaseConnections(context)
        await context?.close().catch(ignore)
        if (--this.#leases > 0) return
        // A visible browser with no window would linger in the dock.
        if (visible) await this.close()
        else this.#idle = setTimeout(() => void this.close(), this.#idleMs).unref()
      })())

    this.#leases++
    clearTimeout(this.#idle)
    try {
      const browser = await (this.#browser ??= this.#launch())
      context = await browser.newContext(contextOptionsOf({ kind: visible ? 'window' : 'hidden', viewport }))
      await context.addInitScript(pageWorld({ visible }))
      return { browser, context, page: await context.newPage(), visible, borrowed: false, persistent: false, release }
    } catch (error) {
      await release()
      throw error
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.#idle)
    const browser = this.#browser
    this.#browser = undefined
    await browser?.then((running) => running.close()).catch(ignore)
  }

  #launch(): Promise<Browser> {
    const launched = launchBrowser({ visible: this.#visible })
    const forget = (): void => {
      if (this.#browser === launched) this.#browser = undefined
    }
    launched.then((browser) => browser.on('disconnected', forget), forget)
    return launched
  }
}

async function borrow(cdpUrl: string | undefined, signal = new AbortController().signal): Promise<Lease> {
  const attaching = attachToBrowser(cdpUrl)
  // The operator may never answer their browser's question, or answer it after they have stopped the run.
  const browser = await Promise.race([attaching, once(signal, 'abort').then(() => undefined)])
  if (!browser) {
    attaching.then((late) => late.close()).catch(ignore)
    throw signal.reason
  }
  // On an attached browser, `close` only disconnects.
  const release = (): Promise<void> => browser.close().catch(ignore)
  try {
    const context = browser.contexts()[0] ?? (await browser.newContext())
    const page = await context.newPage()
    await page.addInitScript(pageWorld({ visible: true }))
    return { browser, context, page, visible: true, borrowed: true, persistent: true, release }
  } catch (error) {
    await release()
    throw error
  }
}

async function prepareForWrites({ browser, context, page }: Lease): Promise<void> {
  const [gate, cdp] = await Promise.all([gateOf(browser), context.newCDPSession(page)])
  const { targetInfo } = await cdp.send('Target.getTargetInfo')
  await Promise.all([cdp.detach(), gate.connectionsOf(context, targetInfo.browserContextId).prepare()])
}

/** The engine's browsers. The hidden one stays for a while after its last session, in case another follows. */
export class BrowserPool {
  readonly #hidden: SharedBrowser
  readonly #visible: SharedBrowser
  readonly #idleMs: number
  readonly #mayIdle: boolean
  #isClosed = false
  #spare: Promise<Lease> | undefined
  #spareTimer: NodeJS.Timeout | undefined

  constructor(idleMs = IDLE_MS, mayIdle = mayIdleHidden()) {
    this.#mayIdle = mayIdle
    this.#hidden = new SharedBrowser(false, mayIdle ? idleMs : BRIEF_IDLE_MS)
    this.#visible = new SharedBrowser(true, idleMs)
    this.#idleMs = idleMs
  }

  /** Gets a hidden browser and a blank page ready, so that the next session starts, and writes, at once. */
  async warm(): Promise<void> {
    if (this.#mayIdle) await prepareForWrites(await this.#makeSpare()).catch(ignore)
  }

  async #makeSpare(): Promise<Lease> {
    clearTimeout(this.#spareTimer)
    this.#spareTimer = setTimeout(() => void this.#takeSpare().then((spare) => spare?.release()), this.#idleMs).unref()
    const spare = (this.#spare ??= this.#hidden.lease())
    return spare.catch((error: unknown) => {
      if (this.#spare === spare) this.#spare = undefined
      throw error
    })
  }

  async lease(choice: BrowserChoice, signal?: AbortSignal): Promise<Lease> {
    if (choice.kind === 'attached') return borrow(choice.cdpUrl, signal)
    if (choice.kind === 'window') return this.#visible.lease()
    if (choice.viewport === 'mobile') return this.#hidden.lease('mobile')
    const spare = await this.#takeSpare()
    if (spare?.page.isClosed()) await spare.release()
    const lease = spare && !spare.page.isClosed() ? spare : await this.#hidden.lease()
    return { ...lease, release: () => lease.release().then(() => this.#warmSoon()) }
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await this.#takeSpare()
    await Promise.all([this.#hidden.close(), this.#visible.close()])
  }

  /** One run is often followed by another. The delay saves the work if the engine is about to close. */
  #warmSoon(): void {
    if (this.#spare || this.#isClosed || !this.#mayIdle) return
    clearTimeout(this.#spareTimer)
    this.#spareTimer = setTimeout(() => void this.#makeSpare().catch(ignore), REWARM_MS).unref()
  }

  async #takeSpare(): Promise<Lease | undefined> {
    const spare = this.#spare
    this.#spare = undefined
    clearTimeout(this.#spareTimer)
    return spare?.catch(() => undefined)
  }
}
