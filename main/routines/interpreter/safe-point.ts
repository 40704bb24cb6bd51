/** What the journal shows of a step's effect, and from that, how far a run has got for good. */

import { isSamePlace, keyOfPlace, type Place } from '#shared/model/places'
import type { Step } from '#shared/model/steps'
import { definitionOfStep, effectOf } from '../steps/registry.ts'
import type { Progress } from './progress.ts'

export interface SafePoint {
  place: Place
  /** The page that the run was on after it. */
  url: string | undefined
  /** A step of several actions may have got there before its end, and is then taken again. */
  isDone: boolean
}

/** Whether the site has accepted all that the step was taught to write, or without a record, anything. */
export function hasWritten(step: Step, place: Place, progress: Progress): boolean {
  const { writes = 0, savesDraft = false } = effectOf(step) ?? {}
  const accepted = progress.writesAt(place).filter(({ outcome }) => outcome === 'accepted')
  return !savesDraft && new Set(accepted.map(({ kind }) => JSON.stringify(kind))).size >= Math.max(1, writes)
}

/** Whether the run's last action was at this place, and has had its effect. */
export function isTaken(place: Place, { lastAttempt: last }: Progress): boolean {
  if (!last || !isSamePlace(place, last.intent.place)) return false
  return last.writes.length > 0
    ? last.writes.every(({ outcome }) => outcome === 'accepted')
    : last.outcome?.status === 'done'
}

/** Whether the run's last step was one beside this, and only the operator's word says that it went through. */
export function followsOperatorsWord(place: Place, { milestones }: Progress): boolean {
  const last = milestones.findLast((each) => each.type === 'attempt' && each.intent.place)
  if (last?.type !== 'attempt' || !last.intent.place) return false
  return (
    isSamePlace({ ...last.intent.place, stepId: place.stepId }, place) &&
    last.writes.every(({ outcome }) => outcome === 'accepted') &&
    last.writes.some(({ isOperatorsWord }) => isOperatorsWord)
  )
}

const itemsOf = ({ within = [] }: Place): string => within.flatMap(({ item }) => item ?? []).join()

/** Whether the run is still on the page of a write that went through, and that led to another page when it was taught. */
export function isLeftBehind(
  place: Place,
  url: string,
  progress: Progress,
  stepAt: (place: Place) => Step | undefined,
): boolean {
  const write = progress.writes.findLast(({ outcome }) => outcome === 'accepted')
  if (!write?.place || write.page !== url || itemsOf(write.place) !== itemsOf(place)) return false
  const writer = stepAt(write.place)
  if (!writer || !effectOf(writer)?.leavesPage || isSamePlace(place, write.place)) return false
  const lastMove = progress.milestones.findLast(
    (each) => each.type === 'attempt' && each.intent.place && each.outcome?.isNewPage,
  )
  return lastMove?.type !== 'attempt' || lastMove.intent.step < write.step
}

/** `steps` are those of all the places that the journal leads to, in order and by their keys. */
export function safePointOf(steps: Map<string, Step>, progress: Progress): SafePoint | undefined {
  const lastKey = [...steps.keys()].at(-1)
  let safe: SafePoint | undefined
  let url: string | undefined
  /** What has been put into the page since it came, and is lost with it. An upload has no text. */
  let entered: (string | undefined)[] = []
  for (const milestone of progress.milestones) {
    if (milestone.type === 'handed_back' && !milestone.signedIn) url = undefined
    if (milestone.type === 'reached' && steps.has(keyOfPlace(milestone))) safe = { place: milestone, url, isDone: true }
    if (milestone.type !== 'attempt') continue
    const { intent, outcome } = milestone
    const { place, action } = intent
    const step = place && steps.get(keyOfPlace(place))
    if (!place || !step) continue

    const accepted = milestone.writes.filter((write) => write.outcome === 'accepted')
    const wasDone = outcome?.status === 'done'
    const { text, files } = action
    url = outcome?.resumeAt ?? accepted.at(-1)?.location ?? url
    if (wasDone && (files !== undefined || typeof text === 'string'))
      entered.push(typeof text === 'string' ? text.trim() : undefined)
    const sent = accepted.flatMap(({ values }) => values.map(({ value }) => value))
    entered = entered.filter((each) =>
      each === undefined ? files !== undefined || accepted.length === 0 : !sent.some((value) => value.includes(each)),
    )
    const isNewPage = wasDone && outcome.isNewPage === true
    if (isNewPage || accepted.some(({ location }) => location)) entered = []
    const isCommitted =
      (wasDone && (outcome.isOperatorsWord ?? intent.consequence) !== undefined) ||
      (accepted.length > 0 && hasWritten(step, place, progress))
    if (!isNewPage && !(isCommitted && (entered.length === 0 || keyOfPlace(place) === lastKey))) continue
    const isDone = effectOf(step) !== undefined || definitionOfStep(step).hasEnded?.(progress.at(place)) === true
    safe = { place, url, isDone }
  }
  return safe
}
