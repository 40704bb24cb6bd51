import {
  Bot,
  CircleDashed,
  CircleDot,
  CirclePause,
  Hand,
  type LucideIcon,
  MessageCircleQuestionMark,
  MousePointer2,
  ShieldQuestionMark,
  Terminal,
  Workflow,
} from 'lucide-react'
import { VERDICT_LOOKS } from '#renderer/features/run-status/verdicts.ts'
import type { Tone } from '#renderer/ui/feedback/tone.ts'
import { formatAmount } from '#renderer/ui/format.ts'
import type { Ending, RunSpec, RunState } from '#shared/model/runs'
import { changesOf } from '#shared/model/runs/events'
import {
  changesInWords,
  factsOfChanges,
  factsOfSpec,
  type Verdict,
  verdictOf,
  VERDICTS,
} from '#shared/model/runs/run-facts'
import { explain } from '#shared/text/explain'
import { followUpsOf, type Run } from './fold.ts'

/** How a run stands, in words and colour. The frame, the control bar and the timeline all say it the same way. */
export interface Headline {
  tone: Tone
  icon: LucideIcon
  title: string
  detail: string
}

/** Its steps were laid down beforehand. */
export const isReplay = (spec: RunSpec): boolean =>
  spec.kind === 'routine' || spec.kind === 'steps' || (spec.kind === 'recording' && spec.leadUp !== undefined)

/** A recording that adds to a routine is a replay until the person's part begins. */
export const isRecording = ({ spec, entries }: Run): boolean =>
  spec.kind === 'recording' && (!spec.leadUp || entries.some((entry) => entry.kind === 'takeover' && entry.isRecorded))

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
  return (spec.kind === 'program' && spec.client?.name) || 'the agent'
}

/** The name of the client, if the steps are its own. */
export function steppingClientOf(spec: RunSpec): string | undefined {
  return spec.kind === 'program' || spec.kind === 'steps' ? spec.client?.name : undefined
}

function driverOf(spec: RunSpec): string {
  return steppingClientOf(spec) ?? (isReplay(spec) ? 'The routine' : 'The agent')
}

function meaningOfFailure({ result }: Ending, spec: RunSpec): string {
  if (spec.kind === 'program') return 'The run could not go on.'
  if (spec.kind === 'routine') return 'The routine did not reach its end.'
  if (spec.kind === 'steps') return 'The steps did not reach their end.'
  return result ? 'The goal was not wholly reached. The steps end with what is left.' : 'The goal was not reached.'
}

/** Whether a step of the routine has ended it, or a routine that it ran, before the last step. */
const hasStoppedItself = ({ entries }: Run): boolean =>
  entries.some((entry) => entry.kind === 'flow' && entry.event.type === 'stopped')

const hadRowsWaiting = ({ entries }: Run): boolean =>
  entries.some((entry) => entry.kind === 'flow' && entry.event.type === 'filed' && entry.event.waitsIn)

function meaningOfUnconfirmed(run: Run): string {
  const { spec, skips } = run
  if (skips > 0) return 'The routine ran to its end, but may not have done all that it is for.'
  if (hadRowsWaiting(run)) return 'The spreadsheet was open or read-only, so its rows had to wait until it is free.'
  if (hasStoppedItself(run)) return 'It came to a step that stops it, and nothing confirmed that all is done.'
  return isReplay(spec)
    ? 'Every step was taken, but nothing on the site confirmed the result.'
    : 'The agent says that it has finished, but nothing confirmed that. Look at the page.'
}

function meaningOf(verdict: Verdict, ending: Ending, run: Run): string {
  const { spec } = run
  switch (verdict) {
    case 'done':
      if (spec.decider.kind === 'tour') return 'Next, keep your sign-in, and press “Save as routine”.'
      if (changesOf(run.writeEvents).some(({ isOperatorsWord, outcome }) => isOperatorsWord && outcome === 'accepted'))
        return 'It went to its end. The site did not confirm every change, and you said that they went through.'
      if (hasStoppedItself(run)) return 'It came to a step that stops it, and the site confirmed what it had done.'
      return isReplay(spec)
        ? 'Every step was taken, and the site confirmed it.'
        : 'The result was checked against the page.'
    case 'rehearsed':
      return run.writeEvents.length > 0
        ? 'It went as far as its first change, which was not sent.'
        : 'It ran to its end, and had no change to send.'
    case 'recorded':
      return 'Review the recording to make a routine of it.'
    case 'closed':
      return 'The browser has been closed.'
    case 'failed':
      return meaningOfFailure(ending, spec)
    case 'stopped':
      return spec.client
        ? 'This run was stopped before it could finish.'
        : 'You stopped this run before it could finish.'
    case 'interrupted':
      return 'This run was cut off before it could finish.'
    default:
      return meaningOfUnconfirmed(run)
  }
}

export const verdictAt = ({ status, verified }: Ending, { spec, skips }: Run): Verdict =>
  verdictOf({ ...factsOfSpec(spec), status, verified, skips })

/** How one goal of the run has ended. */
export function headlineAt(ending: Ending, run: Run): Headline {
  const verdict = verdictAt(ending, run)
  const skipped = verdict === 'unconfirmed' && run.skips > 0 ? `, with ${formatAmount(run.skips, 'step')} skipped` : ''
  return { ...VERDICT_LOOKS[verdict], title: VERDICTS[verdict] + skipped, detail: meaningOf(verdict, ending, run) }
}

