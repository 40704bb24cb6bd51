/** Tables, whether of `<table>` or of ARIA roles. */

import { piecesOf } from '../match/description-texts.ts'
import { enclosing } from './members.ts'

export const TABLE = 'table, [role=table], [role=grid], [role=treegrid]'
export const ROW = 'tr, [role=row]'
const HEAD = 'th, [role=columnheader]'
const DATA = 'td:not([role=columnheader]), [role=cell], [role=gridcell]'
export const CELL = `${HEAD}, ${DATA}, [role=rowheader]`

function cellsIn(row: Element): Element[] {
  return [...row.querySelectorAll(CELL)].filter((cell) => enclosing(cell.parentElement, ROW) === row)
}

export function isHeadRow(row: Element): boolean {
  return (
    enclosing(row, 'thead') !== null ||
    row.querySelector('[role=columnheader]') !== null ||
    (row.querySelector(HEAD) !== null && !row.querySelector(DATA))
  )
}

const spanOf = (cell: Element): number => (cell instanceof HTMLTableCellElement ? cell.colSpan : 1)

/** A column's heading, without the marks that show how it is sorted. */
function headingOf(cell: Element): string {
  const texts = piecesOf(cell).map(({ text }) => text)
  return texts.find((text) => /\p{L}/u.test(text)) ?? texts[0] ?? ''
}

function headingsOf(table: Element | null): string[] {
  const rows = table instanceof HTMLTableElement && table.tHead ? [...table.tHead.rows] : [table?.querySelector(ROW)]
  const heads = rows.flatMap((row) => (row && isHeadRow(row) ? [cellsIn(row)] : []))
  const titled = heads.map((cells) => cells.flatMap((cell) => Array<string>(spanOf(cell)).fill(headingOf(cell))))
  return titled.sort((a, b) => new Set(b).size - new Set(a).size)[0] ?? []
}

/** A row's cells, each with the heading over it. */
export function headedCells(
  row: Element,
  headings = headingsOf(enclosing(row, TABLE)),
): { cell: Element; heading: string }[] {
  let column = 0
  return cellsIn(row).map((cell) => {
    const heading = spanOf(cell) === 1 ? (headings[column] ?? '') : ''
    column += spanOf(cell)
    return { cell, heading }
  })
}
