import { unlessPageFails } from '#main/browser/errors'
import { shownDocuments } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import { type Description, rowTextsOf, soughtAmong } from '#shared/model/descriptions'
import { foldName } from '#shared/text/names'
import { quote } from '#shared/text/quote'
import { holdsWords } from '../inputs/occurrences.ts'
import { fillText, type Values } from '../templates.ts'

/** Who gave "Ann" and is told that she has no row might add her, though "Ann Lee" is there. */
export async function longerRowHint(turn: Turn, description: Description, given: Values): Promise<string | undefined> {
  const key = foldName(fillText(soughtAmong(rowTextsOf(description)) ?? '', given))
  if (key === '') return undefined
  for (const document of (await shownDocuments(turn).catch(unlessPageFails)) ?? []) {
    const cells = await turn.ask(document, 'cellsHolding', key).catch(unlessPageFails)
    const longer = cells?.find((cell) => foldName(cell) !== key && holdsWords(foldName(cell), key))
    if (longer) return `One says ${quote(turn.workspace.redactor.text(longer))}. If you meant that, give all of it.`
  }
  return undefined
}
