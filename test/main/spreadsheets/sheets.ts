import { readXlsx } from '#main/spreadsheets/xlsx/workbook'

/** The rows of each sheet, as a batch would read them. What is stored as a number or a date comes as one. */
export async function sheetsOf(bytes: Buffer) {
  const valueOf = ({ text, isNumber }: { text: string; isNumber?: true }) =>
    !isNumber ? text : /^\d{4}-/.test(text) ? new Date(text.replace(/ (.*)/, 'T$1Z')) : Number(text)
  const sheets = await readXlsx(bytes)
  return Object.fromEntries(sheets.map(({ name, rows }) => [name!, rows.map(({ cells }) => cells.map(valueOf))]))
}
