/** What a list shows at one moment, as the engine is told of it. */

import type { Description } from '#shared/model/descriptions'
import { idOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { queryDeep } from '../dom/tree.ts'
import { saysLoading, type Values } from '../match/wording.ts'
import { BUSY } from '../observe/messages.ts'
import { type Obstacle, obstacle } from '../observe/obstacles.ts'
import { hasPendingWork, isLoading } from '../observe/quiet.ts'
import { isEmptyPage } from './emptiness.ts'
import { type Cell, linkOf, type List, numberIn, type Row } from './list.ts'
import { findList } from './lists.ts'
import { isDrawn } from './markup.ts'
import { type Pager, pagerAmong } from './pager.ts'
import { acrossColumns, offsetOf, roomAround, scrollersOf } from './scrollers.ts'
import { type Extent, extentIn, saysEmpty } from './statements.ts'
import { type Line, surroundingsOf } from './surroundings.ts'
import { Table } from './table.ts'
import { watchRequests } from './trouble.ts'

const RECORD_ID = ['data-id', 'data-key', 'data-row-key', 'row-id', 'id']

export interface ListQuery {
  list: Description
  values: Values
  next: Description | null
  withLinks: boolean
}

export interface ViewedColumn {
  /** What a step knows it by. */
  from: string
  name: string
  /** It is kept even if it is blank. */
  isHeaded: boolean
  isSpare?: true
}

export interface ViewedRow {
  /** By `from`. */
  texts: Record<string, string>
  links?: Record<string, string>
  /** What its markup calls the record. */
  id?: string
  index?: number
  /** The number of its element, and where that lies in all that scrolls. */
  element: number
  offset: number
}

export interface View {
  columns: ViewedColumn[]
  /** How many rows come before `rows`, and are just those of the view before. */
  kept: number
  rows: ViewedRow[]
  extent: Extent
  pager: Pager
  room: { above: boolean; below: boolean }
  saysEmpty: boolean
  /** A spinner or the like is shown: `over` the rows, or `beside` them. */
  busy?: 'over' | 'beside'
}

export interface Sight {
  /** A number says how many lists fit the description, if that is not one. */
  view: View | number
  /** There is no list, and the page says that it has nothing to list. */
  isEmptyPage: boolean
  /** A request or a timer that the last action set off is not over. */
  isPending: boolean
  /** Any request is open that is not plainly a poll. */
  isLoading: boolean
  obstacle: Obstacle | null
}

/** The rows of the last view. A list that grows is read only from there on, or reading it would take ever longer. */
let viewed: { element: Element; text: string }[] = []
const hasAllColumns = new WeakSet<Element>()

function recordIdOf({ element }: Row): string | undefined {
  const ids = RECORD_ID.map((name) => element.getAttribute(name))
  return (
    [...ids, element.querySelector('[type=checkbox][value]')?.getAttribute('value')].find((id) =>
      /\d/.test(id ?? ''),
    ) ?? undefined
  )
}

/** Each column gets a name, and no two the same. */
function columnsOf(headings: Map<number, string>, cells: Cell[]): Map<Cell['slot'], ViewedColumn> {
  const slots = new Map<Cell['slot'], Pick<Cell, 'heading' | 'isSpare'>>(
    Array.from(headings, ([slot, heading]) => [slot, { heading }]),
  )
  for (const cell of cells) if (!slots.has(cell.slot) || slots.get(cell.slot)?.isSpare) slots.set(cell.slot, cell)
  const names = new Set<string>()
  const columns = [...slots].sort(([a], [b]) => (typeof a === 'number' && typeof b === 'number' ? a - b : 0))
  return new Map(
    columns.map(([slot, { heading, isSpare }]) => {
      const stem = heading || `Column ${Number(slot) + 1}`
      let name = stem
      for (let number = 2; names.has(name); number++) name = `${stem} ${number}`
      names.add(name)
      const isOfTable = typeof slot === 'number'
      return [slot, { from: isOfTable ? name : slot, name, isHeaded: isOfTable && heading !== '' && !isSpare, isSpare }]
    }),
  )
}

type Read = Cell & { link?: string }

/** The cells of a list as far as it has drawn them, on one look or on several. */
class Sheet {
  readonly headings = new Map<number, string>()
  readonly cells = new Map<Row, Map<Cell['slot'], Read>>()
  readonly #list: List
  readonly #withLinks: boolean

  constructor(list: List, rows: Row[], withLinks: boolean) {
    this.#list = list
    this.#withLinks = withLinks
    for (const row of rows) this.cells.set(row, new Map())
  }

  get width(): number {
    return this.cells.values().next().value?.size ?? 0
  }

  /** `drawn` are the same rows, which the grid may have drawn anew. */
  look(drawn: Row[]): void {
    for (const [slot, heading] of this.#list.headings()) this.headings.set(slot, heading)
    const rows = [...this.cells.keys()]
    for (const [at, cells] of this.#list.cellsOf(drawn).entries()) {
      const index = drawn[at]?.index
      const row = rows[at]?.index === index ? rows[at] : rows.find((each) => each.index === index)
      for (const cell of cells)
        if (row) this.cells.get(row)?.set(cell.slot, this.#withLinks ? { ...cell, link: linkOf(cell.element) } : cell)
    }
  }
}

function busyAt(list: List, lines: Line[]): View['busy'] {
  const isSpinner = (each: Element): boolean => !matches(each, '[aria-valuenow], progress[value]') && isDrawn(each)
  if (matches(list.element, '[aria-busy=true], [aria-busy=true] *')) return 'over'
  const spinners = queryDeep(BUSY, list.element.parentElement ?? list.element)
  const isOfList = (each: Element): boolean =>
    !matches(each, ':is(td, [role$=cell]):not(:only-child) *') && isSpinner(each)
  return lines.some(({ text }) => saysLoading(text)) || spinners.some(isOfList) ? 'beside' : undefined
}

function viewOf(list: List, all: Row[], sheet: Sheet, next: Description | null): View {
  const columns = columnsOf(
    sheet.headings,
    [...sheet.cells.values()].flatMap((cells) => [...cells.values()]),
  )
  const [scroller] = scrollersOf(list, all[0], 'Height')
  const rows = Array.from(sheet.cells, ([row, cells]): ViewedRow => {
    const byColumn = (pick: (cell: Read) => string | undefined): Record<string, string> =>
      Object.fromEntries(
        [...columns].flatMap(([slot, { from }]) => {
          const cell = cells.get(slot)
          const text = cell && pick(cell)
          return text ? [[from, text]] : []
        }),
      )
    const links = byColumn(({ link }) => link)
    return {
      texts: byColumn(({ text }) => text),
      ...(Object.keys(links).length > 0 && { links }),
      id: recordIdOf(row),
      element: idOf(row.element),
      index: row.index,
      offset: offsetOf(row, scroller),
    }
  })
  const { lines, controls } = surroundingsOf(
    list,
    all.flatMap(({ element, others }) => [element, ...others]),
  )
  const stated = extentIn(lines)
  const declared = list instanceof Table ? list.declaredCount : all[0] && numberIn(all[0].element, 'aria-setsize')
  const isDeclared =
    declared !== undefined && (stated.total === undefined || (stated.isRough && declared > stated.total))
  return {
    columns: [...columns.values()],
    kept: all.length - rows.length,
    rows,
    extent: isDeclared ? { ...stated, total: declared, isRough: true } : stated,
    pager: pagerAmong(controls, next, list.element),
    room: roomAround(list, all),
    saysEmpty: all.length === 0 && saysEmpty(lines),
    busy: busyAt(list, lines),
  }
}

/** Moves nothing, so it has only the rows and columns that are drawn. */
export function glanceAt(list: List, mostRows: number): View {
  const rows = list.rows()
  const sheet = new Sheet(list, rows.slice(0, mostRows), true)
  sheet.look(rows.slice(0, mostRows))
  return { ...viewOf(list, rows, sheet, null), kept: 0 }
}

/** With `goesOn`, the caller still has the rows of the view before. */
export async function viewList(query: ListQuery, goesOn: boolean): Promise<Sight> {
  watchRequests()
  const list = findList(query.list, query.values)
  const page = { isPending: hasPendingWork(), isLoading: isLoading(), obstacle: obstacle() }
  if (typeof list === 'number')
    return { ...page, view: list, isEmptyPage: list === 0 && isEmptyPage(query.list, query.values) }

  const all = list.rows()
  const now = all.map(({ element }) => ({ element, text: element.textContent }))
  const isKept =
    goesOn &&
    viewed.every(({ element, text }, at) => now[at]?.element === element && now[at].text === text && text !== '')
  const kept = isKept && !list.element.querySelector('[rowspan]') ? viewed.length : 0
  viewed = now
  const sheet = new Sheet(list, all.slice(kept), query.withLinks)
  sheet.look(all.slice(kept))
  const { width } = sheet
  if (list instanceof Table && list.element.localName !== 'table' && width > 0 && !hasAllColumns.has(list.element)) {
    await acrossColumns(list, () => sheet.look(list.rows().slice(kept)))
    if (sheet.width === width) hasAllColumns.add(list.element)
  }
  return { ...page, view: viewOf(list, all, sheet, query.next), isEmptyPage: false }
}
