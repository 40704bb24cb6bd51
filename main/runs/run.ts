import { join } from 'node:path'
import type { Decider } from '#main/agent/decider'
import { NotDriving } from '#main/browser/driver'
import { ActionError, Blocked } from '#main/browser/errors'
import type { BrowserPool } from '#main/browser/pool'
import { Session } from '#main/browser/session'
import type { Turn } from '#main/browser/turn'
import type { Host } from '#main/host'
import type { Log } from '#main/store/log'
import type { Store } from '#main/store/store'
import { Redactor } from '#main/vault/redactor'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import { JOURNAL_VERSION } from '#shared/events'
import type { RunSpec, RunState } from '#shared/runs'
import type { PersonInput, ViewFrame, ViewState } from '#shared/view'
import { callPerson, reasonToWait } from './attention.ts'
import { failed, type Finished, interrupted, stopped } from './endings.ts'
import { Journal } from './journal.ts'
import type { Slots } from './slots.ts'
import { StepLoop } from './step-loop.ts'

const START_PAGE_MS = 60_000

export interface RunServices {
  host: Host
  store: Store
  redactor: Redactor
  browsers: BrowserPool
  log: Log
  slots: Slots
  liveViewEndpoint: (runId: string) => string
  onStateChange: () => void
}

/**
 * One live run: its state, and the operator's commands that change it. The agent drives in stints. Each command that
 * takes the wheel aborts the stint at once, and takes effect, in the order given, once the stint has unwound.
 */
export class Run {
  readonly id: string
  readonly journal: Journal
  /** Resolves when the last event is written and the browser context has closed. */
  readonly finished: Promise<void>
  state: RunState = { phase: 'queued' }
  readonly #spec: RunSpec
  readonly #services: RunServices
  readonly #redactor: Redactor
  readonly #loop: StepLoop
  readonly #opened: Promise<Session | null>
  #announceOpened!: (session: Promise<Session | null> | null) => void
  #announceFinished!: () => void
  #session: Promise<Session> | undefined
  #startPage: Promise<void> | undefined
  #stint: { abort: AbortController; done: Promise<void> } | undefined
  #commands: Promise<unknown> = Promise.resolve()
  #isEnding = false
  #msLeft: number
  #cancelReminder: (() => void) | undefined
  readonly #listedDownloads = new Set<object>()
  readonly #heldMessages: string[] = []

  constructor(id: string, spec: RunSpec, decider: Decider, services: RunServices) {
    const folder = services.store.runFolder(id)
    this.id = id
    this.#spec = spec
    this.#services = services
    this.#redactor = new Redactor(services.redactor)
    this.#msLeft = spec.maxMinutes * 60_000
    this.journal = new Journal(folder, this.#redactor)
    this.#loop = new StepLoop({ runId: id, spec, decider, journal: this.journal, folder })
    this.finished = new Promise((resolve) => (this.#announceFinished = resolve))
    this.#opened = new Promise((resolve) => (this.#announceOpened = resolve))
    this.journal.append({ type: 'created', version: JOURNAL_VERSION, spec })
    this.#beginStint()
  }

  takeControl(): Promise<void> {
    return this.#interject(async () => {
      if (this.state.phase === 'takeover') return
      await (await this.#openSession()).handControlTo('person')
      this.#enter({ phase: 'takeover', reason: this.state.phase === 'needs_person' ? this.state.reason : null })
    })
  }

  handBack(note?: string): Promise<void> {
    return this.#inOrder(async () => {
      if (this.state.phase !== 'takeover') return
      const session = await this.#openSession()
      await session.handControlTo('agent')
      this.#loop.tell({ kind: 'takeover' })
      this.#beginStint()
      this.#listDownloads(session)
      for (const text of [...this.#heldMessages.splice(0), ...(note ? [note] : [])]) this.#deliver(text)
    })
  }

  message(text: string): void {
    this.#assertLive()
    // Until the hand-back, the redactor has not heard what was typed into the page.
    if (this.state.phase === 'takeover') return void this.#heldMessages.push(text)
    this.#deliver(text)
    void this.#resumeFrom('needs_person', 'needs_approval').catch(() => {})
  }

  answerApproval(step: number, approved: boolean, note?: string): void {
    const { state } = this
    if (state.phase !== 'needs_approval' || state.step !== step)
      throw new WheelhouseError('usage', 'That action no longer waits for approval.')
    this.#loop.answerApproval(approved, note)
    void this.#resumeFrom('needs_approval').catch(() => {})
  }

  pause(): Promise<void> {
    return this.#interject(() => {
      if (this.state.phase === 'running' || this.state.phase === 'queued') this.#enter({ phase: 'paused' })
    })
  }

  resume(): Promise<void> {
    return this.#resumeFrom('paused', 'needs_person')
  }

