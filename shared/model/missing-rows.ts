/** A step that acts in a row cannot be done when there is no such row. The operator can show what to do then. */

import { z } from 'zod'
import { refuse } from '../errors.ts'
import type { Condition } from './conditions.ts'
import { ANY, soughtAmong } from './descriptions.ts'
import { slotOf, stepsIn, wrapped } from './slots.ts'
import { allSteps, type Step } from './steps.ts'

/** What a run asks when it has not found a step's row. */
export const MissingRow = z.object({
  row: z.string(),
  /** That step and those after it in its list, any of which may be the last that needs the row. */
  steps: z.array(z.object({ id: z.string(), label: z.string() })),
  likelyLastId: z.string(),
})
export type MissingRow = z.infer<typeof MissingRow>

/** Undefined for a step that acts in no row, or in one that no text names. */
export function rowNeededBy(step: Step): string | undefined {
  const { row = [], name } = ('target' in step && step.target) || {}
  const key = soughtAmong(row)
  // A form that is laid out as a table has a row for each field.
  const isLabel = key === name && step.kind === 'action' && step.action.type !== 'click'
  return key && !isLabel && !key.includes(ANY) && !/\[(username|secret)\]/.test(key) ? key : undefined
}

/**
 * Any list of the page counts. If the site changes, that errs towards a row being there, and the step then stops. The
 * other way round, the routine would make a second record.
 */
const rowExists = (row: string): Condition => ({
  match: 'all',
  tests: [{ comparison: 'row_exists', value: row }],
})

/** `following` begins with the step that acts in the row. What comes after the last change suits both cases, as a rule. */
export function likelyLastToNeedRow(following: Step[]): Step | undefined {
  const makesChange = (step: Step): boolean =>
    allSteps([step]).some((each) => each.kind === 'action' && each.writes?.length)
  return following.findLast(makesChange) ?? following.at(-1)
}

interface RowGuard {
  /** Of the new step. */
  id: string
  first: Step
  lastId: string
  otherwise: Step[]
}

/** The steps from `first` to the last are taken if the row of `first` is there, and `otherwise` if it is not. */
export function guardedByRow(steps: Step[], { id, first, lastId, otherwise }: RowGuard): Step[] {
  const slot = slotOf(steps, first)
  const count = stepsIn(steps, slot).findIndex((step) => step.id === lastId) - slot.index + 1
  if (count < 1) refuse('The last step that needs the row is no longer after the first.')
  const condition = rowExists(rowNeededBy(first) ?? refuse('That step does not act in a row.'))
  return wrapped(steps, { id, kind: 'if', condition, steps: [], otherwise }, slot, count)
}
