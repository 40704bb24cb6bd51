import type { PageElement } from '#main/browser/element'
import { shownDocuments } from '#main/browser/locate'
import type { PageDocument } from '#main/browser/tabs/page-document'
import type { Turn } from '#main/browser/turn'
import type { Description } from '#shared/model/descriptions'

export interface FoundList {
  document: PageDocument
  list: Description
}

/** The list that an element is in or holds. Without one, the longest table in any frame. */
export async function listAt(turn: Turn, element: PageElement | null): Promise<FoundList | undefined> {
  const inner =
    element?.facts.role === 'iframe' && (await turn.wait(turn.tab.documents.inside(element.document, element.id)))
  if (element && !inner) {
    const around = await turn.ask(element.document, 'listAround', element.id, 0)
    return around ? { document: element.document, list: around.target } : undefined
  }
  const tables = await Promise.all(
    (inner ? [inner] : await shownDocuments(turn)).map(async (document) => {
      const table = await turn.ask(document, 'longestTable')
      return table ? [{ document, list: table.target, length: table.length }] : []
    }),
  )
  const [longest] = tables.flat().sort((a, b) => b.length - a.length)
  return longest && { document: longest.document, list: longest.list }
}
