import { join } from 'node:path'
import type { CustomActions } from '#main/actions/custom/custom-actions'
import type { ParsedAction } from '#main/actions/parse'
import type { Decider } from '#main/agent/decider'
import { NotDriving } from '#main/browser/driver'
import { ActionError } from '#main/browser/errors'
import type { BrowserPool } from '#main/browser/pool'
import type { Session } from '#main/browser/session'
import type { Host } from '#main/host'
import type { Borders } from '#main/policy/borders'
import { Policy } from '#main/policy/policy'
import type { StandingApprovals } from '#main/policy/standing-approvals'
import { lessonOf } from '#main/routines/lesson'
import { type Recorder, startRecorder } from '#main/routines/recorder/recorder'
import { Replayer } from '#main/routines/replay/replayer'
import type { Log } from '#main/store/log'
import type { Store } from '#main/store/store'
import { Redactor } from '#main/vault/redactor'
import type { Vault } from '#main/vault/vault'
import type { ApprovalMode } from '#shared/approvals'
import type { ParsedInputOf } from '#shared/commands'
import { failed, type Finished, interrupted, stopped, succeeded } from '#shared/endings'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import { JOURNAL_VERSION } from '#shared/events'
import type { Procedure } from '#shared/routines'
import type { RunSpec, RunState } from '#shared/runs'
import type { PersonInput, ViewFrame, ViewState } from '#shared/view'
import { Allowance } from './allowance.ts'
import { approvalModeOf } from './approval-mode.ts'
import { callPerson, reasonToWait, reportUnattended } from './attention.ts'
import { ClientPilot } from './client-pilot.ts'
import { ClientSession } from './client-session.ts'
import { Journal } from './journal.ts'
import type { Offers } from './offers.ts'
import { Pictures } from './pictures.ts'
import { pilotOf } from './pilots.ts'
import type { Recollection } from './recollection.ts'
import { RunBrowser } from './run-browser.ts'
import type { RunLogin } from './run-login.ts'
import { scriptQuestion } from './script-grant.ts'
import { SignIns } from './sign-ins.ts'
import type { Slots } from './slots.ts'
import { StepLoop, type StepLoopOptions } from './step-loop.ts'
import { StepRecord } from './step-record.ts'

export interface RunServices {
  host: Host
  store: Store
  vault: Vault
  standingApprovals: StandingApprovals
  /** Absent where a sign-in cannot be kept. */
  offers?: Offers
  redactor: Redactor
  browsers: BrowserPool
  customActions: CustomActions
  log: Log
  slots: Slots
  liveViewEndpoint: (runId: string) => string
  onStateChange: () => void
}

type Answer = Omit<ParsedInputOf<'runs.answerApproval'>, 'runId'>

/** What is settled before a run begins. */
export interface RunSetup {
  id: string
  spec: RunSpec
  decider: Decider | null
  /** Of the routine, with its addresses as this run is to use them. */
  procedure?: Procedure
  /** Taken as they are, in place of a decider's. */
  actions?: ParsedAction[]
  witness?: StepLoopOptions['witness']
  /** The addresses of its environment. */
  env?: Record<string, string>
  /** What the operator is told as it begins. */
  notice?: string
  borders: Borders
  login: RunLogin
  /** For an interrupted run that goes on. */
  past?: Recollection
}

/** As much of a run as is the same here and on a worker. */
export type RunHandle = Pick<Run, 'id' | 'finished' | 'isEnding' | 'isResting' | 'stop' | 'interrupt'>

/**
 * One live run: its state, and the operator's commands that change it. The agent drives in stints. Each command that
 * takes the wheel aborts the stint at once, and takes effect, in the order given, once the stint has unwound.
 */
export class Run {
  readonly id: string
  readonly journal: Journal
  /** Resolves when the last event is written and the browser context has closed. */
  readonly finished: Promise<void>
  /** Where a program takes the steps. */
  readonly clientSession: ClientSession | undefined
  state: RunState = { phase: 'queued' }
  readonly #spec: RunSpec
  readonly #services: RunServices
  readonly #redactor: Redactor
  readonly #loop: StepLoop
  readonly #replayer: Replayer | undefined
  readonly #record: StepRecord
  readonly #allowance: Allowance
  readonly #browser: RunBrowser
  readonly #login: RunLogin
  readonly #signIns: SignIns
  #announceFinished!: () => void
  #stint: { abort: AbortController; done: Promise<void> } | undefined
  #commands: Promise<unknown> = Promise.resolve()
  /** While a takeover is a lesson. `replaces`: it is of the step at which a routine waited. */
  #lesson: { recorder: Recorder; replaces: boolean } | undefined
  #isEnding = false
  /** From the end of a goal until a follow-up. */
  #restsAfter: Finished | undefined
  /** Of the reminder or the rest that belongs to the state. */
  #cancelTimer: (() => void) | undefined
  readonly #heldMessages: string[] = []

