import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import type { CredentialBroker } from '#main/accounts/credential-broker'
import { SIGNED_OUT, type SiteState } from '#main/accounts/site-state/site-state'
import { Changes } from '#main/base/changes'
import type { PdfReader } from '#main/pdf/reader'
import type { RunSecrets } from '#main/secrets/run-secrets'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { BrowserChoice, Download, Driver, OwnBrowser } from '#shared/model/runs'
import type { PersonInput, ViewFrame, ViewState } from '#shared/model/view'
import { originOf } from '#shared/text/address'
import type { BrowserSession, BrowserShot } from './browser-session.ts'
import { Clock } from './clock.ts'
import { DriverGate } from './driver.ts'
import { AutomationEndpoint } from './endpoint/endpoint.ts'
import { reasonOf } from './errors.ts'
import { KeyGuard } from './input/key-guard.ts'
import { press, typeText } from './input/keyboard.ts'
import { OwnInput } from './input/own-input.ts'
import { clickAt } from './input/pointer.ts'
import type { BrowserPool, KeepLease, Lease } from './launch/pool.ts'
import { captureSiteState, restoreSiteState } from './launch/site-state.ts'
import { downloadOf, Downloads, type IncomingDownload } from './network/downloads.ts'
import { Outbox, type Outgoing } from './network/outbox.ts'
import { takePicture } from './observation/picture.ts'
import { nameOfPrintout, pdfOfPrintout } from './printing.ts'
import { Refs } from './refs.ts'
import type { PageDocument } from './tabs/page-document.ts'
import type { PageSignal } from './tabs/page-signal.ts'
import { Tabs } from './tabs/tabs.ts'
import { Turn } from './turn.ts'
import { Person } from './view/person.ts'
import { Screencast } from './view/screencast.ts'
import { TypedSecrets, type TypedSignIn } from './view/typed-secrets.ts'
import type { Boundary, Workspace } from './workspace.ts'

const MOST_PRINTING = 3

/** A password is being typed into this field, by whoever drives. */
export interface TypedPassword {
  document: PageDocument
  id: number
  origin: string
  username?: string | null
}

export interface SessionOptions {
  browser: BrowserChoice
  /** May give the lease that an earlier session has left, in place of a new one. */
  takeLease?: () => Lease | undefined
  /** Gives the leases of a session that is in an account's profile. Each closes the one before. */
  leaseProfile?: (choice: OwnBrowser, signal?: AbortSignal) => Promise<Lease>
  downloadFolder: string
  /** What a resumed run had downloaded. */
  earlierDownloads?: Download[]
  pdfs: PdfReader
  /** What the agent types into secret fields is added to this redactor, and what the person types to its root. */
  secrets: RunSecrets
  credentialBroker: CredentialBroker
  boundary: Boundary
  /** The cookies and storage that the session starts with. */
  siteState?: SiteState
  liveViewEndpoint?: string
  /** Decides on what the pages send while the agent drives, and resolves once it knows whether that is a write. */
  onOutgoing?: (outgoing: Outgoing, workspace: Workspace) => Promise<void>
  /** Hears the pages' errors, but none while the person drives. They may hold secrets. */
  onConsoleError?: (text: string) => void
  /** Something that the operator should know, such as that a site was kept out or a tab has crashed. */
  onNotice?(text: string): void
  onPassword?(typed: TypedPassword): void
  /** The person has touched the page in a real window, and so drives now. */
  onPersonTookOver?(): void
  /** The browser has crashed or closed, without a call of `stop`. */
  onLost?(reason: string): void
}

/** Receives what the person does, while a recorder runs. */
export interface PersonListener {
  onSignal(signal: PageSignal, from: PageDocument): void
  /** Input from the live view, just before it is applied. */
  onInput(input: PersonInput): void
  /** The listener must call `send` or `pass` on each request. */
  onOutgoing(outgoing: Outgoing): Promise<void>
}

async function restoredIn(lease: Lease, siteState?: SiteState): Promise<Lease> {
  try {
    if (siteState && !lease.persistent) await restoreSiteState(lease, siteState)
    return lease
  } catch (error) {
    await lease.release()
    throw new WheelhouseError('failed', `The login could not be restored: ${reasonOf(error)}`)
  }
}

