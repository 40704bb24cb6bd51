/** How two views of a list fit together. Rows that read alike may be two records, so their texts alone never decide. */

import type { ViewedRow } from '#main/browser/in-page/read/view'

export function readAlike(a: ViewedRow | undefined, b: ViewedRow | undefined): boolean {
  if (!a || !b || a === b) return a === b
  const columns = Object.keys(a.texts)
  return columns.length === Object.keys(b.texts).length && columns.every((from) => a.texts[from] === b.texts[from])
}

export const beginsWith = (rows: ViewedRow[], start: ViewedRow[]): boolean =>
  start.every((row, at) => readAlike(row, rows[at]))

/** A figure in a row may tick while the row is on show. */
function isSameRow(a: ViewedRow, b: ViewedRow): boolean {
  if (a.index !== undefined && b.index !== undefined) return a.index === b.index
  return readAlike(a, b) || (a.id !== undefined && a.id === b.id && a.offset === b.offset)
}

/** Whether the list has given its new rows new elements, so that an element stands for one record. */
function keepsElements(before: ViewedRow[], now: ViewedRow[]): boolean {
  const earlier = new Map(before.map((row) => [row.element, row]))
  const shared = now.filter(({ element }) => earlier.has(element))
  return (
    shared.length < now.length &&
    shared.every(
      (row, at) => row.element === before.at(at - shared.length)?.element && readAlike(earlier.get(row.element), row),
    )
  )
}

/** The rows that scrolling has brought after those of the view before. Undefined if the two views share no row. */
export function rowsAfter(before: ViewedRow[], now: ViewedRow[]): ViewedRow[] | undefined {
  const last = before.at(-1)
  if (!last) return now
  if (now[before.length - 1] === last) return now.slice(before.length)
  const fitsAt = (end: number): boolean =>
    now.slice(0, end + 1).every((row, at) => {
      const earlier = before[before.length - 1 - end + at]
      return !earlier || isSameRow(earlier, row)
    })
  // In a run of equal rows many fit. The last row is then known by its element, or else by where it lay.
  const element = keepsElements(before, now) ? last.element : undefined
  const distance = (row: ViewedRow): number => (row.element === element ? -1 : Math.abs(row.offset - last.offset))
  const [end] = [...now.entries()]
    .filter(([, row]) => isSameRow(last, row))
    .sort(([, a], [, b]) => distance(a) - distance(b))
    .map(([at]) => at)
    .filter(fitsAt)
  if (end !== undefined) return now.slice(end + 1)
  return last.index !== undefined && now[0]?.index === last.index + 1 ? now : undefined
}

/** How many rows at the start of a page repeat the end of the one before, as they do when a record is added meanwhile. */
export function repeatedAtStart(before: ViewedRow[], page: ViewedRow[]): number {
  for (let count = Math.min(before.length, page.length); count > 0; count--)
    if (readAlike(before.at(-count), page[0]) && beginsWith(page, before.slice(-count))) return count
  return 0
}
