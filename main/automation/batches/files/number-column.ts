import { type DecimalSign, decimalSignOf, numbersIn, numberWith, padded, plainFigure } from '#shared/text/numbers'
import type { Cell } from './grid.ts'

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
