import type { Run } from '#main/runs/core/run'
import type { SessionAnswer, SessionReply } from '#shared/commands/sessions'
import { changesOf } from '#shared/model/runs/events'
import type { WriteOutcome } from '#shared/model/runs/writes'

const told = new WeakMap<Run, Map<number, WriteOutcome>>()

/** Adds the writes whose outcome the session's client has not been told yet, and those that are held. */
export function withWrites(answer: SessionAnswer, run: Run): SessionReply {
  const all = changesOf(run.journal.events)
  const before = told.get(run)
  told.set(run, new Map(all.map(({ id, outcome }) => [id, outcome])))
  const { state } = run
  return {
    ...answer,
    writes: all.filter(({ id, outcome }) => before?.get(id) !== outcome),
    held: (state.phase === 'needs_approval' && state.writes) || [],
  }
}
