/** Brings up a field's suggestions for a text, and waits until they are the answer to that text. */

import { type PageElement, unlessHidden } from '#main/browser/element'
import { ActionError } from '#main/browser/errors'
import type { Suggestions } from '#main/browser/in-page/widgets/suggestions'
import { press } from '#main/browser/input/keyboard'
import { click } from '#main/browser/input/pointer'
import type { Turn } from '#main/browser/turn'
import { nameInLabel } from '#shared/text/suggestions'
import { fill } from './fill.ts'

const ANSWER_MS = 20_000
/** For a list that comes by a way which cannot be followed, such as a worker or a socket. */
const UNTRACED_MS = 2000
const MOST_SEARCHES = 4
const MOST_PAGES = 30

interface Wish {
  option: string
  search: string | undefined
  isFound: (list: Suggestions) => boolean
}

export const suggestionsFor = (turn: Turn, { document, id }: PageElement): Promise<Suggestions> =>
  turn.ask(document, 'suggestionsFor', id)

/** Until the page has its answer, the list is that of an earlier text, and may lack the suggestion or its twin. */
async function answered(turn: Turn, field: PageElement): Promise<Suggestions> {
  const isAtRest = async (): Promise<boolean> => !(await suggestionsFor(turn, field)).isPending
  if (!(await turn.keepLooking(async () => (await isAtRest()) && turn.settle().then(isAtRest), { forMs: ANSWER_MS })))
    throw new ActionError(`Nothing was chosen: the suggestions were still loading after ${ANSWER_MS / 1000} s.`)
  return suggestionsFor(turn, field)
}

async function opened(turn: Turn, field: PageElement): Promise<Suggestions> {
  const before = await suggestionsFor(turn, field)
  if (before.listed.length > 0 && (await turn.ask(field.document, 'isListOpen', field.id))) return before
  await click(turn, await field.sibling(await turn.ask(field.document, 'surfaceOf', field.id))).catch(unlessHidden)
  await turn.settle()
  const list = await suggestionsFor(turn, field)
  if (list.searchBox !== null || list.listed.length > 0 || list.isPending) return list
  await turn.tell(field.document, 'focus', field.id)
  await press(turn, 'ArrowDown')
  return answered(turn, field)
}

/** A long list may draw or load its suggestions as it is scrolled. */
async function scrolledThrough(turn: Turn, field: PageElement, { isFound }: Wish): Promise<Suggestions> {
  let list = await answered(turn, field)
  for (let page = 0; page < MOST_PAGES && !isFound(list); page++) {
    if (!(await turn.tell(field.document, 'scrollOptions', field.id, 'on'))) break
    await turn.ask(field.document, 'nextFrame')
    list = await answered(turn, field)
  }
  return list
}

/** A site may search only a part of what it shows, such as the surname. Whatever is typed, the same suggestion is wanted. */
function searchesFor({ option, search }: Wish): string[] {
  const name = nameInLabel(option)
  const words = name.split(' ').filter(({ length }) => length > 2)
  return [...new Set([search ?? name, name, words[0], words.at(-1)])]
    .filter((text) => text !== undefined)
    .slice(0, MOST_SEARCHES)
}

/** What it gives holds the wanted suggestion, if the field has one. */
export async function findSuggestions(turn: Turn, field: PageElement, wish: Wish): Promise<Suggestions> {
  const { searchBox } = await opened(turn, field)
  if (searchBox === null) return scrolledThrough(turn, field, wish)
  let first: Suggestions | undefined
  const found = async (): Promise<Suggestions | false> => {
    const list = await answered(turn, field)
    return wish.isFound(list) && list
  }
  for (const text of searchesFor(wish)) {
    const box = (await suggestionsFor(turn, field)).searchBox ?? searchBox
    await fill(turn, await field.sibling(box), text, { replace: true })
    const list =
      (await turn.keepLooking(found, { forMs: first ? 0 : UNTRACED_MS })) ?? (await scrolledThrough(turn, field, wish))
    if (wish.isFound(list)) return list
    if (!first?.listed.length) first = list
  }
  return first ?? suggestionsFor(turn, field)
}
