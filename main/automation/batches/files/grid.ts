import { type LeftOutRow, MAX_BATCH_COLUMNS, MAX_BATCH_ROWS } from '#shared/model/batches'

export interface Cell {
  text: string
  /** A workbook holds it as a number, so a point in it is a decimal point. */
  isNumber?: true
  /** Why the text is not a value, as the end of a sentence that begins with the column's heading. */
  problem?: string
}

export interface GridRow {
  /** As a spreadsheet numbers it. */
  number: number
  /** Up to the last that is filled. */
  cells: Cell[]
  leftOut?: LeftOutRow['why']
}

/** The rows of a sheet that are not empty. */
export interface Grid {
  /** Null for a CSV file. */
  name: string | null
  rows: GridRow[]
  isHidden?: boolean
  /** By their indexes. */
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
  return SPREADSHEET_ERROR.test(text) ? { text, problem: `holds the error ${text}` } : { text }
}

export const isFilled = ({ text, problem }: Cell): boolean => text !== '' || problem !== undefined
