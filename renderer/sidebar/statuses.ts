import { Ban, CircleCheck, CircleDashed, CircleDot, CircleX, Hand, Unplug } from 'lucide-react'
import type { ComponentType } from 'react'
import type { RunStatus, RunSummary } from '#shared/runs'
import { Spinner } from '../ui/spinner.tsx'
import type { Tone } from '../ui/tone.ts'

export const GROUPS = ['Needs you', 'Running', 'Recent'] as const

export interface Status {
  group: (typeof GROUPS)[number]
  label: string
  tone: Tone
  icon: ComponentType
}

export const STATUSES: Record<RunStatus, Status> = {
  waiting: { group: 'Needs you', label: 'Waiting', tone: 'waiting', icon: Hand },
  running: { group: 'Running', label: 'Working', tone: 'agent', icon: Spinner },
  queued: { group: 'Running', label: 'Queued', tone: 'plain', icon: CircleDashed },
  succeeded: { group: 'Recent', label: 'Done', tone: 'good', icon: CircleCheck },
  failed: { group: 'Recent', label: 'Failed', tone: 'bad', icon: CircleX },
  stopped: { group: 'Recent', label: 'Stopped', tone: 'plain', icon: Ban },
  interrupted: { group: 'Recent', label: 'Interrupted', tone: 'plain', icon: Unplug },
}

const RECORDING: Status = { group: 'Running', label: 'Recording', tone: 'recording', icon: CircleDot }

export function statusOf({ status, isDemonstration, isRemote }: RunSummary): Status {
  if (isRemote && status === 'interrupted') return { ...STATUSES.interrupted, group: 'Needs you', tone: 'waiting' }
  if (!isDemonstration) return STATUSES[status]
  if (status === 'waiting') return RECORDING
  return status === 'succeeded' ? { ...STATUSES.succeeded, label: 'Recorded', icon: CircleDot } : STATUSES[status]
}
