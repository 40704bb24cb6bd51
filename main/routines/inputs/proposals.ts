import { enteredBy, isIn } from '#main/actions/traits'
import { formatsOf } from '#main/values/date-formats'
import { type Description, isBareSearch } from '#shared/model/descriptions'
import { MAX_PARAMETERS, type Procedure } from '#shared/model/routines'
import type { ActionStep } from '#shared/model/steps/action'
import { findNamed, foldName } from '#shared/text/names'
import { nameInLabel } from '#shared/text/suggestions'
import { hasPlaceholder } from '#shared/text/templates'
import { actionSteps } from '../rewrite.ts'
import { textsOf } from '../targets/parameterise.ts'
import { isInMenu, rowKeyOf } from '../targets/rows.ts'
import { groupsEntering, leaderOf, nameOfField } from './fields.ts'
import { holdsWords } from './occurrences.ts'

export interface Proposal {
  name: string
  value: string
  /** Set when other fields got the same value: the step whose field this one is for. */
  stepId?: string
}

/** A routine gives these a meaning of its own. */
const RESERVED = ['row', 'password', 'totp'].map((name) => ({ name }))

/** Of a suggestion, its name is what the operator knows and would give another of. */
function valueOf({ action }: ActionStep): string | undefined {
  const value = isIn(action, 'wait') ? undefined : enteredBy(action)
  const isNamed = action.type === 'choose' && !action.shownAs && value !== undefined
  return isNamed ? nameInLabel(value, typeof action.search === 'string' ? action.search : '') : value
}

/** The column in which it was then found says what it is. */
function nameOfSought(value: string, all: ActionStep[]): string {
  const cell = all.flatMap(({ target }) => target?.cells ?? []).find(({ text }) => foldName(text) === foldName(value))
  return nameOfField({ role: 'textbox', name: cell?.column ?? '' }) ?? 'search'
}

function entered(step: ActionStep, all: ActionStep[]): Proposal[] {
  const value = valueOf(step)
  if (value === undefined) return []
  const groups = groupsEntering(all, enteredBy(step.action) ?? value)
  const own = groups.find((group) => group.includes(step)) ?? []
  if (own[0] !== step) return []
  const fallback = step.action.type === 'dialog' ? 'answer' : formatsOf(value).length > 0 ? 'date' : 'text'
  const { target } = leaderOf(own) ?? step
  const name = (target && isBareSearch(target) ? nameOfSought(value, all) : nameOfField(target)) ?? fallback
  return [{ name, value, ...(groups.length > 1 && { stepId: step.id }) }]
}

/** A goal also names buttons, so a text counts only if it picks a row or the goal quotes it. */
function picked(target: Description, goal: string): Proposal[] {
  const key = isInMenu(target) ? undefined : rowKeyOf(target)
  const isQuoted = (text: string): boolean =>
    ['""', "''", '“”'].some(([open, close]) => goal.includes(open + text + close))
  return textsOf(target)
    .filter((text) => (text === key && goal === '') || (holdsWords(goal, text) && (text === key || isQuoted(text))))
    .filter((text) => text !== target.name || target.role !== 'button')
    .map((value) => ({ name: 'item', value }))
}

/** The values that the operator may want to change from run to run: what was entered, and the rows that were picked. */
export function proposeParameters({ steps, parameters }: Procedure, goal = ''): Proposal[] {
  const all = actionSteps(steps)
  const found = [
    ...all.flatMap((step) => entered(step, all)),
    ...all.flatMap(({ target }) => (target ? picked(target, goal) : [])),
  ]
  const proposals: Proposal[] = []
  for (const { name: stem, value, stepId } of found) {
    const isProposed = !stepId && proposals.some((each) => each.value === value)
    if (value.trim() === '' || hasPlaceholder(value) || isProposed) continue
    let name = stem
    for (let number = 2; findNamed([...RESERVED, ...parameters, ...proposals], name); number++)
      name = `${stem}_${number}`
    proposals.push({ name, value, ...(stepId && { stepId }) })
  }
  return proposals.slice(0, MAX_PARAMETERS - parameters.length)
}
