/** What there is to tell about a run, here or on a worker. */

import type { Occasion } from '#main/alerts/alerts'
import { digestOf } from '#main/base/digest'
import { type Ending, type ReplaySpec, routineOf, type RunSpec, type RunState } from '#shared/model/runs'
import { changesInWords, factsOfChanges } from '#shared/model/runs/run-facts'
import type { Write } from '#shared/model/runs/writes'
import { reasonToWait } from './attention.ts'

export type About = Pick<Occasion, 'runId' | 'routineId' | 'routine' | 'subject' | 'triggerId'>
type Wording = Pick<Occasion, 'event' | 'title' | 'text' | 'approvalId' | 'waitsUntil' | 'subject' | 'isInDoubt'>

/** A row that you run again by yourself is no longer its batch's. */
export function batchOf(spec: RunSpec): string | undefined {
  const routine = routineOf(spec)
  return routine?.startedBy === 'batch' ? routine.batchId : undefined
}

/** A goal that is run again and again is one subject, as a routine is. */
export function aboutRun(runId: string, spec: RunSpec): About {
  const { id, name, triggerId } = routineOf(spec) ?? {}
  return {
    runId,
    routineId: id,
    routine: name,
    triggerId,
    subject: batchOf(spec) ?? id ?? digestOf([spec.goal, spec.url]),
  }
}

export const nameOf = ({ routine }: About, otherwise = 'A run'): string => (routine ? `"${routine}"` : otherwise)

/** How a run came to ask. */
interface Asking {
  at: number
  waitMinutes: number | undefined
  startedBy: ReplaySpec['startedBy']
}

/** Undefined unless the run waits for an answer. It names a change, and does not show its values. */
export function questionOf(state: RunState, name: string, { at, waitMinutes, startedBy }: Asking): Wording | undefined {
  const waitsUntil = waitMinutes === undefined ? undefined : new Date(at + waitMinutes * 60_000).toISOString()
  const question = { title: `${name} needs you`, waitsUntil }
  if (state.phase === 'needs_person')
    return { ...question, event: state.phase, text: state.reason, isInDoubt: state.cause === 'doubt' }
  if (state.phase !== 'needs_approval') return undefined
  const text = `${reasonToWait(state)}\n${state.reason}`.trim()
  // Each file or call brings a change of its own, which no later run makes up for.
  const isNoRepeat = startedBy === 'folder' || startedBy === 'address'
  return { ...question, event: state.phase, text, approvalId: state.id, ...(isNoRepeat && { subject: null }) }
}

/** A run that you stopped has no error, and is no failure. */
export const isFailure = ({ status, error }: Pick<Ending, 'status' | 'error'>): boolean =>
  status === 'stopped' ? error !== null : status !== 'succeeded'

export function failureOf(
  { status, error }: Pick<Ending, 'status' | 'error'>,
  name: string,
  writes: Pick<Write, 'outcome'>[],
): Wording {
  const facts = factsOfChanges(writes)
  const changes = changesInWords(facts)
  const title = `${name} ${status === 'failed' ? 'failed' : 'did not finish'}`
  // The error of a run that has stopped waiting says that itself.
  const done = changes && status !== 'stopped' ? `\nBefore that, ${changes}.` : ''
  return { event: 'failed', title, text: `${error ?? 'It gave no reason.'}${done}`, isInDoubt: Boolean(facts.unknown) }
}

export const recoveryOf = (name: string): Wording => ({
  event: 'finished',
  title: `${name} works again`,
  text: 'Its latest run has succeeded.',
})
