import { isIn } from '#main/actions/traits'
import { distinct, taughtBy } from '#main/writes/likeness'
import { WheelhouseError } from '#shared/errors'
import type { Action } from '#shared/model/actions'
import type { Move } from '#shared/model/recordings'
import { Procedure } from '#shared/model/routines'
import { routineOf } from '#shared/model/runs'
import { type RunEvent, writesOf } from '#shared/model/runs/events'
import { mayHaveGoneThrough, type Write } from '#shared/model/runs/writes'
import type { Step } from '#shared/model/steps'
import { madeAs } from '../accounts.ts'
import { newStepId, pageToReturnTo, stepsOf, withFileParameters } from './distil.ts'
import { withFileMoves } from './file-moves.ts'
import { withDownloadLinks } from './files.ts'
import { asTaught } from './lesson.ts'
import { withOwnNames } from './read-steps.ts'
import { withPartsRead } from './saving/parts-read.ts'
import { ReportedRows, type Shortfall } from './saving/reported-rows.ts'
import { sightedReads } from './saving/sighted-reads.ts'

/** What a run did. */
interface Chore {
  procedure: Procedure
  /** Those that its steps were made of. */
  moves: Move[]
  shortfalls: Shortfall[]
}

/** A routine's own steps that only read are journalled as these, which tell too little to be done again. */
const isReadingStep = ({ type, as }: Action): boolean => type === 'check' || (type === 'extract' && as === undefined)

/** What stands for a takeover in which nothing was taught. */
function takeoverStep(
  { signedIn, url }: Extract<RunEvent, { type: 'handed_back' }>,
  reason: string | null,
  user: string | undefined,
): Step {
  const id = newStepId()
  if (signedIn) return { kind: 'sign_in', id, credential: null, user, steps: [], landsOn: pageToReturnTo(url) }
  return { kind: 'person', id, reason: reason ?? 'Do what you did here when you took control, and hand back.' }
}

/** A step that did not end well counts only if what it wrote went through all the same. */
function moveOf(
  { step, status, move }: Extract<RunEvent, { type: 'outcome' }>,
  writes: Write[] | undefined,
): Move | undefined {
  if (!move || isIn(move.action, 'lookup') || isReadingStep(move.action)) return undefined
  const accepted = writes?.filter(({ outcome }) => outcome === 'accepted')
  return status === 'done' || accepted?.length
    ? { ...move, id: move.id ?? `step-${step}`, writes: accepted && distinct(accepted.map(taughtBy)) }
    : undefined
}

/** A routine that lacked a step which changed something would end Done without having done the chore. */
function assertWhole(events: RunEvent[], writes: Write[]): void {
  const unknown = writes.find(({ outcome }) => outcome === 'unknown')
  if (unknown)
    throw new WheelhouseError(
      'usage',
      `It is not known whether step ${unknown.step} went through, so it cannot be saved. Run it again.`,
    )
  const kept = new Set(events.flatMap((event) => (event.type === 'outcome' && event.move ? event.step : [])))
  const lost = writes.find((write) => mayHaveGoneThrough(write) && !kept.has(write.step))
  if (lost)
    throw new WheelhouseError(
      'usage',
      `Step ${lost.step} was cut off as it made a change, so it cannot be saved. Run it again.`,
    )
}

/** The steps of a run that took effect, as a routine. */
export function choreOfRun(events: RunEvent[]): Chore {
  const [first] = events
  if (first?.type !== 'created') throw new WheelhouseError('failed', 'The start of this run was not recorded.')
  const { spec } = first
  if (spec.kind === 'recording')
    throw new WheelhouseError('usage', 'A recording becomes a routine through Review, on the Routines screen.')
  if (spec.rehearse)
    throw new WheelhouseError('usage', 'A rehearsal stops short of its first change, so it cannot be saved.')
  // An earlier release saw no writes, so its steps have no record.
  const writes = first.version > 1 ? writesOf(events) : undefined
  assertWhole(events, writes ?? [])

  // An earlier release had no extract, and did not note where the agent's rows came from.
  const hasExtracted = events.some((event) => event.type === 'intent' && event.action.type === 'extract')

  const steps: Step[] = []
  const moves: Move[] = []
  const distilled: Move[] = []
  const reported = new ReportedRows()
  function stepsSoFar(): Step[] {
    const own = withPartsRead(moves.splice(0), spec.goal)
    distilled.push(...own)
    return stepsOf(withOwnNames(own))
  }
  let reason: string | null = null
  let lesson: Step[] | undefined
  let user: string | undefined
  /** A script is kept as its code, and not as the actions that it took this time. */
  let script: { stepId: string | undefined; code: string } | undefined
  for (const event of withFileMoves(events, spec.goal)) {
    if (event.type === 'intent' && event.place?.stepId !== script?.stepId) script = undefined
    if (event.type === 'intent' && event.action.type === 'script')
      script = { stepId: event.place?.stepId, code: String(event.action.code) }
    if (event.type === 'output' && script)
      steps.push(...stepsSoFar(), { kind: 'script', id: newStepId(), code: script.code })
    const move =
      event.type === 'outcome' &&
      !script &&
      moveOf(
        event,
        writes?.filter(({ step }) => step === event.step),
      )
    if (move) moves.push(move)
    if (event.type === 'collected' && (event.list !== undefined || !hasExtracted))
      reported.take(event.rows, event.list ?? null, moves)
    if (event.type === 'sighted') moves.push(...sightedReads(event, events, [...distilled, ...moves], spec.goal))
    if (event.type === 'state' && event.state.phase === 'takeover') ({ reason } = event.state)
    if (event.type === 'signed_in') ({ user } = event)
    if (event.type === 'fix' && event.fix.kind === 'lesson')
      lesson = asTaught(event.fix.steps, { ...routineOf(spec)?.values, ...event.fix.values })
    if (event.type !== 'handed_back') continue
    steps.push(...stepsSoFar(), ...(lesson ?? [takeoverStep(event, reason, user)]))
    lesson = user = undefined
  }
  steps.push(...stepsSoFar())
  if (steps.length === 0) throw new WheelhouseError('usage', 'This run did nothing that a routine could repeat.')
  const [account] = events.flatMap((event) => (event.type === 'signed_in' && event.account) || [])
  // An earlier release did not note that.
  const procedure = madeAs(
    account ?? (first.version === 1 ? (spec.login ?? undefined) : undefined),
    withFileParameters(
      Procedure.parse({ url: spec.url, intent: spec.goal, steps: withDownloadLinks(steps, distilled) }),
    ),
  )
  const lostReads = spec.kind !== 'goal' && spec.kind !== 'program' && events.some(({ type }) => type === 'extract')
  const ofReplay = lostReads
    ? [{ text: 'It does not read what the steps of this run read. Copy that routine instead.' }]
    : []
  return { procedure, moves: distilled, shortfalls: [...reported.shortfalls, ...ofReplay] }
}
