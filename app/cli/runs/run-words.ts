/** How a run has turned out, for a list. */

import type { RunFacts, RunStatus } from '#shared/model/runs'
import { notesOf, verdictOf } from '#shared/model/runs/run-facts'

type Facts = RunFacts & { status: RunStatus }

/** Its status, unless `succeeded` would say too much. */
export function statusInWords(facts: Facts): string {
  const verdict = verdictOf(facts)
  return verdict === 'done' ? facts.status : verdict
}

/** Empty, or in brackets after a space. */
export function notesInWords(facts: Facts): string {
  const notes = notesOf(facts).map(({ text }) => text)
  return notes.length > 0 ? ` (${notes.join('; ')})` : ''
}
