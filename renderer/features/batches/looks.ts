import { CheckCheck, CircleAlert, CircleDashed, CircleMinus, CirclePause } from 'lucide-react'
import { type ListedRun, type Status, statusOf } from '#renderer/features/run-status/statuses.ts'
import { VERDICT_LOOKS } from '#renderer/features/run-status/verdicts.ts'
import type { BatchSummary, RowResult } from '#shared/model/batches'
import { factsOfChanges } from '#shared/model/runs/run-facts'

export type Look = Omit<Status, 'group'>

/** Null for a row that has had no run. */
export function runOf({ status, verified, skips, writes }: RowResult, { options }: BatchSummary): ListedRun | null {
  if (status === 'pending' || status === 'skipped') return null
  return { status, verified, skips, isRehearsal: options.rehearse || undefined, ...factsOfChanges(writes) }
}

export function lookOfRow(row: RowResult, batch: BatchSummary): Look {
  const run = runOf(row, batch)
  if (run) return { ...statusOf(run), ...(run.status === 'waiting' && { label: 'Needs you' }) }
  if (row.doneBefore) return { label: 'Done before', tone: 'plain', icon: CheckCheck }
  return row.status === 'pending'
    ? { label: 'To do', tone: 'plain', icon: CircleDashed }
    : { label: 'Skipped', tone: 'plain', icon: CircleMinus }
}

export function lookOf({ status, counts, options: { rehearse } }: BatchSummary): Look {
  if (status === 'running') return { ...statusOf({ status }), label: rehearse ? 'Rehearsing' : 'Running' }
  if (status === 'damaged') return { label: 'Damaged', tone: 'bad', icon: CircleAlert }
  if (status === 'stopped')
    return { label: rehearse ? 'Rehearsal stopped' : 'Stopped', tone: 'waiting', icon: CirclePause }
  const unfailed = rehearse ? 'rehearsed' : counts.unconfirmed > 0 ? 'unconfirmed' : 'done'
  return {
    ...VERDICT_LOOKS[counts.failed > 0 ? 'failed' : unfailed],
    label: rehearse ? 'Rehearsal finished' : 'Finished',
  }
}
