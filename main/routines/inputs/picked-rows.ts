/** A value that is entered only after a row was picked may stand in that row by chance. It must not pick another. */

import { isDeepStrictEqual } from 'node:util'
import type { Description } from '#shared/model/descriptions'
import type { Procedure } from '#shared/model/routines'
import type { ActionStep } from '#shared/model/steps/action'
import { foldName } from '#shared/text/names'
import { actionSteps, rewrite } from '../rewrite.ts'
import type { Rewriter } from '../steps/definition.ts'
import { isInMenu, rowKeyOf } from '../targets/rows.ts'
import { holdsWords } from './occurrences.ts'

const recordOf = (target: Description | undefined): string | undefined =>
  target && !isInMenu(target) ? rowKeyOf(target) : undefined

/** The steps up to the first that enters the value. None if the start address has it, or if it is never entered. */
function stepsUntilEntered(procedure: Procedure, rewriter: Rewriter): ActionStep[] {
  const after = rewrite(procedure, rewriter)
  const [steps, rewritten] = [actionSteps(procedure.steps), actionSteps(after.steps)]
  const first = steps.findIndex(({ action }, index) => !isDeepStrictEqual(action, rewritten[index]?.action))
  return after.url === procedure.url ? steps.slice(0, first + 1) : []
}

/** Limits the rewriter that puts an input in the place of `value`. */
export function keepingPickedRows(procedure: Procedure, value: string, rewriter: Rewriter): Rewriter {
  const picked = stepsUntilEntered(procedure, rewriter).map(({ target }) => recordOf(target))
  const isNamed = (text: string): boolean => holdsWords(foldName(procedure.intent), foldName(text))
  return {
    ...rewriter,
    description(before) {
      const after = rewriter.description?.(before) ?? before
      const key = recordOf(before)
      if (!key || !picked.includes(key) || foldName(key) === foldName(value)) return after
      const isEnteredInRow = key === picked.at(-1)
      if (isEnteredInRow || !isNamed(value)) return before
      // Where the goal names both, either may have picked the row. With both, a replay stops and does not guess.
      const hasLostKey = isNamed(key) && !holdsWords(key, value) && after.row?.includes(key) === false
      return hasLostKey ? { ...after, row: [key, ...(after.row ?? [])] } : after
    },
  }
}
