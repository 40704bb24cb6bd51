/** A table or a grid as a list: of `<table>` or of ARIA roles, with headings over several rows, spans and pinned columns. */

import { enclosing, matches } from '../dom/members.ts'
import { CELL, isHeadRow, ROW } from '../dom/table.ts'
import { closest, lineage, parentOf } from '../dom/tree.ts'
import { piecesOf } from '../match/description-texts.ts'
import { type Cell, contentOf, inShownOrder, type List, numberIn, type Row } from './list.ts'
import { isDrawn, outermost } from './markup.ts'

export const DATA_TABLE = 'table:not([role=none], [role=presentation]), [role=table], [role=grid], [role=treegrid]'
const HEAD = 'th, [role=columnheader]'
/** The classes of the parts of a grid whose rows are totals or filters. */
const NO_RECORDS = /footer|header-row|calcs|(pinned|floating)-(top|bottom)/i
const TOTAL =
  /^((sub|(grand|page|running|overall) )?-?totals?( \(.*\)| (for|of|on|this|all) .*)?|sum|(zwischen)?summe|gesamt\w*|totaal|totale):?$/i
const COLUMN_NAME = /field|col-?id|column-?(id|key)/
const MOST_WRAPPERS = 4

interface Placed {
  element: Element
  column: number
  span: number
}

const spanOf = (cell: Element): number =>
  cell instanceof HTMLTableCellElement ? cell.colSpan : (numberIn(cell, 'aria-colspan') ?? 1)

function cellsIn(row: Element): Element[] {
  if (row instanceof HTMLTableRowElement) return [...row.cells]
  // A group of columns may hold the headings of its own.
  return outermost(row, CELL, DATA_TABLE).flatMap((cell) =>
    matches(cell, HEAD) && cell.querySelector(HEAD) ? cellsIn(cell) : cell,
  )
}

/** Each row's cells by column. A cell that spans rows is in each of them. */
function layOut(rows: Element[][]): Placed[][] {
  let above: (Placed & { rowsLeft: number })[] = []
  return rows.map((cells) => {
    const carried = above.filter((cell) => cell.rowsLeft-- > 0)
    let next = 0
    const own = cells.map((element) => {
      for (const { column, span } of carried) if (column === next) next += span
      const column = (numberIn(element, 'aria-colindex') ?? next + 1) - 1
      const span = spanOf(element)
      next = column + span
      return { element, column, span, rowsLeft: element instanceof HTMLTableCellElement ? element.rowSpan - 1 : 0 }
    })
    return (above = carried.length > 0 ? [...carried, ...own].sort((a, b) => a.column - b.column) : own)
  })
}

/** Without the marks that show how the column is sorted. */
function headingOf(cell: Element): string {
  const pieces = piecesOf(cell)
  const first = pieces.find(({ text }) => /\p{L}/u.test(text)) ?? pieces[0]
  return pieces.flatMap(({ text, holder }) => (holder === first?.holder ? text : [])).join(' ')
}

const allRowsIn = (table: Element): Element[] => outermost(table, ROW, DATA_TABLE)

function isBold(row: Element | undefined): boolean {
  const pieces = row ? piecesOf(row) : []
  return pieces.length > 0 && pieces.every(({ holder }) => Number(getComputedStyle(holder).fontWeight) >= 600)
}

function headRowsAmong(rows: Element[]): Element[] {
  const end = rows.findIndex((row) => !isHeadRow(row) && cellsIn(row).length > 1)
  const heads = rows.slice(0, end < 0 ? undefined : end).filter((row) => isHeadRow(row) && !enclosing(row, 'tfoot'))
  return heads.length === 0 && rows.length > 1 && isBold(rows[0]) && !isBold(rows[1]) ? rows.slice(0, 1) : heads
}

const isOnlyHead = (table: Element): boolean => allRowsIn(table).length > 0 && allRowsIn(table).every(isHeadRow)

/** Headings that stay put while the rows scroll are often a table of their own, just before that of the rows. */
function halvesAround(table: Element): [head: Element, body: Element] | undefined {
  for (const outer of [...lineage(parentOf(table))].slice(0, MOST_WRAPPERS)) {
    const [head, body] = outermost(outer, DATA_TABLE)
    if (!head || !body) continue
    const isOwnHead = headRowsAmong(allRowsIn(body)).some((row) => row.getBoundingClientRect().height > 2)
    return [head, body].includes(table) && isOnlyHead(head) && !isOwnHead ? [head, body] : undefined
  }
  return undefined
}

