import { join } from 'node:path'
import type { Decider } from '#main/agent/decider'
import { NotDriving } from '#main/browser/driver'
import { ActionError } from '#main/browser/errors'
import type { BrowserPool } from '#main/browser/pool'
import type { Session } from '#main/browser/session'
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
import { RunBrowser } from './run-browser.ts'
import type { Slots } from './slots.ts'
import { StepLoop } from './step-loop.ts'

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
  readonly #browser: RunBrowser
  #announceFinished!: () => void
  #stint: { abort: AbortController; done: Promise<void> } | undefined
  #commands: Promise<unknown> = Promise.resolve()
  #isEnding = false
  #msLeft: number
  #cancelReminder: (() => void) | undefined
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
    this.#browser = new RunBrowser(services.browsers, this.journal, spec.url, {
      browser: spec.browser,
      downloadFolder: services.store.settings.data.downloadFolder ?? join(folder, 'downloads'),
      redactor: this.#redactor,
      liveViewEndpoint: services.liveViewEndpoint(id),
      onPersonTookOver: () => void this.takeControl().catch(() => {}),
      onLost: (error) => void this.#finish(failed(messageOf(error), kindOf(error))),
    })
    this.journal.append({ type: 'created', version: JOURNAL_VERSION, spec })
    this.#beginStint()
  }

  takeControl(): Promise<void> {
    return this.#interject(async () => {
      if (this.state.phase === 'takeover') return
      await (await this.#browser.open()).handControlTo('person')
      this.#browser.forgetStartPage()
      this.#enter({ phase: 'takeover', reason: this.state.phase === 'needs_person' ? this.state.reason : null })
    })
  }

  handBack(note?: string): Promise<void> {
    return this.#inOrder(async () => {
      if (this.state.phase !== 'takeover') return
      await (await this.#browser.open()).handControlTo('agent')
      this.#loop.tell({ kind: 'takeover' })
      this.#beginStint()
      this.#browser.listDownloads()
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
    this.journal.append({ type: 'notice', text: `You ${approved ? 'approved' : 'rejected'}: ${state.sentence}` })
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
      await (await this.#browser.open()).reopenInWindow()
    })
  }

  async openAutomationEndpoint(): Promise<string> {
    this.#assertLive()
    return (await this.#browser.open()).openAutomationEndpoint()
  }

  stop(): Promise<void> {
    return this.#finish(stopped())
  }

  interrupt(reason: string): Promise<void> {
    return this.#finish(interrupted(reason))
  }

  /** Joins the session's queue at once, so that a hand-back which follows cannot overtake it. */
  async input(input: PersonInput): Promise<void> {
    return this.#drivenByPerson().input(input)
  }

  async copy(cut: boolean): Promise<string> {
    return this.#drivenByPerson().copy(cut)
  }

  async *frames(signal: AbortSignal): AsyncGenerator<ViewFrame, void> {
    yield* (await this.#browser.opened)?.frames(signal) ?? []
  }

  async *viewStates(signal: AbortSignal): AsyncGenerator<ViewState, void> {
    yield* (await this.#browser.opened)?.viewStates(signal) ?? []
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
      const session = await this.#browser.open()
      return await session.asAgent(async (turn) => {
        await this.#browser.untilStartPage(turn)
        return this.#loop.drive(turn, session.id)
      }, signal)
    } finally {
      letSleep()
      clearTimeout(deadline)
      this.#msLeft -= performance.now() - since
    }
  }

  #drivenByPerson(): Session {
    if (this.state.phase !== 'takeover' || !this.#browser.session) throw new NotDriving('person')
    return this.#browser.session
  }

  #deliver(text: string): void {
    this.#loop.tell({ kind: 'message', text })
    this.journal.append({ type: 'message', text })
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
    this.#stint?.abort.abort()
    // Closing comes first, since a command further up the line may be stuck on a page that hangs.
    const closed = this.#browser.close()
    closed.catch(() => {})
    void this.#interject(() => closed.finally(() => this.#enter(ending)))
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
