import { Blocked } from '#main/browser/errors'
import type { BrowserPool, KeepLease } from '#main/browser/launch/pool'
import { Session, type SessionOptions } from '#main/browser/session'
import type { Turn } from '#main/browser/turn'
import { WheelhouseError } from '#shared/errors'
import { Download } from '#shared/model/runs'
import type { Journal } from './journal.ts'

const START_PAGE_MS = 60_000

interface RunBrowserOptions extends SessionOptions {
  expectsWrites: boolean
  onUnopened(error: unknown): void
}

/** A run's session. It opens on the start page when first needed, and its downloads go into the journal. */
export class RunBrowser {
  session: Session | undefined
  /** For viewers, who wait for the session without causing it to open. Null if the run ends without one. */
  readonly opened: Promise<Session | null>
  readonly #pool: BrowserPool
  readonly #journal: Journal
  readonly #url: string
  readonly #options: RunBrowserOptions
  readonly #listed = new Set<object>()
  #announce!: (session: Session | null) => void
  readonly #closing = new AbortController()
  #opening: Promise<Session> | undefined
  #startPage: Promise<void> | undefined
  #stopListening: (() => void) | undefined

  constructor(pool: BrowserPool, journal: Journal, url: string, options: RunBrowserOptions) {
    this.#pool = pool
    this.#journal = journal
    this.#url = url
    this.#options = options
    this.opened = new Promise((resolve) => (this.#announce = resolve))
  }

  open(): Promise<Session> {
    if (this.#closing.signal.aborted) return Promise.reject(this.#closing.signal.reason)
    return (this.#opening ??= this.#start().catch((error: unknown) => {
      this.#options.onUnopened(error)
      throw error
    }))
  }

  /** Rejects if the start page cannot be opened. Only the first call waits for it. */
  async untilStartPage(turn: Turn): Promise<void> {
    const startPage = this.#startPage
    this.forgetStartPage()
    try {
      if (!startPage) return
      await turn.wait(startPage, START_PAGE_MS)
      const refusal = turn.workspace.refusals.find(({ isTab }) => isTab)
      if (refusal && turn.tab.url === 'about:blank' && !turn.tab.traffic.destination)
        throw new WheelhouseError('failed', `The start page leads elsewhere. ${refusal.reason}`)
    } catch (error) {
      // A dialog or a sign-in prompt is for the first observation to report.
      if (!(error instanceof Blocked)) throw error
    }
  }

  /** After a takeover, the page that the person left is the one that counts. */
  forgetStartPage(): void {
    this.#startPage = undefined
  }

  listDownloads(): void {
    for (const download of this.session?.workspace.downloads.all ?? []) {
      if (download.status === 'arriving' || this.#listed.has(download)) continue
      this.#listed.add(download)
      if (download.status === 'failed') {
        this.#journal.append({ type: 'notice', text: `${download.name} could not be downloaded: ${download.reason}` })
      } else {
        this.#journal.append({ type: 'download', download: Download.parse(download) })
      }
    }
  }

  /** `lastLook` gets the session just before it stops, and may say who gets its tab. */
  async close(lastLook: (session: Session | undefined) => Promise<KeepLease | undefined>): Promise<void> {
    this.#closing.abort(new WheelhouseError('usage', 'This run has finished.'))
    await this.#opening?.catch(() => {})
    this.#announce(null)
    this.#stopListening?.()
    const keep = await lastLook(this.session)
    await this.session?.stop(keep)
    this.listDownloads()
  }

  async #start(): Promise<Session> {
    const session = (this.session = await Session.open(this.#pool, this.#options, this.#closing.signal))
    const { tabs, changes } = session.workspace
    // Loading the start page is no step of the agent's, so Take control does not cut it short.
    this.#startPage = tabs.current.navigate(this.#url)
    this.#startPage.catch(() => {})
    if (this.#options.expectsWrites) tabs.prepareForWrites()
    // What the person downloads is listed once they hand back.
    this.#stopListening = changes.listen(() => session.driver === 'agent' && this.listDownloads())
    this.#announce(session)
    return session
  }
}