function isRecord(row: Element, table: Element, width: number): boolean {
  const cells = cellsIn(row)
  const [first] = cells
  // One cell across the table is a group's title, a pager, or the news that there are no rows.
  if (!first || (cells.length === 1 && (spanOf(first) > 1 || (width > 1 && row.localName === 'tr')))) return false
  if (isHeadRow(row) || !isDrawn(row)) return false
  const texts = cells.map(({ textContent }) => textContent.trim())
  if (TOTAL.test(texts.find(Boolean) ?? '') && (texts.includes('') || cells.length < width)) return false
  const isAside = (outer: Element): boolean =>
    outer === table || outer.localName === 'tfoot' || NO_RECORDS.test(outer.getAttribute('class') ?? '')
  return closest(row, isAside) === table
}

export class Table implements List {
  readonly element: Element
  readonly #head: Element

  constructor(element: Element) {
    ;[this.#head, this.element] = halvesAround(element) ?? [element, element]
  }

  headings(): Map<number, string> {
    return new Map([...this.#heads()].flatMap(([column, head]) => (isHidden(head) ? [] : [[column, head.heading]])))
  }

  rows(): Row[] {
    const heads = headRowsAmong(allRowsIn(this.#head))
    const width = this.#heads().size
    const rows = new Map<number | Element, Row>()
    for (const element of allRowsIn(this.element)) {
      if (heads.includes(element) || !isRecord(element, this.element, width)) continue
      const index = numberIn(element, 'aria-rowindex')
      const known = rows.get(index ?? element)
      if (known) known.others.push(element)
      else rows.set(index ?? element, { element, others: [], index })
    }
    return inShownOrder([...rows.values()])
  }

  cellsOf(rows: Row[]): Cell[][] {
    const heads = this.#heads()
    const hidden = new Set([...heads].flatMap(([column, head]) => (isHidden(head) ? column : [])))
    return layOut(rows.map(({ element, others }) => [element, ...others].flatMap(cellsIn))).map((cells) => {
      const isInOrder =
        cells.length === heads.size || cells.every(({ element }) => matches(element, 'td, th, [aria-colindex]'))
      return cells.map(({ element, column }) => {
        const slot = isInOrder ? column : (columnOver(element, heads) ?? column)
        const heading = heads.get(slot)?.heading ?? ''
        const text = contentOf(element, { readsTicks: heading !== '' })
        return { slot, heading, element, text, isSpare: hidden.has(slot) || undefined }
      })
    })
  }

  /** How many rows its markup says that it has, if it does. */
  get declaredCount(): number | undefined {
    const count = numberIn(this.element, 'aria-rowcount')
    if (count === undefined) return undefined
    const all = new Set(allRowsIn(this.element).map((row) => row.getAttribute('aria-rowindex') ?? row))
    return count - (all.size - this.rows().length)
  }

  /** The lowest heading over each column. Where two would be the same, each has that of its group before it. */
  #heads(): Map<number, Head> {
    const heads = new Map<number, Head & { group: string }>()
    for (const { element, column, span } of layOut(headRowsAmong(allRowsIn(this.#head)).map(cellsIn)).flat()) {
      const heading = headingOf(element)
      for (let each = column; each < column + span; each++) {
        const upper = heads.get(each)
        if (!upper || (heading && upper.element !== element))
          heads.set(each, { element, heading, group: upper?.heading === heading ? '' : (upper?.heading ?? '') })
      }
    }
    const all = [...heads.values()].map(({ heading }) => heading)
    for (const head of heads.values())
      if (all.indexOf(head.heading) !== all.lastIndexOf(head.heading))
        head.heading = `${head.group} ${head.heading}`.trim()
    return heads
  }
}

interface Head {
  element: Element
  heading: string
}

const isHidden = ({ element }: Head): boolean => getComputedStyle(element).display === 'none'

/** For a grid that draws only some of a row's cells, and does not number them. */
function columnOver(cell: Element, heads: Map<number, Head>): number | undefined {
  const attribute = cell.getAttributeNames().find((name) => COLUMN_NAME.test(name))
  const isOver = (head: Element): boolean =>
    attribute && head.hasAttribute(attribute)
      ? head.getAttribute(attribute) === cell.getAttribute(attribute)
      : !attribute && Math.abs(head.getBoundingClientRect().left - cell.getBoundingClientRect().left) < 3
  return [...heads].find(([, { element }]) => isOver(element))?.[0]
}