  useRealWindow(): Promise<void> {
    return this.#inOrder(async () => {
      if (reasonToWait(this.state) === null) throw new WheelhouseError('usage', 'Pause the run or take control first.')
      await (await this.#openSession()).reopenInWindow()
    })
  }

  async openAutomationEndpoint(): Promise<string> {
    this.#assertLive()
    return (await this.#openSession()).openAutomationEndpoint()
  }

  stop(): Promise<void> {
    return this.#finish(stopped())
  }

  interrupt(reason: string): Promise<void> {
    return this.#finish(interrupted(reason))
  }

  async input(input: PersonInput): Promise<void> {
    await (await this.#drivenByPerson()).input(input)
  }

  async copy(cut: boolean): Promise<string> {
    return (await this.#drivenByPerson()).copy(cut)
  }

  async *frames(signal: AbortSignal): AsyncGenerator<ViewFrame, void> {
    yield* (await this.#opened)?.frames(signal) ?? []
  }

  async *viewStates(signal: AbortSignal): AsyncGenerator<ViewState, void> {
    yield* (await this.#opened)?.viewStates(signal) ?? []
  }

  #beginStint(): void {
    const abort = new AbortController()
    const done = this.#services.slots
      .hold(
        abort.signal,
        (isWaiting) => this.#enter({ phase: isWaiting ? 'queued' : 'running' }),
        () => this.#drive(abort.signal),
      )
      .then((next) => {
        if (abort.signal.aborted) return
        if (next.phase === 'finished') void this.#finish(next)
        else this.#enter(next)
      })
      .catch((error: unknown) => {
        if (abort.signal.aborted) return
        if (!(error instanceof WheelhouseError || error instanceof ActionError))
          this.#services.log.error({ err: error, runId: this.id }, 'A run broke')
        void this.#finish(failed(messageOf(error), kindOf(error)))
      })
    this.#stint = { abort, done }
  }

  /** The run's clock goes only while this does. */
  async #drive(signal: AbortSignal): Promise<RunState> {
    const since = performance.now()
    const outOfTime = failed(`The goal was not reached within the limit of ${this.#spec.maxMinutes} minutes.`)
    const deadline = setTimeout(() => void this.#finish(outOfTime), this.#msLeft)
    const letSleep = this.#services.host.keepAwake()
    try {
      const session = await this.#openSession()
      return await session.asAgent(async (turn) => {
        await this.#awaitStartPage(turn)
        return this.#loop.drive(turn, session.id)
      }, signal)
    } finally {
      letSleep()
      clearTimeout(deadline)
      this.#msLeft -= performance.now() - since
    }
  }

  async #awaitStartPage(turn: Turn): Promise<void> {
    const startPage = this.#startPage
    // After a takeover, the page that the person left is the one that counts.
    this.#startPage = undefined
    if (startPage) await turn.wait(startPage, START_PAGE_MS).catch(unlessBlocked)
  }

  #openSession(): Promise<Session> {
    if (this.#session) return this.#session
    const { browsers, store, liveViewEndpoint } = this.#services
    this.#session = Session.open(browsers, {
      browser: this.#spec.browser,
      downloadFolder: store.settings.data.downloadFolder ?? join(store.runFolder(this.id), 'downloads'),
      redactor: this.#redactor,
      liveViewEndpoint: liveViewEndpoint(this.id),
      onPersonTookOver: () => void this.takeControl().catch(() => {}),
      onLost: (reason) => void this.#finish(failed(reason)),
    }).then((session) => {
      // Loading the start page is no step of the agent's, so Take control does not cut it short.
      this.#startPage = session.workspace.tabs.current.navigate(this.#spec.url)
      this.#startPage.catch(() => {})
      session.workspace.changes.listen(() => session.driver === 'agent' && this.#listDownloads(session))
      return session
    })
    this.#announceOpened(
      this.#session.catch((error: unknown) => {
        void this.#finish(failed(messageOf(error), kindOf(error)))
        return null
      }),
    )
    return this.#session
  }

  async #drivenByPerson(): Promise<Session> {
    if (this.state.phase !== 'takeover') throw new NotDriving('person')
    return this.#openSession()
  }

  #deliver(text: string): void {
    this.#loop.tell({ kind: 'message', text })
    this.journal.append({ type: 'message', text })
  }

  #listDownloads({ workspace }: Session): void {
    for (const download of workspace.downloads.all) {
      if (download.status === 'arriving' || this.#listedDownloads.has(download) || this.state.phase === 'finished')
        continue
      this.#listedDownloads.add(download)
      if (download.status === 'failed')
        this.journal.append({ type: 'notice', text: `${download.name} could not be downloaded: ${download.reason}` })
      else
        this.journal.append({
          type: 'download',
          download: { path: download.path, name: download.name, bytes: download.bytes },
        })
    }
  }

  #enter(state: RunState): void {
    const { host, store, onStateChange } = this.#services
    this.state = this.#redactor.json(state)
    this.#cancelReminder?.()
    onStateChange()
    this.journal.append({ type: 'state', state })
    const reason = reasonToWait(this.state)
    if (reason && state.phase.startsWith('needs_'))
      this.#cancelReminder = callPerson(host, this.id, reason, store.settings.data.reminderMinutes)
  }

  #resumeFrom(...phases: RunState['phase'][]): Promise<void> {
    return this.#inOrder(() => {
      if (phases.includes(this.state.phase)) this.#beginStint()
    })
  }

  #finish(ending: Finished): Promise<void> {
    if (this.#isEnding) return this.finished
    void this.#interject(async () => {
      try {
        const session = await this.#session?.catch(() => undefined)
        await session?.stop()
        if (session) this.#listDownloads(session)
      } finally {
        this.#announceOpened(null)
        this.#enter(ending)
      }
    })
      .catch((error: unknown) => this.#services.log.error({ err: error, runId: this.id }, 'A run did not end cleanly'))
      .finally(this.#announceFinished)
    this.#isEnding = true
    return this.finished
  }

  #interject(command: () => Promise<void> | void): Promise<void> {
    this.#stint?.abort.abort()
    return this.#inOrder(async () => {
      // An earlier command in the line may have begun another stint.
      this.#stint?.abort.abort()
      await this.#stint?.done
      await command()
    })
  }

  async #inOrder(command: () => Promise<void> | void): Promise<void> {
    this.#assertLive()
    const done = this.#commands.then(command)
    this.#commands = done.catch(() => {})
    return done
  }

  #assertLive(): void {
    if (this.#isEnding) throw new WheelhouseError('usage', 'This run has finished.')
  }
}

/** A dialog or a sign-in prompt during the first load is for the first observation to report. */
function unlessBlocked(error: unknown): void {
  if (!(error instanceof Blocked)) throw error
}
