import type { Browser, CDPSession } from 'playwright-core'
import { Changes } from '#main/base/changes'
import { Connections } from './connections.ts'
import { Exchange, type Paused } from './exchange.ts'
import { type Held, onlyReads } from './held.ts'

/** The browser can ask about a new frame before the frame's own process has told anyone of it. */
const CLAIM_MS = 2000
/** In the user's own browser most frames are nobody's, and each would be held for that long. */
const SHARED_CLAIM_MS = 300
/** Images, scripts, styles, fonts and media are always fetched by GET, and so are held up only for a session that is kept to its origins. */
const HELD_TYPES = ['Document', 'XHR', 'Fetch', 'Ping'] as const

/** Where a request comes from. A frame that runs in its parent's process has only an id. */
export interface Place {
  frameId: string
  target?: { type: string; url: string; browserContextId?: string; openerId?: string }
}

export const isTab = ({ target }: Place): boolean => target?.type === 'page'

interface Request extends Paused {
  request: { method: string; url: string; headers: Record<string, string>; postDataEntries?: { bytes?: string }[] }
  frameId: string
  resourceType: string
  redirectedRequestId?: string
  responseErrorReason?: string
}

/** A session, as the gate sees it. */
export interface Gatekeeper {
  /** Notified when `owns` may have a new answer. */
  readonly changes: Changes
  /** Whether the browser holds tabs that belong to no session. */
  readonly sharesBrowser: boolean
  /** Undefined for the browser's own. */
  readonly contextId: string | undefined
  owns(place: Place, request: { method: string; url: string }): boolean
  /** Why a document may not be loaded. */
  objection(url: string, place: Place): string | undefined
  /** Whether all requests to this address are for it to decide on. Absent for a session that may go anywhere. */
  blocksSendingTo: ((url: string) => boolean) | undefined
  onRefused(objection: string, place: Place): void
  onRequest(request: Held, place: Place): void
}

export interface Post {
  /** Resolves once all that the session must decide on is held. */
  readonly ready: Promise<void>
  /** The page has given up a request, which the gate does not hear of. */
  noteFailure(method: string, url: string): void
  noteCrash(): void
  leave(): Promise<void>
}

/**
 * Holds each request that could load a document or change something until its session has decided on it. It sits on the
 * whole browser, because a tab's own interception begins too late for a popup and misses workers, and Playwright's routes
 * are not asked about redirects.
 */
class Gate {
  readonly #cdp: CDPSession
  readonly #keepers = new Map<Gatekeeper, Connections>()
  readonly #changes = new Changes()
  /** By the id of each of their hops. */
  readonly #exchanges = new Map<string, { exchange: Exchange; keeper: Gatekeeper; method: string; url: string }>()

  private constructor(cdp: CDPSession) {
    this.#cdp = cdp
  }

