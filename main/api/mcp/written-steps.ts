/** Steps and parameters as a client writes them, and as it reads them back. */

import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { explainIssues, WheelhouseError } from '#shared/errors'
import { Parameter, Step } from '#shared/model/routines'

export const WrittenStep = z.looseObject({})
type WrittenStep = z.infer<typeof WrittenStep>
export const WrittenParameters = z.array(z.looseObject({ name: z.string() }))

export const STEP_FORMS = `A step is one of:
{kind:"script",code}: as exec_code; helpers.getStepOutput(order) gives an earlier output (from 0; negative counts back)
an action of act, aimed by selector or target:{role,name}
{kind:"sign_in",credential} {kind:"check",text} {kind:"extract",as,format:"text"|"table",target?} {kind:"goal",goal} {kind:"person",reason}`

function spelt(written: WrittenStep): WrittenStep {
  const id = randomUUID().slice(0, 8)
  if (written.kind === undefined && 'type' in written) {
    const { name, target, to, optional, expects, ...action } = written
    return { id, kind: 'action', name, target, to, optional, expects, action }
  }
  const { data: inner } = z.array(WrittenStep).safeParse(written.steps)
  return { ...written, id, ...(inner && { steps: inner.map(spelt) }) }
}

export function readStep(written: WrittenStep, order: number): Step {
  const refuse = (why: string): never => {
    throw new WheelhouseError('usage', `The step of order ${order} is not valid. ${why}\n${STEP_FORMS}`)
  }
  const { order: _order, ...given } = spelt(written)
  const { data, error } = Step.safeParse(given)
  if (error) return refuse(explainIssues(error))
  // Left out in silence, a selector would turn the extract of a list into that of the whole page.
  const stray = Object.keys(given).find((key) => given[key] !== undefined && !(key in data))
  return stray ? refuse(`A step of the kind ${data.kind} has no "${stray}".`) : data
}

/** A file parameter gets no default, or a client could choose what the operator's own run uploads. */
export function readParameters(written: z.infer<typeof WrittenParameters>): Parameter[] {
  const { data, error } = z.array(Parameter).safeParse(written)
  if (error) throw new WheelhouseError('usage', `The parameters are not valid. ${explainIssues(error)}`)
  return data.map((each) => (each.type === 'file' ? { ...each, default: null } : each))
}

export function shownStep({ id: _id, ...step }: Step, order: number): WrittenStep {
  const inner: Step[] | undefined = 'steps' in step ? step.steps : undefined
  return { order, ...step, writes: undefined, ...(inner && { steps: inner.map(shownStep) }) }
}
