import { isIn } from '#main/actions/traits'
import { formatsOf } from '#main/values/date-formats'
import type { Description } from '#shared/model/descriptions'
import { MAX_PARAMETERS, ParameterName, type Procedure } from '#shared/model/routines'
import type { ActionStep } from '#shared/model/steps/action'
import { findNamed } from '#shared/text/names'
import { actionSteps } from '../rewrite.ts'
import { textsOf } from '../targets/parameterise.ts'
import { rowKeyOf } from '../targets/rows.ts'
import { holdsWords } from './occurrences.ts'

export interface Proposal {
  name: string
  value: string
}

const MOST_WORDS_IN_A_NAME = 3
/** A routine gives these a meaning of its own. */
const RESERVED = ['row', 'password', 'totp'].map((name) => ({ name }))

function nameFrom(label: string, fallback: string): string {
  const words = label.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  return ParameterName.safeParse(words.slice(0, MOST_WORDS_IN_A_NAME).join('_').slice(0, 40)).data ?? fallback
}

function entered({ action, target }: ActionStep): Proposal[] {
  const value = isIn(action, 'wait') ? undefined : (action.text ?? action.option)
  if (typeof value !== 'string') return []
  const fallback = action.type === 'dialog' ? 'answer' : formatsOf(value).length > 0 ? 'date' : 'text'
  return [{ name: nameFrom(target?.name ?? '', fallback), value }]
}

/** A goal also names buttons, so a text counts only if it picks a row or the goal quotes it. */
function picked(target: Description, goal: string): Proposal[] {
  const key = rowKeyOf(target)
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
  const found = [...all.flatMap(entered), ...all.flatMap(({ target }) => (target ? picked(target, goal) : []))]
  const proposals: Proposal[] = []
  for (const { name: stem, value } of found) {
    if (value.trim() === '' || value.includes('{{') || proposals.some((each) => each.value === value)) continue
    let name = stem
    for (let number = 2; findNamed([...RESERVED, ...parameters, ...proposals], name); number++)
      name = `${stem}_${number}`
    proposals.push({ name, value })
  }
  return proposals.slice(0, MAX_PARAMETERS - parameters.length)
}