/** A live browser context with its tabs and its one driver. */
export class Session implements BrowserSession {
  readonly id = randomUUID()
  readonly liveViewEndpoint: string | undefined
  automationEndpoint: string | undefined
  readonly workspace: Workspace
  readonly #pool: BrowserPool
  readonly #options: SessionOptions
  readonly #gate = new DriverGate()
  readonly #life = new AbortController()
  readonly #person: Person
  readonly #screencast: Screencast
  readonly #typedSecrets: TypedSecrets
  #automation: Promise<AutomationEndpoint> | undefined
  /**
   * True from Take control until the page has reported the last of the person's input, which is after the hand-back.
   */
  #hearsPerson = false
  #personListener: PersonListener | undefined
  #signIn: TypedSignIn = null
  #printing = 0
  #cursor = 'default'
  #copied: ViewState['copied'] = null

  private constructor(pool: BrowserPool, lease: Lease, options: SessionOptions) {
    const changes = new Changes()
    this.#pool = pool
    this.#options = options
    this.liveViewEndpoint = options.liveViewEndpoint
    this.#typedSecrets = new TypedSecrets(options.secrets.redactor.root)
    const outbox = new Outbox(
      changes,
      () => this.workspace.tabs,
      (outgoing) => this.#onOutgoing(outgoing),
    )
    this.workspace = {
      tabs: this.#tabsOf(lease, changes, outbox),
      changes,
      clock: new Clock(changes),
      outbox,
      downloads: new Downloads({
        folder: options.downloadFolder,
        earlier: options.earlierDownloads,
        changes,
        currentPage: () => this.workspace.tabs.current.url,
      }),
      pdfs: options.pdfs,
      refs: new Refs(),
      ownInput: new OwnInput(),
      keyGuard: new KeyGuard(
        () => this.workspace.tabs.all.flatMap(({ documents }) => documents.all),
        // An automation client sends its keys unannounced.
        () => this.workspace.tabs.lease.visible && this.driver === 'agent' && !this.#automation,
      ),
      secrets: options.secrets,
      redactor: options.secrets.redactor,
      credentialBroker: options.credentialBroker,
      observedText: '',
      refusals: [],
      spentUrls: new Set(),
      whyBlocked: (url) => (this.driver === 'agent' ? options.boundary.whyBlocked(url) : undefined),
    }
    changes.listen(() => void this.workspace.keyGuard.update())
    this.#person = new Person(this.workspace, (input) => this.#personListener?.onInput(input))
    this.#screencast = new Screencast(this.workspace)
  }

  /** The session starts on a blank page, with the agent driving. `signal` ends a wait for its browser. */
  static async open(pool: BrowserPool, options: SessionOptions, signal?: AbortSignal): Promise<Session> {
    const { browser, leaseProfile, takeLease } = options
    const inProfile = browser.kind === 'attached' ? undefined : leaseProfile?.(browser, signal)
    const lease = await (inProfile ?? takeLease?.() ?? pool.lease(browser, signal))
    const session = new Session(pool, await restoredIn(lease, options.siteState), options)
    await session.workspace.tabs.ready.catch(async (error: unknown) => {
      await session.stop()
      throw error
    })
    return session
  }

  get driver(): Driver {
    return this.#gate.driver
  }

  /** Aborts when the session has stopped or its browser has gone. */
  get life(): AbortSignal {
    return this.#life.signal
  }

