/** What a replay says of itself when its steps are over. */

import { groupBy } from '#main/base/group-by'
import type { RunEvent } from '#shared/model/runs/events'
import type { Step } from '#shared/model/steps'
import { amount } from '#shared/text/format'
import { quote } from '#shared/text/quote'
import { rowsForResult } from '#shared/text/tables'
import { definitionOfStep } from '../steps/registry.ts'
import type { Cursor } from './cursor.ts'
import { itemsToCome, placeIn, type Position } from './position.ts'
import type { Progress } from './progress.ts'

/**
 * What a run has extracted, as JSON by name, and in a for each by item. The last output of a script is
 * named `output`. One text alone is given as it is, and so is an output alone.
 */
export function resultOf(events: RunEvent[]): string | undefined {
  const extracts = events
    .filter((event) => event.type === 'extract')
    .map(({ name, row, value }) => ({ name, row, value: Array.isArray(value) ? rowsForResult(value) : value }))
  const byName = groupBy(extracts, ({ name }) => name)
  const entries = Array.from(byName, ([name, own]) => {
    const last = own.at(-1)
    const byItem = own.flatMap(({ row, value }) => (row === undefined ? [] : [[row, value]]))
    return [name, last?.row === undefined ? last?.value : Object.fromEntries(byItem)] as const
  })
  const output = events.findLast((event) => event.type === 'output')?.value ?? undefined
  const [first, second] = entries
  if (!first) return typeof output === 'string' || output === undefined ? output : JSON.stringify(output)
  if (output !== undefined) return JSON.stringify({ output, ...Object.fromEntries(entries) })
  return !second && typeof first[1] === 'string' ? first[1] : JSON.stringify(Object.fromEntries(entries))
}

/** In words, what the routine has chosen not to do. Empty if it took all of its steps for every item. */
export function omissionsOf({ exit }: Cursor, progress: Progress): string {
  const skipped = progress.allFindings.filter((findings) => findings.skipped).length
  const left = itemsLeftOf(progress)
  const picks = progress.allFindings.flatMap(({ picked }) => (picked?.filter ? picked : []))
  const stop = exit?.kind === 'stop' && exit.outcome !== 'failed' && (exit.message ?? 'The routine stopped early.')
  return [
    stop && (/[.!?]$/.test(stop) ? stop : `${stop}.`),
    left > 0 && `It stopped with ${amount(left, 'item')} not done.`,
    skipped > 0 && `It skipped ${amount(skipped, 'item')}.`,
    picks.length > 0 && picks.every(({ matched }) => matched === 0) && 'Its filter matched nothing.',
  ]
    .filter(Boolean)
    .join(' ')
}

/** In words, the item at which a run has halted and how many come after it. Empty outside a for each. */
export function standingInLists({ frame }: Position, progress: Progress, { mayBeDone = false } = {}): string {
  if (frame.items.length === 0) return ''
  const items = frame.items.toReversed().map((label) => quote(label))
  const left = itemsToCome(frame, progress, 'run')
  const wayOn = mayBeDone && frame.newItem ? ' If it needs nothing more, mark it as done in the routine’s Memory.' : ''
  return `That was for ${items.join(' in ')}${left > 0 ? `, with ${amount(left, 'item')} still to come` : ''}.${wayOn}`
}

/** Those that a stop has kept the run from, also in a routine that it called. */
function itemsLeftOf(progress: Progress): number {
  return progress.allFindings.reduce((sum, { stopped }) => sum + (stopped?.itemsLeft ?? 0), 0)
}

/** Whether the ending was checked against the site. */
export function isVerified(cursor: Cursor, progress: Progress, events: RunEvent[]): boolean {
  if (events.some((event) => event.type === 'filed' && (event.waitsIn ?? event.hasHidden))) return false
  if (itemsLeftOf(progress) > 0 || events.some((event) => event.type === 'notice' && event.isSkip)) return false
  if (progress.allFindings.some(({ stopped, extract }) => stopped?.outcome === 'unconfirmed' || extract?.doubt))
    return false
  if (progress.writes.some(({ outcome }) => outcome === 'accepted')) return true
  const { lastTelling: last } = cursor
  const { within = [] } = last?.place ?? {}
  const tells = (step: Step | undefined): boolean | undefined => step && definitionOfStep(step).isTelling?.(step)
  const holders = within.map(({ stepId }, depth) => cursor.stepAt(placeIn({ within: within.slice(0, depth) }, stepId)))
  return tells(last?.step) === true && !holders.some((holder) => tells(holder) === false)
}
