import type { Pilot } from '#main/actions/pilot'
import { NotDriving } from '#main/browser/driver'
import type { ProfileUser } from '#main/browser/profiles/profiles'
import type { Session } from '#main/browser/session'
import type { Turn } from '#main/browser/turn'
import { lessonOf } from '#main/routines/record/lesson'
import { blankSetting, type Setting, type Showing } from '#main/routines/record/showing/showing'
import { refuse } from '#shared/errors'
import type { Download, RunState } from '#shared/model/runs'
import { type Finished, interrupted, stopped } from '#shared/model/runs/endings'
import type { PersonInput, ViewFrame, ViewState } from '#shared/model/view'
import { keepMessages } from '../history/sealed-messages.ts'
import { explainRefusal } from '../sign-in/browser-refusal.ts'
import type { Answer } from './approvals/approvals.ts'
import { reasonToWait } from './attention.ts'
import { CommandQueue } from './command-queue.ts'
import type { Journal } from './journal.ts'
import { assembleRun, type RunParts, type Wiring } from './run-parts.ts'
import type { RunServices, RunSetup } from './run-setup.ts'
import type { Lesson } from './takeovers.ts'
import { WaitLimit } from './wait-limit.ts'

/** As much of a run as is the same here and on a worker. */
export type RunHandle = Pick<Run, 'id' | 'finished' | 'isEnding' | 'isResting' | 'stop' | 'interrupt'>

/** One live run: its state, and the operator's commands that change it. Each kind in ../kinds adds its own. */
export abstract class Run<OwnPilot extends Pilot = Pilot> {
  readonly id: string
  readonly journal: Journal
  /** Resolves when the last event is written and the browser context has closed. */
  readonly finished: Promise<void>
  state: RunState = { phase: 'queued' }
  protected readonly services: RunServices
  protected readonly parts: RunParts<OwnPilot>
  protected readonly commands = new CommandQueue()
  #announceFinished!: () => void
  /** Gives up the run's slot, and stops its clock. */
  #stopWork: (() => void) | undefined
  readonly #waitLimit: WaitLimit
  readonly #rowsAtOnce: number | undefined

