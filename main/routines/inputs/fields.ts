/** The fields into which a routine enters a value. Two that got the same value by chance are two inputs. */

import { enteredBy, isIn } from '#main/actions/traits'
import type { Action } from '#shared/model/actions'
import { ANY, type Description } from '#shared/model/descriptions'
import { ParameterName } from '#shared/model/routines'
import type { Step } from '#shared/model/steps'
import type { ActionStep } from '#shared/model/steps/action'
import { nameInLabel } from '#shared/text/suggestions'
import { actionSteps } from '../rewrite.ts'
import { formatOfDay } from './choices.ts'

const MOST_WORDS_IN_A_NAME = 3
const LONGEST_NAME = 40
/** Such a field takes what another does. */
const REPEATS =
  /search|filter|find|look.?up|^q$|confirm|repeat|again|re-?(type|enter)|verif|such|wiederhol|bestätig|recherch|buscar/i
/** A figure, a day or a "Yes" is often the same as another with no reason. */
export const isCommonplace = (value: string): boolean => !/\p{L}{4}/u.test(value) && !/^\S*\d{5}/.test(value)

const wordsIn = (text: string): string[] =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []

/** What the page calls a field, the plainest first. A placeholder is often an example of a value. */
function labelsOf({
  name,
  nameFrom,
  text = '',
  column = '',
  row = [],
  field = '',
  testId = '',
  role,
}: Description): string[] {
  const own = /^(button|link|clickable|img|text)$/.test(role) ? '' : name
  const markup = field.replace(/^.*\d[-\].[]+(?=\p{L})/u, '')
  const names = nameFrom === 'placeholder' ? [text, column, own] : [own && text, own, column]
  return [...names, row[0] ?? '', markup, testId].map((label) => label.replaceAll(ANY, '').replace(/\{\{.*?\}\}/g, ''))
}

/** A name for an input that goes into this field. */
export function nameOfField(target: Description | undefined): string | undefined {
  for (const words of (target ? labelsOf(target) : []).map(wordsIn)) {
    // A name cannot start with a figure, as "1. Street" does.
    const from = words.findIndex((word) => /^\p{L}/u.test(word))
    const name = words
      .slice(from, from + MOST_WORDS_IN_A_NAME)
      .join('_')
      .slice(0, LONGEST_NAME)
    if (from >= 0 && ParameterName.safeParse(name).success) return name
  }
  return undefined
}

/** Whether an input's name is one for the field of this step. */
export function isNamedAfter(name: string, { target }: ActionStep): boolean {
  const words = wordsIn(name)
  return (
    !!target &&
    labelsOf(target).some((label) => words.length > 0 && words.every((word) => wordsIn(label).includes(word)))
  )
}

function repeatsAnother({ target, action }: ActionStep): boolean {
  if (!target || isIn(action, 'wait')) return true
  return target.role === 'searchbox' || REPEATS.test(target.name) || REPEATS.test(target.field ?? '')
}

function enters(action: Action, value: string): boolean {
  const text = enteredBy(action)
  return (
    text === value || (action.type === 'choose' && nameInLabel(text ?? '') === value) || !!formatOfDay(action, value)
  )
}

const fieldOf = ({ target }: ActionStep): string =>
  JSON.stringify([target?.name, target?.field, target?.row, target?.column, target?.section, target?.position?.index])

/**
 * The steps that enter this value, in groups that each take one input. A name that is typed on one page and again on
 * the next is one thing. In two fields of one form it is two, and so is a figure anywhere.
 */
export function groupsEntering(steps: Step[], value: string): ActionStep[][] {
  const all = actionSteps(steps)
  const pageOf = (step: ActionStep): number =>
    all
      .slice(0, all.indexOf(step))
      .filter(({ expects, action }) => expects.leaves ?? expects.tab ?? isIn(action, 'navigation')).length
  const areRivals = (a: ActionStep, b: ActionStep): boolean =>
    !repeatsAnother(a) &&
    !repeatsAnother(b) &&
    fieldOf(a) !== fieldOf(b) &&
    (isCommonplace(value) || pageOf(a) === pageOf(b))
  const groups: ActionStep[][] = []
  for (const step of all.filter(({ action }) => enters(action, value))) {
    const group = groups.find((each) => !each.some((other) => areRivals(step, other)))
    if (group) group.push(step)
    else groups.push([step])
  }
  return groups
}

/** The step of a group whose field says best what the value is. */
export const leaderOf = (group: ActionStep[]): ActionStep | undefined =>
  group.find((step) => !repeatsAnother(step)) ?? group[0]
