import { getBOMEncoding } from '@exodus/bytes/encoding.js'
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js'
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js'
import Papa from 'papaparse'
import { refuse } from '#shared/errors'
import { BYTE_ORDER_MARK, LIKE_A_FORMULA } from '#shared/text/tables'
import { readText } from './encoding.ts'
import { freshLayout, type Layout, layoutFor } from './layout.ts'
import { delimiterOf, readCsv } from './read-csv.ts'
import { type Edit, textOfCell } from './table.ts'

const MULTIBYTE = /^(?:shift_jis|euc-jp|euc-kr|gbk|gb18030|big5)$/

/** A file as it is, with all that new lines must have in common with it. */
interface CsvFile {
  text: string
  encoding: string
  hasMark: boolean
}

async function readFile(bytes: Buffer | undefined): Promise<CsvFile> {
  if (!bytes?.length) return { text: '', encoding: 'utf-8', hasMark: true }
  const { text, reading } = await readText(bytes)
  const marked = getBOMEncoding(bytes)
  return { text, encoding: marked ?? reading?.encoding ?? 'utf-8', hasMark: marked !== null }
}

function encoded({ text, encoding, hasMark }: CsvFile): Buffer {
  const whole = hasMark ? BYTE_ORDER_MARK + text : text
  if (encoding === 'utf-8') return Buffer.from(whole)
  if (encoding === 'utf-16le') return Buffer.from(whole, 'utf16le')
  if (encoding === 'utf-16be') return Buffer.from(whole, 'utf16le').swap16()
  const encode = MULTIBYTE.test(encoding) ? createMultibyteEncoder(encoding) : createSinglebyteEncoder(encoding)
  for (const letter of new Set(whole))
    try {
      encode(letter)
    } catch {
      refuse(`It is in the encoding ${encoding}, which has no "${letter}". Save it as "CSV UTF-8".`)
    }
  return Buffer.from(encode(whole))
}

/** Each row as the file has it, without its line end, and its cells. */
function linesOf(text: string, delimiter: string): { text: string; cells: string[] }[] {
  const lines: { text: string; cells: string[] }[] = []
  let start = 0
  Papa.parse<string[]>(text, {
    delimiter,
    // This also finds the rows of a file that mixes two kinds of line end.
    newline: text.includes('\n') ? '\n' : '\r',
    step({ data, meta: { cursor } }) {
      const cells = data.map((cell) => cell.replace(/\r$/, ''))
      lines.push({ text: text.slice(start, cursor).replace(/\r?\n$|\r$/, ''), cells })
      start = cursor
    },
  })
  return lines
}

/** The lines that stay, with the columns that are added. */
function keptLines(text: string, delimiter: string, { headerRow, added }: Layout, { mode }: Edit): string[] {
  const all = linesOf(text, delimiter)
  const header = headerRow - (/^"?sep=/i.test(text) ? 0 : 1)
  const last = mode === 'replace' ? header : all.findLastIndex((line) => line.text !== '')
  const width = Math.max(-1, ...added.keys()) + 1
  return all.slice(0, last + 1).map(({ text: line, cells }, index) => {
    if (added.size === 0 || index < header || line === '') return line
    if (index > header) return line + delimiter.repeat(Math.max(0, width - cells.length))
    const headings = Array.from({ length: width }, (_, column) => added.get(column) ?? cells[column] ?? '')
    return lineOf(headings, delimiter)
  })
}

function lineOf(cells: string[], delimiter: string): string {
  // Programs that heed quotation marks then keep the zeros of 007, and the last digits of a long id.
  const quotes = (cell: string): boolean => /^(?:0\d|\d{12})/.test(cell)
  return Papa.unparse([cells], { delimiter, quotes, escapeFormulae: LIKE_A_FORMULA })
}

/** The file after the edit, in its own separator, line ends and encoding. Cells are written as the page showed them. */
export async function editedCsv(bytes: Buffer | undefined, edit: Edit): Promise<Buffer> {
  const file = await readFile(bytes)
  const { headings, rows } = edit.table
  const delimiter = delimiterOf(file.text, headings) ?? ','
  const lineEnd = /\r\n?|\n/.exec(file.text)?.[0] ?? '\r\n'
  const grid = readCsv(file.text, headings).rows
  const layout = layoutFor(grid, edit)
  const { columns, headerRow } = layout ?? freshLayout(headings)
  const headerWidth = (layout && grid.find(({ number }) => number === headerRow)?.cells.length) ?? 0
  const width = Math.max(headerWidth, ...columns.map((column) => column + 1))
  const kept = layout ? keptLines(file.text, delimiter, layout, edit) : [lineOf(headings, delimiter)]
  const added = rows.map((row) => {
    const cells = Array.from({ length: width }, (_, column) => textOfCell(row[columns.indexOf(column)] ?? ''))
    return lineOf(cells, delimiter)
  })
  return encoded({ ...file, text: [...kept, ...added, ''].join(lineEnd) })
}
