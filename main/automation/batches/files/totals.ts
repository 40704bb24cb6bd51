import { numbersIn, plainFigure } from '#shared/text/numbers'
import type { GridRow } from './grid.ts'

const LABEL =
  /^(?:grand )?(?:totals?|totale|totaal|sum|summe|summa|suma|soma|gesamt\p{L}*|razem|celkem|итого|合計|合计|합계)\s*:?$/iu

const amountsIn = ({ cells }: GridRow, column: number): number[] =>
  numbersIn(plainFigure(cells[column]?.text ?? '')).map(Number)

/** With no formula to go by, as in a CSV file: the last row says "Total", and holds the sum of a column. */
export function endsInTotals(rows: GridRow[]): boolean {
  const [last, above] = [rows.at(-1), rows.slice(0, -1)]
  if (!last?.cells.some(({ text }) => LABEL.test(text)) || above.length === 0) return false
  return last.cells.some((_, column) =>
    // 1,234 has two meanings, and either may add up.
    [0, -1].some((meaning) => {
      const sum = above.reduce((total, row) => total + (amountsIn(row, column).at(meaning) ?? 0), 0)
      return sum !== 0 && amountsIn(last, column).some((amount) => Math.abs(amount - sum) < 0.011)
    }),
  )
}
