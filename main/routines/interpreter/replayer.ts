import { setImmediate as nextTick } from 'node:timers/promises'
import { parseAction } from '#main/actions/parse'
import { type Choice, LOOK_AGAIN, type Pilot, type Result } from '#main/actions/pilot'
import { ActionError } from '#main/browser/errors'
import type { Depth, Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import { placeholdersIn } from '#main/secrets/placeholders'
import { WriteFailure } from '#main/writes/failure'
import type { MissingRow } from '#shared/model/missing-rows'
import { keyOfPlace } from '#shared/model/places'
import { MAX_STEPS_TAKEN } from '#shared/model/routines'
import type { RunState } from '#shared/model/runs'
import { failed, succeeded } from '#shared/model/runs/endings'
import { changesOf } from '#shared/model/runs/events'
import type { Step } from '#shared/model/steps'
import { stepsOfRun } from '../calls.ts'
import { NoEffect } from '../steps/action/effects.ts'
import { definitionOfStep, effectOf, pageUseOf, signInOf } from '../steps/registry.ts'
import { valueNamed, type Values } from '../templates.ts'
import { Cursor } from './cursor.ts'
import { isVerified, omissionsOf, resultOf, standingInLists } from './ending.ts'
import { detoursTo, type Job, type WayBack } from './jobs.ts'
import { missingRowAt } from './missing-row.ts'
import type { ReplayerOptions } from './options.ts'
import { assertRightPage, obstacleOn, SignedOut } from './pages.ts'
import type { Position } from './position.ts'
import { Progress } from './progress.ts'
import { followsOperatorsWord, hasWritten, isLeftBehind, isTaken } from './safe-point.ts'
import { firstFrameOf, stageAt, stepAfter } from './stages.ts'
import { Lost, type Proposal, type Stage, type Task } from './task.ts'
import { troubleOf } from './trouble.ts'

/** A site that signs the run out more often than this at one step does not mean to let it through. */
const MOST_SIGN_INS = 2
const LEFT_BEHIND =
  'The last change went through, but the page that it leads to never came. Take control, open that page, and hand back.'
const REJECTED = 'You rejected this from your phone.'

const mayTypeShownSecret = (step: Step): boolean =>
  Boolean(definitionOfStep(step).choosesActions) ||
  placeholdersIn(JSON.stringify(step)).some(({ field }) => field === 'shown')

/** Takes a run through a routine's steps. It asks no model, unless to heal or for a step that is a goal. */
export class Replayer implements Pilot {
  readonly #options: ReplayerOptions
  readonly #progress: Progress
  /** Any page may be the one that shows it. */
  readonly #mayTypeShownSecret: boolean
  /** Made when first needed, which after a crash is once the operator has spoken on any step in doubt. */
  #cursorSoFar: Cursor | undefined
  /** It is taken before the next step that uses the page. */
  #wayBack: WayBack | undefined
  /** Those of the cursor's position. Undefined until that is begun. */
  #jobs: Job[] | undefined
  #stepsBegun = 0
  /** The first task's action has reached the page, and its effect has not been seen. */
  #isUnconfirmed = false
  /** That must be cleared up before the task goes on. */
  #wasCutShort = false
  /** The run has stopped at its position, which may have cost it its page. */
  #wasLost = false
  /** The step's write did not come off, and what was entered for it may be gone from the page. */
  #hasFailedToWrite = false
  /** How often each place has met a sign-in page. */
  readonly #signIns = new Map<string, number>()

  constructor(options: ReplayerOptions) {
    this.#options = options
    this.#progress = new Progress(options.journal)
    this.#mayTypeShownSecret = stepsOfRun(options.procedure).some(mayTypeShownSecret)
  }

  get filing(): Stage['filing'] {
    return this.#options.filing
  }

  get depth(): Depth {
    if (this.#mayTypeShownSecret) return 'full'
    return this.#options.isWatched() ? 'text' : 'glance'
  }

  /** That of the step which a lesson would replace. */
  get current(): Position | undefined {
    const [job] = this.#jobs ?? []
    return job?.purpose === 'sign_in' ? job.source : this.#cursor.position
  }

  async next(turn: Turn, observation: Observation): Promise<Choice | RunState | typeof LOOK_AGAIN> {
    if (this.#hasFailedToWrite || (this.#wasLost && (await obstacleOn(turn))?.kind === 'error'))
      this.#goBack({ by: 'reload' })
    this.#wasLost = false
    for (;;) {
      const { position } = this.#cursor
      if (!position) return this.#completion(turn)
      if (this.#stepsBegun > MAX_STEPS_TAKEN)
        return failed(
          `The routine has taken ${MAX_STEPS_TAKEN.toLocaleString('en')} steps, which is the most for one run.`,
        )
      try {
        const [job] = (this.#jobs ??= await this.#begin(turn, position))
        const [task] = job?.tasks ?? []
        if (!job || !task) {
          this.#finishJob()
          continue
        }
        if (observation.depth !== 'full' && !task.needsNoObservation) return LOOK_AGAIN
        const move = this.#wasCutShort ? this.#afterCut(turn, job, task) : await task.next(turn, observation)
        if (Array.isArray(move)) job.tasks.splice(0, 1, ...move)
        else if (move === LOOK_AGAIN) return move
        else if (!('phase' in move)) return this.#choiceOf(turn, move, job, position)
        else if (!signInOf(position.step) || observation.obstacle || !(await this.#signsInAfresh(turn))) return move
      } catch (error) {
        const state = await this.#stopFor(turn, error, position)
        if (state) return state
      }
    }
  }

  async hear(turn: Turn, result: Result): Promise<RunState | undefined> {
    const { position } = this.#cursor
    const [job] = this.#jobs ?? []
    const [task] = job?.tasks ?? []
    if (!position || !job || !task) return this.#ending(result)
    try {
      // Checking an effect takes time, and the action must not be taken again if that is cut short.
      this.#wasCutShort = this.#isUnconfirmed = result.status !== 'declined' && result.status !== 'rejected'
      if (!task.hear && 'error' in result) throw result.error
      const move = task.hear ? await task.hear(turn, result) : []
      if (result.status === 'done' && job.purpose === 'step' && mustArrive(position, result))
        await assertRightPage(turn)
      this.#wasCutShort = this.#isUnconfirmed = false
      if (!Array.isArray(move)) return move
      job.tasks.splice(0, 1, ...move)
      return undefined
    } catch (error) {
      const state = await this.#stopFor(turn, error, position)
      this.#wasCutShort = false
      return state
    }
  }

  noteCutShort(): void {
    this.#wasCutShort = this.#isUnconfirmed = this.#cursor.position !== undefined
  }

  noteSettled(happened: boolean): void {
    const position = this.#cursorSoFar?.position
    if (!position) return
    this.#wasCutShort = this.#isUnconfirmed = false
    this.#wasLost = true
    this.close()
    if (this.#jobs?.[0]?.purpose === 'sign_in' || !effectOf(position.step)) return
    // The doubt may have been about the write of an earlier step.
    if (isTaken(position.place, this.#progress)) this.#finishStep()
    if (!happened) this.#hasFailedToWrite = true
  }

  hearLate(error: ActionError): RunState | undefined {
    // A step that was cut short is looked into anyway.
    return this.#wasCutShort ? undefined : this.#halt(error.message)
  }

  noteOperator(did: 'message' | 'takeover'): void {
    if (did !== 'takeover') return
    // The page is now as the person wants it.
    this.#hasFailedToWrite = false
    const [job] = this.#jobs ?? []
    const first = job?.tasks[0]
    if (job) job.tasks = job.tasks.flatMap((task) => task.afterTakeover?.() ?? [task])
    this.#wasCutShort = this.#isUnconfirmed && first === job?.tasks[0]
  }

  /** The person has done what the run waits at, or says that it need not be done. `read` is what they pointed at meanwhile. */
  skip({ isGivenUp, read = {} }: { isGivenUp?: true; read?: Values } = {}): void {
    const { position } = this.#cursor
    if ((this.#jobs?.[0]?.purpose ?? 'step') !== 'step') return this.#finishJob()
    if (position) {
      this.#progress.note({ type: 'reached', ...position.place, isPassed: true, isGivenUp })
      this.#noteReadByHand(position, read)
    }
    this.#finishStep()
  }

  close(): void {
    for (const task of this.#jobs?.[0]?.tasks ?? []) task.close?.()
  }

  get #cursor(): Cursor {
    if (this.#cursorSoFar) return this.#cursorSoFar
    const cursor = (this.#cursorSoFar = new Cursor(() => firstFrameOf(this.#options), this.#progress))
    if (cursor.safePoint) this.#wayBack ??= { by: 'resume' }
    return cursor
  }

  #noteReadByHand({ step, place, frame }: Position, read: Values): void {
    if (step.kind !== 'extract' || step.format !== 'text') return
    const [value, row] = [valueNamed(read, step.as), frame.items.join(' / ') || undefined]
    if (value !== undefined) this.#progress.note({ type: 'extract', ...place, name: step.as, row, value })
  }

  /** Takes the routine up again from its last safe point, as after a crash. */
  #goBack(way: WayBack): void {
    this.#dropJobs()
    this.#cursorSoFar = undefined
    this.#wayBack = way
  }

  #dropJobs(): void {
    this.close()
    this.#jobs = undefined
    this.#wasCutShort = this.#isUnconfirmed = this.#hasFailedToWrite = false
  }

  #finishStep(): void {
    this.#dropJobs()
    this.#cursor.advance()
  }

  #finishJob(): void {
    const [, ...rest] = this.#jobs ?? []
    if (rest.length === 0) return this.#finishStep()
    this.#dropJobs()
    this.#jobs = rest
  }

  async #begin(turn: Turn, position: Position): Promise<Job[]> {
    // Steps that only decide wait for nothing, and many of them must not hold up Stop or the other runs.
    if (++this.#stepsBegun % 100 === 0) await nextTick()
    turn.signal.throwIfAborted()
    const { step, place } = position
    await this.#options.filing.catchUp(position.frame)
    // The page that it would look at never came. One that guards a later step is still made.
    if (definitionOfStep(step).onlyChecks && !stepAfter(position) && followsOperatorsWord(place, this.#progress)) {
      this.#progress.note({ type: 'reached', ...place, isPassed: true })
      this.#progress.note({ type: 'notice', text: 'Your word that it went through stands for the check after it.' })
      return []
    }
    this.#progress.note({ type: 'reached', ...place })
    const start = ({ tab }: Turn): Task[] => {
      const stepAt = this.#cursor.stepAt.bind(this.#cursor)
      if (pageUseOf(step) === 'expected' && isLeftBehind(place, tab.url, this.#progress, stepAt))
        throw new Lost(LEFT_BEHIND)
      return [definitionOfStep(step).task(step, stageAt(position, this.#options, this.#progress))]
    }
    const own: Job = {
      purpose: 'step',
      tasks: [{ next: start, needsNoObservation: true, isStillToDo: () => true }],
      source: position,
    }
    return pageUseOf(step) === 'unused' ? [own] : [...this.#detoursTo(turn, position), own]
  }

  #detoursTo({ tab }: Turn, position: Position): Job[] {
    const way = this.#wayBack
    this.#wayBack = undefined
    const [created] = this.#options.journal.events
    return detoursTo(position, this.#cursor, way, {
      url: tab.url,
      startUrl: created?.type === 'created' ? created.spec.url : undefined,
      signInStage: (source) => stageAt(source ?? position, this.#options, this.#progress, position),
    })
  }

  #afterCut(turn: Turn, { purpose, source }: Job, task: Task): Task[] | RunState {
    this.#wasCutShort = false
    const effect = purpose === 'step' && source ? effectOf(source.step) : undefined
    if (effect && source && hasWritten(source.step, source.place, this.#progress)) return []
    const wasWithheld = this.#progress.lastAttempt?.writes.some(({ outcome }) => outcome === 'not_sent') ?? false
    if (wasWithheld) task.noteWithheld?.()
    // How the page looks says nothing of a write that the site has not accepted.
    const owesWrite = wasWithheld || (effect?.writes ?? 0) > 0
    const isStillToDo = owesWrite ? task.isStillToDo?.(turn) || undefined : task.isStillToDo?.(turn)
    this.#isUnconfirmed = isStillToDo === undefined
    if (isStillToDo !== undefined) return isStillToDo ? [task] : []
    const reason = 'The last step was begun, and may have taken effect. Skip it if it did, or try it again.'
    return { phase: 'needs_person', cause: 'lost', reason }
  }

  #choiceOf(turn: Turn, { terms, reasoning, isDetour, ...proposal }: Proposal, job: Job, position: Position): Choice {
    const { source } = job
    const purpose = isDetour ? 'open' : job.purpose
    this.#options.onLook(turn, 'step')
    const { step, frame } = source ?? position
    // The approval of one action of a goal or a script must not stand for whatever else is done there.
    const isTaught = this.#options.routine && purpose !== 'open' && !(source && definitionOfStep(step).choosesActions)
    const item = frame.items.at(-1)
    return {
      ...proposal,
      terms: isTaught ? { ...terms, routine: frame.routine && { ...frame.routine, stepId: step.id } } : terms,
      // A detour is no part of the step, which a resumed run would otherwise take for done.
      place: purpose === 'step' ? position.place : undefined,
      reasoning: reasoning ?? [step.name, item && `For ${item}.`].filter(Boolean).join(' '),
      progress: Math.round(100 * position.share),
    }
  }

  /** Undefined when it goes on by signing in again. */
  async #stopFor(turn: Turn, error: unknown, position: Position): Promise<RunState | undefined> {
    if (!(error instanceof Lost || error instanceof ActionError)) throw error
    const [job] = this.#jobs ?? []
    const { step } = job?.source ?? position
    const { cause, isUnexplained, isSignedOut, signsIn, lead } = await troubleOf(turn, error, job, position)
    const signIns = this.#signIns.get(keyOfPlace(position.place)) ?? 0
    if (isSignedOut && !signsIn && signIns < MOST_SIGN_INS) {
      this.#signIns.set(keyOfPlace(position.place), signIns + 1)
      this.#progress.note({ type: 'notice', text: 'The site had signed this run out, so it signs in again.' })
      // The page to go back to may be open to anybody. But a site may keep a write, to send it on after the sign-in.
      const isAsked = cause instanceof SignedOut || (signIns > 0 && (await obstacleOn(turn))?.kind === 'sign_in')
      this.#goBack(isAsked ? { by: 'sign_in', source: this.#cursor.signInFor(turn.tab.url) } : { by: 'reload' })
      return undefined
    }
    if (isUnexplained && this.#cursor.hasSignedIn && (await this.#signsInAfresh(turn))) return undefined
    this.#options.onLook(turn, 'halt')
    this.#hasFailedToWrite = cause instanceof WriteFailure && !signsIn && effectOf(step) !== undefined
    const advice = signsIn ? ' If the password has changed, take control and sign in.' : ''
    const isRejected = this.#options.wasRejectedFromPhone()
    const reason = `${lead}: ${isRejected ? REJECTED : cause.message}`
    // A schedule that only looks must be free to look again, so a check that does not hold is its outcome.
    const isWatch =
      this.#options.routine?.startedBy === 'schedule' && changesOf(this.#options.journal.events).length === 0
    if (isWatch && step.kind === 'check' && cause instanceof ActionError && cause === error) return failed(reason)
    if (this.#options.failsWhenRefused && cause instanceof WriteFailure && cause.fate === 'refused' && !signsIn)
      return failed(reason)
    const mayLackRow =
      this.#options.asksWhenLost && isUnexplained && error instanceof Lost && !(error instanceof NoEffect)
    const missingRow = mayLackRow && job?.purpose === 'step' ? await missingRowAt(turn, position) : undefined
    const standing = standingInLists(position, this.#progress, { mayBeDone: cause instanceof WriteFailure })
    return this.#halt([reason, standing].filter(Boolean).join(' '), advice, missingRow)
  }

  /** A step may be one that only follows a sign-in, such as closing a greeting. False if the sign-in is the run's own. */
  async #signsInAfresh(turn: Turn): Promise<boolean> {
    if (this.#progress.writes.length > 0 || !(await this.#options.dropPassedSignIn(turn))) return false
    const text = 'A step could not be done with the sign-in of the row before, so this row signs in by itself.'
    this.#progress.note({ type: 'notice', text })
    this.#goBack({ by: 'reload' })
    return true
  }

  #halt(reason: string, advice = '', missingRow?: MissingRow): RunState {
    this.#wasLost = true
    return this.#options.asksWhenLost && !this.#options.wasRejectedFromPhone()
      ? { phase: 'needs_person', cause: 'lost', reason: reason + advice, missingRow }
      : failed(reason)
  }

  async #completion(turn: Turn): Promise<Choice | RunState> {
    const { exit } = this.#cursor
    const omissions = omissionsOf(this.#cursor, this.#progress)
    const hasFailed = exit?.kind === 'stop' && exit.outcome === 'failed'
    this.#options.onLook(turn, hasFailed ? 'halt' : 'end')
    if (hasFailed)
      return failed([exit.message ?? 'The routine stopped as failed.', omissions].filter(Boolean).join(' '))
    try {
      await this.#options.filing.finish(this.#cursor.deferred)
    } catch (error) {
      if (error instanceof Lost) return this.#halt(error.message)
      throw error
    }
    return { parsed: parseAction({ type: 'complete', result: this.#result(omissions) }), reasoning: '', progress: 100 }
  }

  #result(omissions: string): string | undefined {
    return resultOf(this.#options.journal.events) ?? (omissions || undefined)
  }

  #ending(result: Result): RunState {
    if ('error' in result) return failed(result.error.message)
    const omissions = omissionsOf(this.#cursor, this.#progress)
    if (omissions) this.#progress.note({ type: 'notice', text: omissions })
    const verified = isVerified(this.#cursor, this.#progress, this.#options.journal.events)
    return { ...succeeded(this.#result(omissions) ?? null), verified }
  }
}

/** No later step would notice that this one has led to the wrong page. Signing out rightly leads to a sign-in page. */
function mustArrive(position: Position, result: Extract<Result, { status: 'done' }>): boolean {
  const { before, after, hasWritten: isStored } = result
  const effect = effectOf(position.step)
  if (!effect || stepAfter(position) || isStored || !after.obstacle || before.obstacle) return false
  return after.obstacle.kind === 'error' || !effect.mayLeadToSignIn
}
