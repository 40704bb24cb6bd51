import { isUtf8 } from 'node:buffer'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { parseCsv } from '#main/store/csv'
import { WheelhouseError } from '#shared/errors'
import { cellOf, checkWidth, type Grid, type GridRow, isFilled } from './grid.ts'
import { findHeader } from './header.ts'

/** `="007"` and `'+44` are how files, ours too, keep a spreadsheet from taking text for something else. */
const unguarded = (text: string): string => text.replace(/^="([^"]*)"$/, '$1').replace(/^'(?=[=+\-@])/, '')

function filledRows(lines: string[][]): GridRow[] {
  return lines.flatMap((line, index) => {
    if (line.every((text) => text === '')) return []
    const cells = line.map((text) => cellOf(unguarded(text)))
    const width = cells.findLastIndex(isFilled) + 1
    checkWidth(width)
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

export function readCsv(bytes: Buffer, names: string[]): Grid {
  // A byte order mark overrules the encoding that is named here.
  const text = legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252')
  if (/[\0\uFFFD]/.test(text))
    throw new WheelhouseError(
      'usage',
      'This file is not readable text. Save it as "CSV UTF-8" or as an Excel workbook (.xlsx).',
    )
  return { name: null, rows: filledRows(parseCsv(text, (lines) => fitOf(lines, names))) }
}