  static async open(browser: Browser): Promise<Gate> {
    const cdp = await browser.newBrowserCDPSession()
    const gate = new Gate(cdp)
    // A request can be given up while it waits.
    cdp.on('Fetch.requestPaused', (paused) => void gate.#take(paused).catch(() => {}))
    await gate.#intercept()
    return gate
  }

  post(keeper: Gatekeeper): Post {
    const connections = new Connections(this.#cdp, keeper.contextId)
    this.#keepers.set(keeper, connections)
    const stopListening = keeper.changes.listen(() => this.#changes.notify())
    const giveUp = (which: (sent: { method: string; url: string }) => boolean): void => {
      for (const sent of this.#exchanges.values()) if (sent.keeper === keeper && which(sent)) sent.exchange.giveUp()
    }
    return {
      ready: keeper.blocksSendingTo ? this.#intercept() : Promise.resolve(),
      noteFailure: (method, url) => giveUp((sent) => sent.method === method && sent.url === url),
      noteCrash: () => giveUp(() => true),
      leave: () => {
        stopListening()
        this.#keepers.delete(keeper)
        giveUp(() => true)
        if (keeper.blocksSendingTo) this.#intercept().catch(() => {})
        return connections.release()
      },
    }
  }

  async #intercept(): Promise<void> {
    const types = this.#all.some(({ blocksSendingTo }) => blocksSendingTo) ? [undefined] : HELD_TYPES
    await this.#cdp.send('Fetch.enable', {
      patterns: types.map((resourceType) => ({ resourceType, urlPattern: 'http*' })),
    })
  }

  async #take(paused: Request): Promise<void> {
    const { requestId, frameId, request, redirectedRequestId } = paused
    if (paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined) {
      await this.#exchanges.get(requestId)?.exchange.receive(paused)
      return this.#pass(requestId)
    }
    const isDocument = paused.resourceType === 'Document'
    const place = isDocument ? await this.#placeOf(frameId) : { frameId }
    const isDoubted = isDocument && this.#all.some((each) => each.objection(request.url, place) !== undefined)
    const needsKeeper = isDoubted || !onlyReads(request.method)
    const mayBeKeptOut = !isDocument && this.#all.some((each) => each.blocksSendingTo?.(request.url))
    const keeper =
      this.#ownerOf(place, request) ??
      (needsKeeper || mayBeKeptOut ? await this.#awaitOwner(place, request) : undefined)
    if (!keeper) {
      const isOthers = isTab(place) || this.#all.some(({ sharesBrowser }) => sharesBrowser)
      return needsKeeper && !isOthers ? this.#drop(requestId, place) : this.#pass(requestId)
    }
    const held = this.#held(paused, place, keeper)
    const isKeptOut = keeper.blocksSendingTo?.(request.url)
    const objection = isDocument ? keeper.objection(request.url, place) : undefined
    if (objection !== undefined) {
      keeper.onRefused(objection, place)
      // It is handed on only so that a write is listed.
      return isKeptOut ? keeper.onRequest({ ...held, pass: () => held.drop() }, place) : held.drop()
    }
    const sent = this.#exchanges.get(redirectedRequestId ?? '')
    const pass = (): void => (sent ? void this.#send(requestId, sent) : held.pass())
    const isNews = redirectedRequestId === undefined && held.via !== 'resource'
    return isNews || isKeptOut ? keeper.onRequest({ ...held, pass }, place) : pass()
  }

  get #all(): Gatekeeper[] {
    return [...this.#keepers.keys()]
  }

  async #placeOf(frameId: string): Promise<Place> {
    const info = await this.#cdp.send('Target.getTargetInfo', { targetId: frameId }).catch(() => undefined)
    return { frameId, target: info?.targetInfo }
  }

  #ownerOf(place: Place, request: Request['request']): Gatekeeper | undefined {
    return this.#all.find((keeper) => keeper.owns(place, request))
  }

  /** A shared worker or a service worker is a target of its own. */
  async #awaitOwner(known: Place, request: Request['request']): Promise<Gatekeeper | undefined> {
    const place = known.target ? known : await this.#placeOf(known.frameId)
    const timeoutMs = this.#all.some(({ sharesBrowser }) => sharesBrowser) ? SHARED_CLAIM_MS : CLAIM_MS
    if (!isTab(place)) await this.#changes.until(() => this.#ownerOf(place, request) !== undefined, { timeoutMs })
    return this.#ownerOf(place, request)
  }

  #held({ requestId, request, resourceType }: Request, place: Place, keeper: Gatekeeper): Held {
    const { method, url, headers, postDataEntries = [] } = request
    const isDocument = resourceType === 'Document'
    const isResource = onlyReads(method) && !HELD_TYPES.some((type) => type === resourceType)
    return {
      method,
      url,
      via: isDocument ? (isTab(place) ? 'page' : 'frame') : isResource ? 'resource' : 'script',
      headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
      body: Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'))),
      pass: () => void this.#pass(requestId).catch(() => {}),
      drop: () => void this.#drop(requestId, place).catch(() => {}),
      send: async () => {
        const exchange = new Exchange(this.#cdp, { isDocument })
        await this.#keepers.get(keeper)?.closeIdle()
        await this.#send(requestId, { exchange, keeper, method, url })
        return { response: exchange.response }
      },
    }
  }

  #send(
    requestId: string,
    sent: { exchange: Exchange; keeper: Gatekeeper; method: string; url: string },
  ): Promise<void> {
    this.#exchanges.set(requestId, sent)
    void sent.exchange.response.then(() => this.#exchanges.delete(requestId))
    return sent.exchange.send(requestId)
  }

  async #pass(requestId: string): Promise<void> {
    await this.#cdp.send('Fetch.continueRequest', { requestId })
  }

  async #drop(requestId: string, place: Place): Promise<void> {
    // Unlike other errors, this one leaves the page as it was.
    await this.#cdp.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
    const isEmptyPopup = isTab(place) && place.target?.url === ''
    if (isEmptyPopup) await this.#cdp.send('Target.closeTarget', { targetId: place.frameId })
  }
}

const gates = new WeakMap<Browser, Promise<Gate>>()

export function gateOf(browser: Browser): Promise<Gate> {
  const gate = gates.get(browser) ?? Gate.open(browser)
  gates.set(browser, gate)
  return gate
}
