import type { Procedure } from '#shared/model/routines'
import { childrenOf, type Step, withBranches } from '#shared/model/steps'
import type { ActionStep } from '#shared/model/steps/action'
import { changed, type Rewriter } from './steps/definition.ts'
import { definitionOfStep, signInOf } from './steps/registry.ts'
import { mapStrings } from './templates.ts'

/** Treats all the sorts of text alike. */
export function everyText(change: (text: string) => string): Rewriter {
  return {
    text: change,
    address: change,
    file: change,
    folder: change,
    code: change,
    description: (each) => mapStrings(each, change),
  }
}

/** With the steps that it holds. */
export function rewriteStep(step: Step, rewriter: Rewriter): Step {
  const own = definitionOfStep(step).rewrite?.(step, rewriter) ?? step
  return withBranches(own, (steps) => steps.map((each) => rewriteStep(each, rewriter)))
}

export function rewrite(procedure: Procedure, rewriter: Rewriter): Procedure {
  const started = changed(procedure, ['url'], rewriter.address)
  return { ...started, steps: procedure.steps.map((step) => rewriteStep(step, rewriter)) }
}

/** Those of its own texts that may hold `{{names}}`. */
export function textsOfStep(step: Step): string[] {
  const texts: string[] = []
  definitionOfStep(step).rewrite?.(
    step,
    everyText((text) => {
      texts.push(text)
      return text
    }),
  )
  return texts
}

/** At any depth, but not those of a sign-in. */
export function actionSteps(steps: Step[]): ActionStep[] {
  return steps.flatMap((step) => (step.kind === 'action' ? step : signInOf(step) ? [] : actionSteps(childrenOf(step))))
}
