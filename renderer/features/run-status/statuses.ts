import { CircleDot } from 'lucide-react'
import type { ComponentType } from 'react'
import { Spinner } from '#renderer/ui/feedback/spinner.tsx'
import type { Tone } from '#renderer/ui/feedback/tone.ts'
import { isOver, type RunFacts, type RunSummary } from '#shared/model/runs'
import { verdictOf, VERDICTS } from '#shared/model/runs/run-facts'
import { VERDICT_LOOKS } from './verdicts.ts'

export const GROUPS = ['Needs you', 'Running', 'Recent'] as const

/** What has started a run, as a tag and as part of a line. */
export const STARTERS = {
  schedule: { tag: 'Scheduled', phrase: 'from a schedule' },
  folder: { tag: 'New file', phrase: 'from a new file' },
  address: { tag: 'Called', phrase: 'from a program' },
  batch: { tag: 'Batch', phrase: 'from a batch' },
}

export interface Status {
  group: (typeof GROUPS)[number]
  label: string
  tone: Tone
  icon: ComponentType
}

export type ListedRun = RunFacts & Pick<RunSummary, 'status' | 'isRemote'>

const RECORDING: Status = { group: 'Running', label: 'Recording', tone: 'recording', icon: CircleDot }

/** The label is that of the first goal. The icon shows a follow-up for as long as that is open. */
export function statusOf(run: ListedRun): Status {
  const { status, isDemonstration, isRemote, goals } = run
  if (isDemonstration && status === 'waiting') return RECORDING
  const look = { ...VERDICT_LOOKS[verdictOf(run)], label: VERDICTS[verdictOf({ ...run, ...goals?.[0] })] }
  if (status === 'waiting' || (isRemote && status === 'interrupted'))
    return { ...look, group: 'Needs you', tone: 'waiting' }
  if (status === 'running') return { ...look, group: 'Running', icon: Spinner }
  return { ...look, group: isOver(status) ? 'Recent' : 'Running' }
}
