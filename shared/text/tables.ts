/** Rows as a table, for the screen and for a spreadsheet. */

import type { Row } from '../model/results.ts'

/** What a spreadsheet would run. A negative number is harmless, and so is a dash alone. */
export const LIKE_A_FORMULA = /^(?!-\p{Sc}?[\d.,' ]*[\p{Sc}%]?$)\s*[=+\-@]|^[\t\r]/u
/** Without it, Excel does not read a CSV file as UTF-8. */
export const BYTE_ORDER_MARK = '\uFEFF'

const isRow = (json: unknown): json is Row => typeof json === 'object' && json !== null && !Array.isArray(json)

export const isTable = (json: unknown): json is Row[] => Array.isArray(json) && json.length > 0 && json.every(isRow)

/** A result's JSON, or undefined for a result in words. */
export function jsonOf(result: string | null): object | undefined {
  try {
    return /^\s*[[{]/.test(result ?? '') ? (JSON.parse(result ?? '') as object) : undefined
  } catch {
    return undefined
  }
}

/** The list of objects that a result is, or the only one that it holds, and what it holds besides. */
export function tableIn(result: string | null): { rows: Row[]; rest: Row } | undefined {
  const json = jsonOf(result)
  if (isTable(json)) return { rows: json, rest: {} }
  if (!isRow(json)) return undefined
  const [rows, another] = Object.values(json).filter(isTable)
  if (!rows || another) return undefined
  return { rows, rest: Object.fromEntries(Object.entries(json).filter(([, value]) => value !== rows)) }
}

/** The result comes first, since an agent may have corrected there what it had collected. */
export const rowsOf = (result: string | null, collected: Row[]): Row[] => tableIn(result)?.rows ?? collected

export const columnsOf = (rows: Row[]): string[] => [...new Set(rows.flatMap((row) => Object.keys(row)))]

export function cellOf(row: Row, column: string): string {
  const value = Object.hasOwn(row, column) ? (row[column] ?? '') : ''
  return typeof value === 'string' ? value : JSON.stringify(value)
}

/** The headings, and then each row. */
export function gridOf(rows: Row[]): string[][] {
  const columns = columnsOf(rows)
  return [columns, ...rows.map((row) => columns.map((column) => cellOf(row, column)))]
}

function escaped(text: string): string {
  const plain = LIKE_A_FORMULA.test(text) ? `'${text}` : text
  return /[",;\t\r\n]/.test(plain) ? `"${plain.replaceAll('"', '""')}"` : plain
}

export function spreadsheetText(rows: Row[], delimiter: ',' | '\t'): string {
  return gridOf(rows)
    .map((cells) => cells.map(escaped).join(delimiter))
    .join('\r\n')
}

export const csvOf = (rows: Row[]): string =>
  rows.length > 0 ? `${BYTE_ORDER_MARK}${spreadsheetText(rows, ',')}\r\n` : ''

/** A result repeats its rows in the journal and in every report, so beyond this many characters it only counts them. */
const LONGEST_IN_RESULT = 2_000_000

/** The rows, or their number in words if they are too many for a result. */
export function rowsForResult<Own extends Row>(rows: Own[]): Own[] | string {
  let length = 0
  const fits = rows.every((row) => (length += JSON.stringify(row).length) <= LONGEST_IN_RESULT)
  return fits ? rows : `${rows.length.toLocaleString('en')} rows`
}
