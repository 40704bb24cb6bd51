/** What a search for words looks through, and how it compares. */

import { routineOf } from '#shared/model/runs'
import type { RunEvent } from '#shared/model/runs/events'
import { goalStatesOf } from '#shared/model/runs/run-facts'

const NO_LETTER = /[^\p{L}\p{N}\p{M}\s]/gu

/** Without case or accents, and with a number in one piece, however its digits were grouped. */
const evened = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(/(?<=\d)[^\p{L}\p{N}\s](?=\d)/gu, '')

/** A text as it is searched. */
export const folded = (text: string): string =>
  evened(text)
    .replace(NO_LETTER, '')
    .replace(/(?<=\d) (?=\d)/g, '')

/** The words that a folded text must hold. A plural also finds its singular. */
export const stemsOf = (words: string): string[] =>
  evened(words)
    .replace(NO_LETTER, ' ')
    .split(/\s+/)
    .map((word) => word.replace(/(?<=.{3})s$/, ''))
    .filter(Boolean)

function cellsOf(value: unknown): string[] {
  if (typeof value === 'string' || typeof value === 'number') return [String(value)]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(cellsOf) : []
}

function contentOf(event: RunEvent): unknown {
  if (event.type === 'created') return routineOf(event.spec)?.values
  if (event.type === 'follow_up') return event.goal
  if (event.type === 'collected') return event.rows
  return event.type === 'extract' || event.type === 'output' ? event.value : null
}

/** A run's inputs, follow-ups, results and errors, and all that it has read. */
export function textsOf(events: RunEvent[]): string[] {
  const endings = goalStatesOf(events).map((state) => 'result' in state && [state.result, state.error])
  return cellsOf([events.map(contentOf), endings])
}

export const fullTextOf = (events: RunEvent[]): string => folded(textsOf(events).join('\n'))
