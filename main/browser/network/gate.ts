import type { Browser, BrowserContext, CDPSession } from 'playwright-core'
import { Changes } from '#main/base/changes'
import { redirectsToApp } from './app-redirects.ts'
import { Connections } from './connections.ts'
import { downloadOf, type IncomingDownload } from './downloads.ts'
import { Exchange, type Paused } from './exchange.ts'
import { type HeldRequest, onlyReads } from './held.ts'
import { contentOfShownPdf, downloadInstead, nameOfShownPdf, opensInViewer } from './shown-pdfs.ts'

/** The browser can ask about a new frame before the frame's own process has told anyone of it. */
const CLAIM_MS = 2000
/**
 * Shorter in the user's own browser, where most frames belong to no session and each would be held for the whole time.
 */
const SHARED_CLAIM_MS = 300
/** Images, scripts, styles, fonts and media are always fetched by GET, and so are held up only for a session that is kept to its origins. */
const HELD_TYPES = ['Document', 'XHR', 'Fetch', 'Ping'] as const

const contextConnections = new WeakMap<BrowserContext, Connections>()

/** Call it before the context is closed. That leaves a hidden page open, over which the whole browser may then crash. */
export async function releaseConnections(context: BrowserContext): Promise<void> {
  await contextConnections.get(context)?.release()
}

/** Where a request comes from. A frame that runs in its parent's process has only an id. */
export interface RequestSource {
  frameId: string
  target?: { type: string; url: string; browserContextId?: string; openerId?: string }
}

export const isTab = ({ target }: RequestSource): boolean => target?.type === 'page'

interface Request extends Paused {
  request: { method: string; url: string; headers: Record<string, string>; postDataEntries?: { bytes?: string }[] }
  frameId: string
  resourceType: string
  redirectedRequestId?: string
  responseErrorReason?: string
}

/** A session, as the gate sees it. */
export interface GateClient {
  /** Notified when `owns` may have a new answer. */
  readonly changes: Changes
  /** Whether the browser holds tabs that belong to no session. */
  readonly sharesBrowser: boolean
  readonly connections: Connections
  owns(source: RequestSource, request: { method: string; url: string }): boolean
  /** Why a document may not be loaded. */
  objection(url: string, source: RequestSource): string | undefined
  /** Whether this address is outside the session's allowed origins. Absent for a session that may go anywhere. */
  blocksSendingTo: ((url: string) => boolean) | undefined
  onRefused(objection: string, source: RequestSource): void
  onRequest(request: HeldRequest, source: RequestSource): void
  /** A frame is about to show this PDF. */
  onShownPdf(download: IncomingDownload): void
  /** Nobody would see the browser ask whether to open another app, so a redirect to one is dropped and reported. */
  readonly isHidden: boolean
  onAppRedirect(): void
}

export interface Registration {
  /** Resolves once all that the session must decide on is held. */
  readonly ready: Promise<void>
  /** Reports that the page has cancelled a request, which the gate would not otherwise learn. */
  noteFailure(method: string, url: string): void
  noteCrash(): void
  unregister(): void
}

/**
 * Holds each request that could load a document or change something until its session has decided on it. It sits on the
 * whole browser, because a tab's own interception begins too late for a popup and misses workers, and Playwright's routes
 * are not asked about redirects.
 */
class Gate {
  readonly #cdp: CDPSession
  readonly #clients = new Set<GateClient>()
  readonly #changes = new Changes()
  /** The writes in flight, by the request id of each of their hops. */
  readonly #exchanges = new Map<string, { exchange: Exchange; client: GateClient; method: string; url: string }>()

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

  /** `contextId` is undefined for the browser's default context. */
  connectionsOf(context: BrowserContext, contextId: string | undefined): Connections {
    const connections = contextConnections.get(context) ?? new Connections(this.#cdp, contextId)
    contextConnections.set(context, connections)
    return connections
  }

  register(client: GateClient): Registration {
    this.#clients.add(client)
    const stopListening = client.changes.listen(() => this.#changes.notify())
    const giveUp = (which: (sent: { method: string; url: string }) => boolean): void => {
      for (const sent of this.#exchanges.values()) if (sent.client === client && which(sent)) sent.exchange.giveUp()
    }
    return {
      ready: client.blocksSendingTo ? this.#intercept() : Promise.resolve(),
      noteFailure: (method, url) => giveUp((sent) => sent.method === method && sent.url === url),
      noteCrash: () => giveUp(() => true),
      unregister: () => {
        stopListening()
        this.#clients.delete(client)
        giveUp(() => true)
        if (client.blocksSendingTo) this.#intercept().catch(() => {})
      },
    }
  }

  async #intercept(): Promise<void> {
    const types = this.#all.some(({ blocksSendingTo }) => blocksSendingTo) ? [undefined] : HELD_TYPES
    await this.#cdp.send('Fetch.enable', {
      patterns: [
        ...types.map((resourceType) => ({ resourceType, urlPattern: 'http*' })),
        { resourceType: 'Document', urlPattern: 'http*', requestStage: 'Response' },
      ],
    })
  }

