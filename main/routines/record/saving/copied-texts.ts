/** What the agent copied from a page holds only for that day. Where no step reads it afresh, each run has to be given it. */

import type { Procedure } from '#shared/model/routines'
import { holdsWords } from '../../inputs/occurrences.ts'
import { addParameter } from '../../inputs/parameters.ts'
import { actionSteps } from '../../rewrite.ts'
import { enteredIn, nameAfter } from '../meaning/sources.ts'

export interface CopiedInput {
  name: string
  /** What it was in the run. */
  text: string
}

/** `taken` are the names of the routine's values. */
export function withCopiedInputs(
  given: Procedure,
  copied: string[],
  taken: string[],
): { procedure: Procedure; inputs: CopiedInput[] } {
  let procedure = given
  const inputs: CopiedInput[] = []
  // The longest first, so that "Ann" does not take part of "Ann Lee".
  for (const text of copied.toSorted((one, other) => other.length - one.length)) {
    const step = actionSteps(procedure.steps).find((each) => enteredIn([each]).some((own) => holdsWords(own, text)))
    if (!step) continue
    const names = [...taken, ...procedure.parameters.map((each) => each.name)]
    const name = nameAfter(step.target?.name ?? '', 'value', names)
    procedure = addParameter(procedure, { name, value: text, stepId: step.id, default: null })
    inputs.push({ name, text })
  }
  return { procedure, inputs }
}
