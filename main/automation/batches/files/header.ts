import { type GridRow, isFilled } from './grid.ts'

/** A title and notes may stand above the header. */
export const LOWEST_HEADER = 20

export interface Header {
  row: GridRow
  /** How many of the names it holds. */
  matches: number
}

/** "Order No." is `order_no`. */
export const keyOf = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '')

/** Of the rows that hold the most of `names`, the first that is wider than a title. */
export function findHeader(rows: GridRow[], names: string[]): Header | undefined {
  const wanted = [...new Set(names.map(keyOf))]
  const candidates = rows.slice(0, LOWEST_HEADER).map((row) => {
    const keys = new Set(row.cells.map(({ text }) => keyOf(text)))
    return { row, matches: wanted.filter((key) => keys.has(key)).length, width: row.cells.filter(isFilled).length }
  })
  const most = Math.max(...candidates.map(({ matches }) => matches))
  const best = candidates.filter(({ matches }) => matches === most)
  const widest = Math.max(...best.map(({ width }) => width))
  return best.find(({ width }) => width > widest / 2)
}
