import { oneLine } from './terminal.ts'

/** One long cell must not push every row off the screen. */
const WIDEST_PADDING = 40

/** Rows as lines, with their cells lined up. */
export function columns(rows: string[][]): string {
  const cells = rows.map((row) => row.map(oneLine))
  const widths = cells[0]?.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0))
  const pad = (cell: string, column: number): string => cell.padEnd(Math.min(widths?.[column] ?? 0, WIDEST_PADDING))
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n')
}
