import { parseCsv } from '#main/store/csv'
import { WheelhouseError } from '#shared/errors'

/** What Chrome, Firefox, Bitwarden and 1Password call each column, in lower case and with _ for a space. */
const HEADINGS = {
  title: ['name', 'title'],
  url: ['url', 'login_uri', 'website', 'urls'],
  username: ['username', 'login_username'],
  password: ['password', 'login_password'],
  totp: ['login_totp', 'otpauth', 'one-time_password'],
  type: ['type'],
}
type Column = keyof typeof HEADINGS

/** `row` counts from 1, below the header and without empty rows. A column that the file lacks is empty. */
export type ExportedRow = Record<Column, string> & { row: number; hasExtraCells: boolean }

const indexOf = (column: Column, header: string[]): number =>
  header.findIndex((heading) => HEADINGS[column].includes(heading.trim().toLowerCase().replaceAll(' ', '_')))
const isHeader = (cells: string[]): boolean => indexOf('url', cells) >= 0 && indexOf('password', cells) >= 0

/** Strict, since a letter that was guessed wrong would make a password that does not work. */
function decode(bytes: Buffer): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8'
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes)
  } catch {
    throw new WheelhouseError(
      'usage',
      'This file is not UTF-8 text. Export it again as CSV, or save it as "CSV UTF-8".',
    )
  }
}

/** The rows of a password manager's CSV export. No error quotes the file. */
export function readExport(bytes: Buffer): ExportedRow[] {
  // The header settles the delimiter: passwords and notes are full of all of them.
  const data = parseCsv(decode(bytes), (firstRows) => Number(firstRows.some(isHeader)))
  if (!data.some(isHeader)) {
    const remedy = 'Export the passwords as CSV from Chrome, Firefox, Bitwarden or 1Password.'
    throw new WheelhouseError('usage', `This file has no header row with a "url" and a "password" column. ${remedy}`)
  }
  const filled = data.filter((cells) => cells.some((cell) => cell.trim() !== ''))
  const [header = [], ...rows] = filled.slice(filled.findIndex(isHeader))
  return rows.map((cells, index) => {
    const cell = (column: Column): string => cells[indexOf(column, header)] ?? ''
    return {
      row: index + 1,
      hasExtraCells: cells.slice(header.length).some((extra) => extra.trim() !== ''),
      title: cell('title').trim(),
      url: cell('url').trim(),
      username: cell('username').trim(),
      password: cell('password'),
      totp: cell('totp').trim(),
      type: cell('type').trim().toLowerCase(),
    }
  })
}
