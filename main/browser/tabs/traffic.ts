import type { CDPSession, Page, Request } from 'playwright-core'
import type { Changes } from '#main/base/changes'

/** A navigation that a page asks for may never start: it can be a `mailto:` link, or be refused by the page itself. */
const START_MS = 400
const POPUP_MS = 10_000
const DOWNLOAD_MS = 3000
const AWAITED_RESOURCES = new Set(['document', 'script', 'stylesheet'])

type Expectation = 'navigation' | 'popup' | 'download'

/** The browser fetches these itself, so they lack the page's headers. A shared worker's is never reported as ended. */
function isWorkerScript(request: Request): boolean {
  return request.resourceType() === 'script' && !('user-agent' in request.headers())
}

/** What a tab is waiting on from outside its documents: navigations, code, popups and downloads. */
export class Traffic {
  /** Counts the awaited resources that have arrived, each of which may set the page working again. */
  arrivals = 0
  /** Their count when the last document had loaded. */
  arrivalsAtLoad = 0
  isLoading = false
  /** The last request of the navigation that brought the page. */
  arrivedBy: 'get' | 'post' | 'redirect' = 'get'
  #navigation: Request | undefined
  #navigationStatus: number | undefined
  readonly #resources = new Set<Request>()
  readonly #expected = new Map<Expectation, NodeJS.Timeout>()
  readonly #changes: Changes

  constructor(page: Page, on: Page['on'], changes: Changes) {
    this.#changes = changes
    on('request', (request) => {
      if (!AWAITED_RESOURCES.has(request.resourceType())) return
      if (isWorkerScript(request)) return
      if (request.isNavigationRequest() && request.frame() === page.mainFrame()) {
        this.#navigation = request
        this.#navigationStatus = undefined
        this.arrivedBy = request.method() !== 'GET' ? 'post' : request.redirectedFrom() ? 'redirect' : 'get'
      } else this.#resources.add(request)
      if (request.isNavigationRequest()) this.fulfil('navigation')
    })
    on('load', () => (this.arrivalsAtLoad = this.arrivals))
    on('response', (response) => {
      if (response.request() === this.#navigation) this.#navigationStatus = response.status()
    })
    on('requestfinished', (request) => {
      // Usually its commit has ended it already, but a new tab can commit before our own session hears of such things.
      const isRedirect = [301, 302, 303, 307, 308].includes(this.#navigationStatus ?? 0)
      if (request === this.#navigation && !isRedirect) this.#endNavigation()
      this.#endResource(request)
    })
    on('requestfailed', (request) => {
      if (request === this.#navigation) {
        // A navigation that got content and was still abandoned has turned into a download.
        if (this.#navigationStatus === 200) this.expect('download')
        this.#endNavigation()
      }
      this.#endResource(request)
    })
  }

  /** The address that the tab is on its way to. Until it arrives, the browser holds back calls to the old document. */
  get destination(): string | undefined {
    return this.#navigation?.url()
  }

  get isBusy(): boolean {
    return this.#resources.size > 0
  }

  get isExpecting(): boolean {
    return this.#expected.size > 0
  }

  attach(on: CDPSession['on'], mainFrameId: string): void {
    on('Page.frameRequestedNavigation', ({ disposition, url }) => {
      if (disposition === 'currentTab') this.expect('navigation')
      else if (/^(https?|about|blob):/.test(url)) this.expect(disposition === 'download' ? 'download' : 'popup')
    })
    on('Page.windowOpen', ({ url }) => {
      if (/^(https?|about|blob):/.test(url)) this.expect('popup')
    })
    on('Page.navigatedWithinDocument', () => this.fulfil('navigation'))
    on('Page.frameNavigated', ({ frame }) => {
      if (frame.id !== mainFrameId) return this.fulfil('navigation')
      this.#resources.clear()
      this.#endNavigation()
    })
    on('Page.frameStartedLoading', ({ frameId }) => {
      if (frameId !== mainFrameId) return
      this.isLoading = true
      this.#changes.notify()
    })
    on('Page.frameStoppedLoading', ({ frameId }) => {
      if (frameId !== mainFrameId) return
      this.isLoading = false
      this.#endNavigation()
    })
  }

  /** What was under way before an action is not that action's doing. */
  beginAction(): void {
    this.#resources.clear()
    for (const expectation of this.#expected.keys()) this.fulfil(expectation)
  }

  expect(what: Expectation): void {
    clearTimeout(this.#expected.get(what))
    const patience = { navigation: START_MS, popup: POPUP_MS, download: DOWNLOAD_MS }[what]
    this.#expected.set(what, setTimeout(() => this.fulfil(what), patience).unref())
  }

  fulfil(...expectations: Expectation[]): void {
    for (const what of expectations) {
      clearTimeout(this.#expected.get(what))
      this.#expected.delete(what)
    }
    this.#changes.notify()
  }

  #endNavigation(): void {
    this.#navigation = undefined
    this.fulfil('navigation')
  }

  #endResource(request: Request): void {
    if (!this.#resources.delete(request)) return
    this.arrivals++
    this.#changes.notify()
  }
}