/** What the present goal has left on the site, if it then ended early. */
export function leftBehindBy({ state, writeEvents, goalFrom }: Run): string | null {
  const ending = endingOf(state)
  if (!ending || ending.status === 'succeeded') return null
  return changesInWords(factsOfChanges(changesOf(writeEvents.slice(goalFrom))))
}

function headlineAtEnd(ending: Ending, run: Run): Headline {
  const headline = headlineAt(ending, run)
  const left = leftBehindBy(run)
  return {
    ...headline,
    tone: left && headline.tone === 'plain' ? 'waiting' : headline.tone,
    title: followUpsOf(run).length > 0 ? `Follow-up ${headline.title.toLowerCase()}` : headline.title,
    detail: left ? `${left}. ${headline.detail}` : headline.detail,
  }
}

function headlineOfRecording(
  { kind }: RunSpec,
  { reason, isForMissingRow }: Extract<RunState, { phase: 'takeover' }>,
): Headline {
  const task = isForMissingRow
    ? 'Do what should happen when the row is missing, then hand back.'
    : `Do just this step, then hand back. ${explain(reason ?? '')}`
  const ending = kind === 'recording' ? 'Finish recording' : 'Hand back'
  return {
    tone: 'recording',
    icon: CircleDot,
    title: 'You are driving, and it is recorded',
    detail:
      reason && kind !== 'recording'
        ? task
        : `Your clicks and typing become steps, until you press ${ending}. Passwords are never recorded.`,
  }
}

function headlineForOperator(run: Run): Headline {
  const { state, spec } = run
  const driver = driverOf(spec)
  const onBehalf = spec.client && spec.client.name !== driver ? ` for ${spec.client.name}` : ''
  switch (state.phase) {
    case 'queued':
      return {
        tone: 'plain',
        icon: CircleDashed,
        title: 'Queued',
        detail: state.reason ?? `It goes on as soon as ${spec.fleet ? 'a worker is free' : 'another run has ended'}.`,
      }
    case 'running':
      if (spec.kind === 'recording')
        return spec.leadUp
          ? {
              tone: 'agent',
              icon: Workflow,
              title: 'The routine is playing',
              detail: 'You take over when it gets to the place for the new steps.',
            }
          : { tone: 'plain', icon: CircleDashed, title: 'Getting ready to record', detail: '' }
      return {
        tone: 'agent',
        icon: spec.kind === 'program' ? Terminal : isReplay(spec) ? Workflow : Bot,
        title: `${driver} is ${spec.rehearse ? 'rehearsing' : 'driving'}${onBehalf}`,
        detail: spec.rehearse ? 'It stops at its first change, and sends nothing.' : 'You can step in at any moment.',
      }
    case 'paused':
      return { tone: 'waiting', icon: CirclePause, title: 'Paused', detail: `${driver} does nothing until you resume.` }
    case 'needs_person':
      if (asksInWords(state)) {
        const title = `${spec.kind === 'program' ? driver : 'The agent'} has a question`
        return { tone: 'waiting', icon: MessageCircleQuestionMark, title, detail: state.reason }
      }
      return {
        tone: 'waiting',
        icon: Hand,
        title: state.cause ? 'The run needs you' : `${spec.kind === 'program' ? driver : 'The agent'} needs you`,
        detail: explain(state.reason),
      }
    case 'needs_approval':
      return {
        tone: 'waiting',
        icon: ShieldQuestionMark,
        title: `${driver} needs your approval`,
        detail: state.sentence,
      }
    case 'takeover':
      if (state.isRecorded) return headlineOfRecording(spec, state)
      return {
        tone: 'person',
        icon: MousePointer2,
        title: 'You are driving',
        detail: state.reason ?? `${driver} sees nothing, and nothing is kept, while you drive.`,
      }
    case 'resting':
    case 'finished':
      return headlineAtEnd(state, run)
  }
}

/** Somebody who only watches is not the "you" that is asked, or that drives. */
function wordsForWatcher({ state, spec }: Run): Partial<Headline> {
  switch (state.phase) {
    case 'running':
      return { detail: 'Anyone at the Wheelhouse window can step in.' }
    case 'paused':
      return { detail: `${driverOf(spec)} does nothing until it is resumed.` }
    case 'needs_person':
      return { title: 'Waiting for an answer' }
    case 'needs_approval':
      return { title: 'Waiting for approval' }
    case 'takeover':
      return { title: 'Someone is driving', detail: 'The run goes on when they hand back.' }
    default:
      return {}
  }
}

export function headlineOf(run: Run, onlyWatches = false): Headline {
  return { ...headlineForOperator(run), ...(onlyWatches && wordsForWatcher(run)) }
}

/** Whether the run waits for an answer that is given in the side panel. */
export function hasQuestion(state: RunState): boolean {
  return state.phase === 'needs_approval' || (state.phase === 'needs_person' && state.cause !== undefined)
}

/** Whether anyone would read a note. A replay has an agent only while it is at a goal. */
export function hasReader({ spec, state }: Run): boolean {
  if (!isReplay(spec)) return spec.kind !== 'recording'
  return state.phase === 'needs_person' && (state.cause === undefined || state.cause === 'stuck')
}

/** Only success is 100%. A last step that was taken but did not work out leaves a run where it stood before. */
export function progressOf({ progress, state, entries }: Run): number {
  if (progress < 100 || endingOf(state)?.status === 'succeeded') return progress
  return entries.filter((entry) => entry.kind === 'step').findLast((step) => step.progress < 100)?.progress ?? 0
}
