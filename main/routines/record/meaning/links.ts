/** A value that was read, and then typed, chosen, opened or used to pick a row, is taken afresh in each run. */

import type { Procedure } from '#shared/model/routines'
import { allSteps, branchesOf, kindOfStep, mapSteps, type Step, withBranches } from '#shared/model/steps'
import { textsOfStep } from '../../rewrite.ts'
import { namesIn, onlyNameIn, type Values } from '../../templates.ts'
import type { Evidence, ListRow } from './evidence.ts'
import { ReadList, sourcesIn } from './list-rows.ts'
import { isDistinctive, linked, type Source } from './sources.ts'
import { wishesIn } from './wishes.ts'

/** A step that holds others is linked through them. */
const isHolder = (step: Step): boolean => step.kind !== 'sign_in' && branchesOf(step).length > 0

/** `before` are the texts that the first of these steps can use, the latest first. */
function linkTexts(steps: Step[], before: Source[], evidence: Evidence): Step[] {
  let sources = before
  return steps.flatMap((step) => {
    const result = isHolder(step)
      ? withBranches(step, (inner) => linkTexts(inner, sources, evidence))
      : linked(step, sources)
    const name = kindOfStep(step).gives?.(step)?.name
    if (name === undefined) return result
    const text = evidence.textReadBy(step)?.trim() ?? ''
    const own = isDistinctive(text) || !evidence.wasSaid(text) ? [{ reference: name, text }] : []
    sources = [...own, ...sources.filter(({ reference }) => reference !== name)]
    return result
  })
}

export function withTextLinks(procedure: Procedure, evidence: Evidence): Procedure {
  return { ...procedure, steps: linkTexts(procedure.steps, [], evidence) }
}

export const usesValue = (steps: Step[], name: string): boolean =>
  allSteps(steps)
    .flatMap(textsOfStep)
    .flatMap(namesIn)
    .some((reference) => reference.split('.')[0] === name)

/** Wherever the steps use one of these texts, they use its name: `{ balance: '12.50', 'item.Name': 'Acme' }`. */
export function linkValues(steps: Step[], values: Values): Step[] {
  const sources = Object.entries(values).map(([reference, text]) => ({ reference, text }))
  return mapSteps(steps, (step) => (isHolder(step) ? step : linked(step, sources)))
}

/** What the operator wrote stays as it is, though the row has it too. */
function linkRow(steps: Step[], row: ListRow, name: string, evidence: Evidence): Step[] {
  const sources = sourcesIn(row, name).filter(({ text }) => !evidence.wasSaid(text))
  return linkValues(steps, Object.fromEntries(sources.map(({ reference, text }) => [reference, text])))
}

/** The steps of a for each were shown for one item, and are meant for any. */
function linkItems(steps: Step[], list: ReadList, evidence: Evidence): Step[] {
  return mapSteps(steps, (step) => {
    if (step.kind !== 'for_each' || typeof step.list !== 'string' || onlyNameIn(step.list) !== list.name) return step
    const [row] = usesValue(step.steps, step.as) ? [] : list.rowsUsedBy(allSteps(step.steps))
    return row ? { ...step, steps: linkRow(step.steps, row, step.as, evidence) } : step
  })
}

/** Outside a for each, a row is taken for the first only if nothing speaks for another reason why it was the one. */
function linkFirstRow(steps: Step[], list: ReadList, evidence: Evidence): Step[] {
  const [row, another] = list.rowsUsedBy(allSteps(steps))
  if (!row || another || row !== list.rows[0]) return steps
  const { each, all, condition, filter } = wishesIn(evidence.said)
  const isChosen = each ?? all ?? condition ?? filter ?? (list.rows.length > 1 && list.filterFor([row], 'row'))
  return isChosen ? steps : linkRow(steps, row, `${list.name}.1`, evidence)
}

function linkCells(given: Step[], evidence: Evidence): Step[] {
  let steps = given.map((step) => withBranches(step, (inner) => linkCells(inner, evidence)))
  // From the last, since a value most likely came from the latest list that had it.
  for (const [index, step] of [...steps.entries()].reverse()) {
    const list = ReadList.of(step, evidence)
    if (!list) continue
    const later = linkItems(steps.slice(index + 1), list, evidence)
    steps = [
      ...steps.slice(0, index + 1),
      ...(usesValue(later, list.name) ? later : linkFirstRow(later, list, evidence)),
    ]
  }
  return steps
}

export function withCellLinks(procedure: Procedure, evidence: Evidence): Procedure {
  return { ...procedure, steps: linkCells(procedure.steps, evidence) }
}

export const withLinks = (procedure: Procedure, evidence: Evidence): Procedure =>
  withCellLinks(withTextLinks(procedure, evidence), evidence)
