/** Steps and parameters as a client writes them, and as it reads them back. */

import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { explainIssues, WheelhouseError } from '#shared/errors'
import { Parameter } from '#shared/model/routines'
import { branchesOf, mapWrittenSteps, Step } from '#shared/model/steps'

export const WrittenStep = z.looseObject({})
type WrittenStep = z.infer<typeof WrittenStep>
export const WrittenParameters = z.array(z.looseObject({ name: z.string() }))

export const STEP_FORMS = `A step is one of:
{kind:"script",code}: as exec_code; helpers.getStepOutput(order) gives an earlier output (from 0; negative counts back)
an action of act, aimed by selector or target:{role,name}
{kind:"sign_in",credential} {kind:"check",text} {kind:"extract",as,format:"text"|"table",target?,next?,columns?:[{from,as}]} {kind:"goal",goal} {kind:"person",reason}
{kind:"for_each",list:"{{name}}",as,steps} {kind:"skip"} {kind:"set",as,value} {kind:"stop",outcome:"succeeded"|"failed",message?} {kind:"call",routine,inputs}
{kind:"write",file:"NAME.xlsx|csv",mode:"append"|"replace",rows:"{{list}}"|{Heading:text}} {kind:"tell",message}; for_each takes where (a condition) and onlyNew:{key}
{kind:"if",condition:{tests:[{field:"{{item.Column}}",comparison:"is"|"contains"|"is_empty"|"more_than"|"less_than"|"within"|"has_changed",value,not?}|{comparison:"page_shows"|"row_exists",value}]},steps,otherwise?}`

function spelt(written: WrittenStep): WrittenStep {
  const id = randomUUID().slice(0, 8)
  if (written.kind === undefined && 'type' in written) {
    const { name, target, to, optional, expects, ...action } = written
    return { id, kind: 'action', name, target, to, optional, expects, action }
  }
  return { ...written, id }
}

export function readStep(written: WrittenStep, order: number): Step {
  const refuse = (why: string): never => {
    throw new WheelhouseError('usage', `The step of order ${order} is not valid. ${why}\n${STEP_FORMS}`)
  }
  const { order: _order, ...given } = mapWrittenSteps(spelt(written), spelt)
  const { data, error } = Step.safeParse(given)
  if (error) return refuse(explainIssues(error))
  // Left out in silence, a selector would turn the extract of a list into that of the whole page.
  const known = given.kind === 'repeat' && 'list' in data ? { ...data, ...Object(data.list) } : data
  const stray = Object.keys(given).find((key) => given[key] !== undefined && !(key in known))
  return stray ? refuse(`A step of the kind ${data.kind} has no "${stray}".`) : data
}

/** A file parameter gets no default, or a client could choose what the operator's own run uploads. */
export function readParameters(written: z.infer<typeof WrittenParameters>): Parameter[] {
  const { data, error } = z.array(Parameter).safeParse(written)
  if (error) throw new WheelhouseError('usage', `The parameters are not valid. ${explainIssues(error)}`)
  return data.map((each) => (each.type === 'file' ? { ...each, default: null } : each))
}

export function shownStep(step: Step, order: number): WrittenStep {
  const inner = branchesOf(step).map(({ field, steps }) => [field, steps.map(shownStep)])
  return { order, ...step, id: undefined, writes: undefined, ...Object.fromEntries(inner) }
}
