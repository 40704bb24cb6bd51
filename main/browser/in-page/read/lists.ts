/** Finds the list at an element, describes it, and finds it again. */

import type { Description } from '#shared/model/descriptions'
import { isDisplayed } from '../dom/boxes.ts'
import { matches } from '../dom/members.ts'
import { nameOf } from '../dom/names.ts'
import { closest, contains, parentOf, queryDeep } from '../dom/tree.ts'
import { titlesBefore } from '../match/description-setting.ts'
import { textMatcher, type Values } from '../match/wording.ts'
import { Cards, cardsAt } from './cards.ts'
import { isEmptyPage } from './emptiness.ts'
import type { List } from './list.ts'
import { lastStepOf, outermost, pathOf } from './markup.ts'
import { isInSetting, narrowed, positionAmong, settingOf } from './setting.ts'
import { DATA_TABLE, Table } from './table.ts'

const headingsOf = (list: List): string[] => [...list.headings().values()].filter(Boolean)

const distinct = <Own extends List>(lists: Own[]): Own[] => [
  ...new Map(lists.map((list) => [list.element, list])).values(),
]

/** A table that holds another only lays the page out, unless it has headings. */
export function tablesIn(scope: Document | Element = document): Table[] {
  const tables = queryDeep(DATA_TABLE, scope)
    .filter(isDisplayed)
    .map((element) => new Table(element))
  return distinct(tables).filter((table) => !table.element.querySelector(DATA_TABLE) || headingsOf(table).length > 0)
}

export function longest(tables: Table[]): Table | undefined {
  const lengths = new Map(tables.map((table) => [table, table.rows().length]))
  return tables.toSorted((a, b) => (lengths.get(b) ?? 0) - (lengths.get(a) ?? 0))[0]
}

export function tableAround(element: Element): Table | undefined {
  const around = closest(element, (each) => matches(each, DATA_TABLE))
  return around ? new Table(around) : undefined
}

/** The list that an element is in, or else the longest that it holds. */
export function listAt(element: Element): List | undefined {
  const around = tableAround(element)
  if (around && (around.element === element || headingsOf(around).length > 0)) return around
  const inside = outermost(element, DATA_TABLE).length > 0 ? longest(tablesIn(element)) : undefined
  if (inside) return inside
  const cards = cardsAt(element)
  const isInCell =
    cards && around && closest(cards.element, (each) => matches(each, 'td, [role=cell], [role=gridcell]'))
  return around && !(isInCell && contains(around.element, isInCell) && cards.rows().length > around.rows().length)
    ? around
    : cards
}

function sharesHeadings(list: List, wanted: string[], values: Values): number {
  const now = headingsOf(list)
  return wanted.filter((heading) => now.some(textMatcher(heading, values))).length
}

/** The lists that are of the described sort, wherever they are. */
function listsLike({ card, path, headings }: Description, values: Values): List[] {
  if (card === undefined) {
    const tables = tablesIn()
    if (!headings?.length) return tables.filter((table) => path === undefined || headingsOf(table).length === 0)
    const shared = tables.map((table) => sharesHeadings(table, headings, values))
    // A grid that draws only some of its columns may be showing others today.
    const isSame = (table: Table): boolean => pathOf(table.element) === path && table.element.localName !== 'table'
    return tables.filter(
      (table, index) => (shared[index] ?? 0) * 2 > headings.length || ((shared[index] ?? 0) > 0 && isSame(table)),
    )
  }
  const holders = queryDeep(lastStepOf(path) || '*').filter((each) => pathOf(each) === path)
  const moved = /^[\w-]+\.\S+$/.test(card) ? queryDeep(card).flatMap((each) => parentOf(each) ?? []) : []
  const lists = [...new Set([...holders, ...moved])].map((holder) => new Cards(holder, card))
  // A holder that is known by its tag alone, and has no cards, may be any block of the page.
  return lists.filter(
    (list) => isDisplayed(list.element) && (/[.#]|[ou]l$/.test(lastStepOf(path)) || list.rows().length > 0),
  )
}

const titleOf = ({ element }: List): string => nameOf(element, 'group')

function inPlace(lists: List[], wanted: Description, values: Values): List[] {
  const { name, path, section: [title] = [], headings = [], hasNamesakes } = wanted
  const isAtPath = (list: List): boolean => pathOf(list.element) === path
  const isMeant = (list: List): boolean =>
    (lastStepOf(path).includes('#') && isAtPath(list)) ||
    (isInSetting(list.element, wanted, values) && (name === '' || textMatcher(name, values)(titleOf(list))))
  // Where there were others like it, a near fit may well be one of those.
  const fits = (list: List): boolean =>
    !hasNamesakes || (isAtPath(list) && sharesHeadings(list, headings, values) === headings.length)
  const placed = lists.filter((list) => isMeant(list) && fits(list))
  const [only, other] = lists
  // A notice with a heading of its own may have come between a list and its title.
  const isUnderNotice =
    placed.length === 0 &&
    only &&
    !other &&
    !hasNamesakes &&
    title !== undefined &&
    titlesBefore(only.element).some(textMatcher(title, values)) &&
    !isEmptyPage(wanted, values)
  return narrowed(
    isUnderNotice ? lists : placed,
    isAtPath,
    (list) => sharesHeadings(list, headings, values) === headingsOf(list).length,
  )
}

export function describeList(list: List): Description {
  const { element, card } = list
  const title = titleOf(list)
  const description: Description = {
    role: 'list',
    name: /\d/.test(title) ? '' : title,
    tag: element.localName,
    path: pathOf(element),
    ...(card === undefined ? { headings: headingsOf(list) } : { card }),
    ...settingOf(element),
  }
  const alike = listsLike(description, {})
  if (alike.length < 2) return description
  const named = { ...description, hasNamesakes: true }
  return { ...named, ...positionAmong(element, inPlace(alike, named, {})) }
}

/** A number says how many lists fit, if that is not one. */
export function findList(wanted: Description, values: Values): List | number {
  const found = inPlace(listsLike(wanted, values), wanted, values)
  const { index = 0, of = 1 } = wanted.position ?? {}
  return (found.length === of && found[index]) || found.length
}
