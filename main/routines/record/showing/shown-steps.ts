/** From the moves of a person, with the marks between them, to steps that hold one another. */

import { isPageTest } from '#shared/model/conditions'
import type { Mark } from '#shared/model/marks'
import type { RecordedMove } from '#shared/model/recordings'
import { type Step, kindOfStep, withBranches } from '#shared/model/steps'
import type { Value } from '#shared/model/values'
import { Scope } from '../../interpreter/scope.ts'
import { stepsOfRecorded } from '../distil.ts'
import { linkValues } from '../meaning/links.ts'
import { stepWithPlainBraces } from '../plain-braces.ts'
import { withTaughtValue } from '../read-steps.ts'
import { withOwnCaptions } from './captions.ts'
import { itemMeant } from './item-meant.ts'
import { itemsOf } from './items.ts'

type Beginning = Extract<Mark, { kind: 'begin' }>

interface Block {
  /** Absent for the outermost. */
  begun?: Beginning
  scope: Scope
  steps: Step[]
}

export interface Shown {
  /** A step that was begun and not ended holds all that came after it. */
  steps: Step[]
  /** Those steps, outermost first. */
  open: Beginning[]
  /** The values that are known after the last move. */
  scope: Scope
  /** The item that each loop was shown for, by the loop's id. */
  items: Map<string, Value>
}

/** `later` are the moves after the beginning. */
function blockOf(mark: Beginning, later: RecordedMove[], outer: Scope): Block {
  const { step } = mark
  if (step.kind !== 'for_each')
    return { begun: { ...mark, step: withTextsLinked(step, outer) }, scope: outer, steps: [] }
  const end = later.findIndex((move) => move.mark?.kind === 'end' && move.mark.step.id === step.id)
  const item = itemMeant(end < 0 ? later : later.slice(0, end), itemsOf(step, outer), mark.item)
  return { begun: { ...mark, item }, scope: new Scope(item === undefined ? {} : { [step.as]: item }, outer), steps: [] }
}

/** Of a step that was made in a form, only what it looks for on the page. "Stock is 0" stays so in a row whose stock is 0. */
function withTextsLinked(step: Step, scope: Scope): Step {
  if (step.kind === 'extract' || step.kind === 'check') return linkValues([step], scope.allTexts())[0] ?? step
  if (step.kind !== 'if') return step
  const linkedText = (text: string): string => {
    const [check] = linkValues([{ kind: 'check', id: step.id, text, shown: true }], scope.allTexts())
    return check?.kind === 'check' ? check.text : text
  }
  const tests = step.condition.tests.map((test) =>
    isPageTest(test) ? { ...test, value: linkedText(test.value) } : test,
  )
  return { ...step, condition: { ...step.condition, tests } }
}

/** `values` are those that the routine had when the first move was made. */
export function stepsShown(moves: RecordedMove[], values: Record<string, Value> = {}): Shown {
  let block: Block = { scope: new Scope({}), steps: [] }
  for (const [name, value] of Object.entries(values)) block.scope.set(name, value)
  const outer: Block[] = []
  const stretch: RecordedMove[] = []
  const shownItems = new Map<string, Value>()

  function endStretch(): void {
    const shown = stepsOfRecorded(stretch.splice(0)).map(stepWithPlainBraces)
    const items = openMarks().flatMap(({ step }) => (step.kind === 'for_each' ? itemsOf(step, block.scope) : []))
    block.steps.push(...withOwnCaptions(linkValues(shown, block.scope.allTexts()), shown, items))
  }

  function endBlock(): void {
    const { begun, steps } = block
    block = outer.pop() ?? block
    if (begun) block.steps.push(withBranches(begun.step, (own, field) => (field === 'steps' ? steps : own)))
  }

  const openMarks = (): Beginning[] => [...outer, block].flatMap(({ begun }) => begun ?? [])

  for (const [index, move] of moves.entries()) {
    const { mark } = move
    if (!mark) {
      stretch.push(move)
      continue
    }
    endStretch()
    if (mark.kind === 'begin') {
      outer.push(block)
      block = blockOf(mark, moves.slice(index + 1), block.scope)
      if (block.begun?.item !== undefined) shownItems.set(mark.step.id, block.begun.item)
    } else if (mark.kind === 'step') {
      const step = mark.step.kind === 'extract' ? withTaughtValue(mark.step, mark.gave) : mark.step
      block.steps.push(withTextsLinked(step, block.scope))
      const name = kindOfStep(mark.step).gives?.(mark.step)?.name
      if (name) block.scope.set(name, mark.gave)
    } else {
      // Its beginning, or the end of one inside it, may have been left out in Review.
      while (openMarks().some(({ step }) => step.id === mark.step.id)) endBlock()
    }
  }
  endStretch()
  const [open, scope] = [openMarks(), block.scope]
  while (outer.length > 0) endBlock()
  return { steps: block.steps, open, scope, items: shownItems }
}
