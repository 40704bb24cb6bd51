/** Carries a change of the moves over to a draft that has been edited since it was made. */

import { isDeepStrictEqual } from 'node:util'
import type { Procedure } from '#shared/model/routines'
import { allSteps, branchesOf, type Step, withBranches } from '#shared/model/steps'
import { foldName } from '#shared/text/names'
import { isCommonplace, isNamedAfter } from '../../inputs/fields.ts'
import { templating } from '../../inputs/parameters.ts'
import { rewriteStep, textsOfStep } from '../../rewrite.ts'
import { namesIn } from '../../templates.ts'

/** A step has the id of its move, so that it is known again in the draft. */
const byId = (steps: Step[]): Map<string, Step> => new Map(allSteps(steps).map((step) => [step.id, step]))

/** Each step becomes none, itself or several. */
function reshaped(steps: Step[], change: (step: Step) => Step[]): Step[] {
  return steps.flatMap((step) => change(withBranches(step, (inner) => reshaped(inner, change))))
}

function inputsUsedBy({ url, steps }: Procedure): string[] {
  return [url, ...allSteps(steps).flatMap(textsOfStep)].flatMap(namesIn).map(foldName)
}

/** A figure that another field got too is no reason to take that field's input. */
const isFor = (step: Step, name: string, value: string): boolean =>
  !isCommonplace(value) || (step.kind === 'action' && isNamedAfter(name, step))

/** `before` and `after` are what the moves compile to. */
export function withSameChange(draft: Procedure, before: Procedure, after: Procedure): Procedure {
  const [old, fresh] = [byId(before.steps), byId(after.steps)]
  const asDrafted = (step: Step): Step =>
    draft.parameters.reduce(
      (result, { name, default: value }) =>
        value && isFor(step, name, value) ? rewriteStep(result, templating(value, name)) : result,
      step,
    )
  let steps = reshaped(draft.steps, (step) => {
    const [was, now] = [old.get(step.id), fresh.get(step.id)]
    if (was && !now) return branchesOf(step).flatMap((branch) => branch.steps)
    const isChanged = was && now && branchesOf(now).length === 0 && !isDeepStrictEqual(was, now)
    return [isChanged ? { ...asDrafted(now), name: step.name } : step]
  })

  const order = allSteps(after.steps)
  for (const [index, step] of order.entries()) {
    const present = byId(steps)
    if (old.has(step.id) || present.has(step.id)) continue
    const added = asDrafted(step)
    const inner = byId([step])
    steps = reshaped(steps, (each) => (inner.has(each.id) ? [] : [each]))
    const siblings =
      [after.steps, ...order.flatMap(branchesOf).map((branch) => branch.steps)].find((each) => each.includes(step)) ??
      []
    const isThere = ({ id }: Step): boolean => present.has(id) && !inner.has(id)
    const previous = siblings.slice(0, siblings.indexOf(step)).findLast(isThere)
    const next = previous ? undefined : order.slice(index).find(isThere)
    if (!previous && !next) steps = [...steps, added]
    else
      steps = reshaped(steps, (each) =>
        each.id === previous?.id ? [each, added] : each.id === next?.id ? [added, each] : [each],
      )
  }

  const [used, uses] = [inputsUsedBy(draft), inputsUsedBy({ ...draft, steps })]
  const known = new Set(draft.parameters.map(({ name }) => foldName(name)))
  const parameters = [
    ...draft.parameters.filter(({ name }) => uses.includes(foldName(name)) || !used.includes(foldName(name))),
    ...after.parameters.filter(({ name }) => uses.includes(foldName(name)) && !known.has(foldName(name))),
  ]
  return { ...draft, steps, parameters }
}
