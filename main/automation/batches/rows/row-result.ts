import type { AllRuns } from '#main/fleet/client/all-runs'
import { earlierInWords, type RowResult } from '#shared/model/batches'
import { isOver } from '#shared/model/runs'
import { mergedTries } from '#shared/model/runs/tries'
import type { Write } from '#shared/model/runs/writes'
import type { LedgerEntry, RowEnding } from '../ledger.ts'
import type { Row } from '../rows-file.ts'
import type { RowHistory } from './row-history.ts'
import { withoutSealed } from './secret-columns.ts'

const RUN_DELETED: RowEnding = {
  status: 'failed',
  result: null,
  error: 'Its run was cut off and then deleted, so it is not known how far it got.',
  downloads: [],
  verified: false,
  skips: 0,
}

export interface RowContext {
  runs: AllRuns
  history: RowHistory
  isRehearsal: boolean
  isRunning: boolean
}

/** What the row's next try must not send again unasked. */
export const earlierWritesOf = ({ mark, inheritedWrites }: Row, history: RowHistory): Write[] =>
  mergedTries([history.writesOf(mark.id), inheritedWrites])

function resultOfTry(blank: RowResult, entry: LedgerEntry, { runs, isRunning }: RowContext): RowResult {
  const run = runs.summary(entry.runId)
  const { writes } = entry
  if (run && !entry.ending) {
    const { id: runId, reason, verified = false, skips = 0 } = run
    // A run that has just ended counts as running until its ending is noted, so that it is never shown without its
    // writes and its reason.
    const status = isRunning && run.status !== 'interrupted' && isOver(run.status) ? 'running' : run.status
    return { ...blank, writes, runId, status, reason, verified, skips }
  }
  const { error, ...ending } = entry.ending ?? RUN_DELETED
  return { ...blank, ...ending, writes, runId: run?.id ?? null, reason: error }
}

/** How a row stands, by its own batch's entry and by what the routine's other batches have done with it. */
export function resultOf(row: Row, own: LedgerEntry | undefined, context: RowContext): RowResult {
  const { number, values, problems, mark, earlierAttempts, leftOut } = row
  const { runs, history, isRehearsal } = context
  const blank: RowResult = {
    number,
    values: withoutSealed(values),
    status: 'pending',
    runId: null,
    result: null,
    reason: null,
    downloads: [],
    writes: [],
    verified: false,
    skips: 0,
    doneBefore: null,
  }
  if (own && (isRehearsal || own.ending?.status === 'succeeded')) return resultOfTry(blank, own, context)

  const [last, standing] = [history.lastTry(mark.id)?.entry, history.standing(mark.id, mark.identity)]
  const isOwn = last?.runId === own?.runId
  if (last && standing?.state === 'done' && !isOwn) {
    const { runId, result, downloads, read, verified } = resultOfTry(blank, last, context)
    const reason = earlierInWords(standing)
    return { ...blank, status: 'skipped', reason, runId, result, downloads, read, verified, doneBefore: standing }
  }
  const reason = problems.join(' ') || leftOut || (standing && history.isInDoubt(mark.id) && earlierInWords(standing))
  if (reason) return { ...blank, status: 'skipped', reason }
  if (isRehearsal) return blank

  // A row that was cut off in another batch goes on in its own run, which knows what it has done.
  const status = last && !last.ending && runs.summary(last.runId)?.status
  const isUnfinished = status && (status === 'interrupted' || !isOver(status))
  if (last && (isOwn || isUnfinished || last.attempt > earlierAttempts))
    return resultOfTry(blank, isOwn && own ? own : last, { ...context, isRunning: context.isRunning && isOwn })
  return { ...blank, writes: earlierWritesOf(row, history) }
}