  /** Returns the function that removes the listener. */
  listenToPerson(listener: PersonListener): () => void {
    if (this.#personListener) throw new WheelhouseError('usage', 'This session is being recorded already.')
    this.#personListener = listener
    return () => (this.#personListener = undefined)
  }

  /** The only way for the agent to reach the page. The turn aborts on `signal`, on a takeover and on `stop`. */
  asAgent<Result>(work: (turn: Turn) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#gate.as('agent', async (control) => {
      const signals = AbortSignal.any([control, this.#life.signal, ...(signal ? [signal] : [])])
      signals.throwIfAborted()
      return work(new Turn(this.workspace, signals))
    })
  }

  click({ x, y, ...options }: Parameters<BrowserSession['click']>[0]): Promise<void> {
    return this.asAgent((turn) => clickAt(turn, { x, y }, options))
  }

  type(text: string): Promise<void> {
    return this.asAgent((turn) => typeText(turn, text))
  }

  press({ key, times }: Parameters<BrowserSession['press']>[0]): Promise<void> {
    return this.asAgent((turn) => press(turn, key, times))
  }

  async screenshot(): Promise<BrowserShot> {
    return { ...(await this.asAgent(takePicture)), format: 'jpeg' }
  }

  handControlTo(driver: Driver): Promise<void> {
    if (driver === 'person') this.#hearsPerson = true
    return this.#gate.handTo(driver, async () => {
      if (driver === 'person') {
        await (await this.#automation)?.disconnectAll()
        this.workspace.tabs.current.prompts.closeLists()
      } else {
        await this.#person.letGo()
        this.#signIn = this.#typedSecrets.flush() ?? this.#signIn
        this.#hearsPerson = this.driver === 'person'
        this.#copied = null
      }
      await this.workspace.keyGuard.update()
    })
  }

  /** What the person typed to sign in, if they did so in the last takeover. It is given out once. */
  takeSignIn(): TypedSignIn {
    const signIn = this.#signIn
    this.#signIn = null
    return signIn
  }

  async openAutomationEndpoint(files: string[] = []): Promise<string> {
    this.#life.signal.throwIfAborted()
    this.#automation ??= AutomationEndpoint.open(this.workspace, files, () => this.driver === 'agent')
    await this.workspace.keyGuard.update()
    return (this.automationEndpoint = (await this.#automation).url)
  }

  input(input: PersonInput): Promise<void> {
    return this.#gate.as('person', () => {
      const prompt = this.workspace.tabs.current.prompts.current
      if (input.kind === 'answer' && input.answer.kind === 'auth') {
        const { username, password } = input.answer
        this.workspace.redactor.root.add(password)
        if (prompt?.kind === 'auth') this.#signIn = { origin: prompt.origin, username, password }
      }
      return this.#person.send(input)
    })
  }

  copy(cut: boolean): Promise<string> {
    return this.#gate.as('person', () => this.#person.copy(cut))
  }

  /** Resolves once the redactor knows what the person has entered into secret fields so far. */
  hearTypedSecrets(): Promise<void> {
    return this.#gate.as('person', () => this.#person.reportSecrets())
  }

  frames(signal: AbortSignal): AsyncIterable<ViewFrame> {
    return this.#screencast.frames(AbortSignal.any([signal, this.#life.signal]))
  }

  viewStates(signal: AbortSignal): AsyncIterable<ViewState> {
    const read = (): ViewState => {
      const { all, current, lease } = this.workspace.tabs
      return this.workspace.redactor.json({
        tabs: all.map((tab) => ({ title: tab.title, url: tab.url, current: tab === current })),
        loading: current.traffic.isLoading,
        prompt: current.prompts.current,
        declined: current.prompts.declined ?? undefined,
        cursor: this.#cursor,
        copied: this.#copied,
        downloads: this.workspace.downloads.latest,
        realWindow: lease.visible,
      })
    }
    return this.workspace.changes.follow(read, AbortSignal.any([signal, this.#life.signal]), isDeepStrictEqual)
  }

  /** Moves to a visible browser, at the same address and with the same cookies and storage. */
  async reopenInWindow(): Promise<void> {
    const { tabs: old, spentUrls } = this.workspace
    const { leaseProfile, siteState = SIGNED_OUT, browser } = this.#options
    if (old.lease.visible) throw new WheelhouseError('usage', 'This run is in a real window already.')
    const current = old.current.traffic.destination ?? old.current.url
    const url = spentUrls.has(current) ? originOf(current) : current
    if (!leaseProfile) {
      const state = await captureSiteState(old, siteState, { whole: true })
      await this.#moveTo(await restoredIn(await this.#pool.lease({ kind: 'window' }), state), url)
      return old.release()
    }
    // Only one browser can have the profile, so the hidden one goes first, and comes back if no window opens.
    await old.release()
    try {
      await this.#moveTo(await leaseProfile({ kind: 'window' }), url)
    } catch (error) {
      await leaseProfile({ ...browser, kind: 'hidden' })
        .then((lease) => this.#moveTo(lease, url))
        .catch(() => this.#options.onLost?.(messageOf(error)))
      throw error
    }
  }

  /** `keep` gets the lease, if that can serve another session. */
  async stop(keep?: KeepLease): Promise<void> {
    this.#typedSecrets.flush()
    this.#life.abort(new WheelhouseError('failed', 'The session has ended.'))
    try {
      await (await this.#automation)?.close()
    } finally {
      await this.workspace.tabs.release(this.#automation ? undefined : keep)
    }
  }

  async #moveTo(lease: Lease, url: string): Promise<void> {
    const { changes, outbox } = this.workspace
    const tabs = this.#tabsOf(lease, changes, outbox)
    await tabs.ready.catch(async (error: unknown) => {
      await tabs.release()
      throw error
    })
    if (this.#life.signal.aborted) return tabs.release()
    this.workspace.tabs = tabs
    changes.notify()
    // A page that will not load says so in the window.
    tabs.current.navigate(url).catch(() => {})
  }

  #tabsOf(lease: Lease, changes: Changes, outbox: Outbox): Tabs {
    const { boundary, credentialBroker, onConsoleError } = this.#options
    return new Tabs(lease, changes, {
      outbox,
      onSignal: (signal, from) => this.#onSignal(signal, from),
      browserAsks: () => lease.visible && this.driver === 'person',
      storedLogin: async (origin) =>
        this.driver === 'person' || boundary.isUnrelatedSite(origin)
          ? undefined
          : credentialBroker.forHttpAuth(origin).catch((error: unknown) => {
              this.#options.onNotice?.(messageOf(error))
              return undefined
            }),
      objection: (url, isTab) =>
        this.driver === 'person'
          ? undefined
          : (boundary.whyBlocked(url) ?? (isTab ? boundary.whyMustAsk(url) : undefined)),
      allowedOrigins: boundary.allowedOrigins,
      blocksSendingTo: (url) => this.driver === 'agent' && boundary.blocksSendingTo(url),
      onRefused: (refusal) => {
        const { refusals } = this.workspace
        if (refusals.some((each) => isDeepStrictEqual(each, refusal))) return
        refusals.push(refusal)
        this.#options.onNotice?.(`A ${refusal.isTab ? 'page' : 'frame'} was not loaded. ${refusal.reason}`)
      },
      onConsoleError: onConsoleError && ((text) => !this.#hearsPerson && onConsoleError(text)),
      onCrash: () => this.#options.onNotice?.('The tab has crashed, most likely for want of memory.'),
      onDownload: (download) => this.#save(download),
      pathOfDownload: (name) => this.workspace.downloads.find(name)?.path,
      onLost: (reason) => {
        this.#life.abort(new WheelhouseError('failed', reason))
        this.#options.onLost?.(reason)
      },
    })
  }

  #save(download: IncomingDownload): void {
    void this.workspace.downloads.save(download, this.workspace.redactor.text(download.suggestedFilename()))
  }

  #print({ title, html }: { title: string; html: string }): void {
    // A page that prints in a loop must not open a browser page each time.
    if (this.#printing >= MOST_PRINTING)
      return this.#options.onNotice?.('A page prints too often, so a printout was left out.')
    const { context } = this.workspace.tabs.lease
    const isBlocked = (url: string): boolean => this.#options.boundary.whyBlocked(url) !== undefined
    this.#printing++
    const pdf = pdfOfPrintout(this.#pool, { html, context, isBlocked }).finally(() => this.#printing--)
    this.#save(downloadOf(nameOfPrintout(title), pdf))
  }

  async #onOutgoing(outgoing: Outgoing): Promise<void> {
    const decided =
      this.driver === 'agent'
        ? this.#options.onOutgoing?.(outgoing, this.workspace)
        : this.#personListener?.onOutgoing(outgoing)
    return decided ?? outgoing.pass()
  }

  #onSignal(signal: PageSignal, document: PageDocument): void {
    const { tabs, ownInput, changes, outbox } = this.workspace
    outbox.hear(signal, document)
    if (signal.kind === 'secret' && this.#hearsPerson) this.#typedSecrets.note(document, signal)
    if (signal.kind === 'secret' && signal.signIn?.password) {
      const { origin, username } = signal.signIn
      this.#options.onPassword?.({ document, id: signal.id, origin, username })
    }
    if (signal.kind === 'username') this.#typedSecrets.noteUsername(signal)
    if (signal.kind === 'echo') this.workspace.redactor.addEcho(signal.text)
    if (signal.kind === 'print') this.#print(signal)
    if (signal.kind === 'probe') document.probe().catch(() => {})
    if (signal.kind === 'copied' && this.#hearsPerson) {
      this.#copied = { text: signal.text, at: Date.now() }
      changes.notify()
    }
    if (signal.kind === 'cursor') {
      this.#cursor = signal.cursor
      changes.notify()
    }
    // Nothing can keep the person's hands off a real window, so their input there is Take control.
    const isPersons =
      signal.kind === 'input' && signal.at > this.#gate.since && !ownInput.explains(signal.input, signal.at)
    if (isPersons && tabs.lease.visible && this.driver === 'agent') {
      void this.handControlTo('person')
      this.#options.onPersonTookOver?.()
    }
    this.#personListener?.onSignal(signal, document)
  }
}
