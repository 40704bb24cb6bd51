export type Rows = Record<string, string>[]

/** What a spreadsheet would take for a formula. A negative number is none. */
const FORMULA = /^(?!-[\d.,]+$)\s*[=+\-@]/

export const columnsOf = (rows: Rows): string[] => [...new Set(rows.flatMap((row) => Object.keys(row)))]

function cellOf(text: string): string {
  const plain = FORMULA.test(text) ? `'${text}` : text
  return /[",;\t\r\n]/.test(plain) ? `"${plain.replaceAll('"', '""')}"` : plain
}

export function spreadsheetText(rows: Rows, delimiter: ',' | '\t'): string {
  const columns = columnsOf(rows)
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column] ?? ''))]
  return lines.map((cells) => cells.map(cellOf).join(delimiter)).join('\r\n')
}