  constructor(setup: RunSetup, services: RunServices) {
    const { id, spec, borders, login, past, witness } = setup
    const { store, vault, standingApprovals, customActions } = services
    // The practice site ends with its tour.
    const offers = spec.decider.kind === 'tour' ? undefined : services.offers
    const folder = store.runFolder(id)
    const redactor = (this.#redactor = new Redactor(services.redactor))
    const journal = (this.journal = new Journal(folder, redactor, past?.events))
    journal.append(past ? { type: 'resumed' } : { type: 'created', version: JOURNAL_VERSION, spec })
    if (setup.notice) this.#notify(setup.notice)
    this.id = id
    this.#spec = spec
    this.#services = services
    this.#login = login
    this.#record = new StepRecord(journal, redactor, past)
    const maxCostUsd = spec.maxCostUsd ?? store.settings.data.maxCostUsd
    const allowance = (this.#allowance = new Allowance({ spec, journal, record: this.#record, maxCostUsd }))
    this.#signIns = new SignIns({ runId: id, vault, redactor, offers, borders, login })
    const parts = { spec, journal, record: this.#record, pictures: new Pictures(folder, journal) }
    const scripting = { host: services.host, env: setup.env ?? {}, signedInAt: () => login.origins }
    const pilot = pilotOf(setup, scripting, {
      ...parts,
      customActions,
      runId: id,
      sessionId: () => this.#browser.session?.id ?? id,
    })
    this.#replayer = pilot instanceof Replayer ? pilot : undefined
    this.clientSession =
      pilot instanceof ClientPilot ? new ClientSession(this, pilot, customActions, redactor) : undefined
    const approvalMode = (): ApprovalMode => approvalModeOf(spec, login, vault.logins)
    const policy = new Policy(
      { ...spec, approvalMode, scriptQuestion: () => scriptQuestion(setup, vault) },
      borders,
      standingApprovals,
    )
    this.#loop = new StepLoop({
      ...parts,
      pilot,
      borders,
      policy,
      allowance,
      witness,
      onPageChanged: () => this.#checkpoint(),
    })
    this.finished = new Promise((resolve) => (this.#announceFinished = resolve))
    this.#browser = new RunBrowser(services.browsers, journal, past?.resumeAt ?? spec.url, {
      browser: spec.browser,
      downloadFolder: store.settings.data.downloadFolder ?? join(folder, 'downloads'),
      redactor,
      keyholder: this.#signIns.keyholder,
      boundary: borders,
      siteState: login.state,
      liveViewEndpoint: services.liveViewEndpoint(id),
      onNotice: (text) => this.#notify(text),
      onConsoleError: this.clientSession && ((text) => this.clientSession?.consoleErrors.note(text)),
      onPersonTookOver: () => void this.takeControl().catch(() => {}),
      onLost: (reason) => void this.interrupt(reason),
      onUnopened: (error) => void this.end(this.#breakdown(error)),
    })
    void journal.broken.then(({ message }) => this.interrupt(message))
    if (spec.isDemonstration) this.takeControl().catch(() => {})
    else this.#beginStint()
  }

  get loginName(): string | null {
    return this.#login.name
  }

  get isEnding(): boolean {
    return this.#isEnding
  }

  get isResting(): boolean {
    return this.state.phase === 'resting'
  }

  /** With `teach`, what the person does is recorded, and becomes a fix when they hand back. */
  takeControl({ teach = false } = {}): Promise<void> {
    return this.#interject(async () => {
      const { state } = this
      const startsLesson = teach && !this.#lesson && !this.#spec.isDemonstration
      if (state.phase === 'takeover' && !startsLesson) return
      const session = await this.#browser.open()
      if (state.phase !== 'takeover') {
        this.#signIns.beginTakeover(session)
        await session.handControlTo('person')
        this.#browser.forgetStartPage()
      }
      const reason = state.phase === 'needs_person' || state.phase === 'takeover' ? state.reason : null
      if (startsLesson) this.#lesson = { recorder: await startRecorder(session), replaces: reason !== null }
      this.#enter({ phase: 'takeover', reason, isRecorded: this.#lesson ? true : this.#spec.isDemonstration })
    })
  }

