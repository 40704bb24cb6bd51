import { definitionOf } from '#main/actions/parse'
import type { Action } from '#shared/model/actions'
import type { Description } from '#shared/model/descriptions'
import type { ActionStep, Procedure, SimpleStep, Step } from '#shared/model/routines'

/** What becomes of each sort of text in a procedure. A sort that is left out stays as it is. */
export interface Rewriter {
  /** What is typed, chosen, answered, looked for or asked. */
  text?: (text: string) => string
  address?: (address: string) => string
  file?: (path: string) => string
  /** A key or a selector. */
  code?: (code: string) => string
  description?: (description: Description) => Description
}

const SORT_OF_FIELD = {
  text: 'text',
  option: 'text',
  account: 'text',
  username: 'text',
  url: 'address',
  files: 'file',
  key: 'code',
  selector: 'code',
} as const

/** A copy of a JSON value with each of its strings changed. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_, each: unknown) => (typeof each === 'string' ? change(each) : each))
}

/** Treats all the sorts alike. */
export function everyText(change: (text: string) => string): Rewriter {
  return { text: change, address: change, file: change, code: change, description: (each) => mapStrings(each, change) }
}

function changed<Holder extends object, Key extends keyof Holder>(
  holder: Holder,
  keys: Key[],
  change: ((value: NonNullable<Holder[Key]>) => Holder[Key]) | undefined,
): Holder {
  const copy = { ...holder }
  for (const key of keys) if (change && holder[key]) copy[key] = change(holder[key])
  return copy
}

/** Any other field of a program's own action is taken for text. */
function sortsOf({ type, ...fields }: Action): Record<string, Exclude<keyof Rewriter, 'description'>> {
  const others = definitionOf(type) ? [] : Object.keys(fields)
  return { ...Object.fromEntries(others.map((field) => [field, 'text'] as const)), ...SORT_OF_FIELD }
}

function rewriteAction(action: Action, rewriter: Rewriter): Action {
  return Object.entries(sortsOf(action)).reduce((result, [field, sort]) => {
    const change = rewriter[sort]
    return changed(result, [field], change && ((content) => mapStrings(content, change)))
  }, action)
}

function rewriteActionStep(step: ActionStep, rewriter: Rewriter): ActionStep {
  return changed({ ...step, action: rewriteAction(step.action, rewriter) }, ['target', 'to'], rewriter.description)
}

export function rewriteSimpleStep(step: SimpleStep, rewriter: Rewriter): SimpleStep {
  switch (step.kind) {
    case 'action':
      return rewriteActionStep(step, rewriter)
    case 'sign_in': {
      const steps = step.steps.map((each) => rewriteActionStep(each, rewriter))
      return changed({ ...step, steps }, ['landsOn'], rewriter.address)
    }
    case 'script':
      return step
    case 'person':
      return changed(step, ['reason'], rewriter.text)
    case 'goal':
      return changed(step, ['goal'], rewriter.text)
    case 'extract':
      return changed(step, ['target'], rewriter.description)
    case 'check':
      return changed(step, ['text'], rewriter.text)
  }
}

export function rewriteStep(step: Step, rewriter: Rewriter): Step {
  if (step.kind !== 'repeat') return rewriteSimpleStep(step, rewriter)
  const steps = step.steps.map((each) => rewriteSimpleStep(each, rewriter))
  return changed(changed({ ...step, steps }, ['sample'], rewriter.description), ['containing'], rewriter.text)
}

export function rewrite(procedure: Procedure, rewriter: Rewriter): Procedure {
  const started = changed(procedure, ['url'], rewriter.address)
  return { ...started, steps: procedure.steps.map((step) => rewriteStep(step, rewriter)) }
}

/** Each step, followed by those that it holds. */
export function allSteps(steps: Step[]): Step[] {
  return steps.flatMap((step) => ('steps' in step ? [step, ...allSteps(step.steps)] : step))
}

/** Those that a script counts its orders by. In a repeat, the steps before the repeat are followed by its own. */
export function earlierSteps(steps: Step[], id: string): Step[] {
  const index = steps.findIndex((step) => allSteps([step]).some((each) => each.id === id))
  const holder = steps[index]
  return [...steps.slice(0, index), ...(holder?.kind === 'repeat' ? earlierSteps(holder.steps, id) : [])]
}

/** Those of repeats too, but not those of a sign-in. */
export function actionSteps(steps: Step[]): ActionStep[] {
  return steps.flatMap((step) =>
    step.kind === 'repeat' ? actionSteps(step.steps) : step.kind === 'action' ? step : [],
  )
}
