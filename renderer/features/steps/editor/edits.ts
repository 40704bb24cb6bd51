import type { Parameter, Procedure } from '#shared/model/routines'
import type { Step } from '#shared/model/steps'

export function everyStep(steps: Step[]): Step[] {
  return steps.flatMap((step) => ('steps' in step ? [step, ...everyStep(step.steps)] : step))
}

/** Changes the list that holds the step, however deep. A repeat that is left with no steps goes too. */
function around(steps: Step[], id: string, change: (list: Step[], index: number) => Step[]): Step[] {
  const index = steps.findIndex((step) => step.id === id)
  if (index >= 0) return change(steps, index)
  return steps.flatMap((step) => {
    if (!('steps' in step)) return step
    const inner = around(step.steps, id, change)
    return step.kind === 'for_each' && inner.length === 0 ? [] : ({ ...step, steps: inner } as Step)
  })
}

export const replaced = (steps: Step[], step: Step): Step[] =>
  around(steps, step.id, (list, index) => list.with(index, step))

export const removed = (steps: Step[], step: Step): Step[] =>
  around(steps, step.id, (list, index) => list.toSpliced(index, 1))

export const moved = (steps: Step[], step: Step, by: -1 | 1): Step[] =>
  around(steps, step.id, (list, index) => list.toSpliced(index, 1).toSpliced(Math.max(0, index + by), 0, step))

export const added = (steps: Step[], step: Step, side: 'before' | 'after', beside: Step): Step[] =>
  around(steps, beside.id, (list, index) => list.toSpliced(side === 'before' ? index : index + 1, 0, step))

/** A template's `{{` and name. A name holds nothing that JSON or a pattern would escape. */
const mentionOf = (name: string): RegExp => new RegExp(String.raw`(?<!\{\{)\{\{ *${name}(?=(\|path)? *\}\})`, 'giu')

export const isUsed = ({ url, steps }: Procedure, name: string): boolean =>
  mentionOf(name).test(JSON.stringify([url, steps]))

/** The parameter that was `name` is now this one, in the steps too. */
export function withParameter(procedure: Procedure, name: string, parameter: Parameter): Procedure {
  const renamed = JSON.parse(JSON.stringify(procedure).replace(mentionOf(name), `{{${parameter.name}`)) as Procedure
  return { ...renamed, parameters: procedure.parameters.map((each) => (each.name === name ? parameter : each)) }
}

/** The texts of a step that might differ from run to run. */
export function valuesOf(step: Step): string[] {
  const action = step.kind === 'action' ? step.action : undefined
  const target = 'target' in step ? step.target : undefined
  const checked = step.kind === 'check' && step.text
  const texts = [
    action?.text,
    action?.option,
    action?.url,
    checked,
    target?.row?.[0],
    target?.role === 'link' && target.name,
  ]
  return [...new Set(texts)].filter((each): each is string => typeof each === 'string' && /^(?!.*\{\{)./s.test(each))
}
