import type { Disposable, Page } from 'playwright-core'
import type { Changes } from '#main/base/changes'
import { BLANK_PAGE } from '#shared/text/address'
import keptSource from '../in-page/page-world/kept-to-origins.ts?page-script'
import type { KeepLease, Lease } from '../launch/pool.ts'
import { clearSiteState } from '../launch/site-state.ts'
import type { Connections } from '../network/connections.ts'
import { downloadOf, type IncomingDownload, watchDownloads } from '../network/downloads.ts'
import { gateOf, isTab, releaseConnections, type RequestSource, type Registration } from '../network/gate.ts'
import { holdWorkersMessages, type Outbox } from '../network/outbox.ts'
import { contentOfAddress, isPdfAddress } from '../network/shown-pdfs.ts'
import type { BlockedLoad } from '../workspace.ts'
import { noticeCertificatePrompt } from './certificate-prompt.ts'
import { watchConsole } from './console-errors.ts'
import { Subscriptions } from './subscriptions.ts'
import { Tab, type TabHooks } from './tab.ts'

const BROWSER_GONE = 'The browser has crashed or was closed.'
/** A page that hangs, or asks whether to leave, is closed instead. */
const LEAVING_MS = 3000

export interface TabsHooks extends TabHooks {
  /** Empty when every site is allowed. */
  allowedOrigins: readonly string[]
  /** Whether a request would leave the allowed origins while the agent drives. */
  blocksSendingTo: (url: string) => boolean
  outbox: Outbox
  onDownload(download: IncomingDownload): void
  pathOfDownload: (name: string) => string | undefined
  /** Why a document may not be loaded. */
  objection(url: string, isTab: boolean): string | undefined
  onRefused(refusal: BlockedLoad): void
  onConsoleError?: (text: string) => void
  /** The browser has gone, or the person has closed its window. */
  onLost(reason: string): void
}

/** A session's tabs. One that opens becomes current, and its opener does when it closes. */
export class Tabs {
  readonly lease: Lease
  /** Resolves once the first tab can be driven, and nothing loads or leaves unchecked. */
  readonly ready: Promise<void>
  readonly #changes: Changes
  readonly #hooks: TabsHooks
  readonly #subscriptions = new Subscriptions()
  #all: Tab[] = []
  #current: Tab
  #isReleased = false
  #contextId: string | undefined
  #registration: Registration | undefined
  #originScript: Disposable | undefined
  #connections: Connections | undefined
  /** The tab that closed last, whose page may still send something. */
  #closed: Tab | undefined

