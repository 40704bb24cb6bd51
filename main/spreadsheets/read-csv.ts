import { bestDelimiter, parseCsv } from '#main/base/store/csv'
import { refuse } from '#shared/errors'
import { MAX_BATCH_COLUMNS } from '#shared/model/batches'
import { cellOf, findHeader, type Grid, type GridRow, isFilled, TOO_WIDE } from './grid.ts'

/** `="007"` and `'+44` are how files, ours too, keep a spreadsheet from taking text for something else. */
const unguarded = (text: string): string => text.replace(/^="([^"]*)"$/, '$1').replace(/^'(?=[=+\-@])/, '')

function filledRows(lines: string[][]): GridRow[] {
  return lines.flatMap((line, index) => {
    if (line.every((text) => text === '')) return []
    const cells = line.map((text) => cellOf(unguarded(text)))
    const width = cells.findLastIndex(isFilled) + 1
    if (width > MAX_BATCH_COLUMNS) refuse(TOO_WIDE)
    return width > 0 ? [{ number: index + 1, cells: cells.slice(0, width) }] : []
  })
}

/** The right delimiter finds the most of `names`, or else makes the most cells that line up with a header. */
function fitOf(lines: string[][], names: string[]): number {
  const header = findHeader(filledRows(lines), names)
  if (!header) return 0
  const width = header.row.cells.length
  const linedUp = width * lines.filter(({ length }) => length === lines[header.row.number - 1]?.length).length
  return header.matches + linedUp / (linedUp + 1)
}

export function delimiterOf(text: string, names: string[]): string | undefined {
  return bestDelimiter(text, (lines) => fitOf(lines, names))
}

export function readCsv(text: string, names: string[]): Grid {
  return { name: null, rows: filledRows(parseCsv(text, (lines) => fitOf(lines, names))) }
}
