import { refuse } from '#shared/errors'
import type { Description } from '#shared/model/descriptions'
import type { Procedure } from '#shared/model/routines'
import { allSteps } from '#shared/model/steps'
import type { ForEachStep } from '#shared/model/steps/for-each'
import { findNamed } from '#shared/text/names'
import { renaming, templating } from '../inputs/parameters.ts'
import { rewrite, rewriteStep } from '../rewrite.ts'
import { rowKeyOf } from '../targets/rows.ts'
import { fillText, mapStrings, namesIn } from '../templates.ts'
import { newStepId } from './distil.ts'

/** A parameter that only chose the row has nothing left to choose. The sample then shows its default. */
function withoutRowParameter(procedure: Procedure, repeat: ForEachStep, given: Description, name: string): Procedure {
  const parameter = findNamed(procedure.parameters, name)
  if (!parameter) return procedure
  const example = parameter.default && namesIn(parameter.default).length === 0 ? parameter.default : name
  const sample = mapStrings(given, (text) => (namesIn(text).length > 0 ? fillText(text, { [name]: example }) : text))
  const without = {
    ...procedure,
    parameters: procedure.parameters.filter((each) => each !== parameter),
    steps: procedure.steps.map((step) => (step === repeat ? { ...repeat, list: { sample } } : step)),
  }
  const isStillUsed = JSON.stringify(rewrite(without, renaming(name, `${name}_`))) !== JSON.stringify(without)
  return isStillUsed ? procedure : without
}

/** Makes a repeat of the steps from `first` to `last`. Where they named the first one's row, they then name `{{row}}`. */
export function repeatSteps(procedure: Procedure, first: string, last: string): Procedure {
  const { steps } = procedure
  const [from = -1, to = -1] = [first, last].map((id) => steps.findIndex((step) => step.id === id))
  const missing = from < 0 ? first : to < 0 ? last : undefined
  if (missing !== undefined) {
    const isInner = allSteps(steps).some(({ id }) => id === missing)
    refuse(
      isInner
        ? 'Only steps that are not inside another can be made a repeat in this way.'
        : `There is no step "${missing}".`,
    )
  }
  if (to < from) refuse('The last step of a repeat cannot come before its first.')

  const chosen = steps.slice(from, to + 1)
  const sample = chosen[0] && 'target' in chosen[0] ? chosen[0].target : undefined
  const key = sample && rowKeyOf(sample)
  if (!key) refuse('A repeat starts with a step that acts in a row of a list or a table.')

  const [parameter] = namesIn(key)
  const rewriter = key === `{{${parameter}}}` ? renaming(String(parameter), 'row') : templating(key, 'row')
  const repeat: ForEachStep = {
    kind: 'for_each',
    id: newStepId(),
    list: { sample },
    as: 'row',
    steps: chosen.map((step) => rewriteStep(step, rewriter)),
  }
  const repeated = { ...procedure, steps: steps.toSpliced(from, chosen.length, repeat) }
  return parameter === undefined ? repeated : withoutRowParameter(repeated, repeat, sample, parameter)
}
