import { ValueAltered } from '#main/actions/fields/typed-value'
import { parseAction } from '#main/actions/parse'
import type { Result } from '#main/actions/pilot'
import { OutOfReach, type PageElement } from '#main/browser/element'
import { Gone } from '#main/browser/errors'
import { focusedElement, locate } from '#main/browser/locate'
import type { Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import type { Terms } from '#main/policy/policy'
import type { Action, Target } from '#shared/model/actions'
import { type Description, labelOf } from '#shared/model/descriptions'
import type { ActionStep } from '#shared/model/routines'
import { findTarget } from '../targets/find.ts'
import { fillAction, fillText } from '../templates.ts'
import { type Baseline, checkEffect, shortfall, takeBaseline } from './effects.ts'
import { refuseAmbiguousNumber } from './given-numbers.ts'
import { type Heal, HealTask } from './heal-task.ts'
import { GLANCE_MS, lookUntil, PATIENCE_MS } from './looking.ts'
import { assertRightPage, obstacleOn } from './pages.ts'
import { Lost, type Stage, type Task, type Turnout } from './task.ts'

const MOST_TRIES = 3
/** Doing one of these again does no harm. */
const REPEATABLE = new Set(['type', 'select', 'hover', 'scroll', 'wait', 'like', 'play'])
/** These keys set nothing off, so it does not matter much where they land. */
const MOVING_KEY = /^(Shift\+)?(Tab|Escape|Arrow\w+|Page\w+|Home|End)$/

export type Finding = { element: PageElement; target: Target } | { problem: string }

/** Waits for the one element that the description means, and for it to be enabled. */
export async function awaitTarget(
  turn: Turn,
  description: Description,
  { values }: Stage,
  patienceMs = PATIENCE_MS,
): Promise<Finding> {
  let problem = 'The page kept changing.'
  const found = await lookUntil(turn, patienceMs, async () => {
    const finding = await findTarget(turn, description, values)
    const element = 'target' in finding && (await locate(turn, finding.target))
    if (element && !element.facts.disabled) return { element, target: finding.target }
    problem = 'problem' in finding ? finding.problem : `It is disabled: ${fillText(labelOf(description), values)}.`
    return undefined
  })
  return found ?? { problem }
}

/** Finds a step's target, has its action taken, and checks the effect. */
export class ActionTask implements Task {
  readonly #step: ActionStep
  readonly #stage: Stage
  #heal: Heal | undefined
  #baseline: Baseline | undefined
  #tries = 0
  #altered: ValueAltered | undefined

  constructor(step: ActionStep, stage: Stage) {
    this.#step = step
    this.#stage = stage
  }

  async next(turn: Turn, observation: Observation): Promise<Turnout> {
    // The field has been left by now, so a second try would send what the first was stopped for.
    if (await this.#altered?.isStillSo(turn)) throw this.#altered
    const { target: description, to, expects, optional } = this.#step
    const action = fillAction(this.#step.action, this.#stage.values)
    if (action.type === 'dialog') await lookUntil(turn, PATIENCE_MS, () => turn.tab.prompts.isBlocking)
    const isAimless = action.type === 'press' && MOVING_KEY.test(String(action.key))
    if (!description || isAimless) return this.#propose(turn, action)

    const patience = observation.obstacle ? 0 : optional ? GLANCE_MS : PATIENCE_MS
    let finding = this.#heal ?? (await awaitTarget(turn, description, this.#stage, patience))
    // A sign-in draws its own pages, which can be slow to come.
    if ('problem' in finding && observation.obstacle && (this.#stage.signsIn || !(await obstacleOn(turn))))
      finding = await awaitTarget(turn, description, this.#stage, optional ? GLANCE_MS : PATIENCE_MS)
    if ('problem' in finding && optional) return []
    if ('problem' in finding && !this.#stage.signsIn) await assertRightPage(turn)
    if ('problem' in finding) return this.#askAgent(description, finding.problem)
    const { element, target } = finding
    if (expects.on !== undefined && element.facts.on === expects.on) return []
    if (action.type === 'press' || action.atCaret === true) {
      await giveFocus(turn, element, action.atCaret === true)
      return this.#propose(turn, action)
    }
    const destination = to && (await awaitTarget(turn, to, this.#stage))
    if (destination && 'problem' in destination) throw new Lost(destination.problem)
    return this.#propose(turn, { ...action, ...target, to: destination?.target })
  }

  async hear(turn: Turn, result: Result): Promise<Task[] | undefined> {
    const heal = this.#heal
    this.#heal = undefined
    if ('error' in result) {
      const { status, error } = result
      if (error instanceof ValueAltered) this.#altered = error
      const wasUntouched = error instanceof OutOfReach || (error instanceof Gone && status === 'declined')
      if (!wasUntouched || heal || ++this.#tries >= MOST_TRIES) throw error
      // Whatever covers it may be on its way out.
      await turn.pause(GLANCE_MS * (this.#tries - 1))
      return undefined
    }
    // The complaints after a write have been weighed with its answer.
    const hasWritten = result.status === 'done' && result.hasWritten
    const baseline = this.#baseline && { ...this.#baseline, complaints: hasWritten ? null : this.#baseline.complaints }
    if (baseline) await checkEffect(turn, this.#step.expects, baseline)
    if (heal)
      this.#stage.note({
        type: 'fix',
        fix: { kind: 'heal', stepId: this.#step.id, before: heal.before, after: heal.after },
      })
    return []
  }

  isStillToDo(turn: Turn): boolean | undefined {
    const { action, expects } = this.#step
    const isTelling = expects.leaves ?? expects.tab ?? expects.download ?? expects.dialog
    if (isTelling && this.#baseline && !shortfall(turn, expects, this.#baseline)) return false
    return REPEATABLE.has(action.type) || action.type === 'navigate' || expects.on !== undefined ? true : undefined
  }

  afterTakeover(): Task[] {
    this.#heal = this.#altered = undefined
    this.#tries = 0
    return [this]
  }

  #askAgent(description: Description, problem: string): Task[] {
    const { mayHeal, agentFor } = this.#stage
    if (!mayHeal || !agentFor) throw new Lost(problem)
    const onFound = (heal: Heal): void => void (this.#heal = heal)
    return [
      new HealTask({ step: this.#step, description, problem, agentFor, values: this.#stage.values, onFound }),
      this,
    ]
  }

  async #propose(turn: Turn, action: Action): Promise<Turnout> {
    await refuseAmbiguousNumber(turn, this.#step, action, this.#stage.parameters)
    const submits = action.type === 'click' || action.type === 'dialog' || action.key === 'Enter'
    const isLink = this.#step.target?.role === 'link'
    this.#baseline = await takeBaseline(turn, { submits: submits && !isLink && this.#step.expects.on === undefined })
    const terms: Terms = { taught: this.#step.writes, isHealed: this.#heal && true, suspicion: this.#heal?.suspicion }
    return {
      parsed: { ...parseAction(action, this.#stage.customActions.all), taughtReformats: this.#step.expects.reformats },
      terms,
      reasoning: this.#heal && 'The model found this in place of the step’s own target.',
    }
  }
}

/** A key must land where it did before, and text that is added, after what is there. */
async function giveFocus(turn: Turn, element: PageElement, atEnd: boolean): Promise<void> {
  if ((await focusedElement(turn))?.ref === element.ref) return
  await turn.tell(element.document, 'focus', element.id)
  if ((await focusedElement(turn))?.ref !== element.ref)
    throw new Lost(`The focus cannot be given to ${element.label}.`)
  if (atEnd) await turn.tell(element.document, 'moveCaretToEnd', element.id)
}
