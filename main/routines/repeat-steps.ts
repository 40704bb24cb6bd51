import { WheelhouseError } from '#shared/errors'
import type { Procedure, RepeatStep } from '#shared/routines'
import { newStepId } from './distil.ts'
import { renaming, templating } from './parameters.ts'
import { allSteps, rewriteSimpleStep } from './rewrite.ts'
import { rowKeyOf } from './targets/rows.ts'
import { namesIn } from './templates.ts'

function refuse(message: string): never {
  throw new WheelhouseError('usage', message)
}

/** Makes a repeat of the steps from `first` to `last`. Where they named the first one's row, they then name `{{row}}`. */
export function repeatSteps(procedure: Procedure, first: string, last: string): Procedure {
  const { steps } = procedure
  const [from = -1, to = -1] = [first, last].map((id) => steps.findIndex((step) => step.id === id))
  const missing = from < 0 ? first : to < 0 ? last : undefined
  if (missing !== undefined) {
    const isInner = allSteps(steps).some(({ id }) => id === missing)
    refuse(isInner ? 'A step inside a repeat or a sign-in cannot be repeated again.' : `There is no step "${missing}".`)
  }
  if (to < from) refuse('The last step of a repeat cannot come before its first.')

  const chosen = steps
    .slice(from, to + 1)
    .map((step) => (step.kind === 'repeat' ? refuse('A repeat cannot hold another.') : step))
  const sample = chosen[0] && 'target' in chosen[0] ? chosen[0].target : undefined
  const key = sample && rowKeyOf(sample)
  if (!key) refuse('A repeat starts with a step that acts in a row of a list or a table.')

  const [parameter] = namesIn(key)
  const rewriter = key === `{{${parameter}}}` ? renaming(String(parameter), 'row') : templating(key, 'row')
  const repeat: RepeatStep = {
    kind: 'repeat',
    id: newStepId(),
    sample,
    steps: chosen.map((step) => rewriteSimpleStep(step, rewriter)),
  }
  return { ...procedure, steps: steps.toSpliced(from, chosen.length, repeat) }
}
