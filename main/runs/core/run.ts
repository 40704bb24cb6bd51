import { NotDriving } from '#main/browser/driver'
import type { Session } from '#main/browser/session'
import { messageOf, refuse } from '#shared/errors'
import type { RunState } from '#shared/model/runs'
import { type Finished, interrupted, stopped, succeeded } from '#shared/model/runs/endings'
import type { PersonInput, ViewFrame, ViewState } from '#shared/model/view'
import type { ClientSession } from '../kinds/client-session.ts'
import type { Answer } from './approvals.ts'
import { callPerson, reasonToWait, reportUnattended } from './attention.ts'
import type { Journal } from './journal.ts'
import { assembleRun, type RunParts } from './run-parts.ts'
import type { RunServices, RunSetup } from './run-setup.ts'
import { Takeovers } from './takeovers.ts'
import { Wheel } from './wheel.ts'

/** As much of a run as is the same here and on a worker. */
export type RunHandle = Pick<Run, 'id' | 'finished' | 'isEnding' | 'isResting' | 'stop' | 'interrupt'>

/** One live run: its state, and the operator's commands that change it. */
export class Run {
  readonly id: string
  readonly journal: Journal
  /** Resolves when the last event is written and the browser context has closed. */
  readonly finished: Promise<void>
  /** Where a program takes the steps. */
  readonly clientSession: ClientSession | undefined
  state: RunState = { phase: 'queued' }
  readonly #services: RunServices
  readonly #parts: RunParts
  readonly #takeovers: Takeovers
  readonly #wheel = new Wheel()
  #announceFinished!: () => void
  /** From the end of a goal until a follow-up. */
  #restsAfter: Finished | undefined
  /** Of the reminder or the rest that belongs to the state. */
  #cancelTimer: (() => void) | undefined
  /** Gives up the run's place, and stops its clock. */
  #stopWork: (() => void) | undefined
  readonly #heldMessages: string[] = []

  constructor(setup: RunSetup, services: RunServices) {
    this.id = setup.id
    this.finished = new Promise((resolve) => (this.#announceFinished = resolve))
    this.#services = services
    this.#parts = assembleRun(this, setup, services, (...args) => this.#waitIn(...args))
    this.#takeovers = new Takeovers(this.#parts)
    this.journal = this.#parts.journal
    this.clientSession = this.#parts.clientSession
    if (setup.spec.isDemonstration) this.takeControl().catch(() => {})
    else this.#beginStint()
  }

  get loginName(): string | null {
    return this.#parts.login.name
  }

  /** All that it has come to know, but for those of accounts and of the person. */
  get secrets(): string[] {
    return this.#parts.secrets.all
  }

  get isEnding(): boolean {
    return this.#wheel.isClosed
  }

  get isResting(): boolean {
    return this.state.phase === 'resting'
  }

  /** With `teach`, what the person does is recorded, and becomes a fix when they hand back. */
  takeControl({ teach = false } = {}): Promise<void> {
    return this.#wheel.interject(async () => {
      const next = await this.#takeovers.begin(this.state, teach)
      if (next) this.#enter(next)
    })
  }

