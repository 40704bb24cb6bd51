/** An agent reports rows in its own words. This finds the page's columns behind them. */

import { readDate } from '#main/values/dates'
import type { Column, SeenList } from '#shared/model/readings'
import type { Row } from '#shared/model/results'
import { numbersIn, plainFigure } from '#shared/text/numbers'
import type { ListRow } from '../meaning/evidence.ts'
import { wordsIn } from '../meaning/sources.ts'

/** One way to read a column of the page, and what it gives for each row. */
interface Candidate {
  column: Column
  cells: string[]
}

export interface Matched {
  /** Under the agent's names. */
  columns: Column[]
  /** Those of the agent's that no column of the page accounts for. */
  missing: string[]
  /** The page's other columns. */
  others: Column[]
  /** All of the page's rows, with both sorts of column. */
  rows: ListRow[]
}

const textOf = (value: Row[string] | undefined): string =>
  typeof value === 'string' ? value : value === null || value === undefined ? '' : JSON.stringify(value)

/** A text with the number or the day that it may be: an agent writes 39 for "$39.00". */
function formsOf(text: string): string[] {
  const day = /\d{4}/.test(text) && /\D/.test(text) && readDate(text, { now: new Date() })
  const plain = text.replace(/\s+/g, ' ').trim().toLowerCase()
  return [
    plain,
    ...numbersIn(plainFigure(text)).map((number) => String(Number(number))),
    ...(day && 'day' in day ? [day.day] : []),
  ]
}

/** A column's text, its links, and what follows a word that all its cells begin with, as in "Order 17". */
function candidatesOf({ columns, rows, links }: SeenList): Candidate[] {
  return columns.flatMap((column): Candidate[] => {
    const cells = rows.map((row) => row[column.as] ?? '')
    const addresses = links.map((row) => row[column.as] ?? '')
    const [lead = ''] = /^\D+(?=\d)/.exec(cells[0] ?? '') ?? []
    const after = cells.every((cell) => cell.startsWith(lead)) && lead.trim()
    const rests = cells.map((cell) => cell.slice(lead.length))
    return [
      { column, cells },
      ...(addresses.some(Boolean) ? [{ column: { ...column, part: { of: 'link' as const } }, cells: addresses }] : []),
      ...(after ? [{ column: { ...column, part: { of: 'text' as const, after } }, cells: rests }] : []),
    ]
  })
}

/** Undefined unless the reported rows are rows of this list. */
export function matchRows(reported: Row[], list: SeenList): Matched | undefined {
  const candidates = candidatesOf(list).map((each) => ({ ...each, forms: each.cells.map(formsOf) }))
  const chosen = new Map<string, Candidate>()
  const missing: string[] = []
  /** For each reported row, the rows of the page that it may still be. */
  let places = reported.map(() => [...list.rows.keys()])

  for (const key of new Set(reported.flatMap((row) => Object.keys(row)))) {
    const wanted = reported.map((row) => formsOf(textOf(row[key])))
    const likeness = ({ column }: Candidate): number =>
      wordsIn(column.as).filter((word) => wordsIn(key).includes(word)).length
    const fitting = candidates
      .toSorted((a, b) => likeness(b) - likeness(a))
      .map((candidate) => ({
        candidate,
        left: places.map((rows, at) =>
          rows.filter((row) => candidate.forms[row]?.some((form) => wanted[at]?.includes(form))),
        ),
      }))
      .find(({ left }) => left.every((rows) => rows.length > 0))
    if (fitting && key.trim()) chosen.set(key.trim(), fitting.candidate)
    else missing.push(key)
    places = fitting?.left ?? places
  }
  if (chosen.size === 0) return undefined

  const taken = [...chosen].flatMap(([name, { column }]) => [name, column.as].map((each) => each.toLowerCase()))
  const others = list.columns.filter(({ as }) => !taken.includes(as.toLowerCase()))
  const rows = list.rows.map((row, at) => ({
    ...Object.fromEntries([...chosen].map(([name, { cells }]) => [name, cells[at] ?? ''])),
    ...Object.fromEntries(others.map(({ as }) => [as, row[as] ?? ''])),
  }))
  return { columns: [...chosen].map(([as, { column }]) => ({ ...column, as })), missing, others, rows }
}
