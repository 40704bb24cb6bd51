/** What about a trigger needs you, as the window and the tray both count it. */

import type { FailedFile, LastRun, Trigger } from './triggers.ts'

export type Concern =
  { kind: 'waiting' | 'failed'; run: LastRun } | { kind: 'problem'; text: string } | { kind: 'file'; run: FailedFile }

/** A stop with a reason is not yours: the run gave up waiting. */
function wentWrong({ status, reason, facts }: LastRun): boolean {
  if (status === 'stopped') return reason !== null
  return status === 'failed' || status === 'interrupted' || (status === 'succeeded' && Boolean(facts?.unknown))
}

/** The most urgent first. Pausing a trigger silences all but a run that still waits. */
export function concernsOf({ last, problem, failedFiles, isPaused }: Trigger): Concern[] {
  const concerns: Concern[] = last?.status === 'waiting' ? [{ kind: 'waiting', run: last }] : []
  if (isPaused) return concerns
  if (problem) concerns.push({ kind: 'problem', text: problem })
  // A file's failure is among `failedFiles`, until you have dismissed it.
  else if (last && last.file === undefined && wentWrong(last)) concerns.push({ kind: 'failed', run: last })
  return [...concerns, ...failedFiles.map((run) => ({ kind: 'file' as const, run }))]
}

export const needsAttention = (trigger: Trigger): boolean => concernsOf(trigger).length > 0