  handBack(note?: string): Promise<void> {
    return this.#inOrder(async () => {
      if (this.#spec.isDemonstration) throw new WheelhouseError('usage', 'A recording has no agent to hand back to.')
      if (this.state.phase !== 'takeover') return
      await this.#endTakeover()
      this.#checkpoint()
      this.#beginStint()
      for (const text of [...this.#heldMessages.splice(0), ...(note ? [note] : [])]) this.#deliver(text)
    })
  }

  /** Once the commands so far have taken effect. */
  async session(): Promise<Session> {
    await this.#commands
    return this.#browser.open()
  }

  async endDemonstration(): Promise<void> {
    if (!this.#isEnding) await this.#inOrder(() => this.#endTakeover()).catch(() => {})
    return this.conclude()
  }

  /** Ends a run that has no goal of its own to meet. */
  conclude(): Promise<void> {
    return this.end(succeeded(null))
  }

  followUp(goal: string): Promise<void> {
    return this.#inOrder(() => {
      if (this.state.phase !== 'resting') throw new WheelhouseError('usage', 'This run is not ready for a follow-up.')
      const followUp = { goal, earlier: this.#record.followUp ?? this.#spec.goal }
      this.journal.append({ type: 'follow_up', ...followUp })
      this.#loop.tell({ kind: 'follow_up', ...followUp })
      this.#restsAfter = undefined
      this.#allowance.renew()
      this.#beginStint()
    })
  }

  /** Takes back the step that waits for approval, if one does, and then calls `onWithdrawn`. */
  withdrawStep(onWithdrawn: () => void): Promise<void> {
    return this.#inOrder(() => {
      if (this.state.phase !== 'needs_approval' || !this.#loop.withdraw()) return
      this.#notify(`${this.#spec.client?.name} has withdrawn this: ${this.state.sentence}`)
      onWithdrawn()
      this.#beginStint()
    })
  }

