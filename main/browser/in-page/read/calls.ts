/** What the engine can ask about the values and lists of a document. */

import type { Description } from '#shared/model/descriptions'
import type { Box, Point } from '#shared/model/geometry'
import { toBox } from '../dom/boxes.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { elementAt, isFrame } from '../dom/tree.ts'
import { rowsWith } from '../match/sightings.ts'
import type { Values } from '../match/wording.ts'
import { forgetControl } from '../network/scene.ts'
import { cardsAt } from './cards.ts'
import { isEmptyPage } from './emptiness.ts'
import type { List } from './list.ts'
import { describeList, findList, listAt, longest, tableAround, tablesIn } from './lists.ts'
import { rectOf } from './markup.ts'
import { scrollersOf, scrollOnward, scrollToStart } from './scrollers.ts'
import { describeValue, type Value, valuesInside } from './values.ts'
import { glanceAt, type ListQuery, type View } from './view.ts'

export { trouble as listTrouble } from './trouble.ts'
export { findValue } from './values.ts'
export { viewList } from './view.ts'

/** The very element at a point, and not the control around it. */
export function exactlyAt({ x, y }: Point): { id: number; isFrame: boolean } | null {
  const hit = elementAt(x, y)
  return hit && { id: idOf(hit), isFrame: isFrame(hit) }
}

export const valueAt = (id: number): Value & { target: Description } => describeValue(elementOf(id))

export const valuesIn = (id: number): (Value & { target: Description })[] => valuesInside(elementOf(id))

export function listBoxAt(id: number): Box | null {
  const list = listAt(elementOf(id))
  return list ? toBox(rectOf(list.element)) : null
}

/** The list that an element is in or holds, with at most this many of its rows. */
export function listAround(id: number, mostRows: number): { target: Description; view: View; box: Box } | null {
  const list = listAt(elementOf(id))
  return list ? { target: describeList(list), view: glanceAt(list, mostRows), box: toBox(rectOf(list.element)) } : null
}

/** The longest table, and how many rows it has drawn. */
export function longestTable(): { target: Description; length: number } | null {
  const list = longest(tablesIn())
  return list ? { target: describeList(list), length: list.rows().length } : null
}

/** True if the list is there, or the page says that it is empty. Otherwise, how many lists fit. */
export function hasList(wanted: Description, values: Values): true | number {
  const list = findList(wanted, values)
  return typeof list !== 'number' || (list === 0 && isEmptyPage(wanted, values)) || list
}

/** Resolves to whether it moved on. */
export async function scrollList({ list: wanted, values }: ListQuery, to: 'start' | 'onward'): Promise<boolean> {
  const list = findList(wanted, values)
  if (typeof list === 'number') return false
  forgetControl()
  return to === 'onward' ? scrollOnward(list) : scrollToStart(list).then(() => false)
}

/** A shorter list is not one that loads more as it is scrolled. */
const SHORTEST_ENDLESS = 8

function mayGoOn(list: List): boolean {
  const { pager, room, extent } = glanceAt(list, 0)
  const drawn = list.rows().length
  const mayBeEndless =
    drawn >= SHORTEST_ENDLESS && extent.total === undefined && scrollersOf(list, list.rows()[0], 'Height').length > 0
  return (
    Boolean(pager.next ?? pager.back) ||
    pager.isUnmarked ||
    (extent.pages ?? 1) > 1 ||
    room.above ||
    room.below ||
    drawn < (extent.total ?? 0) ||
    mayBeEndless
  )
}

/** A lone block above a list, such as the page's header, can pass for a row too. So the longest run of them also counts. */
function likeliestRows(rows: Element[]): Element[] {
  const counts = new Map<Element | null, number>()
  for (const { parentElement } of rows) counts.set(parentElement, (counts.get(parentElement) ?? 0) + 1)
  const most = Math.max(...counts.values())
  const inLongest = rows.find(({ parentElement }) => counts.get(parentElement) === most)
  return [...new Set([rows[0], inLongest])].filter((row) => row !== undefined)
}

/** The lists that may have more rows than they show: those with a row like the sample, or else any. */
export function listsThatGoOn(sample: Description | null, values: Values): Description[] {
  const alike = sample && sample.role !== 'value' ? rowsWith(sample, values) : []
  if (alike.length > 0) {
    const rows = likeliestRows(alike.map(({ rowId }) => elementOf(rowId)))
    const own = rows.map(listAt).find((list) => list && mayGoOn(list))
    return own ? [describeList(own)] : []
  }
  const main = document.querySelector('main, [role=main]') ?? document.body
  const lists: (List | undefined)[] = [...tablesIn(), main ? cardsAt(main) : undefined]
  // The rows of a grid look like cards too.
  const own = lists
    .filter((list) => list !== undefined)
    .filter((list) => list.card === undefined || !tableAround(list.element))
  return own.filter(mayGoOn).map(describeList)
}
