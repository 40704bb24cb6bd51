/** What the engine can ask about the values and lists of a document. */

import type { Description } from '#shared/model/descriptions'
import type { Box, Point } from '#shared/model/geometry'
import { toBox } from '../dom/boxes.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { elementAt, isFrame } from '../dom/tree.ts'
import type { Values } from '../match/wording.ts'
import { describeList, findList, listAt, longest, tablesIn } from './lists.ts'
import { rectOf } from './markup.ts'
import { scrollOnward, scrollToStart } from './scrollers.ts'
import { describeValue, type Value } from './values.ts'
import { glanceAt, isEmptyPage, type ListQuery, type View } from './view.ts'

export { trouble as listTrouble } from './trouble.ts'
export { findValue } from './values.ts'
export { viewList } from './view.ts'

/** The very element at a point, and not the control around it. */
export function exactlyAt({ x, y }: Point): { id: number; isFrame: boolean } | null {
  const hit = elementAt(x, y)
  return hit && { id: idOf(hit), isFrame: isFrame(hit) }
}

export const valueAt = (id: number): Value & { target: Description } => describeValue(elementOf(id))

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
  return to === 'onward' ? scrollOnward(list) : scrollToStart(list).then(() => false)
}
