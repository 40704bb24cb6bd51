/** How a run has turned out, in the words that the window and the report share. */

import { amount } from '../../text/format.ts'
import { isOver, type RunFacts, type RunSpec, type RunState, type RunStatus, statusOf } from '../runs.ts'
import { changesOf, type RunEvent, stateOf } from './events.ts'
import type { Write, WriteOutcome } from './writes.ts'

type Facts = RunFacts & { status: RunStatus }

/** Where each goal of a run stands: the first, and then its follow-ups. */
export function goalStatesOf(events: readonly RunEvent[]): RunState[] {
  const ends = events.flatMap((event, index) => (event.type === 'follow_up' ? index : []))
  return [...ends, events.length].map((end) => stateOf(events.slice(0, end)))
}

function approvalsOffIn({
  approve,
  asksOnceSignedIn,
  client,
  login,
  browser,
  rehearse,
}: RunSpec): RunFacts['approvalsOff'] {
  if (approve !== 'all' || rehearse) return undefined
  if (asksOnceSignedIn) return login === null && browser.kind !== 'attached' ? 'until_sign_in' : undefined
  return client?.isLimited ? 'within_terms' : 'always'
}

export function factsOfSpec(spec: RunSpec): RunFacts {
  return {
    isDemonstration: spec.kind === 'recording' || undefined,
    isSession: spec.kind === 'program' || undefined,
    isRehearsal: spec.rehearse || undefined,
    approvalsOff: approvalsOffIn(spec),
  }
}

export function factsOfChanges(changes: Pick<Write, 'outcome'>[]): RunFacts {
  const count = (wanted: WriteOutcome): number | undefined =>
    changes.filter(({ outcome }) => outcome === wanted).length || undefined
  return { accepted: count('accepted'), unknown: count('unknown') }
}

export function factsOf(events: readonly RunEvent[]): RunFacts {
  const [first] = events
  const goals = goalStatesOf(events).map((state) => ({
    status: statusOf(state),
    verified: 'verified' in state && state.verified,
  }))
  return {
    ...(first?.type === 'created' && factsOfSpec(first.spec)),
    ...factsOfChanges(changesOf(events)),
    verified: goals[0]?.verified,
    skips: events.filter((event) => event.type === 'notice' && event.isSkip).length || undefined,
    goals: goals.length > 1 ? goals : undefined,
  }
}

export const VERDICTS = {
  queued: 'Queued',
  running: 'Working',
  waiting: 'Waiting',
  done: 'Done',
  unconfirmed: 'Unconfirmed',
  rehearsed: 'Rehearsed',
  recorded: 'Recorded',
  closed: 'Closed',
  finished: 'Finished',
  failed: 'Failed',
  stopped: 'Stopped',
  interrupted: 'Interrupted',
}
export type Verdict = keyof typeof VERDICTS

/** The status, with `succeeded` told apart by its evidence. It is `finished` where the evidence is not at hand. */
export function verdictOf({ status, verified, skips, isDemonstration, isSession, isRehearsal }: Facts): Verdict {
  if (status !== 'succeeded') return status
  if (isDemonstration) return 'recorded'
  if (isRehearsal) return 'rehearsed'
  if (isSession) return 'closed'
  if (verified === undefined) return 'finished'
  return verified && !skips ? 'done' : 'unconfirmed'
}

export const endedEarly = (status: RunStatus): boolean => isOver(status) && status !== 'succeeded'

/** Null when nothing can have gone through. */
export function changesInWords({ accepted = 0, unknown = 0 }: RunFacts): string | null {
  const made = `${amount(accepted, 'change')} ${accepted === 1 ? 'was' : 'were'} made`
  if (unknown === 0) return accepted > 0 ? made : null
  return accepted > 0 ? `${made}, and ${unknown} more may have been` : `${amount(unknown, 'change')} may have been made`
}

export const APPROVALS_OFF: Record<NonNullable<RunFacts['approvalsOff']>, string> = {
  always: 'Approvals off',
  until_sign_in: 'Approvals off until sign-in',
  within_terms: 'Approvals off, unless its account asks',
}

export interface Note {
  text: string
  isWarning: boolean
}

/** What a list says beside the verdict on a run's first goal. */
export function notesOf(facts: Facts): Note[] {
  const { status, goals = [], skips, isRehearsal, approvalsOff } = facts
  const followUps = goals.slice(1)
  const verdicts = followUps.map((goal) => VERDICTS[verdictOf(goal)].toLowerCase())
  const isCutOff = [{ status }, ...goals].some((goal) => endedEarly(goal.status))
  const note = (text: string | false | null | undefined, isWarning: boolean): Note[] =>
    text ? [{ text, isWarning }] : []
  return [
    ...note(
      verdicts.length > 0 && `Follow-up${verdicts.length > 1 ? 's' : ''} ${verdicts.join(', ')}`,
      followUps.some((goal) => endedEarly(goal.status)),
    ),
    ...note(isOver(status) && changesInWords(facts), isCutOff || Boolean(facts.unknown)),
    ...note(skips !== undefined && skips > 0 && `${amount(skips, 'step')} skipped`, true),
    ...note(isRehearsal && status !== 'succeeded' && 'Rehearsal', false),
    ...note(approvalsOff && APPROVALS_OFF[approvalsOff], false),
  ]
}
