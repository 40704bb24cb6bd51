import type { Browser, CDPSession } from 'playwright-core'
import { Changes } from './changes.ts'

/** The browser can ask about a new frame before the frame's own process has told anyone of it. */
const CLAIM_MS = 2000
/** In the user's own browser most frames are nobody's, and each would be held for that long. */
const SHARED_CLAIM_MS = 300

/** Where a document is about to load. A frame that runs in its parent's process has only an id. */
export interface Place {
  frameId: string
  target?: { type: string; url: string; browserContextId?: string; openerId?: string }
}

export const isTab = ({ target }: Place): boolean => target?.type === 'page'

/** A session, as the gate sees it. */
export interface Gatekeeper {
  /** Notified when `owns` may have a new answer. */
  readonly changes: Changes
  /** Whether the browser holds tabs that belong to no session. */
  readonly sharesBrowser: boolean
  owns(place: Place): boolean
  objection(url: string, place: Place): string | undefined
  onRefused(objection: string, place: Place): void
}

/**
 * Holds each request for a document until its session has allowed it. It sits on the whole browser, because a tab's own
 * interception begins too late for a popup, and Playwright's routes are not asked about redirects.
 */
class NavigationGate {
  readonly #cdp: CDPSession
  readonly #keepers = new Set<Gatekeeper>()
  readonly #changes = new Changes()

  private constructor(cdp: CDPSession) {
    this.#cdp = cdp
  }

  static async open(browser: Browser): Promise<NavigationGate> {
    const cdp = await browser.newBrowserCDPSession()
    const gate = new NavigationGate(cdp)
    cdp.on('Fetch.requestPaused', ({ requestId, frameId, request }) => {
      // A request can be given up while it waits.
      gate.#judge(requestId, frameId, request.url).catch(() => {})
    })
    await cdp.send('Fetch.enable', { patterns: [{ resourceType: 'Document', urlPattern: 'http*' }] })
    return gate
  }

  /** Returns the function that takes the keeper off again. */
  post(keeper: Gatekeeper): () => void {
    this.#keepers.add(keeper)
    const stopListening = keeper.changes.listen(() => this.#changes.notify())
    return () => {
      stopListening()
      this.#keepers.delete(keeper)
    }
  }

  async #judge(requestId: string, frameId: string, url: string): Promise<void> {
    const cdp = this.#cdp
    const info = await cdp.send('Target.getTargetInfo', { targetId: frameId }).catch(() => undefined)
    const place: Place = { frameId, target: info?.targetInfo }
    if (await this.#admits(url, place)) {
      await cdp.send('Fetch.continueRequest', { requestId })
      return
    }
    // Unlike other errors, this one leaves the page as it was.
    await cdp.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
    const isEmptyPopup = isTab(place) && place.target?.url === ''
    if (isEmptyPopup) await cdp.send('Target.closeTarget', { targetId: frameId })
  }

  async #admits(url: string, place: Place): Promise<boolean> {
    const keepers = [...this.#keepers]
    if (keepers.every((keeper) => keeper.objection(url, place) === undefined)) return true
    const owner = (): Gatekeeper | undefined => keepers.find((keeper) => keeper.owns(place))
    const isShared = keepers.some(({ sharesBrowser }) => sharesBrowser)
    const timeoutMs = isShared ? SHARED_CLAIM_MS : CLAIM_MS
    if (!isTab(place)) await this.#changes.until(() => owner() !== undefined, { timeoutMs })
    const keeper = owner()
    if (!keeper) return isTab(place) || isShared
    const objection = keeper.objection(url, place)
    if (objection !== undefined) keeper.onRefused(objection, place)
    return objection === undefined
  }
}

const gates = new WeakMap<Browser, Promise<NavigationGate>>()

export function gateOf(browser: Browser): Promise<NavigationGate> {
  const gate = gates.get(browser) ?? NavigationGate.open(browser)
  gates.set(browser, gate)
  return gate
}
export type { NavigationGate }