  constructor(setup: RunSetup, services: RunServices, wiring: Wiring<OwnPilot>) {
    this.id = setup.id
    this.finished = new Promise((resolve) => (this.#announceFinished = resolve))
    this.services = services
    this.#rowsAtOnce = setup.batch?.rowsAtOnce
    this.parts = assembleRun(setup, services, wiring, {
      waitIn: (...args) => this.#waitIn(...args),
      takeControl: () => void this.takeControl().catch(() => {}),
      end: (ending) => void this.end(ending),
    })
    this.journal = this.parts.journal
    this.journal.onScrub(() => this.#keepMessages())
    this.#waitLimit = new WaitLimit(
      setup.spec.waitMinutes,
      this.journal,
      (error) => void this.end({ ...stopped(), error }),
    )
  }

  get loginName(): string | null {
    return this.parts.login.name
  }

  /** All that it has come to know, but for those of accounts and of the person. */
  get secrets(): string[] {
    return this.parts.secrets.all
  }

  /** With those that the person has downloaded, which the journal gets only when they hand back. */
  get downloads(): readonly Download[] | undefined {
    return this.parts.browser.session?.workspace.downloads.files
  }

  get isEnding(): boolean {
    return this.commands.isClosed
  }

  get isResting(): boolean {
    return this.state.phase === 'resting'
  }

  /** Call it once, right after the constructor. */
  start(): void {
    this.drive()
  }

  /** With `teach`, what the person does is recorded, and becomes a fix when they hand back. */
  takeControl({ teach = false } = {}): Promise<void> {
    return this.commands.interrupt(async () => {
      const next = await this.parts.takeovers.begin(this.state, teach ? this.setting : undefined)
      if (next) this.enter(next)
    })
  }

  handBack(note?: string): Promise<void> {
    return this.commands.add(async () => {
      if (this.state.phase !== 'takeover') return
      await this.parts.takeovers.end((lesson) => this.keepLesson(lesson))
      this.parts.checkpoint()
      this.drive()
      if (note) this.#deliver(note)
    })
  }

  /** Once the commands so far have taken effect. */
  async session(): Promise<Session> {
    await this.commands.settled
    return this.parts.browser.open()
  }

  /** What the person is showing, while they are recorded. */
  async showing(): Promise<Showing> {
    await this.commands.settled
    return this.parts.takeovers.showing ?? refuse('This run is not being recorded.')
  }

  message(text: string): void {
    this.commands.assertOpen()
    if (this.isResting) refuse('The run ended before it could read this.')
    if (this.state.phase === 'takeover') return this.#deliverInTakeover(text)
    this.#deliver(text)
    void this.#resumeFrom('needs_person').catch(() => {})
  }

  answerApproval({ approvalId, ...answer }: Answer & { approvalId: string }): Promise<void> {
    return this.parts.approvals.answer(approvalId, answer)
  }

  settleDoubt(happened: boolean): void {
    this.commands.assertOpen()
    if (!this.parts.doubts.settle(happened)) refuse('No step of this run is in doubt.')
    void this.#resumeFrom('needs_person').catch(() => {})
  }

  pause(): Promise<void> {
    return this.#haltIn({ phase: 'paused' })
  }

  resume(): Promise<void> {
    return this.#resumeFrom('paused', 'needs_person')
  }

  useRealWindow(): Promise<void> {
    return this.commands.add(async () => {
      if (reasonToWait(this.state) === null) refuse('Pause the run or take control first.')
      await (await this.parts.browser.open()).reopenInWindow()
    })
  }

  async openAutomationEndpoint(): Promise<string> {
    this.commands.assertOpen()
    return (await this.parts.browser.open()).openAutomationEndpoint(this.parts.spec.allowFiles)
  }

  stop(): Promise<void> {
    return this.end(stopped())
  }

  interrupt(reason: string): Promise<void> {
    return this.end(interrupted(reason))
  }

  end(ending: Finished): Promise<void> {
    if (this.isEnding) return this.finished
    this.commands.abortDriving()
    this.parts.takeovers.dropLesson()
    // Closing comes first, since a command earlier in the queue may be stuck on a page that hangs.
    const closed = this.parts.closeBrowser(ending.status)
    closed.catch(() => {})
    void this.commands
      .interrupt(() => closed.finally(() => this.enter(this.parts.doubts.qualify(ending))))
      .catch((error: unknown) => this.services.log.error({ err: error, runId: this.id }, 'A run did not end cleanly'))
      .then(() => this.closePilot())
      .then(() => this.journal.close())
      .finally(this.#announceFinished)
    this.commands.close()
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
    this.parts.pictures.noteViewer(signal)
    yield* (await this.parts.browser.opened)?.frames(signal) ?? []
  }

  async *viewStates(signal: AbortSignal): AsyncGenerator<ViewState, void> {
    yield* (await this.parts.browser.opened)?.viewStates(signal) ?? []
  }

  /** Where the steps would go that the person shows now. */
  protected get setting(): Setting {
    return blankSetting(this.parts.spec.url)
  }

  /** Lets the pilot drive, until the run has to wait or has reached an ending. */
  protected drive(): void {
    this.commands.startDriving((signal) => {
      // The profile comes before the slot, which the run that has the profile may need in order to finish.
      const started = this.parts.profile
        ?.wait(signal, (holder) => this.#queueBehind(holder))
        .then(() => this.startWork(signal))
      return (started ?? this.startWork(signal))
        .then(() => this.#takeSteps(signal))
        .finally(() => this.#pauseWork())
        .then((next) => {
          if (signal.aborted) return
          if (next.phase === 'finished') this.reachEnding(next)
          else this.enter(next)
        })
        .catch((error: unknown) => {
          if (!signal.aborted) void this.end(this.parts.breakdown(error))
        })
    })
  }

  /** The pilot has nothing more to do. */
  protected reachEnding(ending: Finished): void {
    void this.end(ending)
  }

  /** The state to wait in, if the run is not signed in as it should be. */
  protected checkSignIn(turn: Turn): Promise<RunState | undefined> {
    return this.parts.signIns.check(turn)
  }

  protected keepLesson({ moves }: Lesson): void {
    const fix = lessonOf(moves, undefined)
    if (fix) this.journal.append({ type: 'fix', fix })
  }

  /** Releases what the pilot holds, once the run has ended. */
  protected closePilot(): void {}

  protected enter(state: RunState): void {
    this.state = this.parts.redactor.json(state)
    this.#waitLimit.follow(this.state)
    this.services.onStateChange()
    this.journal.append({ type: 'state', state })
    this.parts.alerts.follow(this.state)
  }

  /** Waits for a slot, and starts the run's clock. */
  protected async startWork(signal: AbortSignal): Promise<void> {
    const { slots, host } = this.services
    const onWaiting = (isWaiting: boolean): void => this.enter({ phase: isWaiting ? 'queued' : 'running' })
    const free = await slots.take(signal, onWaiting, this.#rowsAtOnce)
    if (signal.aborted) return free()
    const letSleep = host.keepAwake()
    const stopClock = this.parts.limits.startClock((state) => {
      if (state.phase === 'finished') void this.end(state)
      // An action that has started is finished first, and the loop then stops by itself.
      else if (!signal.aborted && !this.parts.loop.isActing) this.#haltIn(state).catch(() => {})
    })
    this.#stopWork = () => [stopClock, letSleep, free].forEach((release) => release())
  }

  #queueBehind(holder: ProfileUser): void {
    const profile = `the browser profile of "${this.loginName}"`
    const reason =
      holder === 'run'
        ? `Another run is using ${profile}.`
        : `You have ${profile} open. Quit that browser to let this run in.`
    this.enter({ phase: 'queued', reason })
  }

  #pauseWork(): void {
    this.#stopWork?.()
    this.#stopWork = undefined
  }

  async #waitIn(state: RunState, answered: Promise<unknown>, signal: AbortSignal): Promise<void> {
    this.#pauseWork()
    this.enter(state)
    await answered
    signal.throwIfAborted()
    await this.startWork(signal)
  }

  async #haltIn(state: RunState): Promise<void> {
    // It is at a halt already, and the question would lapse.
    if (this.state.phase === 'needs_approval') return
    return this.commands.interrupt(() => {
      if (this.state.phase === 'running' || this.state.phase === 'queued') this.enter(state)
    })
  }

  async #takeSteps(signal: AbortSignal): Promise<RunState> {
    const session = await this.parts.browser.open()
    return session.asAgent(async (turn) => {
      await this.parts.browser.untilStartPage(turn)
      const state = (await this.checkSignIn(turn)) ?? (await this.parts.loop.drive(turn))
      return explainRefusal(turn, state, this.parts.spec.url)
    }, signal)
  }

  #drivenByPerson(): Session {
    if (this.state.phase !== 'takeover' || !this.parts.browser.session) throw new NotDriving('person')
    return this.parts.browser.session
  }

  #deliver(message: string, isSealed?: true): void {
    const text = this.parts.secrets.takeGiven(message)
    this.parts.loop.tell({ kind: 'message', text })
    this.journal.append({ type: 'message', text, isSealed })
  }

  /** The message may repeat a password that was just put into the page, so the redactor hears of those first. */
  #deliverInTakeover(message: string): void {
    const heard = this.parts.browser.session?.hearTypedSecrets().catch(() => {})
    this.commands
      .add(async () => {
        await heard
        // A worker's vault is gone with its job, and its journal is the server's.
        this.#deliver(message, this.parts.spec.fleet ? undefined : true)
        this.#keepMessages()
      })
      .catch((error: unknown) => this.services.log.error({ err: error, runId: this.id }, 'A message was not delivered'))
  }

  #keepMessages(): void {
    const { store, vault } = this.services
    void keepMessages(store.runFolder(this.id), vault, this.journal.events, this.parts.redactor)
  }

  #resumeFrom(...phases: RunState['phase'][]): Promise<void> {
    return this.commands.add(() => {
      const { state } = this
      if (!phases.includes(state.phase)) return
      if (state.phase === 'needs_person' && state.cause === 'limit') this.parts.limits.renew()
      this.drive()
    })
  }
}