  handBack(note?: string): Promise<void> {
    return this.#wheel.inOrder(async () => {
      if (this.#parts.spec.isDemonstration) refuse('A recording has no agent to hand back to.')
      if (this.state.phase !== 'takeover') return
      await this.#takeovers.end()
      this.#parts.checkpoint()
      this.#beginStint()
      for (const text of [...this.#heldMessages.splice(0), ...(note ? [note] : [])]) this.#deliver(text)
    })
  }

  /** Once the commands so far have taken effect. */
  async session(): Promise<Session> {
    await this.#wheel.settled
    return this.#parts.browser.open()
  }

  async endDemonstration(): Promise<void> {
    if (!this.isEnding) await this.#wheel.inOrder(() => this.#takeovers.end()).catch(() => {})
    return this.conclude()
  }

  /** Ends a run that has no goal of its own to meet. */
  conclude(): Promise<void> {
    return this.end(succeeded(null))
  }

  followUp(goal: string): Promise<void> {
    return this.#wheel.inOrder(() => {
      if (this.state.phase !== 'resting') refuse('This run is not ready for a follow-up.')
      const answer = this.state.result ?? this.state.error ?? undefined
      const { secrets, record, spec } = this.#parts
      const followUp = {
        goal: secrets.takeGiven(goal),
        earlier: record.followUp ?? secrets.takeGiven(spec.goal),
        answer,
      }
      this.journal.append({ type: 'follow_up', ...followUp })
      this.#parts.loop.tell({ kind: 'follow_up', ...followUp })
      this.#restsAfter = undefined
      this.#parts.allowance.renew()
      this.#beginStint()
    })
  }

  /** Takes back the step that waits for approval, if one does, and then calls `onWithdrawn`. */
  withdrawStep(onWithdrawn: () => void): Promise<void> {
    return this.#wheel.inOrder(() => {
      if (this.state.phase !== 'needs_approval' || !this.#parts.approvals.lapse()) return
      this.#parts.notify(`${this.#parts.spec.client?.name} has withdrawn this: ${this.state.sentence}`)
      onWithdrawn()
    })
  }

  /** Cuts the step short, as Pause would, and drives on. */
  async abandonStep(): Promise<void> {
    if (this.state.phase === 'needs_approval') return
    return this.#wheel.interject(() => {
      if (this.state.phase === 'running') this.#beginStint()
    })
  }

  saveLogin(name: string): Promise<void> {
    return this.#wheel.inOrder(async () => {
      if (this.state.phase === 'takeover') throw new NotDriving('agent')
      await this.#parts.login.saveForClient(name, (await this.#parts.browser.open()).workspace.tabs)
    })
  }

  skipStep(): Promise<void> {
    return this.#wheel.inOrder(() => {
      const { state } = this
      if (!this.#parts.replayer || state.phase !== 'needs_person' || (state.cause !== 'lost' && state.cause !== 'step'))
        refuse('This run does not wait at a step of a routine.')
      if (state.cause === 'step') this.#parts.notify('You said that the step is done.')
      else this.#parts.journal.append({ type: 'notice', text: `You skipped a step. ${state.reason}`, isSkip: true })
      this.#parts.replayer.skip()
      this.#beginStint()
    })
  }

  message(text: string): void {
    this.#wheel.assertOpen()
    // Until the hand-back, the redactor has not heard what was typed into the page.
    if (this.state.phase === 'takeover') return void this.#heldMessages.push(text)
    this.#deliver(text)
    void this.#resumeFrom('needs_person').catch(() => {})
  }

  answerApproval({ approvalId, ...answer }: Answer & { approvalId: string }): Promise<void> {
    return this.#parts.approvals.answer(approvalId, answer)
  }

  settleDoubt(happened: boolean): void {
    this.#wheel.assertOpen()
    if (!this.#parts.doubts.settle(happened)) refuse('No step of this run is in doubt.')
    void this.#resumeFrom('needs_person').catch(() => {})
  }

  pause(): Promise<void> {
    return this.#haltIn({ phase: 'paused' })
  }

  resume(): Promise<void> {
    return this.#resumeFrom('paused', 'needs_person')
  }

  useRealWindow(): Promise<void> {
    return this.#wheel.inOrder(async () => {
      if (reasonToWait(this.state) === null) refuse('Pause the run or take control first.')
      await (await this.#parts.browser.open()).reopenInWindow()
    })
  }

  async openAutomationEndpoint(): Promise<string> {
    this.#wheel.assertOpen()
    return (await this.#parts.browser.open()).openAutomationEndpoint(this.#parts.spec.allowFiles)
  }

  stop(): Promise<void> {
    return this.end(stopped())
  }

  interrupt(reason: string): Promise<void> {
    return this.end(interrupted(reason))
  }

  end(cause: Finished): Promise<void> {
    if (this.isEnding) return this.finished
    const ending = this.#restsAfter ?? cause
    this.#wheel.abortStint()
    this.#takeovers.dropLesson()
    // Closing comes first, since a command further up the line may be stuck on a page that hangs.
    const closed = this.#parts.browser.close(async (session) => {
      await this.#parts.writes.close()
      const news = await this.#parts.login
        .close(session?.workspace.tabs, ending.status)
        .catch((error: unknown) => `The sign-in could not be saved. ${messageOf(error)}`)
      if (news) this.#parts.notify(news)
    })
    closed.catch(() => {})
    void this.#wheel
      .interject(() => closed.finally(() => this.#enter(this.#parts.doubts.qualify(ending))))
      .catch((error: unknown) => this.#services.log.error({ err: error, runId: this.id }, 'A run did not end cleanly'))
      .then(() => this.#parts.replayer?.close())
      .then(() => this.journal.close())
      .finally(this.#announceFinished)
    this.#wheel.close()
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
    yield* (await this.#parts.browser.opened)?.frames(signal) ?? []
  }

  async *viewStates(signal: AbortSignal): AsyncGenerator<ViewState, void> {
    yield* (await this.#parts.browser.opened)?.viewStates(signal) ?? []
  }

  #beginStint(): void {
    if (this.#restsAfter) return this.#rest(this.#restsAfter)
    this.#wheel.beginStint((signal) => {
      return this.#startWork(signal)
        .then(() => this.#drive(signal))
        .finally(() => this.#pauseWork())
        .then((next) => {
          if (signal.aborted) return
          if (next.phase !== 'finished') this.#enter(next)
          else if (this.#parts.spec.restMinutes) this.#rest(next)
          else void this.end(next)
        })
        .catch((error: unknown) => {
          if (!signal.aborted) void this.end(this.#parts.breakdown(error))
        })
    })
  }

  #rest(ending: Finished): void {
    this.#restsAfter = ending
    this.#enter({ ...ending, phase: 'resting' })
    const timer = setTimeout(() => void this.end(ending), (this.#parts.spec.restMinutes ?? 0) * 60_000)
    this.#cancelTimer = () => clearTimeout(timer)
  }

  /** Waits for a place, and starts the run's clock. */
  async #startWork(signal: AbortSignal): Promise<void> {
    const { slots, host } = this.#services
    // A program spends most of its time thinking, and so takes no slot and is not on the clock.
    if (this.clientSession) return this.#enter({ phase: 'running' })
    const free = await slots.take(signal, (isWaiting) => this.#enter({ phase: isWaiting ? 'queued' : 'running' }))
    if (signal.aborted) return free()
    const letSleep = host.keepAwake()
    const stopClock = this.#parts.allowance.startClock((state) => {
      if (state.phase === 'finished') void this.end(state)
      // An action is seen through, and the loop then stops by itself.
      else if (!signal.aborted && !this.#parts.loop.isActing) this.#haltIn(state).catch(() => {})
    })
    this.#stopWork = () => [stopClock, letSleep, free].forEach((release) => release())
  }

  #pauseWork(): void {
    this.#stopWork?.()
    this.#stopWork = undefined
  }

  async #waitIn(state: RunState, answered: Promise<unknown>, stint: AbortSignal): Promise<void> {
    this.#pauseWork()
    this.#enter(state)
    await answered
    stint.throwIfAborted()
    await this.#startWork(stint)
  }

  async #haltIn(state: RunState): Promise<void> {
    // It is at a halt already, and the question would lapse.
    if (this.state.phase === 'needs_approval') return
    return this.#wheel.interject(() => {
      if (this.state.phase === 'running' || this.state.phase === 'queued') this.#enter(state)
    })
  }

  async #drive(signal: AbortSignal): Promise<RunState> {
    const session = await this.#parts.browser.open()
    return session.asAgent(async (turn) => {
      await this.#parts.browser.untilStartPage(turn)
      const question = await this.#parts.signIns.check(turn)
      // A program sees the sign-in page, and says for itself whether it needs the person.
      return question && !this.clientSession ? question : this.#parts.loop.drive(turn)
    }, signal)
  }

  #drivenByPerson(): Session {
    if (this.state.phase !== 'takeover' || !this.#parts.browser.session) throw new NotDriving('person')
    return this.#parts.browser.session
  }

  #deliver(message: string): void {
    const text = this.#parts.secrets.takeGiven(message)
    this.#parts.loop.tell({ kind: 'message', text })
    this.journal.append({ type: 'message', text })
  }

  #enter(state: RunState): void {
    const { host, store, onStateChange } = this.#services
    this.state = this.#parts.redactor.json(state)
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
    return this.#wheel.inOrder(() => {
      const { state } = this
      if (!phases.includes(state.phase)) return
      if (state.phase === 'needs_person' && state.cause === 'limit') this.#parts.allowance.renew()
      this.#beginStint()
    })
  }
}
