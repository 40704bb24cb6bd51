import type { Insertion } from '#shared/commands/recordings'
import type { Parameter, Procedure } from '#shared/model/routines'
import { added, type Slot } from '#shared/model/slots'
import {
  allSteps,
  childrenOf,
  kindOfStep,
  mapSteps,
  numberOfStep,
  sentenceOf,
  type Step,
  withBranches,
} from '#shared/model/steps'
import { foldName } from '#shared/text/names'
import { templatedText } from '../templated.tsx'

/** What each part of the editor gets. It passes on only whole, well-formed procedures. */
export interface Editing {
  /** The routine, or the recording whose draft it is. */
  owner: Insertion['into']
  procedure: Procedure
  onChange: (procedure: Procedure) => void
}

export const routineIdOf = ({ owner }: Pick<Editing, 'owner'>): string | undefined =>
  'routineId' in owner ? owner.routineId : undefined

export interface EditingDialog extends Editing {
  onClose: () => void
}

export const removed = (steps: Step[], { id }: Step): Step[] => mapSteps(steps, (step) => (step.id === id ? [] : step))

/** The slot is one of the routine without that step. */
export const moved = (steps: Step[], step: Step, slot: Slot): Step[] => added(removed(steps, step), step, slot)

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

/** Steps as the choices of a list, by their ids. */
export function stepOptions(all: Step[], offered: Step[]): { value: string; label: string }[] {
  return offered.map((step) => ({
    value: step.id,
    label: `${numberOfStep(all, step.id)}. ${templatedText(step.name || sentenceOf(step))}`,
  }))
}