  constructor(lease: Lease, changes: Changes, hooks: TabsHooks) {
    this.lease = lease
    this.#changes = changes
    this.#hooks = hooks
    this.#current = this.#adopt(lease.page)
    this.ready = this.#registerAtGate()
    const { browser, context, borrowed } = lease
    const on = this.#subscriptions.of(context)
    if (!borrowed) on('page', (page) => this.#adopt(page))
    else {
      watchDownloads(browser, (frameId, download) => {
        const tab = this.#all.find(({ documents }) => documents.of(frameId))
        if (tab) this.#receive(download, tab)
      }).catch(() => {})
    }
    // Listening to the whole context keeps Playwright from dismissing dialogs in the user's own tabs.
    on('dialog', (dialog) => {
      const page = dialog.page()
      const tab = page && (borrowed ? this.#tabOf(page) : this.#adopt(page))
      if (!tab) return
      tab.prompts.showDialog(dialog)
      this.select(tab)
    })
    const { onConsoleError } = hooks
    if (onConsoleError)
      watchConsole(context, (text, page) => (!borrowed || (page && this.#tabOf(page))) && onConsoleError(text))
    on('close', () => this.#lose(BROWSER_GONE))
  }

  get all(): readonly Tab[] {
    return this.#all
  }

  get current(): Tab {
    return this.#current
  }

  select(tab: Tab): void {
    if (tab === this.#current) return
    this.#current = tab
    tab.page.bringToFront().catch(() => {})
    this.#changes.notify()
  }

  /** Does beside the steps what the first write would otherwise wait for. */
  prepareForWrites(): void {
    void this.#connections?.prepare()
  }

  async openBlank(): Promise<Tab> {
    const tab = this.#adopt(await this.lease.context.newPage())
    await tab.ready
    return tab
  }

  /** A crashed tab cannot be driven any more, but its cookies live on in the context. */
  async replaceCurrent(): Promise<void> {
    const crashed = this.#current
    await this.openBlank()
    await crashed.page.close()
  }

  async release(keep?: KeepLease): Promise<void> {
    this.#isReleased = true
    if (keep && (await this.#wipe().catch(() => false))) return keep(this.lease)
    // Our own context is closed first, so that the gate still holds what its pages send as they close.
    if (this.lease.borrowed) {
      this.#registration?.unregister()
      await releaseConnections(this.lease.context)
    }
    await this.lease.release()
    if (!this.lease.borrowed) this.#registration?.unregister()
  }

  /** Leaves the lease as it was given. False if it cannot be, or is not ours alone. */
  async #wipe(): Promise<boolean> {
    const { page, visible, persistent } = this.lease
    const [tab, ...others] = this.#all
    if (visible || persistent || tab?.page !== page || others.length > 0 || tab.prompts.isBlocking) return false
    // The page is left first, so that the gate still holds what it sends on its way out, and it can store nothing more.
    // It leaves by itself, since the browser would give the blank page a new process, and the next page another.
    const cdp = await tab.cdp
    await Promise.all([
      page.waitForURL(BLANK_PAGE, { timeout: LEAVING_MS }),
      cdp.send('Runtime.evaluate', { expression: `location.replace('${BLANK_PAGE}')` }),
    ])
    await Promise.all([
      cdp.send('Runtime.evaluate', { expression: 'window.name = ""' }),
      clearSiteState(this),
      cdp.send('Page.resetNavigationHistory'),
    ])
    this.#subscriptions.close()
    await Promise.all([tab.handOn(), this.#originScript?.dispose()])
    this.#registration?.unregister()
    return true
  }

  async #registerAtGate(): Promise<void> {
    const first = this.#current
    const [gate] = await Promise.all([gateOf(this.lease.browser), first.ready])
    this.#contextId = first.contextId
    if (this.#isReleased) return
    const { outbox, allowedOrigins, blocksSendingTo } = this.#hooks
    this.#connections = gate.connectionsOf(this.lease.context, this.lease.persistent ? undefined : this.#contextId)
    this.#registration = gate.register({
      changes: this.#changes,
      sharesBrowser: this.lease.borrowed,
      connections: this.#connections,
      owns: (source, request) => this.#owns(source) || (this.lease.borrowed && outbox.expects(request)),
      onRequest: (request, { frameId }) => outbox.take(request, frameId),
      onAppRedirect: () => this.#current.prompts.noteDeclined('app'),
      isHidden: !this.lease.visible,
      onShownPdf: (download) => this.#receive(download),
      blocksSendingTo: allowedOrigins.length > 0 ? blocksSendingTo : undefined,
      objection: (url, source) => this.#hooks.objection(url, isTab(source)),
      onRefused: (reason, source) => {
        this.#hooks.onRefused({ reason, isTab: isTab(source) })
        if (isTab(source)) for (const { traffic } of this.#all) traffic.fulfil('popup', 'download')
      },
    })
    await this.#registration.ready
    const { borrowed, page, context } = this.lease
    if (allowedOrigins.length > 0)
      this.#originScript = await (borrowed ? page : context).addInitScript(
        `${keptSource}.install(${JSON.stringify(allowedOrigins)})`,
      )
  }

  #owns({ frameId, target }: RequestSource): boolean {
    if (target && !this.lease.borrowed) return target.browserContextId === this.#contextId
    return [...this.#all, this.#closed].some((tab) => tab?.hasFrame(frameId) || tab?.hasFrame(target?.openerId))
  }

  #tabOf(page: Page): Tab | undefined {
    return this.#all.find((tab) => tab.page === page)
  }

  #adopt(page: Page): Tab {
    const known = this.#tabOf(page)
    if (known) return known
    const tab = new Tab(page, this.#changes, this.#hooks)
    const previous = this.#all.length > 0 ? this.#current : undefined
    tab.opener = previous
    this.#all.push(tab)
    this.#current = tab
    previous?.traffic.fulfil('popup')

    const on = tab.subscriptions.of(page)
    on('popup', (popup) => (this.#adopt(popup).opener = tab))
    on('requestfailed', (request) => this.#registration?.noteFailure(request.method(), request.url()))
    on('worker', (worker) => {
      holdWorkersMessages(worker, (signal, owner) => {
        this.#hooks.outbox.hearWorker(signal, tab.document, owner).catch(() => {})
      }).catch(() => this.#changes.notify())
    })
    on('crash', () => this.#registration?.noteCrash())
    on('close', () => this.#forget(tab))
    if (!this.lease.borrowed) on('download', (download) => this.#receive(download, tab))
    on('framenavigated', (frame) => {
      if (isPdfAddress(frame.url()))
        this.#receive(downloadOf('document.pdf', contentOfAddress(frame.url()), { isShown: true }))
    })
    // A tab with no address has not got a page, since its first one became a download.
    if (page.url() === '') this.#closeIfEmpty(tab).catch(() => {})
    if (!this.lease.visible) on('request', (request) => void noticeCertificatePrompt(tab, request).catch(() => {}))
    // A real window has its own file chooser, which listening would suppress.
    if (!this.lease.visible)
      on('filechooser', (chooser) => void tab.prompts.showChooser(chooser, this.#hooks.pathOfDownload).catch(() => {}))
    this.#changes.notify()
    return tab
  }

  #receive(download: IncomingDownload, tab?: Tab): void {
    const closed = tab && this.#closeIfEmpty(tab).catch(() => {})
    // The step waits for its download, and so ends in the tab in which it began.
    const saveAs = async (path: string): Promise<void> => {
      await Promise.all([download.saveAs(path), closed])
    }
    const { isShown } = download
    this.#hooks.onDownload({
      suggestedFilename: () => download.suggestedFilename(),
      delete: () => download.delete(),
      saveAs,
      isShown,
    })
    for (const { traffic } of this.#all) traffic.fulfil('download', 'popup')
  }

  /** A page may open a tab only to load a file into it, which has become a download. */
  async #closeIfEmpty(tab: Tab): Promise<void> {
    const { page, opener } = tab
    if (!opener || !/^(about:blank)?$/.test(page.url())) return
    const isEmpty = page.url() === '' || (await page.locator('a, button, input, iframe, embed').count()) === 0
    if (!isEmpty || !(await page.opener())) return
    if (tab === this.#current && this.#all.includes(opener)) this.select(opener)
    await page.close()
  }

  #forget(tab: Tab): void {
    this.#all = this.#all.filter((each) => each !== tab)
    this.#closed = tab
    const next = this.#all.find((each) => each === tab.opener) ?? this.#all.at(-1)
    if (next && tab === this.#current) this.select(next)
    this.#changes.notify()
    if (next || this.#isReleased) return
    if (this.lease.visible) this.#lose('The browser window was closed.')
    else this.openBlank().catch(() => this.#lose(BROWSER_GONE))
  }

  #lose(reason: string): void {
    if (!this.#isReleased) this.#hooks.onLost(reason)
  }
}
