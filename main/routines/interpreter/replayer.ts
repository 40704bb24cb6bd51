import { parseAction } from '#main/actions/parse'
import type { Choice, Pilot, Result } from '#main/actions/pilot'
import { ActionError } from '#main/browser/errors'
import type { Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import { Words } from '#main/policy/words'
import { WriteFailure } from '#main/writes/failure'
import type { Description } from '#shared/model/descriptions'
import type { Procedure, RepeatStep, Step } from '#shared/model/routines'
import type { ReplaySpec, RunState } from '#shared/model/runs'
import { failed, succeeded } from '#shared/model/runs/endings'
import { type RunEvent, type RunHappening, writesOf } from '#shared/model/runs/events'
import { withoutFragment } from '#shared/text/address'
import { sentenceOf } from '#shared/text/step-sentence'
import { valuesForSteps } from '../inputs/values.ts'
import { rowsLike } from '../targets/rows.ts'
import { fillText } from '../templates.ts'
import { agendaOf, hasWritten, isLeftBehind, isTaken, type Item, itemsOfRepeat } from './agenda.ts'
import { GLANCE_MS, lookUntil } from './looking.ts'
import { assertRightPage, obstacleOn, OnErrorPage, reopening, SignedOut } from './pages.ts'
import { resultOf } from './result.ts'
import { Lost, type Proposal, type Scripting, type Stage, type Task } from './task.ts'
import { taskOf } from './tasks.ts'

/** A site that signs the run out more often than this at one step does not mean to let it through. */
const MOST_SIGN_INS = 2
const LEFT_BEHIND =
  'The last change went through, but the page that it leads to never came. Take control, open that page, and hand back.'

export interface ReplayerOptions {
  /** Absent for steps that belong to no routine. */
  routine: ReplaySpec | undefined
  procedure: Procedure
  journal: { events: RunEvent[]; append(happening: RunHappening): void }
  agentFor: Stage['agentFor']
  scripting: Scripting
  customActions: Stage['customActions']
  /** The page is about to be acted on or left, by no decider's choice. */
  onLook: (turn: Turn) => void
}

function targetOf(step: Step | undefined): Description | undefined {
  if (step?.kind === 'repeat') return undefined
  return step && 'target' in step && !('optional' in step && step.optional) ? step.target : undefined
}

/** Whether a run that ends with this step has had its ending checked against the page. */
function isTelling(step: Step | undefined): boolean {
  if (step?.kind === 'action')
    return Object.values({ ...step.expects, reformats: undefined }).some((value) => value !== undefined)
  return step?.kind === 'check' || step?.kind === 'extract'
}

/** Takes a run through a routine's steps. It asks no model, unless to heal or for a step that is a goal. */
export class Replayer implements Pilot {
  readonly #options: ReplayerOptions
  /** Made when first needed, which after a crash is once the operator has spoken on any step in doubt. */
  #agenda: Item[] | undefined
  /** Of the agenda's first item. Undefined until that is begun. */
  #tasks: Task[] | undefined
  #finished = 0
  /** The first task's action has reached the page, and its effect has not been seen. */
  #isUnconfirmed = false
  /** That must be cleared up before the task goes on. */
  #wasCutShort = false
  /** The run has stopped at the agenda's first item, which may have cost it its page. */
  #wasLost = false
  /** That item's write did not come off, and what was entered for it may be gone from the page. */
  #hasFailedToWrite = false
  /** How often each step has met a sign-in page. */
  readonly #signIns = new Map<string, number>()

  constructor(options: ReplayerOptions) {
    this.#options = options
  }

  /** The step that the run is at, and the values that it has there. */
  get current(): { stepId: string; values: Record<string, string> } | undefined {
    const [item] = this.#items
    return item && { stepId: item.step.id, values: this.#valuesAt(item) }
  }

  async next(turn: Turn, observation: Observation): Promise<Choice | RunState> {
    if (this.#hasFailedToWrite || (this.#wasLost && (await obstacleOn(turn))?.kind === 'error')) this.#goBack()
    this.#wasLost = false
    for (;;) {
      const [item] = this.#items
      if (!item) return this.#completion(turn)
      try {
        const [task] = (this.#tasks ??= await this.#begin(turn, item))
        if (!task) {
          this.#finishItem()
          continue
        }
        const turnout = this.#wasCutShort ? this.#afterCut(turn, task, item) : await task.next(turn, observation)
        if (Array.isArray(turnout)) this.#tasks.splice(0, 1, ...turnout)
        else return 'phase' in turnout ? turnout : this.#choiceOf(turn, turnout, item)
      } catch (error) {
        const state = await this.#stopFor(turn, error, item)
        if (state) return state
      }
    }
  }

  async hear(turn: Turn, result: Result): Promise<RunState | undefined> {
    const [item] = this.#items
    const [task] = this.#tasks ?? []
    if (!item || !task) return this.#ending(result)
    try {
      // Checking an effect takes time, and the action must not be taken again if that is cut short.
      this.#wasCutShort = this.#isUnconfirmed = result.status !== 'declined' && result.status !== 'rejected'
      if (!task.hear && 'error' in result) throw result.error
      const turnout = task.hear ? await task.hear(turn, result) : []
      if (result.status === 'done' && this.#mustArrive(item, result)) await assertRightPage(turn)
      this.#wasCutShort = this.#isUnconfirmed = false
      if (!Array.isArray(turnout)) return turnout
      this.#tasks?.splice(0, 1, ...turnout)
      return undefined
    } catch (error) {
      const state = await this.#stopFor(turn, error, item)
      this.#wasCutShort = false
      return state
    }
  }

  noteCutShort(): void {
    this.#wasCutShort = this.#isUnconfirmed = this.#items.length > 0
  }

  noteSettled(happened: boolean): void {
    const [item] = this.#agenda ?? []
    if (!item) return
    this.#wasCutShort = this.#isUnconfirmed = false
    this.#wasLost = true
    if (item.step.kind === 'script') this.close()
    if (item.step.kind !== 'action') return
    // The doubt may have been about the write of an earlier step.
    if (isTaken(item, this.#options.journal.events)) this.#finishItem()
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
    const first = this.#tasks?.[0]
    this.#tasks = this.#tasks?.flatMap((task) => task.afterTakeover?.() ?? [task])
    this.#wasCutShort = this.#isUnconfirmed && first === this.#tasks?.[0]
  }

  /** The person has done the step, or says that it need not be. */
  skip(): void {
    const [item] = this.#items
    if (item) this.#options.journal.append({ type: 'reached', ...item.place, isPassed: true })
    this.#finishItem()
  }

  close(): void {
    for (const task of this.#tasks ?? []) task.close?.()
  }

  get #items(): Item[] {
    return (this.#agenda ??= agendaOf(this.#options.procedure.steps, this.#options.journal.events))
  }

  #finishItem(): void {
    this.close()
    this.#items.shift()
    this.#tasks = undefined
    this.#wasCutShort = this.#isUnconfirmed = this.#hasFailedToWrite = false
    this.#finished++
  }

  #valuesAt({ row }: Pick<Item, 'row'>): Record<string, string> {
    const { procedure, routine } = this.#options
    return { ...valuesForSteps(procedure.parameters, routine?.values ?? {}), ...(row !== undefined && { row }) }
  }

  async #begin(turn: Turn, item: Item): Promise<Task[]> {
    const { routine, procedure, journal, agentFor, scripting } = this.#options
    const { step, startsAt, reopens } = item
    journal.append({ type: 'reached', ...item.place })
    const isElsewhere = startsAt !== undefined && withoutFragment(startsAt) !== withoutFragment(turn.tab.url)
    const opening = reopens ? reopening(reopens) : isElsewhere && parseAction({ type: 'navigate', url: startsAt })
    // The step itself is begun afresh on that page.
    if (opening) this.#items.splice(1, 0, { ...item, startsAt: undefined, reopens: undefined })
    if (opening) return [{ next: () => ({ parsed: opening, isDetour: true }), isStillToDo: () => true }]
    const needsPage = step.kind === 'action' ? step.action.type !== 'navigate' : !/^(sign_in|person)$/.test(step.kind)
    if (needsPage && isLeftBehind(procedure.steps, journal.events, item, turn.tab.url)) throw new Lost(LEFT_BEHIND)
    if (step.kind === 'repeat') {
      await assertRightPage(turn)
      this.#items.splice(1, 0, ...(await this.#spellOut(turn, step)))
      return []
    }
    const stage: Stage = {
      values: this.#valuesAt(item),
      parameters: procedure.parameters,
      agentFor,
      customActions: this.#options.customActions,
      mayHeal: routine?.heals ?? false,
      signsIn: step.kind === 'sign_in',
      scripts: { ...scripting, steps: procedure.steps, place: item.place, events: journal.events },
      note: (happening) => journal.append(happening),
    }
    return [taskOf(step, stage, targetOf(this.#items[1]?.step))]
  }

  async #spellOut(turn: Turn, step: RepeatStep): Promise<Item[]> {
    const { routine, journal } = this.#options
    const values = routine?.values ?? {}
    const containing = step.containing && fillText(step.containing, values)
    const rows = await lookUntil(turn, GLANCE_MS, async () => {
      const keys = await rowsLike(turn, step.sample, values, containing)
      return keys.length > 0 && keys
    })
    const found = { rows: rows ?? [], url: turn.tab.url }
    journal.append({ type: 'rows', stepId: step.id, ...found })
    return itemsOfRepeat(step, found)
  }

  #afterCut(turn: Turn, task: Task, item: Item): Task[] | RunState {
    const { step } = item
    this.#wasCutShort = false
    const { events } = this.#options.journal
    if (step.kind === 'action' && hasWritten(item, events)) return []
    const cut = events.findLast((event) => event.type === 'intent')
    const wasWithheld = writesOf(events).some((write) => write.step === cut?.step && write.outcome === 'not_sent')
    if (wasWithheld) task.noteWithheld?.()
    // How the page looks says nothing of a write that the site has not accepted.
    const owesWrite = wasWithheld || (step.kind === 'action' && step.writes?.some(({ optional }) => !optional))
    const isStillToDo = owesWrite ? task.isStillToDo?.(turn) || undefined : task.isStillToDo?.(turn)
    this.#isUnconfirmed = isStillToDo === undefined
    if (isStillToDo !== undefined) return isStillToDo ? [task] : []
    const reason = 'The last step was begun, and may have taken effect. Skip it if it did, or try it again.'
    return { phase: 'needs_person', cause: 'lost', reason }
  }

  #choiceOf(turn: Turn, { parsed, terms, reasoning, isDetour }: Proposal, { step, place, row }: Item): Choice {
    const { routine, onLook } = this.#options
    onLook(turn)
    const scope = routine && { id: routine.id, name: routine.name, version: routine.version, stepId: step.id }
    return {
      parsed,
      // The approval of a goal's one action must not stand for whatever else is done there, and so with a script.
      terms: step.kind === 'goal' || step.kind === 'script' || isDetour ? terms : { ...terms, routine: scope },
      // Going back to its page is no part of the step, which a resumed run would then take for done.
      place: isDetour ? undefined : place,
      reasoning: reasoning ?? [step.name, row && `For ${row}.`].filter(Boolean).join(' '),
      progress: Math.round((100 * (this.#finished + 1)) / (this.#finished + this.#items.length)),
    }
  }

  /** No later step would notice that this one has led to the wrong page. Signing out rightly leads to a sign-in page. */
  #mustArrive({ step }: Item, { before, after, hasWritten: isStored }: Extract<Result, { status: 'done' }>): boolean {
    if (step.kind !== 'action' || this.#items.length > 1 || isStored || !after.obstacle || before.obstacle) return false
    return after.obstacle.kind === 'error' || !new Words(step.target?.name ?? '').has('signsIn')
  }

  /** Takes the routine up again from the last point that is safe, signing in on the way if need be. */
  #goBack({ signsInHere = false } = {}): void {
    const { procedure, journal } = this.#options
    this.close()
    this.#agenda = agendaOf(procedure.steps, journal.events, { reopens: true, signsInHere })
    this.#tasks = undefined
    this.#wasCutShort = this.#isUnconfirmed = this.#hasFailedToWrite = false
  }

  /** Undefined when it goes on by signing in again. */
  async #stopFor(turn: Turn, error: unknown, { step, place, row }: Item): Promise<RunState | undefined> {
    if (!(error instanceof Lost || error instanceof ActionError)) throw error
    const isExplained =
      error instanceof WriteFailure ||
      error instanceof SignedOut ||
      error instanceof OnErrorPage ||
      step.kind === 'sign_in'
    const cause = isExplained
      ? error
      : await assertRightPage(turn).then(
          () => error,
          (page: unknown) => (page instanceof Lost ? page : error),
        )
    turn.signal.throwIfAborted()
    const isSignedOut = cause instanceof SignedOut || (cause instanceof WriteFailure && cause.fate === 'signed_out')
    const signIns = this.#signIns.get(JSON.stringify(place)) ?? 0
    if (isSignedOut && step.kind !== 'sign_in' && signIns < MOST_SIGN_INS) {
      this.#signIns.set(JSON.stringify(place), signIns + 1)
      this.#options.journal.append({ type: 'notice', text: 'The site had signed this run out, so it signs in again.' })
      // The page to go back to may be open to anybody. But a site may keep a write, to send it on after the sign-in.
      const isAsked = cause instanceof SignedOut || (signIns > 0 && (await obstacleOn(turn))?.kind === 'sign_in')
      this.#goBack({ signsInHere: isAsked })
      return undefined
    }
    this.#options.onLook(turn)
    this.#hasFailedToWrite = cause instanceof WriteFailure && step.kind === 'action'
    const advice = step.kind === 'sign_in' ? ' If the password has changed, take control and sign in.' : ''
    return this.#halt(`${fillText(sentenceOf(step), this.#valuesAt({ row }))}: ${cause.message}`, advice)
  }

  #halt(reason: string, advice = ''): RunState {
    this.#wasLost = true
    return this.#options.routine?.whenLost === 'ask'
      ? { phase: 'needs_person', cause: 'lost', reason: reason + advice }
      : failed(reason)
  }

  #completion(turn: Turn): Choice {
    this.#options.onLook(turn)
    const parsed = parseAction({ type: 'complete', result: resultOf(this.#options.journal.events) })
    return { parsed, reasoning: '', progress: 100 }
  }

  #ending(result: Result): RunState {
    if ('error' in result) return failed(result.error.message)
    const { journal, procedure } = this.#options
    const wasSkipped = journal.events.some((event) => event.type === 'notice' && event.isSkip)
    const isStored = writesOf(journal.events).some(({ outcome }) => outcome === 'accepted')
    const verified = !wasSkipped && (isStored || isTelling(procedure.steps.at(-1)))
    return { ...succeeded(resultOf(journal.events) ?? null), verified }
  }
}
