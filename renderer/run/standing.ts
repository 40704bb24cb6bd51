import {
  Ban,
  Bot,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  Hand,
  type LucideIcon,
  MousePointer2,
  ShieldQuestionMark,
  Unplug,
} from 'lucide-react'
import type { Ending, RunState } from '#shared/runs'
import type { Tone } from '../ui/tone.ts'

/** How a run stands, in words and colour. The frame, the control bar and the timeline all say it the same way. */
export interface Standing {
  tone: Tone
  icon: LucideIcon
  title: string
  detail: string
}

function standingAtEnd({ status, verified }: Ending): Standing {
  switch (status) {
    case 'succeeded':
      return {
        tone: 'good',
        icon: CircleCheck,
        title: 'Done',
        detail: verified ? 'The result was checked against the page.' : 'The result was not checked against the page.',
      }
    case 'failed':
      return { tone: 'bad', icon: CircleX, title: 'Failed', detail: 'The goal was not reached.' }
    case 'stopped':
      return { tone: 'plain', icon: Ban, title: 'Stopped', detail: 'You stopped this run before it reached its goal.' }
    case 'interrupted':
      return {
        tone: 'plain',
        icon: Unplug,
        title: 'Interrupted',
        detail: 'This run was cut off before it could finish.',
      }
  }
}

export function standingOf(state: RunState): Standing {
  switch (state.phase) {
    case 'queued':
      return {
        tone: 'plain',
        icon: CircleDashed,
        title: 'Queued',
        detail: 'The agent goes on as soon as there is a free place.',
      }
    case 'running':
      return { tone: 'agent', icon: Bot, title: 'The agent is driving', detail: 'You can step in at any moment.' }
    case 'paused':
      return { tone: 'waiting', icon: CirclePause, title: 'Paused', detail: 'The agent does nothing until you resume.' }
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
        title: 'The agent needs your approval',
        detail: state.sentence,
      }
    case 'takeover':
      return {
        tone: 'person',
        icon: MousePointer2,
        title: 'You are driving',
        detail: state.reason ?? 'The agent sees nothing, and nothing is kept, while you drive.',
      }
    case 'finished':
      return standingAtEnd(state)
  }
}

/** Whether the run waits for an answer that is given in the side panel. */
export function hasQuestion(state: RunState): boolean {
  return state.phase === 'needs_approval' || (state.phase === 'needs_person' && state.cause !== undefined)
}
