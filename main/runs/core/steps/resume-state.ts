import type { HistoryEntry } from '#main/agent/decider'
import { type RunEvent, type RunHappening, writesOf } from '#shared/model/runs/events'
import { mayHaveGoneThrough } from '#shared/model/runs/writes'

export type Intent = Extract<RunHappening, { type: 'intent' }>
type StepOutcome = Extract<RunEvent, { type: 'outcome' }>

/** What an interrupted run had got to, as far as its journal tells. */
export interface ResumeState {
  events: RunEvent[]
  history: HistoryEntry[]
  steps: number
  /** The last page that is safe to open again. */
  resumeAt: string | undefined
  /** The last step, if it was cut off. */
  unfinished: Intent | undefined
  /** The consequential steps that have or may have taken effect. */
  committed: Intent[]
}

export function historyEntry(
  { action, sentence, reasoning, consequence }: Intent,
  outcome: Pick<StepOutcome, 'status' | 'report'>,
  hasWritten: boolean,
): HistoryEntry {
  return {
    kind: 'step',
    action,
    sentence,
    reasoning,
    ok: outcome.status === 'done',
    report: outcome.report,
    ...((consequence || hasWritten) && { isConsequential: true }),
  }
}

const isDenied = (outcome?: StepOutcome): boolean => outcome?.isOperatorsWord === true && outcome.status === 'failed'

export function resumeStateOf(events: RunEvent[]): ResumeState {
  const intents = events.filter((event) => event.type === 'intent')
  const outcomes = events.filter((event) => event.type === 'outcome')
  // The operator's word on a step in doubt comes later than, and replaces, its being cut short.
  const outcomeOf = new Map(outcomes.map((outcome) => [outcome.step, outcome]))
  const last = intents.at(-1)
  const unfinished = last && (outcomeOf.get(last.step)?.status ?? 'cut_short') === 'cut_short' ? last : undefined

  const written = new Set(writesOf(events).flatMap((write) => (mayHaveGoneThrough(write) ? write.step : [])))
  const history = events.flatMap((event): HistoryEntry[] => {
    if (event.type === 'message') return [{ kind: 'message', text: event.text }]
    if (event.type === 'follow_up')
      return [{ kind: 'follow_up', goal: event.goal, earlier: event.earlier, answer: event.answer }]
    if (event.type === 'resumed') return [{ kind: 'resumed' }]
    if (event.type === 'state') return event.state.phase === 'takeover' ? [{ kind: 'takeover' }] : []
    const outcome = event.type === 'intent' && event !== unfinished && outcomeOf.get(event.step)
    return outcome ? [historyEntry(event, outcome, written.has(event.step))] : []
  })
  return {
    events,
    history,
    steps: last?.step ?? 0,
    resumeAt: outcomes.findLast(({ resumeAt }) => resumeAt !== undefined)?.resumeAt,
    unfinished,
    committed: intents.filter(
      (intent) => intent.consequence && intent !== unfinished && !isDenied(outcomeOf.get(intent.step)),
    ),
  }
}
