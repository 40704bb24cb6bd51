/** Which columns hold numbers or dates. One cell in doubt leaves its whole column text, so that no guess changes a value. */

import { dateOrderOf, type DateOrder, readDate, splitTime } from '#main/values/dates'
import { DECIMAL_SIGNS, type DecimalSign, numberWith } from '#shared/text/numbers'
import { type TableCell, textOfCell } from './table.ts'

/** `value` of a date counts days as a workbook does. `format` shows all of it, as the page did. */
export type TypedCell = string | { type: 'number' | 'date'; value: number; format: string }

/** What sites show in place of a value. */
const BLANK = /^(?:|[-–—]|n\/a)$/i
/** A spreadsheet keeps 15 digits, and a whole number that is nearly as long is an id. */
const MOST_DIGITS = 15
const MOST_DIGITS_OF_A_COUNT = 11
const CURRENCY = String.raw`[A-Z]{0,3}\p{Sc}|${Intl.supportedValuesOf('currency').join('|')}|kr\.?|zł|Kč`
const AMOUNT = new RegExp(
  String.raw`^(?<minus>[-−]?)(?<before>(?:${CURRENCY}) ?)?(?<figure>[-−]?\d[\d.,'’ ]*?)(?<after> ?(?:${CURRENCY}|%))?$`,
  'u',
)
const DAY_MS = 86_400_000
/** Spreadsheets disagree about the days before March 1900. */
const [FIRST_DAY, DAYS_UNTIL_1970] = ['1900-03-01', 25_569]

interface Amount {
  figure: string
  before: string
  after: string
}

function amountOf(text: string): Amount | undefined {
  const signed = text.replace(/^\((.*[.,]\d\d\D*)\)$/, '-$1')
  const { minus = '', before = '', figure, after = '' } = AMOUNT.exec(signed)?.groups ?? {}
  return figure === undefined ? undefined : { figure: minus + figure, before, after }
}

function numberCell(exact: string, { figure, before, after }: Amount, isGrouped: boolean): TypedCell | undefined {
  const [whole = '', fraction = ''] = exact.replace('-', '').split('.')
  // Without a unit or decimals, 555 123 456 may be a telephone number, and 10.100.200.250 an address.
  const isCode = !fraction && !before && !after && (whole.length > MOST_DIGITS_OF_A_COUNT || /\d[ .]\d/.test(figure))
  if (/^0\d/.test(whole) || (whole + fraction).length > MOST_DIGITS || isCode) return undefined
  const digits = `${isGrouped ? '#,##0' : '0'}${fraction && `.${'0'.repeat(fraction.length)}`}`
  if (after.trim() === '%') return { type: 'number', value: Number(`${exact}e-2`), format: `${digits}%` }
  return { type: 'number', value: Number(exact), format: `${before && `"${before}"`}${digits}${after && `"${after}"`}` }
}

function numbersWith(decimal: DecimalSign, cells: TableCell[]): TypedCell[] | undefined {
  const amounts = cells.map((cell) =>
    typeof cell === 'string'
      ? amountOf(cell)
      : cell.type === 'number' && { figure: cell.exact.replace('.', decimal), before: '', after: '' },
  )
  // A sum over two currencies would be wrong.
  const units = new Set(amounts.map((amount) => (amount ? (amount.before + amount.after).trim() : '')))
  const isGrouped = amounts.some((amount) => amount && /\d\D\d/.test(amount.figure.replace(decimal, '')))
  return units.size > 1
    ? undefined
    : allOrNone(amounts, (amount) => {
        const exact = amount && numberWith(decimal, amount.figure)
        return amount && exact ? numberCell(exact, amount, isGrouped) : undefined
      })
}

/** 1,234 is a number only where another cell shows which sign the site puts before its decimals. */
function asNumbers(cells: TableCell[]): TypedCell[] | undefined {
  const fitting = DECIMAL_SIGNS.filter((decimal) =>
    cells.every((cell) => typeof cell !== 'string' || numberWith(decimal, amountOf(cell)?.figure ?? '')),
  )
  const [one, other] = fitting
  const isInDoubt = cells.some((cell) => typeof cell === 'string' && /\d[.,]\d/.test(cell))
  if (other && isInDoubt)
    return cells.every((cell) => /^-?[$£]/.test(textOfCell(cell))) ? numbersWith('.', cells) : undefined
  return one && numbersWith(one, cells)
}

function dateCell(cell: TableCell, order: DateOrder | undefined): TypedCell | undefined {
  if (typeof cell !== 'string') return cell.type === 'date' ? dateCell(cell.exact, order) : undefined
  const { date, seconds, hasZone } = splitTime(cell)
  // It must give its day and its year, and nothing more that would be lost. A workbook knows no time zone.
  const isWhole = /^\d+\D+\d+\D+\d+[.日]?$|^\D*\d+\D+\d+$/.test(date) && /(?<!\d)\d{4}(?!\d)/.test(date)
  const reading = isWhole && !hasZone && readDate(date, { now: new Date(), order })
  if (!reading || !('day' in reading) || reading.day < FIRST_DAY) return undefined
  const value = (Date.parse(reading.day) + 1000 * (seconds ?? 0)) / DAY_MS + DAYS_UNTIL_1970
  const time = seconds === undefined ? '' : seconds % 60 === 0 ? ' hh:mm' : ' hh:mm:ss'
  return { type: 'date', value, format: `yyyy-mm-dd${time}` }
}

function asDates(cells: TableCell[]): TypedCell[] | undefined {
  const order = dateOrderOf(cells.map(textOfCell))
  return allOrNone(cells, (cell) => dateCell(cell, order))
}

function allOrNone<Item>(items: Item[], read: (item: Item) => TypedCell | undefined): TypedCell[] | undefined {
  const cells: TypedCell[] = []
  for (const item of items) {
    const cell = read(item)
    if (cell === undefined) return undefined
    cells.push(cell)
  }
  return cells
}

export function typedColumn(column: TableCell[]): TypedCell[] {
  const tidy = column.map((cell) => (typeof cell === 'string' ? cell.replace(/\s+/g, ' ').trim() : cell))
  const filled = [...new Set(tidy)].filter((cell) => !BLANK.test(textOfCell(cell)))
  const typed = asNumbers(filled) ?? asDates(filled) ?? []
  const readings = new Map(filled.map((cell, index) => [cell, typed[index]]))
  return column.map((cell, row) => readings.get(tidy[row] ?? '') ?? textOfCell(cell))
}
