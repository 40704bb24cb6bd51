import { convertBinary, type Workbook } from '@borgar/xlsx-convert'
import { unzipSync } from 'fflate'
import { format, getFormatInfo } from 'numfmt'
import { WheelhouseError } from '#shared/errors'
import { type Cell, cellOf, checkWidth, type Grid, isFilled } from './grid.ts'

type Sheet = Workbook['sheets'][number]

const MOST_UNPACKED_MB = 20
/** Workbooks from old Macs count their days from 1904. */
const DAYS_UNTIL_1904 = 1462

function unpackedMegabytes(bytes: Buffer): number {
  let total = 0
  unzipSync(bytes, {
    filter({ originalSize }) {
      total += originalSize
      return false
    },
  })
  return total / 2 ** 20
}

/** As the sheet shows it where that is what was meant (007, 12.50, 555-0100, 15%), and never rounded. */
function textOfNumber(value: number, pattern: string, epochDays: number): string {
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

function gridOf({ name, cells }: Sheet, { styles, calculationProperties }: Workbook): Grid {
  const epochDays = calculationProperties?.epoch === 1904 ? DAYS_UNTIL_1904 : 0
  function read({ v: value, f: formula, s: style = 0 }: Sheet['cells'][string]): Cell {
    if (typeof value === 'number')
      return { ...cellOf(textOfNumber(value, styles?.[style]?.numberFormat ?? 'General', epochDays)), isNumber: true }
    if (typeof value === 'boolean') return cellOf(value ? 'TRUE' : 'FALSE')
    if (typeof value === 'string' || formula === undefined) return cellOf(value ?? '')
    return {
      text: '',
      problem: 'holds a formula that was never worked out. Open the file in a spreadsheet, and save it',
    }
  }

  const rows = new Map<number, (Cell | undefined)[]>()
  for (const [address, stored] of Object.entries(cells)) {
    const cell = read(stored)
    if (!isFilled(cell)) continue
    const [, letters = '', digits] = /^([A-Z]+)(\d+)$/.exec(address) ?? []
    const column = letters.split('').reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0)
    checkWidth(column)
    const row = rows.get(Number(digits)) ?? []
    row[column - 1] = cell
    rows.set(Number(digits), row)
  }
  const inOrder = [...rows].sort(([a], [b]) => a - b)
  return {
    name,
    rows: inOrder.map(([number, row]) => ({ number, cells: Array.from(row, (cell) => cell ?? cellOf('')) })),
  }
}

/** The sheets that are not hidden. */
export async function readXlsx(bytes: Buffer): Promise<Grid[]> {
  try {
    if (unpackedMegabytes(bytes) > MOST_UNPACKED_MB) {
      const remedy = 'Save the one sheet as CSV, or as a workbook of its own.'
      throw new WheelhouseError('usage', `This workbook is over ${MOST_UNPACKED_MB} MB when unpacked. ${remedy}`)
    }
    const workbook = await convertBinary(bytes, 'batch.xlsx', { cellFormulas: true, reportUnsupported: false })
    return workbook.sheets.filter(({ hidden }) => !hidden).map((sheet) => gridOf(sheet, workbook))
  } catch (cause) {
    if (cause instanceof WheelhouseError) throw cause
    throw new WheelhouseError('usage', 'This file is damaged, or not an Excel workbook. Save it as .xlsx or CSV.', {
      cause,
    })
  }
}
