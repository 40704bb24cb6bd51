import { format, getFormatInfo } from 'numfmt'
import type { Archive } from './archive.ts'

/** The formats that a workbook names only by number, as far as they decide what a cell means. */
const BUILT_IN: [pattern: string, ...ids: number[]][] = [
  ['0', 1],
  ['0.00', 2],
  ['#,##0.00', 4, 39, 40, 43],
  ['0%', 9, 10],
  ['yyyy-mm-dd', 14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58],
  ['h:mm AM/PM', 18],
  ['h:mm:ss AM/PM', 19],
  ['h:mm', 20, 32],
  ['h:mm:ss', 21, 33],
  ['yyyy-mm-dd h:mm', 22],
  ['mm:ss', 45],
  ['[h]:mm:ss', 46],
  ['mm:ss.0', 47],
]

export const BUILT_IN_FORMATS = new Map(BUILT_IN.flatMap(([pattern, ...ids]) => ids.map((id) => [id, pattern])))

/** The number format of each cell style. */
export async function readFormats(archive: Archive, path: string): Promise<string[]> {
  const patterns = new Map(BUILT_IN_FORMATS)
  const formats: string[] = []
  let list = ''
  await archive.read(path, {
    open(name, { numFmtId, formatCode }) {
      if (name === 'numFmts' || name === 'cellXfs') list = name
      if (list === 'numFmts' && formatCode) patterns.set(Number(numFmtId), formatCode)
      if (list === 'cellXfs' && name === 'xf') formats.push(patterns.get(Number(numFmtId)) ?? 'General')
    },
    close(name) {
      if (name === list) list = ''
    },
  })
  return formats
}

/** As the sheet shows it where that is what was meant (007, 12.50, 555-0100, 15%), and never rounded. */
export function textOfNumber(value: number, pattern: string, epochDays: number): string {
  if (pattern === 'General' && Number.isSafeInteger(value)) return String(value)
  const { type } = getFormatInfo(pattern)
  if (type === 'date') return format('yyyy-mm-dd', value + epochDays)
  if (type === 'datetime') return format('yyyy-mm-dd hh:mm:ss', value + epochDays).replace(/:00$/, '')
  const shown = format(pattern, value, { nbsp: false, throws: false }).trim()
  // A spreadsheet keeps 15 digits. Those after them are the noise of binary fractions.
  const exact = (number: number): number => (Number.isInteger(number) ? number : Number(number.toPrecision(15)))
  if (type === 'time') return shown
  if (type === 'percent') return `${exact(value * 100)}%`
  const isCode = Number.isInteger(value) && /00/.test(pattern) && !/[.,]/.test(pattern)
  return isCode || (/^-?[\d.]+$/.test(shown) && Number(shown) === exact(value)) ? shown : String(exact(value))
}

export function hidesDecimals(text: string, pattern: string): boolean {
  const { type, maxDecimals } = getFormatInfo(pattern)
  return /^(number|grouped|currency|percent)$/.test(type) && (/\.(\d+)%?$/.exec(text)?.[1]?.length ?? 0) > maxDecimals
}
