import { unlessPageFails } from '#main/browser/errors'
import { shownDocuments } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import { likelyLastToNeedRow, type MissingRow, rowNeededBy } from '#shared/model/missing-rows'
import { numberOfStep, sentenceOf } from '#shared/model/steps'
import type { Position } from './position.ts'
import { unlessLost } from './scope.ts'

async function showsRowFor(turn: Turn, text: string): Promise<boolean> {
  for (const document of await shownDocuments(turn)) if (await turn.ask(document, 'hasRowFor', text)) return true
  return false
}

/** For a step that is lost, and has looked through the pages of its list. Undefined unless it lacks its row. */
export async function missingRowAt(turn: Turn, { step, siblings, frame }: Position): Promise<MissingRow | undefined> {
  const key = rowNeededBy(step)
  const row = key && unlessLost(() => frame.scope.fill(key).trim())
  if (!row || ((await showsRowFor(turn, row).catch(unlessPageFails)) ?? true)) return undefined
  const following = siblings.slice(siblings.indexOf(step))
  return {
    row,
    steps: following.map((each) => ({
      id: each.id,
      label: `${numberOfStep(frame.procedure.steps, each.id)}. ${each.name || frame.scope.describe(sentenceOf(each))}`,
    })),
    likelyLastId: (likelyLastToNeedRow(following) ?? step).id,
  }
}
