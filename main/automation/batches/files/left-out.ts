import { rowsInWords } from '#shared/text/format'
import type { Table } from './table.ts'

const listed = (names: string[]): string => names.map((name) => `"${name}"`).join(', ')

/** What a batch leaves out of the file. `used` are the headings of the columns that it takes. */
export function notesOn({ leftOut, columns, hiddenSheets }: Table, used: (string | null)[]): string[] {
  const rows = (wanted: string): string => rowsInWords(leftOut.filter(({ why }) => why === wanted))
  const hiddenColumns = columns.filter(({ isHidden, heading }) => isHidden && !used.includes(heading))
  return Object.entries({
    'Hidden or filtered out, and left out': rows('hidden'),
    'Totals, left out': rows('totals'),
    'Hidden columns, left out': listed(hiddenColumns.map(({ heading }) => heading)),
    'Hidden sheets, left out': listed(hiddenSheets),
  }).flatMap(([what, which]) => (which ? [`${what}: ${which}.`] : []))
}
