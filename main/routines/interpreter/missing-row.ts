import type { Turn } from '#main/browser/turn'
import { likelyLastToNeedRow, type MissingRow, rowExists, rowNeededBy } from '#shared/model/missing-rows'
import { numberOfStep, sentenceOf } from '#shared/model/steps'
import { holds } from '../steps/if/conditions.ts'
import type { Position } from './position.ts'

/** Undefined unless the step lacks its row, by the same test that an `if` around it would make. */
export async function missingRowAt(turn: Turn, { step, siblings, frame }: Position): Promise<MissingRow | undefined> {
  const row = rowNeededBy(step)
  const isThere = !row || (await holds(rowExists(row), turn, frame).catch(() => true))
  turn.signal.throwIfAborted()
  if (isThere) return undefined
  const following = siblings.slice(siblings.indexOf(step))
  return {
    row: frame.scope.describe(row),
    steps: following.map((each) => ({
      id: each.id,
      label: `${numberOfStep(frame.procedure.steps, each.id)}. ${each.name || frame.scope.describe(sentenceOf(each))}`,
    })),
    likelyLastId: (likelyLastToNeedRow(following) ?? step).id,
  }
}
