import { refuse, WheelhouseError } from '#shared/errors'
import { findNamed } from '#shared/text/names'
import { type TypedCell, typedColumn } from './column-types.ts'
import { findLayout, freshLayout, type Layout, layoutFor } from './layout.ts'
import { type Edit, type Table, textOfCell } from './table.ts'
import { Book, type Tab } from './xlsx/edit/book.ts'
import { addressOf, type Worksheet } from './xlsx/edit/worksheet.ts'
import type { Element } from './xlsx/edit/xml.ts'
import { rangeOf } from './xlsx/sheet.ts'

const USUAL_SHEET = 'Results'
/** Excel calls a workbook damaged that goes beyond these. */
const [LONGEST_CELL, LONGEST_SHEET_NAME, MOST_ROWS, MOST_COLUMNS] = [32_767, 31, 1_048_576, 16_384]
const [NARROWEST, WIDEST] = [11, 50]

const sheetName = (text: string): string =>
  text
    .replace(/[\\/?*[\]:\p{Cc}]/gu, '_')
    .slice(0, LONGEST_SHEET_NAME)
    .replace(/^'|'$/g, '_')

/** The sheet that is named, or else the one that has most of the headings, or an empty one, or a new one. */
function tabFor(book: Book, { sheet, mode, table: { headings } }: Edit): Tab {
  const name = sheetName(sheet ?? USUAL_SHEET)
  const named = findNamed(book.tabs, name)
  if (named && !named.isWorksheet) refuse(`Its sheet "${name}" is a chart. Name another sheet.`)
  const shown = book.tabs.filter((tab) => tab.isWorksheet && !tab.isHidden)
  if (sheet !== undefined || (named && shown.length === 1)) return named ?? book.addTab(name)
  const looks = shown.map((tab) => {
    const { grid } = book.peek(tab)
    const missing = findLayout(grid, headings)?.added.size ?? headings.length
    return { tab, isEmpty: grid.length === 0, missing }
  })
  const fewest = Math.min(...looks.map(({ missing }) => missing))
  const tooMany = mode === 'append' && shown.length === 1 ? headings.length : headings.length / 2
  const fitting = looks.filter(({ missing }) => missing === fewest && missing < tooMany).map(({ tab }) => tab)
  if (named && (fitting.length === 0 || findNamed(fitting, name))) return named
  if (fitting.length > 1)
    refuse(
      `Its sheets ${fitting.map((tab) => `"${tab.name}"`).join(' and ')} have these headings. Name one in the step.`,
    )
  return fitting[0] ?? looks.find(({ isEmpty }) => isEmpty)?.tab ?? book.addTab(name)
}

function assertFits({ headings, rows }: Table, lastRow: number): void {
  if (lastRow > MOST_ROWS || headings.length > MOST_COLUMNS)
    refuse('A sheet has no room for so much. Write a CSV file.')
  for (const row of rows) {
    const column = row.findIndex((cell) => textOfCell(cell).length > LONGEST_CELL)
    if (column >= 0) refuse(`A text under "${headings[column]}" is too long for a cell. Write a CSV file.`)
  }
}

function setWidths({ root }: Worksheet, { headings, rows }: Table): void {
  const widths = root.ensure('cols', ['sheetData'])
  widths.children = headings.map((heading, column) => {
    const longest = rows.reduce((most, row) => Math.max(most, textOfCell(row[column] ?? '').length), heading.length)
    const width = Math.min(Math.max(longest, NARROWEST), WIDEST) + 4
    return widths.create('col', { min: column + 1, max: column + 1, width, customWidth: 1 })
  })
}

/** Has a table or a filter that begins at the headings reach to the last row. */
function stretch(range: Element | undefined, { headerRow }: Layout, lastRow: number): void {
  if (!range?.attributes.ref) return
  const [from, to] = rangeOf(range.attributes.ref)
  if (from.row === headerRow) range.set({ ref: `${addressOf(from.column, from.row)}:${addressOf(to.column, lastRow)}` })
}

/** The number of the first row to write. */
function makeRoom(sheet: Worksheet, tables: Element[], layout: Layout | undefined, { mode }: Edit): number {
  const startOf = ({ attributes: { ref = 'A1' } }: Element): number => rangeOf(ref)[0].row
  if (tables.some(({ attributes }) => Number(attributes.totalsRowCount) > 0))
    refuse('Its table ends in a total row, below which no rows can go. Turn that row off, or write to another sheet.')
  if (mode === 'append') return Math.max(sheet.lastRowOf(layout?.columns ?? []), layout?.headerRow ?? 1) + 1
  if (tables.some((table) => !layout || startOf(table) > layout.headerRow))
    refuse('The sheet has a table with other headings, which would be lost. Write to another sheet.')
  sheet.clearBelow(layout?.headerRow ?? 0, (column) => layout !== undefined && !layout.columns.includes(column))
  return (layout?.headerRow ?? 1) + 1
}

/** A column that holds codes so far stays text, though the new ones alone could pass for numbers. */
function cellsFor(sheet: Worksheet, column: number, { rows }: Table, index: number, above: number): TypedCell[] {
  const cells = rows.map((row) => row[index] ?? '')
  return /^\d+$/.test(sheet.textAt(above, column) ?? '') ? cells.map(textOfCell) : typedColumn(cells)
}

function apply(book: Book, edit: Edit): void {
  const { table } = edit
  const tab = tabFor(book, edit)
  const [sheet, tables] = [book.open(tab), book.tablesOf(tab)]
  const { grid } = sheet
  const found = layoutFor(grid, edit)
  const layout = found ?? freshLayout(table.headings)
  const { headerRow, columns, added } = layout
  const firstRow = makeRoom(sheet, tables, found, edit)
  const lastRow = firstRow + table.rows.length - 1
  assertFits(table, lastRow)

  if (grid.length === 0 && !sheet.root.first('cols')) setWidths(sheet, table)
  for (const [column, heading] of added)
    sheet.put(headerRow, column, heading, found ? (sheet.styleAt(headerRow, column - 1) ?? 0) : book.styles.bold)
  for (const [index, column] of columns.entries()) {
    const above = firstRow - 1 > headerRow ? firstRow - 1 : 0
    let base = sheet.styleAt(above, column) ?? sheet.styleOfColumn(column)
    for (const [offset, cell] of cellsFor(sheet, column, table, index, above).entries()) {
      const isDate = typeof cell !== 'string' && cell.type === 'date'
      const stored = isDate ? { ...cell, value: cell.value - book.epochDays } : cell
      base = sheet.styleAt(firstRow + offset, column) || base
      sheet.put(firstRow + offset, column, stored, cell === '' ? base : book.styles.forCell(base, cell))
    }
  }
  sheet.dropEmptyRows(lastRow + 1, grid.at(-1)?.number ?? 0)
  sheet.save()
  const filters = [sheet.root, ...tables].map((holder) => holder.first('autoFilter'))
  for (const range of [...tables, ...filters]) stretch(range, layout, Math.max(lastRow, sheet.lastRowOf([])))
  book.recalculate(tab)
}

/** The workbook after the edit. Its other sheets, its charts and all else that it holds stay. */
export function editedXlsx(bytes: Buffer | undefined, edit: Edit): Buffer {
  try {
    const book = new Book(bytes?.length ? bytes : undefined)
    apply(book, edit)
    return book.pack()
  } catch (cause) {
    if (cause instanceof WheelhouseError || !bytes) throw cause
    throw new WheelhouseError('usage', 'It is damaged, has a password, or is not an Excel workbook.', { cause })
  }
}