  async #take(paused: Request): Promise<void> {
    const { requestId, frameId, request, redirectedRequestId } = paused
    if (paused.responseStatusCode !== undefined || paused.responseErrorReason !== undefined) {
      await this.#exchanges.get(requestId)?.exchange.receive(paused)
      if (paused.resourceType === 'Document' && redirectsToApp(paused)) return this.#takeAppRedirect(paused)
      return paused.resourceType === 'Document' && opensInViewer(paused) ? this.#takePdf(paused) : this.#pass(requestId)
    }
    const isDocument = paused.resourceType === 'Document'
    const source = isDocument ? await this.#sourceOf(frameId) : { frameId }
    const mayBeRefused = isDocument && this.#all.some((each) => each.objection(request.url, source) !== undefined)
    const needsClient = mayBeRefused || !onlyReads(request.method)
    const mayBeBlocked = !isDocument && this.#all.some((each) => each.blocksSendingTo?.(request.url))
    const client =
      this.#ownerOf(source, request) ??
      (needsClient || mayBeBlocked ? await this.#awaitOwner(source, request) : undefined)
    if (!client) {
      const isForeign = isTab(source) || this.#all.some(({ sharesBrowser }) => sharesBrowser)
      return needsClient && !isForeign ? this.#drop(requestId, source) : this.#pass(requestId)
    }
    const held = this.#held(paused, source, client)
    const isBlocked = client.blocksSendingTo?.(request.url)
    const objection = isDocument ? client.objection(request.url, source) : undefined
    if (objection !== undefined) {
      client.onRefused(objection, source)
      // The request is dropped either way. The session gets it only so that it can list a blocked write.
      return isBlocked ? client.onRequest({ ...held, pass: () => held.drop() }, source) : held.drop()
    }
    const sent = this.#exchanges.get(redirectedRequestId ?? '')
    const pass = (): void => (sent ? void this.#send(requestId, sent) : held.pass())
    const isFirstHop = redirectedRequestId === undefined && held.via !== 'resource'
    return isFirstHop || isBlocked ? client.onRequest({ ...held, pass }, source) : pass()
  }

  async #takePdf(paused: Request): Promise<void> {
    const source = await this.#sourceOf(paused.frameId)
    const client = this.#ownerOf(source, paused.request) ?? (await this.#awaitOwner(source, paused.request))
    if (client && isTab(source)) return downloadInstead(this.#cdp, paused)
    if (client) {
      const content = contentOfShownPdf(this.#cdp, paused)
      client.onShownPdf(downloadOf(nameOfShownPdf(paused), content, { isShown: true }))
      await content.catch(() => {})
    }
    return this.#pass(paused.requestId)
  }

  async #takeAppRedirect({ requestId, frameId, request }: Request): Promise<void> {
    const source = await this.#sourceOf(frameId)
    const client = await this.#awaitOwner(source, request)
    if (!client?.isHidden) return this.#pass(requestId)
    client.onAppRedirect()
    return this.#drop(requestId, source)
  }

  get #all(): GateClient[] {
    return [...this.#clients]
  }

  async #sourceOf(frameId: string): Promise<RequestSource> {
    const info = await this.#cdp.send('Target.getTargetInfo', { targetId: frameId }).catch(() => undefined)
    return { frameId, target: info?.targetInfo }
  }

  #ownerOf(source: RequestSource, request: Request['request']): GateClient | undefined {
    return this.#all.find((client) => client.owns(source, request))
  }

  /** A shared worker or a service worker is a target of its own. */
  async #awaitOwner(known: RequestSource, request: Request['request']): Promise<GateClient | undefined> {
    const source = known.target ? known : await this.#sourceOf(known.frameId)
    const timeoutMs = this.#all.some(({ sharesBrowser }) => sharesBrowser) ? SHARED_CLAIM_MS : CLAIM_MS
    if (!isTab(source)) await this.#changes.until(() => this.#ownerOf(source, request) !== undefined, { timeoutMs })
    return this.#ownerOf(source, request)
  }

  #held({ requestId, request, resourceType }: Request, source: RequestSource, client: GateClient): HeldRequest {
    const { method, url, headers, postDataEntries = [] } = request
    const isDocument = resourceType === 'Document'
    const isResource = onlyReads(method) && !HELD_TYPES.some((type) => type === resourceType)
    return {
      method,
      url,
      via: isDocument ? (isTab(source) ? 'page' : 'frame') : isResource ? 'resource' : 'script',
      headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
      body: Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'))),
      pass: () => void this.#pass(requestId).catch(() => {}),
      drop: () => void this.#drop(requestId, source).catch(() => {}),
      send: async () => {
        const exchange = new Exchange(this.#cdp, { isDocument })
        await client.connections.closeIdle()
        await this.#send(requestId, { exchange, client, method, url })
        return { response: exchange.response }
      },
    }
  }

  #send(
    requestId: string,
    sent: { exchange: Exchange; client: GateClient; method: string; url: string },
  ): Promise<void> {
    this.#exchanges.set(requestId, sent)
    void sent.exchange.response.then(() => this.#exchanges.delete(requestId))
    return sent.exchange.send(requestId)
  }

  async #pass(requestId: string): Promise<void> {
    await this.#cdp.send('Fetch.continueRequest', { requestId })
  }

  async #drop(requestId: string, source: RequestSource): Promise<void> {
    // Unlike other errors, this one leaves the page as it was.
    await this.#cdp.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' })
    const isEmptyPopup = isTab(source) && source.target?.url === ''
    if (isEmptyPopup) await this.#cdp.send('Target.closeTarget', { targetId: source.frameId })
  }
}

const gates = new WeakMap<Browser, Promise<Gate>>()

export function gateOf(browser: Browser): Promise<Gate> {
  const gate = gates.get(browser) ?? Gate.open(browser)
  gates.set(browser, gate)
  return gate
}
