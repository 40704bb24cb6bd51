import { enteredBy } from '#main/actions/traits'
import { WheelhouseError } from '#shared/errors'
import type { Description } from '#shared/model/descriptions'
import type { Draft, RowAnswer, RowQuestion } from '#shared/model/drafts'
import type { Procedure } from '#shared/model/routines'
import type { Step } from '#shared/model/steps'
import { holdsWords } from '../../inputs/occurrences.ts'
import { addParameter, proposeParameters } from '../../inputs/parameters.ts'
import { actionSteps, rewrite } from '../../rewrite.ts'
import { anyRow, isInMenu, rowKeyOf } from '../../targets/rows.ts'
import { namesIn } from '../../templates.ts'
import { repeatSteps } from '../repeat-steps.ts'

/** The row that a step acts in, if it is still the one that was recorded and no parameter stands for it. */
export function recordedRowOf(step: Step): string | undefined {
  const row = 'target' in step && step.target && !isInMenu(step.target) ? rowKeyOf(step.target) : undefined
  return row && namesIn(row).length === 0 ? row : undefined
}

/** Who types "Acme" and then picks the row for Acme has left no doubt. */
function wasSought(row: string, earlier: Step[]): boolean {
  return actionSteps(earlier).some(
    ({ action }) => holdsWords(enteredBy(action)?.toLowerCase() ?? '', row.toLowerCase()) && action.type !== 'select',
  )
}

/** They follow from the steps, so that an edit by hand closes those that it makes pointless. */
export function rowQuestionsOf({ procedure, meantRows }: Draft): RowQuestion[] {
  const { steps } = procedure
  const rows = steps.map(recordedRowOf)
  const proposals = proposeParameters(procedure)
  return steps.flatMap((step, index) => {
    const row = rows[index]
    if (!row || rows.indexOf(row) < index || meantRows.includes(row) || wasSought(row, steps.slice(0, index))) return []
    const end = steps.findIndex((later, at) => at > index && (later.kind === 'for_each' || (rows[at] ?? row) !== row))
    const last = steps.at(end < 0 ? -1 : end - 1) ?? step
    const parameter = proposals.find(({ value }) => value === row)?.name ?? 'item'
    return { row, stepId: step.id, parameter, lastStepId: last.id }
  })
}

function withAnswer(procedure: Procedure, first: Step, row: string, answer: RowAnswer): Procedure {
  const inFirstRow = (target: Description): Description => (rowKeyOf(target) === row ? anyRow(target) : target)
  switch (answer.rows) {
    case 'that_row':
      return procedure
    case 'parameter':
      return addParameter(procedure, { name: answer.parameter, value: row })
    case 'first_row':
      return rewrite(procedure, { description: inFirstRow })
    case 'every_row':
      return repeatSteps(procedure, first.id, answer.lastStepId)
  }
}

/** Applies to all the steps that act in this row. */
export function answerRow(draft: Draft, row: string, answer: RowAnswer): Draft {
  const first = draft.procedure.steps.find((step) => recordedRowOf(step) === row)
  if (!first) throw new WheelhouseError('usage', `No step acts in the row for ${row}.`)
  const meantRows = [...draft.meantRows.filter((each) => each !== row), ...(answer.rows === 'that_row' ? [row] : [])]
  return { ...draft, meantRows, procedure: withAnswer(draft.procedure, first, row, answer) }
}
