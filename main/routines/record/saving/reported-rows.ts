/** Rows that an agent read off pages and reported itself become one step that reads their list, or else a shortfall. */

import { isDeepStrictEqual } from 'node:util'
import { isIn } from '#main/actions/traits'
import type { Description } from '#shared/model/descriptions'
import type { SeenList } from '#shared/model/readings'
import type { Move } from '#shared/model/recordings'
import type { Row } from '#shared/model/results'
import { amount } from '#shared/text/format'
import { quote, quoteAll } from '#shared/text/quote'
import { type Matched, matchRows } from './reported-columns.ts'

/** Something that the run did, and that no step does. */
export interface Shortfall {
  text: string
  /** A filter on the list of this name makes up for it. */
  unlessFiltered?: string
  /** It is about rows that may be no more than the agent's account of what it did for each item. */
  mayBeAccount?: true
}

/** One list, on the pages on which the agent has reported it so far. */
interface Reading {
  move: Move
  matched: Matched
  /** Its latest page. */
  list: SeenList
  reported: number
  /** The rows that the agent saw, each once. */
  seen: Map<string, Record<string, string>>
}

/** A read with no target takes the page's longest table. */
export const readsList = ({ target, read, url }: Move, list: SeenList): boolean =>
  Array.isArray(read) &&
  url === list.url &&
  (!target || isDeepStrictEqual([target.headings, target.card], [list.target.headings, list.target.card]))

const isSameControl = (one?: Description, other?: Description): boolean =>
  one !== undefined && one.role === other?.role && one.name === other.name && one.hint === other.hint

/** A click on a filter also brings other rows, but not more of the same list. */
function turnsPage({ action, target, writes }: Move, { next }: SeenList): boolean {
  if (writes?.length) return false
  if (isIn(action, 'movement', 'wait')) return true
  if (isIn(action, 'navigation'))
    return next !== undefined && /[?&/](p|page|offset|start)[=/]\d/i.test(String(action.url))
  return isIn(action, 'click') && (isSameControl(target, next) || /^(page )?\d+$/i.test(target?.name ?? ''))
}

export class ReportedRows {
  readonly #readings: Reading[] = []
  #unread = 0

  /** `moves` are those before these rows. It gains their read, or loses the turning of pages that an earlier read does. */
  take(rows: Row[], list: SeenList | null, moves: Move[]): void {
    const matched = list && matchRows(rows, list)
    if (!matched) return void (this.#unread += rows.length)
    const continued = this.#continued(matched, moves)
    // Rows of a list that a step has read already only tell what was done with it.
    const isRead = !continued && moves.some((move) => readsList(move, list))
    if (isRead) return void (this.#unread += matched.missing.length > 0 ? rows.length : 0)
    const reading = continued ?? this.#begun(matched, list, moves)
    reading.list = list
    reading.reported += rows.length
    for (const row of matched.rows) reading.seen.set(JSON.stringify(row), row)
    // Where the agent chose among the rows, a filter may need any column.
    const { columns, others } = reading.matched
    const kept = reading.reported < reading.seen.size ? [...columns, ...others] : columns
    reading.move.action.columns = kept
    reading.move.read = [...reading.seen.values()].map((row) =>
      Object.fromEntries(kept.map(({ as }) => [as, row[as] ?? ''])),
    )
  }

  get shortfalls(): Shortfall[] {
    const ofReadings = this.#readings.flatMap(({ move, matched: { missing }, reported, seen }): Shortfall[] => {
      const name = String(move.action.as)
      const chose = `It reads every row of the list as ${quote(name)}, though the agent kept only ${reported} of ${seen.size}.`
      const lacks = `It leaves out ${quoteAll(missing)}, which the agent did not take from a column of the list.`
      return [
        ...(reported < seen.size ? [{ text: chose, unlessFiltered: name }] : []),
        ...(missing.length > 0 ? [{ text: lacks, mayBeAccount: true as const }] : []),
      ]
    })
    const unread = `It does not read the ${amount(this.#unread, 'row')} that the agent reported, since no list on the page matches.`
    return [...(this.#unread > 0 ? [{ text: unread, mayBeAccount: true as const }] : []), ...ofReadings]
  }

  #continued({ columns }: Matched, moves: Move[]): Reading | undefined {
    const last = this.#readings.at(-1)
    const after = last ? moves.indexOf(last.move) + 1 : 0
    const isSameList = after > 0 && isDeepStrictEqual(last?.matched.columns, columns)
    if (!last || !isSameList || !moves.slice(after).every((move) => turnsPage(move, last.list))) return undefined
    moves.length = after
    return last
  }

  #begun(matched: Matched, list: SeenList, moves: Move[]): Reading {
    const number = this.#readings.length + 1
    const action = { type: 'extract', as: number === 1 ? 'rows' : `rows_${number}`, format: 'table' }
    const { url, target } = list
    const move: Move = { id: `rows-${number}`, action, target, url, urlAfter: url, expects: {} }
    const reading = { move, matched, list, reported: 0, seen: new Map() }
    moves.push(move)
    this.#readings.push(reading)
    return reading
  }
}
