import Papa from 'papaparse'
import type { ResultsFormat } from '#shared/model/batches'
import { BYTE_ORDER_MARK, LIKE_A_FORMULA } from '#shared/text/tables'

/** Excel calls a workbook with a longer cell damaged. */
const LONGEST_CELL = 32_767

function csvOf(rows: string[][]): Buffer {
  return Buffer.from(`${BYTE_ORDER_MARK}${Papa.unparse(rows, { quotes: true, escapeFormulae: LIKE_A_FORMULA })}\r\n`)
}

function storable(text: string): string {
  // The library looks each text up in a plain object, where it finds `constructor`. It drops the NUL afterwards.
  if (text in Object.prototype) return `${text}\0`
  return text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL - 1)}…` : text
}

async function xlsxOf(rows: string[][]): Promise<Buffer> {
  const { default: writeXlsx } = await import('write-excel-file/node')
  const cells = rows.map((row, index) =>
    row.map((text) => ({
      type: String,
      value: storable(text),
      // The text format keeps a cell text even when somebody edits it.
      format: '@',
      fontWeight: index === 0 ? ('bold' as const) : undefined,
    })),
  )
  const columns = rows[0]?.map(() => ({ width: 20 }))
  return writeXlsx(cells, { sheet: 'Results', stickyRowsCount: 1, columns }).toBuffer()
}

/** The first row is the header. Every cell stays text in a spreadsheet, whatever it begins with. */
export async function resultsFile(rows: string[][], format: ResultsFormat): Promise<Buffer> {
  return format === 'csv' ? csvOf(rows) : xlsxOf(rows)
}
