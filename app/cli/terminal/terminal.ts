import { stripVTControlCharacters } from 'node:util'

/** Text from a page must not move the cursor, retitle the window or turn a line around. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, '')
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim()

export function printText(text: string): void {
  process.stdout.write(`${printable(text)}\n`)
}

/** For people, beside what a program may be reading. */
export function printNote(text: string): void {
  process.stderr.write(`${printable(text)}\n`)
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`)
}

/** A script in full, without the characters by which it could steer the terminal or hide part of itself. */
export function codeLines(code: string): string[] {
  return code.split(/\r?\n/).map((line) => `│ ${line.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ')}`)
}

/** One long cell must not push every row off the screen. */
const WIDEST_PADDING = 40

/** Rows as lines, with their cells lined up. */
export function columns(rows: string[][]): string {
  const cells = rows.map((row) => row.map(oneLine))
  const widths = cells[0]?.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0))
  const pad = (cell: string, column: number): string => cell.padEnd(Math.min(widths?.[column] ?? 0, WIDEST_PADDING))
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n')
}
