/** Under which of a file's headings each column of a table goes. */

import { refuse } from '#shared/errors'
import { foldName } from '#shared/text/names'
import { findHeader, type GridRow, keyOf } from './grid.ts'
import type { Edit } from './table.ts'

export interface Layout {
  /** The number of the row that holds the headings. */
  headerRow: number
  /** For each of the table's headings, the file's column, from 0. */
  columns: number[]
  /** The headings that the file lacks, by the columns that they get. */
  added: Map<number, string>
}

const MOST_NAMED = 8

const listed = (names: string[]): string => names.filter(Boolean).slice(0, MOST_NAMED).join(', ')

export function freshLayout(headings: string[]): Layout {
  return { headerRow: 1, columns: headings.map((_, column) => column), added: new Map(headings.entries()) }
}

/** Undefined if the rows have none of these headings. New ones go to the right of all that is there. */
export function findLayout(rows: GridRow[], headings: string[]): Layout | undefined {
  const header = findHeader(rows, headings)
  const present = header?.row.cells.map(({ text }) => text) ?? []
  const found = new Map<string, number>()
  // "Order No." finds "order no". But "Price $" must not find "Price €".
  for (const key of [foldName, (name: string) => keyOf(name) + (name.match(/[\p{Sc}%#]/gu)?.join('') ?? '')])
    for (const heading of headings.filter((each) => !found.has(each))) {
      const taken = [...found.values()]
      const column = present.findIndex((text, index) => text && key(text) === key(heading) && !taken.includes(index))
      if (column >= 0) found.set(heading, column)
    }
  if (!header || found.size === 0) return undefined
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0)
  const missing = headings.filter((each) => !found.has(each))
  return {
    headerRow: header.row.number,
    columns: headings.map((each) => found.get(each) ?? width + missing.indexOf(each)),
    added: new Map(missing.map((heading, index) => [width + index, heading])),
  }
}

/** Undefined if what is there is to make way, headings and all. */
export function layoutFor(rows: GridRow[], { mode, table: { headings } }: Edit): Layout | undefined {
  const layout = findLayout(rows, headings)
  if (layout || mode === 'replace' || rows.length === 0) return layout
  const present = findHeader(rows, [])?.row.cells.map(({ text }) => text) ?? []
  return refuse(
    `It has none of the headings ${listed(headings)}, but ${listed(present)}. Rename the columns, or write somewhere else.`,
  )
}
