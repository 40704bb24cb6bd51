import { ValueAltered } from '#main/actions/fields/typed-value'
import { parseAction } from '#main/actions/parse'
import { LOOK_AGAIN, type Result } from '#main/actions/pilot'
import { isIn, textFieldsOf, traitsOf } from '#main/actions/traits'
import { OutOfReach, type PageElement } from '#main/browser/element'
import { Gone } from '#main/browser/errors'
import { focusedElement, locate } from '#main/browser/locate'
import type { Observation } from '#main/browser/observation/observer'
import type { Turn } from '#main/browser/turn'
import type { Terms } from '#main/policy/policy'
import { type Action, Target } from '#shared/model/actions'
import type { Description } from '#shared/model/descriptions'
import type { ActionStep } from '#shared/model/steps/action'
import { findNamed } from '#shared/text/names'
import { readNumber } from '#shared/text/numbers'
import { awaitTarget, GLANCE_MS, lookUntil, PATIENCE_MS } from '../../interpreter/looking.ts'
import { assertRightPage, obstacleOn } from '../../interpreter/pages.ts'
import { calledRoutineOf, type Frame } from '../../interpreter/position.ts'
import { Lost, type Stage, type Task, type NextMove } from '../../interpreter/task.ts'
import { fillAction, fillText, mapStrings, namesIn, onlyNameIn } from '../../templates.ts'
import { type Baseline, checkEffect, shortfall, takeBaseline } from './effects.ts'
import { type Heal, HealTask } from './heal-task.ts'

const MOST_TRIES = 3

