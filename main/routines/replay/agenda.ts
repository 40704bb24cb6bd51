/** A routine's steps in the order in which a run takes them, with each repeat spelt out once its rows are known. */

import type { Place, RunEvent } from '#shared/events'
import type { RepeatStep, Step } from '#shared/routines'

export interface Item {
  step: Step
  place: Place
  /** In a repeat, the key of the row, and on its first step, the page of the list. */
  row?: string
  listUrl?: string
}

type Rows = Extract<RunEvent, { type: 'rows' }>

export function itemsOfRepeat({ steps }: RepeatStep, { rows, url }: Pick<Rows, 'rows' | 'url'>): Item[] {
  return rows.flatMap((row, index) =>
    steps.map((step, order) => ({
      step,
      place: { stepId: step.id, row: index },
      row,
      listUrl: order === 0 ? url : undefined,
    })),
  )
}

/**
 * What is left to do after these events. A run that is resumed has lost what it had typed, so it goes back to the last
 * step that brought a new page or had consequences, and it may have lost its sign-in.
 */
export function agendaOf(steps: Step[], events: RunEvent[]): Item[] {
  const items = steps.flatMap((step): Item[] => {
    const found = events.findLast((event): event is Rows => event.type === 'rows' && event.stepId === step.id)
    return step.kind === 'repeat' && found ? itemsOfRepeat(step, found) : [{ step, place: { stepId: step.id } }]
  })
  const outcomes = events.filter((event) => event.type === 'outcome')
  const outcomeOf = new Map(outcomes.map((outcome) => [outcome.step, outcome]))
  const intents = events.filter((event) => event.type === 'intent')
  const landmark = intents.findLast(({ step, consequence, place }) => {
    const outcome = outcomeOf.get(step)
    return place && outcome?.status === 'done' && (outcome.isNewPage ?? outcome.isOperatorsWord ?? consequence)
  })
  const index = items.findIndex(
    ({ place }) => place.stepId === landmark?.place?.stepId && place.row === landmark.place.row,
  )
  if (index < 0) return items

  const { stepId, row } = landmark?.place ?? {}
  const hasOutput = events.some((event) => event.type === 'output' && event.stepId === stepId && event.row === row)
  const left = items.slice(items[index]?.step.kind === 'action' || hasOutput ? index + 1 : index)
  const signIn = items.slice(0, items.length - left.length).findLast(({ step }) => step.kind === 'sign_in')?.step
  const landsOn = outcomes.findLast(({ resumeAt }) => resumeAt)?.resumeAt
  const isNeeded = signIn?.kind === 'sign_in' && left.length > 0
  return isNeeded ? [{ step: { ...signIn, landsOn }, place: { stepId: `${signIn.id} again` } }, ...left] : left
}
