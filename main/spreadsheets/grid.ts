import { type LeftOutRow, MAX_BATCH_COLUMNS, MAX_BATCH_ROWS } from '#shared/model/batches'

export interface Cell {
  text: string
  /** A workbook holds it as a number, so a point in it is a decimal point. */
  isNumber?: true
  /** The sheet shows it with fewer decimals than it has. */
  looksRounded?: true
  /** Spaces were taken off its ends. */
  wasPadded?: true
  /** Why the text is not a value, as the end of a sentence that begins with the column's heading. */
  problem?: string
}

export interface GridRow {
  /** As a spreadsheet numbers it. */
  number: number
  /** The cells up to the last one that is filled. */
  cells: Cell[]
  leftOut?: LeftOutRow['why']
}

/** The rows of a sheet that are not empty. */
export interface Grid {
  /** Null for a CSV file. */
  name: string | null
  rows: GridRow[]
  isHidden?: boolean
  /** The indexes of the hidden columns. */
  hiddenColumns?: number[]
  /** Why it cannot be run, should it be the sheet that is meant. */
  refusal?: string
}

export const TOO_WIDE = `This file has more than ${MAX_BATCH_COLUMNS} columns. Delete those that are not needed.`
export const TOO_LONG = `This file has more than ${MAX_BATCH_ROWS.toLocaleString('en')} rows. Split it into several.`

const SPREADSHEET_ERROR = /^#(?:N\/A|NAME\?|(?:REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC)!)$/
/** What Excel writes into a CSV file in place of a number of twelve digits or more. */
const SHORTENED = /^\d(?:[.,]\d{1,5})?E\+(?:1[1-9]|[2-9]\d)$/

export function cellOf(written: string): Cell {
  const text = written.trim()
  if (SHORTENED.test(text)) return { text, problem: `holds ${text}, a long number that has lost its last digits` }
  return SPREADSHEET_ERROR.test(text)
    ? { text, problem: `holds the error ${text}` }
    : { text, ...(text !== written && { wasPadded: true }) }
}

export const isFilled = ({ text, problem }: Cell): boolean => text !== '' || problem !== undefined

/** A title and notes may stand above the header. */
export const LOWEST_HEADER = 20

export interface Header {
  row: GridRow
  /** How many of the wanted names the row holds. */
  matches: number
}

/** "Order No." is `order_no`. */
export const keyOf = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '')

/** Of the rows that hold the most of `names`, the first that is wider than a title. */
export function findHeader(rows: GridRow[], names: string[]): Header | undefined {
  const wanted = [...new Set(names.map(keyOf))]
  const candidates = rows.slice(0, LOWEST_HEADER).map((row) => {
    const keys = new Set(row.cells.map(({ text }) => keyOf(text)))
    return { row, matches: wanted.filter((key) => keys.has(key)).length, width: row.cells.filter(isFilled).length }
  })
  const most = Math.max(...candidates.map(({ matches }) => matches))
  const best = candidates.filter(({ matches }) => matches === most)
  const widest = Math.max(...best.map(({ width }) => width))
  return best.find(({ width }) => width > widest / 2)
}
