/** A sheet's cells as the file stores them, and what the spreadsheet does not show of them. */

import { MAX_BATCH_COLUMNS, MAX_BATCH_ROWS } from '#shared/model/batches'
import { LOWEST_HEADER, TOO_LONG, TOO_WIDE } from '../grid.ts'
import { type Archive, type Attributes, isTrue } from './archive.ts'

export interface StoredCell {
  /** Counts from 0. */
  column: number
  /** `s` for the number of a shared text, `n` for a number, and so on. */
  type: string
  style: number
  value?: string
  isFormula?: true
}

export interface StoredRow {
  number: number
  cells: StoredCell[]
  isHidden: boolean
  isTotals: boolean
}

export interface StoredSheet {
  rows: StoredRow[]
  hiddenColumns: number[]
  /** Why the sheet cannot be run. It then has only its first rows, among which the header is. */
  refusal?: string
}

interface CellPosition {
  column: number
  row: number
}

/** Beside the header and its titles, a sheet may have totals, and formulas that show nothing. */
const MOST_ROWS = MAX_BATCH_ROWS + 2 * LOWEST_HEADER
const ADDS_UP = /^(?:SUM\(|SUBTOTAL\(\d+,\s*)([$A-Z\d]+:[$A-Z\d]+)\)$/i

export function positionOf(address: string): CellPosition {
  const [, letters = '', digits] = /^\$?([A-Z]+)\$?(\d+)$/i.exec(address) ?? []
  if (!digits) throw new Error(`${address} is no cell.`)
  let column = 0
  for (const letter of letters.toUpperCase()) column = column * 26 + letter.charCodeAt(0) - 64
  return { column: column - 1, row: Number(digits) }
}

export function rangeOf(range: string): [from: CellPosition, to: CellPosition] {
  const [from = '', to = from] = range.split(':')
  return [positionOf(from), positionOf(to)]
}

/** Whether the formula adds up the cells above it, as the AutoSum button writes it. */
function isTotal(formula: string, { column, row }: CellPosition): boolean {
  const range = ADDS_UP.exec(formula)?.[1]
  if (!range || !/\d:.*\d$/.test(range)) return false
  const [from, to] = rangeOf(range)
  return from.column === column && to.column === column && to.row < row
}

async function totalsOfTables(archive: Archive, sheet: string): Promise<Set<number>> {
  const rows = new Set<number>()
  for (const { type, path } of await archive.linksOf(sheet))
    if (type === 'table')
      await archive.read(path, {
        open(name, { ref = '', totalsRowCount }) {
          if (name === 'table' && Number(totalsRowCount) > 0) rows.add(rangeOf(ref)[1].row)
        },
      })
  return rows
}

export async function readSheet(archive: Archive, path: string): Promise<StoredSheet> {
  const totals = await totalsOfTables(archive, path)
  const sheet: StoredSheet = { rows: [], hiddenColumns: [] }
  /** The ranges of array formulas, which are stored only in the first cell of their range. */
  const arrays: [CellPosition, CellPosition][] = []
  let row: StoredRow = { number: 0, cells: [], isHidden: false, isTotals: false }
  let cell: StoredCell = { column: -1, type: 'n', style: 0 }
  let shownRows = 0
  let isPhonetic = false

  function hideColumns({ min, max, hidden, width }: Attributes): void {
    if (!isTrue(hidden) && Number(width) !== 0) return
    for (let column = Math.max(Number(min), 1); column <= Math.min(Number(max), MAX_BATCH_COLUMNS); column++)
      sheet.hiddenColumns.push(column - 1)
  }

  function beginRow({ r, hidden, ht }: Attributes): void {
    const number = r === undefined ? row.number + 1 : Number(r)
    if (!Number.isSafeInteger(number) || number <= row.number) throw new Error('The rows are out of order.')
    row = { number, cells: [], isHidden: isTrue(hidden) || Number(ht) === 0, isTotals: totals.has(number) }
    cell = { column: -1, type: 'n', style: 0 }
  }

  function endCell(): void {
    const { column } = cell
    const isIn = ([from, to]: [CellPosition, CellPosition]): boolean =>
      column >= from.column && column <= to.column && row.number <= to.row
    if (!cell.isFormula && arrays.some(isIn)) cell.isFormula = true
    const isUnworked = cell.isFormula && (cell.value === undefined || cell.type !== 'str')
    if (!cell.value && !isUnworked) return
    if (column >= MAX_BATCH_COLUMNS) sheet.refusal ??= TOO_WIDE
    else row.cells.push(cell)
  }

  function endRow(): void {
    if (row.cells.length > 0) sheet.rows.push(row)
    if (row.cells.length > 0 && !row.isHidden && !row.isTotals && ++shownRows > MOST_ROWS) sheet.refusal ??= TOO_LONG
  }

  await archive.read(path, {
    open(name, attributes) {
      if (name === 'c') {
        const { r, t: type = 'n', s } = attributes
        cell = { column: r === undefined ? cell.column + 1 : positionOf(r).column, type, style: Number(s ?? 0) }
      } else if (name === 'row') beginRow(attributes)
      else if (name === 'col') hideColumns(attributes)
      else if (name === 'rPh') isPhonetic = true
      else if (name === 'f' && attributes.t === 'array' && attributes.ref?.includes(':'))
        arrays.push(rangeOf(attributes.ref))
    },
    close(name, text) {
      if (name === 'v') cell.value = text
      else if (name === 'c') endCell()
      else if (name === 't' && !isPhonetic) cell.value = (cell.value ?? '') + text
      else if (name === 'rPh') isPhonetic = false
      else if (name === 'f') {
        cell.isFormula = true
        row.isTotals ||= isTotal(text, { column: cell.column, row: row.number })
      } else if (name === 'row') endRow()
      // The XML after the cells has formulas too, which must not be attributed to the last cell.
      else if (name === 'sheetData') [row, cell] = [{ ...row }, { ...cell }]
    },
    isDone: () => sheet.refusal !== undefined,
  })
  return sheet.refusal ? { ...sheet, rows: sheet.rows.slice(0, LOWEST_HEADER) } : sheet
}
