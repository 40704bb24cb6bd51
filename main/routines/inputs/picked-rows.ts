/** A value that is entered only after a row was picked may stand in that row by chance. It must not pick another. */

import { isDeepStrictEqual } from 'node:util'
import { enteredBy } from '#main/actions/traits'
import type { Description } from '#shared/model/descriptions'
import type { Procedure } from '#shared/model/routines'
import type { ActionStep } from '#shared/model/steps/action'
import { foldName } from '#shared/text/names'
import { actionSteps, rewrite } from '../rewrite.ts'
import type { Rewriter } from '../steps/definition.ts'
import { isInMenu, rowKeyOf } from '../targets/rows.ts'
import { holdsWords } from './occurrences.ts'

/** A record's number, or an e-mail address. */
const IDENTIFIER = /\d{3}|@/

const recordOf = (target: Description | undefined): string | undefined =>
  target && !isInMenu(target) ? rowKeyOf(target) : undefined

/** The steps up to the first that enters the value. None if the start address has it, or if it is never entered. */
function stepsUntilEntered(procedure: Procedure, rewriter: Rewriter): ActionStep[] {
  const after = rewrite(procedure, rewriter)
  const [steps, rewritten] = [actionSteps(procedure.steps), actionSteps(after.steps)]
  const first = steps.findIndex(({ action }, index) => !isDeepStrictEqual(action, rewritten[index]?.action))
  return after.url === procedure.url ? steps.slice(0, first + 1) : []
}

/** Limits the rewriter that puts an input in the place of `value`. The operator has said that `meantRows` stay. */
export function keepingPickedRows(
  procedure: Procedure,
  { value, meantRows = [] }: { value: string; meantRows?: string[] },
  rewriter: Rewriter,
): Rewriter {
  const steps = stepsUntilEntered(procedure, rewriter)
  const picked = steps.map(({ target }) => recordOf(target))
  const entering = steps.at(-1)
  const isInGoal = (text: string): boolean => holdsWords(foldName(procedure.intent), foldName(text))

  function description(before: Description): Description {
    const after = rewriter.description?.(before) ?? before
    const key = recordOf(before)
    if (!key || !entering) return after
    if (meantRows.includes(key)) return before
    if (!picked.includes(key) || foldName(key) === foldName(value)) return after
    if (key === recordOf(entering.target) || !isInGoal(value)) return before

    const texts = [key, ...(before.cells ?? []).map(({ text }) => text)]
    const others = texts.filter((text) => !holdsWords(foldName(text), foldName(value)))
    const named = others.find(isInGoal)
    // A goal may name a plain value only because it is to be entered, and the row otherwise: "Bob's", "the newest".
    const isPlainEntry = enteredBy(entering.action) === value && !IDENTIFIER.test(value)
    if (named && isPlainEntry) return before
    const rival = named ?? (isPlainEntry && others.includes(key) ? key : undefined)
    if (!rival) return after
    // Either may have picked the row. With both, a replay stops and does not guess.
    return isDeepStrictEqual(after.row, before.row)
      ? after
      : { ...after, row: [...new Set([rival, ...(after.row ?? [])])] }
  }
  return { ...rewriter, description }
}
