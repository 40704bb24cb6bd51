import { MAX_BATCH_ROWS } from '#shared/batches'
import { refuse } from '#shared/refuse'
import type { Grid, GridRow } from './grid.ts'
import { findHeader } from './header.ts'
import { readCsv } from './read-csv.ts'

const ZIP = '504b0304'
/** The container of the old .xls format, and of a workbook with a password. */
const COMPOUND_FILE = 'd0cf11e0'

export interface Column {
  /** As the file has it. */
  written: string
  /** The same, but never empty, and never that of another column. */
  heading: string
}

/** A sheet below its header. */
export interface Table {
  sheet: string | null
  sheets: string[]
  columns: Column[]
  rows: GridRow[]
}

async function readGrids(bytes: Buffer, names: string[]): Promise<Grid[]> {
  const signature = bytes.toString('hex', 0, 4)
  if (signature === COMPOUND_FILE)
    refuse('This workbook has a password, or is in the old .xls format. Save it as .xlsx without one, or as CSV.')
  return signature === ZIP ? (await import('./read-xlsx.ts')).readXlsx(bytes) : [readCsv(bytes, names)]
}

function columnsOf({ cells }: GridRow): Column[] {
  const texts = cells.map(({ text }) => text)
  const isOwn = (text: string): boolean => text !== '' && texts.indexOf(text) === texts.lastIndexOf(text)
  return texts.map((written, index) => {
    if (isOwn(written)) return { written, heading: written }
    const mark = ` (column ${index + 1})`
    let heading = written === '' ? `Column ${index + 1}` : written + mark
    // The file may have that very heading.
    while (texts.includes(heading)) heading += mark
    return { written, heading }
  })
}

/** `names` are the headings to look for, which tell the header from a title, and the sheet that is meant from others. */
export async function readTable(bytes: Buffer, names: string[], sheet?: string): Promise<Table> {
  const grids = await readGrids(bytes, names)
  const sheets = grids.flatMap(({ name, rows }) => (name !== null && rows.length > 0 ? [name] : []))
  const wanted = grids.filter(({ name }) => sheet === undefined || name?.toLowerCase() === sheet.toLowerCase())
  if (sheet !== undefined && wanted.length === 0)
    refuse(`This file has no sheet "${sheet}".${sheets.length > 0 ? ` It has: ${sheets.join(', ')}.` : ''}`)

  const headed = wanted.flatMap((grid) => {
    const header = findHeader(grid.rows, names)
    return header ? [{ grid, header }] : []
  })
  const { grid, header } =
    headed.sort((a, b) => b.header.matches - a.header.matches)[0] ?? refuse('This file is empty.')
  const rows = grid.rows.filter(({ number }) => number > header.row.number)
  if (rows.length > MAX_BATCH_ROWS)
    refuse(`This file has more than ${MAX_BATCH_ROWS.toLocaleString('en')} rows. Split it into several.`)
  return { sheet: grid.name, sheets, columns: columnsOf(header.row), rows }
}