/** It works a control or opens a page, and does not go by what the page shows or draws. */
const isPlain = (action: Action): boolean =>
  action.type === 'press' || isIn(action, 'click', 'typing', 'choice', 'navigation')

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

  /** Some targets are found only once DevTools has been asked. */
  get needsNoObservation(): boolean {
    const { action, target, to } = this.#step
    const isHidden = to !== undefined || target?.role === 'clickable' || target?.inClosedRoot === true
    return isPlain(action) && !isHidden
  }

  async next(turn: Turn, observation: Observation): Promise<NextMove> {
    // The field has been left by now, so a second try would send what the first was stopped for.
    if (await this.#altered?.isStillSo(turn)) throw this.#altered
    const { target: description, to, expects, optional } = this.#step
    const action = fillAction(withExactDates(this.#step.action, this.#stage.frame), this.#stage.values)
    const { replay } = traitsOf(action)
    if (replay?.isReady) await lookUntil(turn, PATIENCE_MS, () => replay.isReady?.(turn))
    if (!description || replay?.ignoresTarget?.(action)) return this.#propose(turn, action)

    const isHasty = observation.depth !== 'full'
    const patience = observation.obstacle || isHasty ? 0 : optional ? GLANCE_MS : PATIENCE_MS
    let finding = this.#heal ?? (await awaitTarget(turn, description, this.#stage.values, patience))
    if ('problem' in finding && isHasty) return LOOK_AGAIN
    // A sign-in draws its own pages, which can be slow to come.
    if ('problem' in finding && observation.obstacle && (this.#stage.signsIn || !(await obstacleOn(turn))))
      finding = await awaitTarget(turn, description, this.#stage.values, optional ? GLANCE_MS : PATIENCE_MS)
    if ('problem' in finding && optional) return []
    if ('problem' in finding && !this.#stage.signsIn) await assertRightPage(turn)
    if ('problem' in finding) return this.#askAgent(description, finding.problem)
    const { element, target } = finding
    if (expects.on !== undefined && element.facts.on === expects.on) return []
    if (replay?.actsOnFocus?.(action)) {
      await giveFocus(turn, element, action.atCaret === true)
      return this.#propose(turn, action)
    }
    const destination = to && (await awaitTarget(turn, to, this.#stage.values))
    if (destination && 'problem' in destination) throw new Lost(destination.problem)
    return this.#propose(
      turn,
      { ...action, ...target, to: destination?.target },
      element,
      observation.depth === 'glance',
    )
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
        fix: {
          kind: 'heal',
          stepId: this.#step.id,
          before: heal.before,
          after: heal.after,
          routine: calledRoutineOf(this.#stage.frame),
        },
      })
    return []
  }

  isStillToDo(turn: Turn): boolean | undefined {
    const { action, expects } = this.#step
    const isTelling = expects.leaves ?? expects.tab ?? expects.download ?? expects.dialog
    if (isTelling && this.#baseline && !shortfall(turn, expects, this.#baseline)) return false
    return traitsOf(action).replay?.isIdempotent || expects.on !== undefined ? true : undefined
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

  async #propose(turn: Turn, action: Action, element?: PageElement, isUnread = false): Promise<NextMove> {
    await refuseAmbiguousNumber(turn, this.#step, action, this.#stage.frame)
    const submits = traitsOf(action).replay?.submits?.(action) ?? false
    const isLink = this.#step.target?.role === 'link'
    const { target, writes, expects } = this.#step
    const address = target?.href && !writes?.length ? element?.facts.leadsTo : action.url
    this.#baseline = await takeBaseline(turn, {
      submits: submits && !isLink && expects.on === undefined,
      leadsTo: typeof address === 'string' ? address : null,
    })
    const terms: Terms = { taught: this.#step.writes, isHealed: this.#heal && true, suspicion: this.#heal?.suspicion }
    return {
      parsed: { ...parseAction(action, this.#stage.customActions.all), taughtReformats: this.#step.expects.reformats },
      terms,
      isFamiliar:
        isPlain(action) && writes !== undefined && !expects.reformats?.length && !this.#heal && this.#tries === 0,
      // What stands around it today may be a secret that no observation has found.
      description: isUnread ? mapStrings(target, (text) => fillText(text, this.#stage.values)) : undefined,
      reasoning: this.#heal && 'The model found this in place of the step’s own target.',
    }
  }
}

/** As the site writes it, 03/04/2026 would not say which day it is. */
function withExactDates(action: Action, { scope }: Frame): Action {
  const days = Object.entries(textFieldsOf(action)).flatMap(([field, sort]) => {
    const name = sort === 'date' && onlyNameIn(String(action[field]))
    const value = name ? scope.value(name) : ''
    return typeof value === 'object' && 'exact' in value && value.type === 'date' ? [[field, value.exact]] : []
  })
  return { ...action, ...Object.fromEntries(days) }
}

/** A key must land where it did before, and text that is added, after what is there. */
async function giveFocus(turn: Turn, element: PageElement, atEnd: boolean): Promise<void> {
  if ((await focusedElement(turn))?.ref === element.ref) return
  await turn.tell(element.document, 'focus', element.id)
  if ((await focusedElement(turn))?.ref !== element.ref)
    throw new Lost(`The focus cannot be given to ${element.label}.`)
  if (atEnd) await turn.tell(element.document, 'moveCaretToEnd', element.id)
}

/** A number field takes 1.234 for three decimals, which a text that was given or read may never have meant. */
async function refuseAmbiguousNumber(
  turn: Turn,
  step: ActionStep,
  action: Action,
  { procedure, scope }: Frame,
): Promise<void> {
  if (!isIn(action, 'typing')) return
  const reading = readNumber(String(action.text))
  if ('number' in reading || !reading.isAmbiguous) return
  const isUnread = namesIn(String(step.action.text)).some((name) => {
    const parameter = findNamed(procedure.parameters, name)
    return parameter
      ? parameter.type === 'text' && parameter.default !== action.text
      : typeof scope.value(name) === 'string'
  })
  const field = isUnread && (await locate(turn, Target.parse(action)))
  if (field && field.facts.role === 'spinbutton') throw new Lost(reading.problem)
}
