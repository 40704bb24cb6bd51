import { parseAction } from '#main/actions/parse'
import type { Choice, Pilot, Result } from '#main/actions/pilot'
import { ActionError } from '#main/browser/errors'
import type { Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import { withoutFragment } from '#shared/address'
import type { Description } from '#shared/descriptions'
import { failed, succeeded } from '#shared/endings'
import type { RunEvent, RunHappening } from '#shared/events'
import type { Procedure, RepeatStep, Step } from '#shared/routines'
import type { ReplaySpec, RunState } from '#shared/runs'
import { sentenceOf } from '#shared/step-sentence'
import { rowsLike } from '../targets/rows.ts'
import { fillText } from '../templates.ts'
import { agendaOf, type Item, itemsOfRepeat } from './agenda.ts'
import { GLANCE_MS, lookUntil } from './looking.ts'
import { resultOf } from './result.ts'
import { Lost, type Proposal, type Scripting, type Stage, type Task } from './task.ts'
import { taskOf } from './tasks.ts'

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
  if (step?.kind === 'action') return Object.values(step.expects).some((value) => value !== undefined)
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
  #wasSkipped = false

  constructor(options: ReplayerOptions) {
    this.#options = options
  }

  /** The step that the run is at, and the values that it has there. */
  get current(): { stepId: string; values: Record<string, string> } | undefined {
    const [item] = this.#items
    return item && { stepId: item.step.id, values: this.#valuesAt(item) }
  }

  async next(turn: Turn, observation: Observation): Promise<Choice | RunState> {
    for (;;) {
      const [item] = this.#items
      if (!item) return this.#completion(turn)
      try {
        const [task] = (this.#tasks ??= await this.#begin(turn, item))
        if (!task) {
          this.#finishItem()
          continue
        }
        const turnout = this.#wasCutShort ? this.#afterCut(turn, task) : await task.next(turn, observation)
        if (Array.isArray(turnout)) this.#tasks.splice(0, 1, ...turnout)
        else return 'phase' in turnout ? turnout : this.#choiceOf(turn, turnout, item)
      } catch (error) {
        return this.#stopFor(turn, error, item)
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
      if (!task.hear && 'error' in result) throw new Lost(result.error.message)
      const turnout = task.hear ? await task.hear(turn, result) : []
      this.#wasCutShort = this.#isUnconfirmed = false
      if (!Array.isArray(turnout)) return turnout
      this.#tasks?.splice(0, 1, ...turnout)
      return undefined
    } catch (error) {
      const state = this.#stopFor(turn, error, item)
      this.#wasCutShort = false
      return state
    }
  }

  noteCutShort(): void {
    this.#wasCutShort = this.#isUnconfirmed = this.#items.length > 0
  }

  noteOperator(did: 'message' | 'takeover'): void {
    if (did !== 'takeover') return
    const first = this.#tasks?.[0]
    this.#tasks = this.#tasks?.flatMap((task) => task.afterTakeover?.() ?? [task])
    this.#wasCutShort = this.#isUnconfirmed && first === this.#tasks?.[0]
  }

  /** The person has done the step, or says that it need not be. */
  skip(): void {
    this.#wasSkipped = true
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
    this.#wasCutShort = this.#isUnconfirmed = false
    this.#finished++
  }

  #valuesAt({ row }: Item): Record<string, string> {
    return { ...this.#options.routine?.values, ...(row !== undefined && { row }) }
  }

  async #begin(turn: Turn, item: Item): Promise<Task[]> {
    const { routine, procedure, journal, agentFor, scripting } = this.#options
    const { step, listUrl } = item
    journal.append({ type: 'reached', ...item.place })
    if (step.kind === 'repeat') {
      this.#items.splice(1, 0, ...(await this.#spellOut(turn, step)))
      return []
    }
    const stage: Stage = {
      values: this.#valuesAt(item),
      agentFor,
      customActions: this.#options.customActions,
      mayHeal: routine?.heals ?? false,
      scripts: { ...scripting, steps: procedure.steps, place: item.place, events: journal.events },
      note: (happening) => journal.append(happening),
    }
    const task = taskOf(step, stage, targetOf(this.#items[1]?.step))
    if (listUrl === undefined || withoutFragment(listUrl) === withoutFragment(turn.tab.url)) return [task]
    return [
      { next: () => ({ parsed: parseAction({ type: 'navigate', url: listUrl }) }), isStillToDo: () => true },
      task,
    ]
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

  #afterCut(turn: Turn, task: Task): Task[] | RunState {
    this.#wasCutShort = false
    const isStillToDo = task.isStillToDo?.(turn)
    this.#isUnconfirmed = isStillToDo === undefined
    if (isStillToDo !== undefined) return isStillToDo ? [task] : []
    const reason = 'The last step was begun, and may have taken effect. Skip it if it did, or try it again.'
    return { phase: 'needs_person', cause: 'lost', reason }
  }

  #choiceOf(turn: Turn, { parsed, terms, reasoning }: Proposal, { step, place, row }: Item): Choice {
    const { routine, onLook } = this.#options
    onLook(turn)
    const scope = routine && { id: routine.id, name: routine.name, version: routine.version, stepId: step.id }
    return {
      parsed,
      // The approval of a goal's one action must not stand for whatever else is done there, and so with a script.
      terms: step.kind === 'goal' || step.kind === 'script' ? terms : { ...terms, routine: scope },
      // Going back to a list is no part of the row's first step, which a resumed run would then take for done.
      place: step.kind === 'action' && parsed.action.type !== step.action.type ? undefined : place,
      reasoning: reasoning ?? [step.name, row && `For ${row}.`].filter(Boolean).join(' '),
      progress: Math.round((100 * (this.#finished + 1)) / (this.#finished + this.#items.length)),
    }
  }

  #stopFor(turn: Turn, error: unknown, item: Item): RunState {
    if (!(error instanceof Lost || error instanceof ActionError)) throw error
    this.#options.onLook(turn)
    const reason = `${fillText(sentenceOf(item.step), this.#valuesAt(item))}: ${error.message}`
    if (this.#options.routine?.whenLost !== 'ask') return failed(reason)
    const advice = item.step.kind === 'sign_in' ? ' If the password has changed, take control and sign in.' : ''
    return { phase: 'needs_person', cause: 'lost', reason: reason + advice }
  }

  #completion(turn: Turn): Choice {
    this.#options.onLook(turn)
    const parsed = parseAction({ type: 'complete', result: resultOf(this.#options.journal.events) })
    return { parsed, reasoning: '', progress: 100 }
  }

  #ending(result: Result): RunState {
    if ('error' in result) return failed(result.error.message)
    const { journal, procedure } = this.#options
    const verified = !this.#wasSkipped && isTelling(procedure.steps.at(-1))
    return { ...succeeded(resultOf(journal.events) ?? null), verified }
  }
}
