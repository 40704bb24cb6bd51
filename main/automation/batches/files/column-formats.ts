import type { Cell } from '#main/spreadsheets/grid'
import { type Clock, readDate } from '#main/values/dates'
import { DateOrder } from '#shared/model/batches'
import { type DecimalSign, decimalSignOf, numbersIn, numberWith, padded, plainFigure } from '#shared/text/numbers'

const FIRST = { dmy: 'day', mdy: 'month' }

function ordersOf(text: string, clock: Clock): DateOrder[] {
  return DateOrder.options.filter((order) => 'day' in readDate(text, { ...clock, order }))
}

/** The order that a date such as 25/03/2026 proves for its whole column, unless another date proves the opposite. */
export function provenOrder(texts: string[], clock: Clock): DateOrder | undefined {
  const proofs = [...new Set(texts)].map((text) => ordersOf(text, clock)).filter(({ length }) => length === 1)
  const [order, opposite] = new Set(proofs.flat())
  return opposite ? undefined : order
}

export function isAmbiguous(text: string, clock: Clock): boolean {
  const reading = readDate(text, clock)
  return 'problem' in reading && reading.isAmbiguous
}

/** A date becomes its day, so that it means the same however late its row runs. Other text stays as it is. */
export function pinDay(text: string, order: DateOrder | undefined, clock: Clock): { text: string; problem?: string } {
  const reading = readDate(text, { ...clock, order })
  if ('day' in reading) return { text: reading.day }
  if (reading.isAmbiguous) return { text, problem: 'may have the day first, or the month' }
  if (order && ordersOf(text, clock).length > 0) return { text, problem: `does not have the ${FIRST[order]} first` }
  return { text }
}

/** The decimal sign that a number such as 19,99 proves for its whole column, unless another proves the opposite. */
export function provenDecimalSign(cells: Cell[]): DecimalSign | undefined {
  const [sign, opposite] = new Set(
    cells.flatMap(({ text, isNumber }) => (isNumber ? [] : (decimalSignOf(plainFigure(text)) ?? []))),
  )
  return opposite ? undefined : sign
}

/** A number such as 1,234 is written so that it has one meaning, where that is known. Other text stays as it is. */
export function pinNumber({ text, isNumber }: Cell, proven: DecimalSign | undefined): string {
  const decimal = isNumber ? '.' : proven
  const figure = plainFigure(text)
  const number = decimal && numbersIn(figure).length > 1 && numberWith(decimal, figure)
  return number ? padded(number.replace('.', decimal)) : text
}
