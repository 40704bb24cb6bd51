import type { CDPSession, Page } from 'playwright-core'
import type { Changes } from '#main/base/changes'
import { ActionError, reasonOf } from '../errors.ts'
import { Documents, type SignalListener } from './documents.ts'
import type { PageDocument } from './page-document.ts'
import { type AuthHooks, Prompts } from './prompts.ts'
import { Subscriptions } from './subscriptions.ts'
import { Traffic } from './traffic.ts'

/** These errors still leave something to look at: the server's error page, a download, or the page as it was. */
const HARMLESS_ERRORS = /ERR_ABORTED|ERR_HTTP_RESPONSE_CODE_FAILURE|ERR_INVALID_AUTH_CREDENTIALS/

const NETWORK_ERRORS: [RegExp, string][] = [
  [/PROXY_|SOCKS_/, 'the proxy cannot be used. Check it in the system’s settings'],
  [/TUNNEL_/, 'the proxy does not allow that site, or cannot reach it'],
  [
    /CERT_AUTHORITY/,
    'the browser does not trust its certificate. A company’s own authority has to be added in the browser’s settings',
  ],
  [/NAME_NOT_RESOLVED/, 'there is no site of that name'],
  [/CONNECTION_REFUSED/, 'nothing answers at that address'],
  [/TIMED_OUT/, 'the site did not answer in time'],
  [/INTERNET_DISCONNECTED/, 'this machine is offline'],
  [/CERT_|SSL_/, 'a secure connection could not be made'],
]

const handedOn = new WeakMap<Page, Promise<CDPSession>>()

export interface TabHooks extends AuthHooks {
  onSignal: SignalListener
  onCrash(): void
}

/** One page, with our own DevTools session beside Playwright's. */
export class Tab {
  title = ''
  hasCrashed = false
  opener: Tab | undefined
  /** Known once the tab is `ready`. */
  contextId: string | undefined
  readonly page: Page
  readonly subscriptions = new Subscriptions()
  readonly documents: Documents
  readonly traffic: Traffic
  readonly prompts: Prompts
  /** For commands that the browser answers itself, which it does even while a dialog stops the page. */
  readonly cdp: Promise<CDPSession>
  /** Resolves once our code is in the page, or the page has gone. */
  readonly ready: Promise<void>
  readonly #changes: Changes
  #mainFrameId: string | undefined
  #unreachableUrl: string | undefined

  constructor(page: Page, changes: Changes, hooks: TabHooks) {
    const on = this.subscriptions.of(page)
    this.page = page
    this.#changes = changes
    this.traffic = new Traffic(page, on, changes)
    this.prompts = new Prompts(changes)
    this.documents = new Documents(page, on, changes, (signal, from) => {
      if (signal.kind === 'input') from.inputs++
      if (signal.kind === 'download') this.traffic.expect('download')
      else if (signal.kind === 'declined') this.prompts.noteDeclined(signal.prompt)
      else hooks.onSignal(signal, from)
    })
    this.cdp = handedOn.get(page) ?? page.context().newCDPSession(page)
    this.ready = this.#attach(hooks).catch(() => {})
    on('crash', () => {
      this.hasCrashed = true
      hooks.onCrash()
      changes.notify()
    })
    on('framenavigated', (frame) => frame === page.mainFrame() && this.#refreshTitle())
    on('domcontentloaded', () => this.#refreshTitle())
    on('load', () => this.#refreshTitle())
  }

  get url(): string {
    return this.#unreachableUrl ?? this.page.url()
  }

  get document(): PageDocument | undefined {
    return this.documents.of(this.#mainFrameId)
  }

  isMainFrame(frameId: string): boolean {
    return frameId === this.#mainFrameId
  }

  hasFrame(frameId: string | undefined): boolean {
    return frameId !== undefined && (frameId === this.#mainFrameId || this.documents.hasSeen(frameId))
  }

  /** Resolves when the new document begins to arrive. */
  async navigate(url: string): Promise<void> {
    const cdp = await this.cdp
    const { errorText } = await cdp
      .send('Page.navigate', { url })
      .catch((error: unknown) => ({ errorText: reasonOf(error) }))
    if (!errorText || HARMLESS_ERRORS.test(errorText)) return
    const cause = NETWORK_ERRORS.find(([pattern]) => pattern.test(errorText))?.[1]
    throw new ActionError(`Could not open ${url}: ${cause ? `${cause} (${errorText})` : errorText}.`)
  }

  /** The page before or after this one. The blank page that a tab starts on does not count as one. */
  async neighbour(delta: -1 | 1): Promise<{ id: number; url: string } | undefined> {
    const { currentIndex, entries } = await (await this.cdp).send('Page.getNavigationHistory')
    const entry = entries[currentIndex + delta]
    return entry === entries[0] && entry?.url === 'about:blank' ? undefined : entry
  }

  /** False when the history has no such page. */
  async go(delta: -1 | 1): Promise<boolean> {
    const entry = await this.neighbour(delta)
    if (!entry) return false
    this.traffic.expect('navigation')
    await (await this.cdp).send('Page.navigateToHistoryEntry', { entryId: entry.id })
    return true
  }

  async stopLoading(): Promise<void> {
    await (await this.cdp).send('Page.stopLoading').catch(() => {})
  }

  /** Leaves the blank page to another session's tab, with our script in place. */
  async handOn(): Promise<void> {
    const cdp = await this.cdp
    this.subscriptions.close()
    await Promise.all([cdp.send('Fetch.disable'), cdp.send('Runtime.disable')])
    handedOn.set(this.page, this.cdp)
  }

  async #attach(hooks: TabHooks): Promise<void> {
    const cdp = await this.cdp
    const { targetInfo } = await cdp.send('Target.getTargetInfo')
    // A page's target and its main frame share one id.
    this.#mainFrameId = targetInfo.targetId
    this.contextId = targetInfo.browserContextId
    const on = this.subscriptions.of(cdp)
    this.traffic.attach(on, targetInfo.targetId)
    on('Page.frameNavigated', ({ frame }) => {
      if (frame.id === this.#mainFrameId) this.#unreachableUrl = frame.unreachableUrl
    })
    await Promise.all([this.prompts.attach(cdp, on, hooks), this.documents.attach(cdp, on)])
    this.#refreshTitle()
  }

  #refreshTitle(): void {
    this.#changes.notify()
    this.cdp
      .then(async (cdp) => {
        this.title = (await cdp.send('Target.getTargetInfo')).targetInfo.title
        this.#changes.notify()
      })
      .catch(() => {})
  }
}
