import { CircleCheck, CircleDashed, CircleMinus, CirclePause, CircleX } from 'lucide-react'
import type { BatchSummary, RowStatus } from '#shared/batches'
import { type Status, STATUSES } from '../sidebar/statuses.ts'

export type Look = Omit<Status, 'group'>

export const ROW_LOOKS: Record<RowStatus, Look> = {
  ...STATUSES,
  waiting: { ...STATUSES.waiting, label: 'Needs you' },
  pending: { label: 'To do', tone: 'plain', icon: CircleDashed },
  skipped: { label: 'Skipped', tone: 'plain', icon: CircleMinus },
}

export function lookOf({ status, counts }: BatchSummary): Look {
  if (status === 'running') return { ...STATUSES.running, label: 'Running' }
  if (status === 'stopped') return { label: 'Stopped', tone: 'waiting', icon: CirclePause }
  return {
    label: 'Finished',
    ...(counts.failed > 0 ? { tone: 'bad', icon: CircleX } : { tone: 'good', icon: CircleCheck }),
  }
}
