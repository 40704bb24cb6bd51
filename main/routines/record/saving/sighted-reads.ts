/** What the agent only looked at, and then noted or typed, becomes a read too, where the rest of the run shows that it mattered. */

import type { Description } from '#shared/model/descriptions'
import type { SeenValue } from '#shared/model/readings'
import type { Move } from '#shared/model/recordings'
import { changesOf, type RunEvent } from '#shared/model/runs/events'
import { rowKeyOf } from '../../targets/rows.ts'
import { Evidence } from '../meaning/evidence.ts'
import { isDistinctive, nameAfter, uses } from '../meaning/sources.ts'
import { wishesIn } from '../meaning/wishes.ts'
import { readsList } from './reported-rows.ts'

type Sighting = Extract<RunEvent, { type: 'sighted' }>

const movesIn = (events: RunEvent[]): Move[] =>
  events.flatMap((event) => (event.type === 'outcome' && event.move) || [])

const hasRead = ({ read }: Move, text: string): boolean =>
  Array.isArray(read) ? read.some((row) => Object.values(row).includes(text)) : read === text

/** A click on a control of that name does not count, since a note also names where the agent means to go. */
export const isUsedBy = ({ action, target }: Move, text: string): boolean =>
  (target !== undefined && rowKeyOf(target) === text) ||
  uses({ kind: 'action', id: '', action, expects: {} }, { reference: 'value', text })

/** The reads for this sighting of a run's `events`. `earlier` are the moves before it. */
export function sightedReads(sighting: Sighting, events: RunEvent[], earlier: Move[], goal: string): Move[] {
  const { url, list, values } = sighting
  const rest = events.slice(events.indexOf(sighting) + 1)
  const later = movesIn(rest)
  const all = [...earlier, ...later]
  const evidence = new Evidence([], goal)
  const matters = (text: string): boolean =>
    isDistinctive(text) && !evidence.wasSaid(text) && later.some((move) => isUsedBy(move, text))
  const reads: Move[] = []

  function add(label: string, fallback: string, target: Description, read: NonNullable<Move['read']>, more = {}): void {
    const as = nameAfter(
      label,
      fallback,
      [...all, ...reads].map(({ action }) => String(action.as)),
    )
    const action = { type: 'extract', as, format: typeof read === 'string' ? 'text' : 'table', ...more }
    reads.push({ id: `seen-${as}`.slice(0, 64), action, target, url, urlAfter: url, expects: {}, read })
  }

  const isRead = list && all.some((move) => readsList(move, list))
  if (list && !isRead && list.rows.some((row) => Object.values(row).some(matters)))
    add(list.target.name, 'items', list.target, list.rows, { columns: list.columns })

  const { answer, tell } = wishesIn(goal)
  const onlyLooks = later.length === 0 && changesOf(events).length === 0
  const isAnswer = (answer ?? tell) !== undefined && onlyLooks && !earlier.some(({ read }) => read !== undefined)
  const isWanted = ({ target, text }: SeenValue): boolean => {
    // One that is found by its own text, or in a list that is read whole, is no value of its own.
    if (target.row?.includes(text) || (list && target.column) || all.some((move) => hasRead(move, text))) return false
    return matters(text) || (isAnswer && /\d/.test(text) && !evidence.wasSaid(text))
  }
  for (const { label, target, text } of values.filter(isWanted)) add(label, 'value', target, text)
  return reads
}
