import { parseCsv } from '#main/base/store/csv'
import { WheelhouseError } from '#shared/errors'

/** What Chrome, Firefox, Bitwarden, 1Password, KeePassXC and LastPass call each column, in lower case and with _ for a space. */
const HEADINGS = {
  title: ['name', 'title'],
  url: ['url', 'login_uri', 'website', 'urls'],
  username: ['username', 'login_username'],
  password: ['password', 'login_password'],
  totp: ['login_totp', 'otpauth', 'one-time_password', 'totp', 'otp', 'totp_seed'],
  totpSettings: ['totp_settings'],
  notes: ['note', 'notes', 'extra'],
  group: ['group', 'grouping'],
  type: ['type'],
}
type Column = keyof typeof HEADINGS

/** `row` counts from 1, below the header and without empty rows. A column that the file lacks is empty. */
export type ExportedRow = Record<Column, string> & { row: number; hasExtraCells: boolean; wasEscaped: boolean }

const columnOf = (heading: string): string | undefined =>
  Object.entries(HEADINGS).find(([, names]) => names.includes(heading.trim().toLowerCase().replaceAll(' ', '_')))?.[0]
const isHeader = (cells: string[]): boolean =>
  ['url', 'password'].every((column) => cells.map(columnOf).includes(column))

/** Decodes strictly, since a wrongly guessed letter would make a password that does not work. */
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

const ESCAPES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' }
const ESCAPE = /&(?:amp|lt|gt);/g

/** Some of LastPass's exports write these three as HTML does, and then do so throughout. */
function isEscaped(header: string[], rows: string[][]): boolean {
  return header.includes('grouping') && rows.flat().every((cell) => !/[&<>]/.test(cell.replace(ESCAPE, '')))
}

/** The rows of a password manager's CSV export. No error quotes the file. */
export function readExport(bytes: Buffer): ExportedRow[] {
  // The header settles the delimiter: passwords and notes are full of all of them.
  const data = parseCsv(decode(bytes), (firstRows) => Number(firstRows.some(isHeader)))
  if (!data.some(isHeader)) {
    const remedy = 'Export the passwords as CSV from Chrome, Firefox, Bitwarden, 1Password, KeePassXC or LastPass.'
    throw new WheelhouseError('usage', `This file has no header row with a "url" and a "password" column. ${remedy}`)
  }
  const filled = data.filter((cells) => cells.some((cell) => cell.trim() !== ''))
  const [header = [], ...rows] = filled.slice(filled.findIndex(isHeader))
  const columns = header.map(columnOf)
  const escapes = isEscaped(header, rows)
  return rows.map((cells, index) => {
    // A file may have two columns for one thing, and use either.
    const raw = (column: Column): string => cells.find((each, at) => each !== '' && columns[at] === column) ?? ''
    const cell = (column: Column): string =>
      escapes ? raw(column).replace(ESCAPE, (each) => ESCAPES[each] ?? each) : raw(column)
    return {
      row: index + 1,
      hasExtraCells: cells.slice(header.length).some((extra) => extra.trim() !== ''),
      wasEscaped: cell('password') !== raw('password'),
      title: cell('title').trim(),
      url: cell('url').trim(),
      username: cell('username').trim(),
      password: cell('password'),
      totp: cell('totp').trim(),
      totpSettings: cell('totpSettings').trim(),
      notes: cell('notes').trim(),
      group: cell('group').trim(),
      type: cell('type').trim().toLowerCase(),
    }
  })
}
