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
  MessageCircleQuestionMark,
  MousePointer2,
  ShieldQuestionMark,
  Terminal,
  Unplug,
  Workflow,
} from 'lucide-react'
import type { Ending, RunSpec, RunState } from '#shared/runs'
import { formatAmount } from '../ui/format.ts'
import type { Tone } from '../ui/tone.ts'
import type { Run } from './fold.ts'

/** How a run stands, in words and colour. The frame, the control bar and the timeline all say it the same way. */
export interface Standing {
  tone: Tone
  icon: LucideIcon
  title: string
  detail: string
}

/** Its client takes each step, toward a goal that only the client knows. */
export const isLent = ({ idleMs }: RunSpec): boolean => idleMs !== undefined

/** Its steps were laid down beforehand. */
export const isReplay = ({ routine, steps }: RunSpec): boolean => (routine ?? steps) !== undefined

/** A resting run has ended too, but for its browser. */
export function endingOf(state: RunState): Ending | null {
  return state.phase === 'finished' || state.phase === 'resting' ? state : null
}

/** Whether the agent has put a question, which wants an answer more than it wants a takeover. */
export function asksInWords(state: RunState): boolean {
  return state.phase === 'needs_person' && !state.cause && /\?(?![\w%&=])|[？؟]/.test(state.reason)
}

/** Who reads the operator's messages, as in the middle of a sentence. */
export function readerOf(spec: RunSpec): string {
  return (isLent(spec) && spec.client?.name) || 'the agent'
}

/** The name of the client, if the steps are its own. */
export function steppingClientOf(spec: RunSpec): string | undefined {
  return isLent(spec) || spec.steps ? spec.client?.name : undefined
}

function driverOf(spec: RunSpec): string {
  return steppingClientOf(spec) ?? (isReplay(spec) ? 'The routine' : 'The agent')
}

function meaningOfFailure({ result }: Ending, spec: RunSpec): string {
  if (isLent(spec)) return 'The session could not go on.'
  if (spec.routine) return 'The routine did not reach its end.'
  if (spec.steps) return 'The steps did not reach their end.'
  return result ? 'The goal was not wholly reached. The steps end with what is left.' : 'The goal was not reached.'
}

function meaningOfDone({ verified }: Ending, spec: RunSpec): string {
  const { routine, isDemonstration } = spec
  if (isLent(spec)) return 'The browser has been closed.'
  if (spec.steps) return 'The steps ran to their end.'
  if (isDemonstration) return 'Review the recording to make a routine of it.'
  if (routine) return 'The routine ran to its end.'
  return verified ? 'The result was checked against the page.' : 'The result was not checked against the page.'
}

function standingAtEnd(ending: Ending, { spec, skips }: Run): Standing {
  switch (ending.status) {
    case 'succeeded':
      if (skips > 0)
        return {
          tone: 'waiting',
          icon: CircleCheck,
          title: `Done, with ${formatAmount(skips, 'step')} skipped`,
          detail: 'The routine ran to its end, but may not have done all that it is for.',
        }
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
        detail: meaningOfFailure(ending, spec),
      }
    case 'stopped':
      return {
        tone: 'plain',
        icon: Ban,
        title: 'Stopped',
        detail: spec.client
          ? 'This run was stopped before it could finish.'
          : 'You stopped this run before it could finish.',
      }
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

function standingForOperator(run: Run): Standing {
  const { state, spec } = run
  const driver = driverOf(spec)
  const onBehalf = spec.client && spec.client.name !== driver ? ` for ${spec.client.name}` : ''
  switch (state.phase) {
    case 'queued':
      return {
        tone: 'plain',
        icon: CircleDashed,
        title: 'Queued',
        detail: `It goes on as soon as there is a free ${spec.fleet ? 'worker' : 'place'}.`,
      }
    case 'running':
      if (spec.isDemonstration)
        return { tone: 'plain', icon: CircleDashed, title: 'Getting ready to record', detail: '' }
      return {
        tone: 'agent',
        icon: isLent(spec) ? Terminal : isReplay(spec) ? Workflow : Bot,
        title: `${driver} is driving${onBehalf}`,
        detail: 'You can step in at any moment.',
      }
    case 'paused':
      return { tone: 'waiting', icon: CirclePause, title: 'Paused', detail: `${driver} does nothing until you resume.` }
    case 'needs_person':
      if (asksInWords(state)) {
        const title = `${isLent(spec) ? driver : 'The agent'} has a question`
        return { tone: 'waiting', icon: MessageCircleQuestionMark, title, detail: state.reason }
      }
      return {
        tone: 'waiting',
        icon: Hand,
        title: state.cause ? 'The run needs you' : `${isLent(spec) ? driver : 'The agent'} needs you`,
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
      return standingAtEnd(state, run)
  }
}

/** Somebody who only watches is not the "you" that is asked, or that drives. */
function wordsForWatcher({ state, spec }: Run): Partial<Standing> {
  switch (state.phase) {
    case 'running':
      return { detail: 'The operator can step in at any moment.' }
    case 'paused':
      return { detail: `${driverOf(spec)} does nothing until the operator resumes.` }
    case 'needs_person':
      return { title: 'Waiting for the operator' }
    case 'needs_approval':
      return { title: 'Waiting for the operator’s approval' }
    case 'takeover':
      return { title: 'The operator is driving', detail: 'The run goes on when they hand back.' }
    default:
      return {}
  }
}

export function standingOf(run: Run, onlyWatches = false): Standing {
  return { ...standingForOperator(run), ...(onlyWatches && wordsForWatcher(run)) }
}

/** Whether the run waits for an answer that is given in the side panel. */
export function hasQuestion(state: RunState): boolean {
  return state.phase === 'needs_approval' || (state.phase === 'needs_person' && state.cause !== undefined)
}

/** Whether anyone would read a note. A replay has an agent only while it is at a goal. */
export function hasReader({ spec, state }: Run): boolean {
  if (!isReplay(spec)) return !spec.isDemonstration
  return state.phase === 'needs_person' && (state.cause === undefined || state.cause === 'stuck')
}

/** Only success is 100%. A last step that was taken but did not work out leaves a run where it stood before. */
export function progressOf({ progress, state, entries }: Run): number {
  if (progress < 100 || endingOf(state)?.status === 'succeeded') return progress
  return entries.filter((entry) => entry.kind === 'step').findLast((step) => step.progress < 100)?.progress ?? 0
}
