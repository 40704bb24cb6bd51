import {
  Ban,
  Bot,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CircleX,
  Hand,
  type LucideIcon,
  MousePointer2,
  ShieldQuestionMark,
  Unplug,
  Workflow,
} from 'lucide-react'
import type { Ending, RunSpec, RunState } from '#shared/runs'
import type { Tone } from '../ui/tone.ts'
import type { Run } from './fold.ts'

/** How a run stands, in words and colour. The frame, the control bar and the timeline all say it the same way. */
export interface Standing {
  tone: Tone
  icon: LucideIcon
  title: string
  detail: string
}

function meaningOfDone({ verified }: Ending, { routine, isDemonstration }: RunSpec): string {
  if (isDemonstration) return 'Review the recording to make a routine of it.'
  if (routine) return 'The routine ran to its end.'
  return verified ? 'The result was checked against the page.' : 'The result was not checked against the page.'
}

function standingAtEnd(ending: Ending, spec: RunSpec): Standing {
  switch (ending.status) {
    case 'succeeded':
      return {
        tone: 'good',
        icon: CircleCheck,
        title: 'Done',
        detail: meaningOfDone(ending, spec),
      }
    case 'failed':
      return {
        tone: 'bad',
        icon: CircleX,
        title: 'Failed',
        detail: spec.routine ? 'The routine did not reach its end.' : 'The goal was not reached.',
      }
    case 'stopped':
      return { tone: 'plain', icon: Ban, title: 'Stopped', detail: 'You stopped this run before it could finish.' }
    case 'interrupted':
      return {
        tone: 'plain',
        icon: Unplug,
        title: 'Interrupted',
        detail: 'This run was cut off before it could finish.',
      }
  }
}

function standingOfRecording({ isDemonstration }: RunSpec, reason: string | null): Standing {
  const ending = isDemonstration ? 'Finish recording' : 'Hand back'
  return {
    tone: 'recording',
    icon: CircleDot,
    title: 'You are driving, and it is recorded',
    detail:
      reason && !isDemonstration
        ? `Do just this step, then hand back. ${reason}`
        : `Your clicks and typing become steps, until you press ${ending}. Passwords are never recorded.`,
  }
}

export function standingOf({ state, spec }: Run): Standing {
  const driver = spec.routine ? 'The routine' : 'The agent'
  switch (state.phase) {
    case 'queued':
      return {
        tone: 'plain',
        icon: CircleDashed,
        title: 'Queued',
        detail: 'It goes on as soon as there is a free place.',
      }
    case 'running':
      if (spec.isDemonstration)
        return { tone: 'plain', icon: CircleDashed, title: 'Getting ready to record', detail: '' }
      return {
        tone: 'agent',
        icon: spec.routine ? Workflow : Bot,
        title: `${driver} is driving`,
        detail: 'You can step in at any moment.',
      }
    case 'paused':
      return { tone: 'waiting', icon: CirclePause, title: 'Paused', detail: `${driver} does nothing until you resume.` }
    case 'needs_person':
      return {
        tone: 'waiting',
        icon: Hand,
        title: state.cause ? 'The run needs you' : 'The agent needs you',
        detail: state.reason,
      }
    case 'needs_approval':
      return {
        tone: 'waiting',
        icon: ShieldQuestionMark,
        title: `${driver} needs your approval`,
        detail: state.sentence,
      }
    case 'takeover':
      if (state.isRecorded) return standingOfRecording(spec, state.reason)
      return {
        tone: 'person',
        icon: MousePointer2,
        title: 'You are driving',
        detail: state.reason ?? `${driver} sees nothing, and nothing is kept, while you drive.`,
      }
    case 'resting':
    case 'finished':
      return standingAtEnd(state, spec)
  }
}

/** Whether the run waits for an answer that is given in the side panel. */
export function hasQuestion(state: RunState): boolean {
  return state.phase === 'needs_approval' || (state.phase === 'needs_person' && state.cause !== undefined)
}

/** Whether anyone would read a note. A replay has an agent only while it is at a goal. */
export function hasReader({ spec, state }: Run): boolean {
  if (!spec.routine) return !spec.isDemonstration
  return state.phase === 'needs_person' && (state.cause === undefined || state.cause === 'stuck')
}
