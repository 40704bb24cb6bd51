/** A routine's steps in the order in which a run takes them, with each repeat spelt out once its rows are known. */

import type { RepeatStep, SignInStep, Step } from '#shared/model/routines'
import { isSamePlace, type Place, type RunEvent, writesOf } from '#shared/model/runs/events'

export interface Item {
  step: Step
  place: Place
  /** In a repeat, the key of the row. */
  row?: string
  /** The page that it begins on, where that is not simply the one that the step before has left. */
  startsAt?: string
  /** That page is loaded afresh first, so that it shows whether the run is still signed in. */
  reopens?: string
}

type Rows = Extract<RunEvent, { type: 'rows' }>

export function itemsOfRepeat({ steps }: RepeatStep, { rows, url }: Pick<Rows, 'rows' | 'url'>): Item[] {
  return rows.flatMap((row, index) =>
    steps.map((step, order) => ({
      step,
      place: { stepId: step.id, row: index },
      row,
      startsAt: order === 0 ? url : undefined,
    })),
  )
}

function allItems(steps: Step[], events: RunEvent[]): Item[] {
  return steps.flatMap((step): Item[] => {
    const found = events.findLast((event): event is Rows => event.type === 'rows' && event.stepId === step.id)
    return step.kind === 'repeat' && found ? itemsOfRepeat(step, found) : [{ step, place: { stepId: step.id } }]
  })
}

/** Whether the site has accepted all that the step was taught to write, or without a record, anything. */
export function hasWritten({ step, place }: Item, events: RunEvent[]): boolean {
  const accepted = writesOf(events).filter((write) => write.outcome === 'accepted' && isSamePlace(place, write.place))
  const taught = step.kind === 'action' ? (step.writes ?? []).filter(({ optional }) => !optional) : []
  const isOnlyDraft = step.kind === 'action' && taught.length === 0 && step.action.type === 'type'
  return !isOnlyDraft && new Set(accepted.map(({ kind }) => JSON.stringify(kind))).size >= Math.max(1, taught.length)
}

/** Whether the run's last action was this item's, and has had its effect. */
export function isTaken(item: Item, events: RunEvent[]): boolean {
  const last = events.findLast((event) => event.type === 'intent')
  if (!last || !isSamePlace(item.place, last.place)) return false
  const outcome = events.filter((event) => event.type === 'outcome').findLast(({ step }) => step === last.step)
  const own = writesOf(events).filter(({ step }) => step === last.step)
  return own.length > 0 ? own.every((write) => write.outcome === 'accepted') : outcome?.status === 'done'
}

/** Whether the run is still on the page of a write that went through, and that led to another page when it was taught. */
export function isLeftBehind(steps: Step[], events: RunEvent[], { place }: Item, url: string): boolean {
  const write = writesOf(events).findLast(({ outcome }) => outcome === 'accepted')
  if (!write || write.page !== url || write.place?.row !== place.row) return false
  const items = allItems(steps, events)
  const stepAt = (at: Place | undefined): Step | undefined => items.find((item) => isSamePlace(item.place, at))?.step
  const since = events.flatMap((event) =>
    event.type === 'intent' && event.step >= write.step && stepAt(event.place) ? event.step : [],
  )
  const hasMovedOn = events.some((event) => event.type === 'outcome' && event.isNewPage && since.includes(event.step))
  const writer = stepAt(write.place)
  return !hasMovedOn && writer?.kind === 'action' && writer.expects.leaves === true && !isSamePlace(place, write.place)
}

/** How far a run has got for good: the index of the last such item, and the page that it was then on. */
function landmarkOf(items: Item[], events: RunEvent[]): { index: number; url: string | undefined } {
  const outcomeOf = new Map(events.flatMap((event) => (event.type === 'outcome' ? [[event.step, event] as const] : [])))
  const writes = writesOf(events).filter(({ outcome }) => outcome === 'accepted')
  const indexOf = (place: Place | undefined): number => items.findIndex((item) => isSamePlace(item.place, place))
  let landmark = { index: -1, url: undefined as string | undefined }
  let url: string | undefined
  /** What has been put into the page since it came, and is lost with it. An upload has no text. */
  let entered: (string | undefined)[] = []
  for (const event of events) {
    if (event.type === 'handed_back' && !event.signedIn) url = undefined
    if (event.type === 'reached' && event.isPassed && indexOf(event) >= 0) landmark = { index: indexOf(event), url }
    const index = event.type === 'intent' ? indexOf(event.place) : -1
    const item = items[index]
    if (event.type !== 'intent' || !item) continue
    const outcome = outcomeOf.get(event.step)
    const own = writes.filter(({ step }) => step === event.step)
    const isDone = outcome?.status === 'done'
    const { text, files } = event.action
    url = outcome?.resumeAt ?? own.at(-1)?.location ?? url
    if (isDone && (files !== undefined || typeof text === 'string'))
      entered.push(typeof text === 'string' ? text.trim() : undefined)
    const sent = own.flatMap(({ values }) => values.map(({ value }) => value))
    entered = entered.filter((each) =>
      each === undefined ? files !== undefined || own.length === 0 : !sent.some((value) => value.includes(each)),
    )
    const isNewPage = isDone && outcome.isNewPage === true
    if (isNewPage || own.some(({ location }) => location)) entered = []
    const isCommitted =
      (isDone && (outcome.isOperatorsWord ?? event.consequence) !== undefined) ||
      (own.length > 0 && hasWritten(item, events))
    if (isNewPage || (isCommitted && (entered.length === 0 || index === items.length - 1))) landmark = { index, url }
  }
  return landmark
}

const ANY_SIGN_IN: SignInStep = { kind: 'sign_in', id: 'sign-in', credential: null, steps: [] }

/**
 * What is left to do after these events. A run that has lost its page has lost what it had typed there, so it goes back to
 * the last step that brought a new page or stored all that was typed, and it may have lost its sign-in. With `reopens`, the
 * run is in its old browser, and begins by loading that page again, or with `signsInHere` by signing in where it is.
 */
export function agendaOf(steps: Step[], events: RunEvent[], { reopens = false, signsInHere = false } = {}): Item[] {
  const items = allItems(steps, events)
  const { index, url } = landmarkOf(items, events)
  if (index < 0 && !reopens) return items

  const landmark = items[index]
  const hasEnded = events.some(
    (event) =>
      (event.type === 'output' || (event.type === 'reached' && event.isPassed)) &&
      landmark &&
      isSamePlace(landmark.place, event),
  )
  const [next, ...rest] = items.slice(!landmark || landmark.step.kind === 'action' || hasEnded ? index + 1 : index)
  if (!next) return []
  const [created] = events
  const page = url ?? (index < 0 && created?.type === 'created' ? created.spec.url : undefined)
  const own = items.slice(0, items.length - rest.length - 1).findLast(({ step }) => step.kind === 'sign_in')?.step
  const signIn = own?.kind === 'sign_in' ? own : reopens ? ANY_SIGN_IN : undefined
  const reopened = reopens && !signsInHere ? page : undefined
  if (!signIn || next.step.kind === 'sign_in') return [{ ...next, reopens: reopened }, ...rest]
  const place = { stepId: `${signIn.id} again` }
  const startsAt = next.startsAt ?? page
  if (signsInHere) return [{ step: { ...signIn, landsOn: undefined }, place }, { ...next, reopens: startsAt }, ...rest]
  return [{ step: { ...signIn, landsOn: page }, place, reopens: reopened }, { ...next, startsAt }, ...rest]
}
