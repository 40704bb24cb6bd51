/** The places between a routine's steps, and the edits that put steps there. */

import { z } from 'zod'
import { refuse } from '../errors.ts'
import { allSteps, branchesOf, mapSteps, type Step, withBranches } from './steps.ts'
import { BRANCH_FIELDS } from './steps/kind.ts'

/** One list of steps: a block of the step with this id, or with none, the routine's own. */
export const ListAddress = z.object({ holderId: z.string().optional(), field: z.enum(BRANCH_FIELDS) })
export type ListAddress = z.infer<typeof ListAddress>

/** Where a step can be put: before the step that has this index in that list, or at its end. */
export const Slot = ListAddress.extend({ index: z.int().min(0) })
export type Slot = z.infer<typeof Slot>

export const TOP: ListAddress = { field: 'steps' }

export function listsOf(steps: Step[]): (ListAddress & { steps: Step[] })[] {
  const blocks = allSteps(steps).flatMap((step) => branchesOf(step).map((branch) => ({ ...branch, holderId: step.id })))
  return [{ ...TOP, steps }, ...blocks]
}

export function stepsIn(steps: Step[], { holderId, field }: ListAddress): Step[] {
  const list = listsOf(steps).find((each) => each.holderId === holderId && each.field === field)
  return list?.steps ?? refuse('The step that was to hold these steps is no longer in the routine.')
}

export const endOf = (steps: Step[], list: ListAddress): Slot => ({ ...list, index: stepsIn(steps, list).length })

export function slotOf(steps: Step[], { id }: Pick<Step, 'id'>): Slot {
  for (const { steps: list, ...address } of listsOf(steps)) {
    const index = list.findIndex((step) => step.id === id)
    if (index >= 0) return { ...address, index }
  }
  return refuse('That step is no longer in the routine.')
}

/** Puts `inserted` in the place of `count` steps from the slot on. */
export function spliced(steps: Step[], slot: Slot, count: number, inserted: Step[]): Step[] {
  const list = stepsIn(steps, slot).toSpliced(slot.index, count, ...inserted)
  if (slot.holderId === undefined) return list
  return mapSteps(steps, (step) =>
    step.id === slot.holderId ? withBranches(step, (own, field) => (field === slot.field ? list : own)) : step,
  )
}

export const added = (steps: Step[], step: Step, slot: Slot): Step[] => spliced(steps, slot, 0, [step])

/** Puts `holder` in place of `count` steps from the slot on, with those inside it. */
export function wrapped(steps: Step[], holder: Step, slot: Slot, count: number): Step[] {
  const inner = stepsIn(steps, slot).slice(slot.index, slot.index + count)
  return spliced(steps, slot, count, [withBranches(holder, (own, field) => (field === 'steps' ? inner : own))])
}
