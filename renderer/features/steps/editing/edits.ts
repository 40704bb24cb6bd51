import type { Parameter, Procedure } from '#shared/model/routines'
import {
  allSteps,
  type Branch,
  branchesOf,
  childrenOf,
  kindOfStep,
  mapSteps,
  type Step,
  withBranches,
} from '#shared/model/steps'
import { foldName } from '#shared/text/names'

/** What each part of the editor gets. It passes on only whole, well-formed procedures. */
export interface Editing {
  /** Absent for the draft of a recording. */
  routineId?: string
  procedure: Procedure
  onChange: (procedure: Procedure) => void
}

export interface EditingDialog extends Editing {
  onClose: () => void
}

/** One list of steps: a block of the step with this id, or with none, the routine's own. */
export interface ListAddress {
  holderId?: string
  field: Branch['field']
}

/** Where a step can be put: before the step that has this index in that list, or at its end. */
export interface Slot extends ListAddress {
  index: number
}

export const TOP: ListAddress = { field: 'steps' }

export function listsOf(steps: Step[]): (ListAddress & { steps: Step[] })[] {
  const blocks = allSteps(steps).flatMap((step) => branchesOf(step).map((branch) => ({ ...branch, holderId: step.id })))
  return [{ ...TOP, steps }, ...blocks]
}

export function slotOf(steps: Step[], { id }: Step): Slot {
  for (const { steps: list, ...address } of listsOf(steps)) {
    const index = list.findIndex((step) => step.id === id)
    if (index >= 0) return { ...address, index }
  }
  throw new Error('That step is no longer in the routine.')
}

function withList(steps: Step[], { holderId, field }: ListAddress, change: (list: Step[]) => Step[]): Step[] {
  if (holderId === undefined) return change(steps)
  return mapSteps(steps, (step) =>
    step.id === holderId ? withBranches(step, (list, its) => (its === field ? change(list) : list)) : step,
  )
}

export const added = (steps: Step[], step: Step, slot: Slot): Step[] =>
  withList(steps, slot, (list) => list.toSpliced(slot.index, 0, step))

export const removed = (steps: Step[], { id }: Step): Step[] => mapSteps(steps, (step) => (step.id === id ? [] : step))

/** The slot is one of the routine without that step. */
export const moved = (steps: Step[], step: Step, slot: Slot): Step[] => added(removed(steps, step), step, slot)

/** Puts `holder` in place of `count` steps from the slot on, with those inside it. */
export function wrapped(steps: Step[], holder: Step, slot: Slot, count: number): Step[] {
  return withList(steps, slot, (list) => {
    const inner = list.slice(slot.index, slot.index + count)
    return list.toSpliced(
      slot.index,
      count,
      withBranches(holder, (own, field) => (field === 'steps' ? inner : own)),
    )
  })
}

/** Puts the steps inside it in its place. */
export const unwrapped = (steps: Step[], { id }: Step): Step[] =>
  mapSteps(steps, (step) => (step.id === id ? childrenOf(step) : step))

/** A template's `{{` and name. A name holds nothing that JSON or a pattern would escape. */
const mentionOf = (name: string): RegExp =>
  new RegExp(String.raw`(?<!\{\{)\{\{ *${name}(?=(\.[^{}|]+)?(\|path)? *\}\})`, 'giu')

function renamedIn<Data>(data: Data, from: string, to: string): Data {
  return JSON.parse(JSON.stringify(data).replace(mentionOf(from), `{{${to}`)) as Data
}

export const isUsed = ({ url, steps }: Procedure, name: string): boolean =>
  mentionOf(name).test(JSON.stringify([url, steps]))

/** The input that was `name` is now this one, in the steps too. */
export function withInput(procedure: Procedure, name: string, input: Parameter): Procedure {
  const parameters = procedure.parameters.map((each) => (each.name === name ? input : each))
  return { ...renamedIn(procedure, name, input.name), parameters }
}

const nameGivenBy = (step: Step): string | undefined => kindOfStep(step).gives?.(step)?.name
const nameGivenInside = (step: Step): string | undefined => kindOfStep(step).givesInside?.(step)[0]?.name

/** Replaces a step. If it now gives its value another name, the steps that use the value follow. */
export function withEdited({ parameters, steps }: Procedure, before: Step, after: Step): Step[] {
  const [item, newItem] = [before, after].map(nameGivenInside)
  const edited = item && newItem ? withBranches(after, (inner) => renamedIn(inner, item, newItem)) : after
  const result = mapSteps(steps, (step) => (step.id === before.id ? edited : step))
  const [name, newName] = [before, after].map(nameGivenBy)
  if (!name || !newName) return result
  const given = [
    ...parameters.map((each) => each.name),
    ...allSteps(result).flatMap((step) => [nameGivenBy(step), nameGivenInside(step)]),
  ]
  return given.some((each) => each && foldName(each) === foldName(name)) ? result : renamedIn(result, name, newName)
}