  /** Cuts the step short, as Pause would, and drives on. */
  abandonStep(): Promise<void> {
    return this.#interject(() => {
      if (this.state.phase === 'running') this.#beginStint()
    })
  }

  saveLogin(name: string): Promise<void> {
    return this.#inOrder(async () => {
      if (this.state.phase === 'takeover') throw new NotDriving('agent')
      await this.#login.saveForClient(name, (await this.#browser.open()).workspace.tabs)
    })
  }

  skipStep(): Promise<void> {
    return this.#inOrder(() => {
      const { state } = this
      if (!this.#replayer || state.phase !== 'needs_person' || (state.cause !== 'lost' && state.cause !== 'step'))
        throw new WheelhouseError('usage', 'This run does not wait at a step of a routine.')
      this.#notify(state.cause === 'step' ? 'You said that the step is done.' : 'You skipped the step.')
      this.#replayer.skip()
      this.#beginStint()
    })
  }

  message(text: string): void {
    this.#assertLive()
    // Until the hand-back, the redactor has not heard what was typed into the page.
    if (this.state.phase === 'takeover') return void this.#heldMessages.push(text)
    this.#deliver(text)
    void this.#resumeFrom('needs_person', 'needs_approval').catch(() => {})
  }

  async answerApproval({ approvalId, approved, note, always }: Answer): Promise<void> {
    const { state } = this
    const { button, scriptsFor } = this.#loop.question ?? {}
    if (state.phase !== 'needs_approval' || state.id !== approvalId || !this.#loop.answerApproval(approved, note))
      throw new WheelhouseError('usage', 'That action no longer waits for approval.')
    const isForGood = approved && always && (button ?? scriptsFor) !== undefined
    this.#notify(`You ${approved ? 'approved' : 'rejected'}${isForGood ? ', now and always' : ''}: ${state.sentence}`)
    try {
      const { standingApprovals, vault } = this.#services
      const login = scriptsFor && vault.logins.find(scriptsFor.login)
      if (isForGood && button) await standingApprovals.grant(this.#redactor.json(button))
      if (isForGood && login) await vault.logins.setTerms(login.name, { ...login.terms, scripts: true })
    } finally {
      void this.#resumeFrom('needs_approval').catch(() => {})
    }
  }

  settleDoubt(happened: boolean): void {
    this.#assertLive()
    if (!this.#record.settleDoubt(happened)) throw new WheelhouseError('usage', 'No step of this run is in doubt.')
    void this.#resumeFrom('needs_person').catch(() => {})
  }

  pause(): Promise<void> {
    return this.#haltIn({ phase: 'paused' })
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
    return this.end(stopped())
  }

  interrupt(reason: string): Promise<void> {
    return this.end(interrupted(reason))
  }

  end(cause: Finished): Promise<void> {
    if (this.#isEnding) return this.finished
    const ending = this.#restsAfter ?? cause
    this.#stint?.abort.abort()
    this.#lesson?.recorder.stop().catch(() => {})
    // Closing comes first, since a command further up the line may be stuck on a page that hangs.
    const closed = this.#browser.close((session) =>
      this.#login
        .close(session?.workspace.tabs, ending.status)
        .catch((error: unknown) => this.#notify(`The login could not be saved. ${messageOf(error)}`)),
    )
    closed.catch(() => {})
    void this.#interject(() => closed.finally(() => this.#enter(ending)))
      .catch((error: unknown) => this.#services.log.error({ err: error, runId: this.id }, 'A run did not end cleanly'))
      .then(() => this.#replayer?.close())
      .then(() => this.journal.close())
      .finally(this.#announceFinished)
    this.#isEnding = true
    return this.finished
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

  async #endTakeover(): Promise<void> {
    const session = await this.#browser.open()
    const lesson = this.#lesson
    this.#lesson = undefined
    const moves = await lesson?.recorder.stop()
    await session.handControlTo('agent')
    const signedIn = await this.#signIns.endTakeover(session)
    this.#loop.tell({ kind: 'takeover' })
    const replaced = lesson?.replaces ? this.#replayer?.current : undefined
    const fix = moves && lessonOf(moves, replaced)
    if (fix) this.journal.append({ type: 'fix', fix })
    if (fix && replaced) this.#replayer?.skip()
    this.journal.append({ type: 'handed_back', url: session.workspace.tabs.current.url, signedIn })
    this.#browser.listDownloads()
  }

  #beginStint(): void {
    if (this.#restsAfter) return this.#rest(this.#restsAfter)
    const abort = new AbortController()
    const onWaiting = (isWaiting: boolean): void => this.#enter({ phase: isWaiting ? 'queued' : 'running' })
    // A program spends most of its time thinking, and so takes no slot and is not on the clock.
    if (this.clientSession) onWaiting(false)
    const driving = this.clientSession
      ? this.#drive(abort.signal)
      : this.#services.slots.hold(abort.signal, onWaiting, () => this.#driveOnClock(abort.signal))
    const done = driving
      .then((next) => {
        if (abort.signal.aborted) return
        if (next.phase !== 'finished') this.#enter(next)
        else if (this.#spec.restMinutes) this.#rest(next)
        else void this.end(next)
      })
      .catch((error: unknown) => {
        if (!abort.signal.aborted) void this.end(this.#breakdown(error))
      })
    this.#stint = { abort, done }
  }

  #rest(ending: Finished): void {
    this.#restsAfter = ending
    this.#enter({ ...ending, phase: 'resting' })
    const timer = setTimeout(() => void this.end(ending), (this.#spec.restMinutes ?? 0) * 60_000)
    this.#cancelTimer = () => clearTimeout(timer)
  }

  #driveOnClock(signal: AbortSignal): Promise<RunState> {
    const letSleep = this.#services.host.keepAwake()
    const onTimeUp = (state: RunState): void => {
      if (state.phase === 'finished') void this.end(state)
      // An action is seen through, and the loop then stops by itself.
      else if (!signal.aborted && !this.#loop.isActing) this.#haltIn(state).catch(() => {})
    }
    return this.#allowance.onClock(() => this.#drive(signal), onTimeUp).finally(letSleep)
  }

  #haltIn(state: RunState): Promise<void> {
    return this.#interject(() => {
      if (this.state.phase === 'running' || this.state.phase === 'queued') this.#enter(state)
    })
  }

  async #drive(signal: AbortSignal): Promise<RunState> {
    const session = await this.#browser.open()
    return session.asAgent(async (turn) => {
      await this.#browser.untilStartPage(turn)
      const expired = await this.#signIns.checkStart(turn, (text) => this.#notify(text))
      // A program sees the sign-in page, and says for itself whether it needs the person.
      return expired && !this.clientSession ? expired : this.#loop.drive(turn)
    }, signal)
  }

  /** A resumed run that cannot get going, and one that finds the vault locked, are left so that they can be resumed. */
  #breakdown(error: unknown): Finished {
    if (!(error instanceof WheelhouseError || error instanceof ActionError))
      this.#services.log.error({ err: error, runId: this.id }, 'A run broke')
    const message = messageOf(error)
    const isResumable = this.#record.isJustResumed || (kindOf(error) === 'unavailable' && this.#record.count > 0)
    return isResumable ? interrupted(message, kindOf(error)) : failed(message, kindOf(error))
  }

  #checkpoint(): void {
    if (this.#browser.session) this.#login.checkpoint(this.#browser.session.workspace.tabs)
  }

  #notify(text: string): void {
    this.journal.append({ type: 'notice', text })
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
    this.#cancelTimer?.()
    onStateChange()
    this.journal.append({ type: 'state', state })
    this.clientSession?.noteState()
    const reason = reasonToWait(this.state)
    if (this.state.phase === 'finished') reportUnattended(host, this.id, this.journal.events)
    else if (reason && state.phase.startsWith('needs_'))
      this.#cancelTimer = callPerson(host, this.id, reason, store.settings.data.reminderMinutes)
  }

  #resumeFrom(...phases: RunState['phase'][]): Promise<void> {
    return this.#inOrder(() => {
      const { state } = this
      if (!phases.includes(state.phase)) return
      if (state.phase === 'needs_person' && state.cause === 'limit') this.#allowance.renew()
      this.#beginStint()
    })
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
