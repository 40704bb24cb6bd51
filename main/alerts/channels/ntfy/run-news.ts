/** What a phone needs to know of a run: the question that is open, and what came of its answer. */

import type { Client } from '#shared/commands/client'
import { type RunEvent, writesOf } from '#shared/model/runs/events'
import { isSameKind, type Write } from '#shared/model/runs/writes'
import { outcomeInWords } from '#shared/text/change-words'
import type { Question } from './question-text.ts'

const QUESTION_MS = 10_000
const OUTCOME_MS = 30_000

/** A question that has been put to a phone, and the way to its run. */
export interface Asked {
  client: Client
  runId: string
  routine: string | null
  question: Question
}

export async function openQuestionOf(client: Client, runId: string): Promise<Question | null> {
  for await (const events of client.watch('runs.events', { runId }, AbortSignal.timeout(QUESTION_MS))) {
    const state = events.findLast((event) => event.type === 'state')?.state
    return state?.phase === 'needs_approval' ? state : null
  }
  return null
}

/** The writes that an approval has let go, as they stand after these events, and whether that is all of them. */
function writesAfter(events: RunEvent[], { id, step, writes: held }: Question): { writes: Write[]; isFinal: boolean } {
  const asked = events.findIndex((event) => event.type === 'state' && 'id' in event.state && event.state.id === id)
  const since = asked < 0 ? [] : events.slice(asked + 1)
  const writesUpTo = (end: number): Write[] =>
    writesOf(since.slice(0, end)).filter(({ kind }) => !held || held.some((each) => isSameKind(each.kind, kind)))
  // If the page had given up waiting, or the site had signed the run out, a later step sends it again.
  const isDue = (write?: Write): boolean => write?.outcome === 'not_sent' || write?.isSignedOut === true
  const end = since.findIndex((event, index) =>
    event.type === 'state'
      ? !['queued', 'running'].includes(event.state.phase)
      : event.type === 'intent' && event.step > step && !isDue(writesUpTo(index).at(-1)),
  )
  const writes = writesUpTo(end < 0 ? since.length : end)
  return { writes: isDue(writes.at(-1)) ? writes : writes.filter((write) => !isDue(write)), isFinal: end >= 0 }
}

/** What the site made of an approved step, in words, once that is known or has been waited for in vain. */
export async function outcomeOf({ client, runId, question }: Asked): Promise<string> {
  const events: RunEvent[] = []
  for await (const more of client.watch('runs.events', { runId }, AbortSignal.timeout(OUTCOME_MS))) {
    events.push(...more)
    if (writesAfter(events, question).isFinal) break
  }
  const { writes, isFinal } = writesAfter(events, question)
  const lines = new Set(writes.map((write) => `${outcomeInWords(write)}. ${write.reason ?? ''}`.trim()))
  if (!isFinal) lines.add('The run is still working on it.')
  return [...lines].join('\n') || 'The run has your answer. No change has been seen to leave.'
}
