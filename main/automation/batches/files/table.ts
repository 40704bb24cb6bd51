import { findHeader, type Grid, type GridRow, TOO_LONG } from '#main/spreadsheets/grid'
import { readCsv } from '#main/spreadsheets/read-csv'
import { refuse } from '#shared/errors'
import { type BatchSource, type EncodingReading, type LeftOutRow, MAX_BATCH_ROWS } from '#shared/model/batches'
import { rowsInWords } from '#shared/text/format'
import { numbersIn, plainFigure } from '#shared/text/numbers'

const ZIP = '504b0304'
/** The container of the old .xls format, and of a workbook with a password. */
const COMPOUND_FILE = 'd0cf11e0'

export interface Column {
  /** The heading as it is written in the file. */
  written: string
  /** The heading made unique, and never empty. */
  heading: string
  isHidden?: boolean
}

/** A sheet below its header. */
export interface Table {
  sheet: string | null
  sheets: string[]
  hiddenSheets: string[]
  text: EncodingReading | null
  columns: Column[]
  rows: GridRow[]
  leftOut: LeftOutRow[]
}

type Choices = Pick<BatchSource, 'sheet' | 'encoding'>

async function readGrids(
  bytes: Buffer,
  names: string[],
  { encoding }: Choices,
): Promise<{ grids: Grid[]; reading?: EncodingReading }> {
  const signature = bytes.toString('hex', 0, 4)
  if (signature === COMPOUND_FILE)
    refuse('This workbook has a password, or is in the old .xls format. Save it as .xlsx without one, or as CSV.')
  if (signature === ZIP) return { grids: await (await import('#main/spreadsheets/xlsx/workbook')).readXlsx(bytes) }
  const { text, reading } = await (await import('#main/spreadsheets/encoding')).readText(bytes, encoding)
  return { grids: [readCsv(text, names)], reading }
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
export async function readTable(bytes: Buffer, names: string[], choices: Choices = {}): Promise<Table> {
  const { sheet } = choices
  const { grids, reading = null } = await readGrids(bytes, names, choices)
  const hiddenSheets = grids.flatMap(({ name, isHidden }) => (name !== null && isHidden ? [name] : []))
  const sheets = grids.flatMap(({ name, rows }) => (name !== null && rows.length > 0 ? [name] : []))
  const wanted = grids.filter(({ name }) => sheet === undefined || name?.toLowerCase() === sheet.toLowerCase())
  if (sheet !== undefined && wanted.length === 0)
    refuse(`This file has no sheet "${sheet}".${sheets.length > 0 ? ` It has: ${sheets.join(', ')}.` : ''}`)
  if (sheet !== undefined && wanted.every(({ isHidden }) => isHidden))
    refuse(`The sheet "${sheet}" is hidden. Unhide it in the spreadsheet, and save the file.`)

  const headed = wanted.flatMap((grid) => {
    const header = findHeader(grid.rows, names)
    return header ? [{ grid, header }] : []
  })
  const { grid, header } =
    headed.sort((a, b) => b.header.matches - a.header.matches)[0] ??
    refuse(hiddenSheets.length > 0 ? 'The sheets that this file shows are empty.' : 'This file is empty.')
  const below = grid.rows.filter(({ number }) => number > header.row.number)
  const rows = below.filter(({ leftOut }) => !leftOut)
  if (grid.refusal || rows.length > MAX_BATCH_ROWS + 1) refuse(grid.refusal ?? TOO_LONG)
  const totals = endsInTotals(rows) ? rows.pop() : undefined
  if (rows.length > MAX_BATCH_ROWS) refuse(TOO_LONG)
  const leftOut = below.flatMap((row) => {
    const why = row === totals ? 'totals' : row.leftOut
    return why ? [{ number: row.number, why }] : []
  })
  const columns = columnsOf(header.row).map((column, index) => ({
    ...column,
    isHidden: grid.hiddenColumns?.includes(index),
  }))
  return { sheet: grid.name, sheets, hiddenSheets, text: reading, columns, rows, leftOut }
}

const LABEL =
  /^(?:grand )?(?:totals?|totale|totaal|sum|summe|summa|suma|soma|gesamt\p{L}*|razem|celkem|итого|合計|合计|합계)\s*:?$/iu

const amountsIn = ({ cells }: GridRow, column: number): number[] =>
  numbersIn(plainFigure(cells[column]?.text ?? '')).map(Number)

/** With no formula to go by, as in a CSV file: the last row says "Total", and holds the sum of a column. */
export function endsInTotals(rows: GridRow[]): boolean {
  const [last, above] = [rows.at(-1), rows.slice(0, -1)]
  if (!last?.cells.some(({ text }) => LABEL.test(text)) || above.length === 0) return false
  return last.cells.some((_, column) =>
    // 1,234 has two meanings, and either may add up.
    [0, -1].some((meaning) => {
      const sum = above.reduce((total, row) => total + (amountsIn(row, column).at(meaning) ?? 0), 0)
      return sum !== 0 && amountsIn(last, column).some((amount) => Math.abs(amount - sum) < 0.011)
    }),
  )
}

const listed = (names: string[]): string => names.map((name) => `"${name}"`).join(', ')

/** Where a batch differs from the file as it looks. `used` are the headings of the columns that it takes. */
export function notesOn({ rows: taken, leftOut, columns, hiddenSheets }: Table, used: (string | null)[]): string[] {
  const rows = (wanted: string): string => rowsInWords(leftOut.filter(({ why }) => why === wanted))
  const hiddenColumns = columns.filter(({ isHidden, heading }) => isHidden && !used.includes(heading))
  const rounded = taken.filter(({ cells }) =>
    columns.some(({ heading }, at) => cells[at]?.looksRounded && used.includes(heading)),
  )
  return Object.entries({
    'Shown rounded in the sheet, but entered with all their decimals': rowsInWords(rounded),
    'Hidden or filtered out, and left out': rows('hidden'),
    'Totals, left out': rows('totals'),
    'Hidden columns, left out': listed(hiddenColumns.map(({ heading }) => heading)),
    'Hidden sheets, left out': listed(hiddenSheets),
  }).flatMap(([what, which]) => (which ? [`${what}: ${which}.`] : []))
}
