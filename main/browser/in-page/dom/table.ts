/** Tables, whether of `<table>` or of ARIA roles. */

import { piecesOf } from '../match/description-texts.ts'
import { valueOf } from '../observe/line.ts'
import { isSecretField } from '../secrets/fields.ts'
import { isDisplayed } from './boxes.ts'
import { elementOf } from './ids.ts'
import { enclosing, matches } from './members.ts'
import { textOf } from './names.ts'
import { closest, queryDeep } from './tree.ts'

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

function contentOf(cell: Element): string {
  const fields = [...cell.querySelectorAll('input, select, textarea')].filter(
    (each) => isDisplayed(each) && !isSecretField(each),
  )
  return [textOf(cell), ...fields.map(valueOf)].filter(Boolean).join(' ')
}

function rowsIn(table: Element): Element[] {
  return [...table.querySelectorAll(ROW)].filter(
    (row) => enclosing(row, TABLE) === table && !isHeadRow(row) && isDisplayed(row),
  )
}

/** The table around an element, else the longest in it or in the document. A cell that spans is followed by blanks. */
export function tableOf(id: number | null): { headings: string[]; rows: string[][] } | null {
  const element = id === null ? null : elementOf(id)
  const around = closest(element, (each) => matches(each, TABLE))
  const tables = around
    ? [around]
    : queryDeep(TABLE, element ?? document).filter((each) => isDisplayed(each) && !each.querySelector(TABLE))
  const [longest] = tables
    .map((table) => ({ table, rows: rowsIn(table) }))
    .sort((a, b) => b.rows.length - a.rows.length)
  if (!longest) return null
  const above: { text: string; rowsLeft: number }[] = []
  const rows = longest.rows.map((row) => {
    const texts: string[] = []
    const carryDown = (): void => {
      for (let cell = above[texts.length]; cell && cell.rowsLeft-- > 0; cell = above[texts.length])
        texts.push(cell.text)
    }
    for (const cell of cellsIn(row)) {
      carryDown()
      const rowsLeft = cell instanceof HTMLTableCellElement ? cell.rowSpan - 1 : 0
      for (const text of [contentOf(cell), ...Array<string>(spanOf(cell) - 1).fill('')]) {
        above[texts.length] = { text, rowsLeft }
        texts.push(text)
      }
    }
    carryDown()
    return texts
  })
  return { headings: headingsOf(longest.table), rows }
}
