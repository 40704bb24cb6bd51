/** Finds the loop that a run itself shows: the same steps, for one row after another of a list that it has read. */

import type { Procedure } from '#shared/model/routines'
import { allSteps, kindOfStep, type Step, valuesGivenBy } from '#shared/model/steps'
import type { ItemFilter } from '#shared/model/steps/item-filter'
import { findNamed } from '#shared/text/names'
import type { Evidence, ListRow } from './evidence.ts'
import { ReadList } from './list-rows.ts'
import { generalised, isIncidental, onlyLeadsOn, type Round, withFolded } from './rounds.ts'
import { wishesIn } from './wishes.ts'

/** `products` has a `product`. */
function itemNameFor(list: string, { steps, parameters }: Procedure): string {
  const given = allSteps(steps).flatMap((step) => [
    ...valuesGivenBy(step),
    ...(kindOfStep(step).givesInside?.(step) ?? []),
  ])
  const names = [list.replace(/(?<=..)ies$/, 'y').replace(/(?<=..[^sui])s$/, ''), 'item']
  return names.find((name) => !findNamed([...parameters, ...given], name)) ?? `${list.slice(0, 50)}_item`
}

export function loopOver(list: ReadList, as: string, filter: ItemFilter, steps: Step[]): Step {
  return { kind: 'for_each', id: `each-${steps[0]?.id}`, list: `{{${list.name}}}`, as, ...filter, steps }
}

/** Enough to line rounds up by. A control that is in a row, or named for one, reads differently in each. */
function shapeOf(step: Step | undefined, list: ReadList): string | undefined {
  if (step?.kind !== 'action') return step?.kind
  const { action, target } = step
  return [action.type, action.key, target?.role, list.rowUsedBy(step) ? '' : target?.name].join()
}

/** Each round grows from the first step that names its row, in both directions, for as long as all rounds agree. */
function roundsIn(later: Step[], list: ReadList): Round[] {
  const steps = later.filter((step) => !isIncidental(step))
  const shapes = steps.map((step) => shapeOf(step, list))
  const starts: { row: ListRow; at: number }[] = []
  for (const [at, step] of steps.entries()) {
    const row = list.rowUsedBy(step)
    if (row && row !== starts.at(-1)?.row) starts.push({ row, at })
  }
  const agreeAt = (offset: number): boolean =>
    starts.every(({ at }) => shapes[at + offset] && shapes[at + offset] === shapes[(starts[0]?.at ?? 0) + offset])
  const room = Math.min(...starts.slice(1).map(({ at }, index) => at - (starts[index]?.at ?? 0)))
  if (starts.length < 2 || new Set(starts.map(({ row }) => row)).size < starts.length) return []

  let [back, forth] = [0, 1]
  while (forth < room && agreeAt(forth)) forth++
  while (back + forth < room && agreeAt(-back - 1)) back++
  const placeOf = (at: number): number => later.findIndex((step) => step === steps[at])
  return starts.map(({ row, at }) => ({ row, steps: later.slice(placeOf(at - back), placeOf(at + forth - 1) + 1) }))
}

/** With one row there is nothing to line up. It is a round only by the operator's words: "each", or the row's name. */
function loneRound(later: Step[], list: ReadList, evidence: Evidence): Round[] {
  const [row = list.rowSaid, another] = list.rowsUsedBy(later)
  const { each, all } = wishesIn(evidence.said)
  if (!row || another || !(each ?? all ?? row === list.rowSaid)) return []
  const first = later.findIndex((step) => list.usesRow(step, row))
  if (first < 0) return []
  const page = evidence.moveOf(later[first])?.url
  const arrival = later.findLastIndex((step, at) => at < first && evidence.moveOf(step)?.url !== page)
  return [{ row, steps: later.slice(arrival + 1) }]
}

/** A page that is not left is not opened afresh, so the next round needs what closed this one's dialog. */
function wayBack(later: Step[], [first, second]: Round[]): Step[] {
  const at = (step?: Step): number => later.findIndex((each) => each === step)
  const between = second ? later.slice(at(first?.steps.at(-1)) + 1, at(second.steps[0])) : []
  const staysOnPage = (step: Step): boolean => onlyLeadsOn(step) && step.kind === 'action' && !step.expects.leaves
  return between.every(staysOnPage) ? between.map((step) => ({ ...step, optional: true })) : []
}

function folded(later: Step[], list: ReadList, item: string, evidence: Evidence): Step[] | undefined {
  const lined = roundsIn(later, list)
  const rounds = lined.length > 0 ? lined : loneRound(later, list, evidence)
  const rows = rounds.map(({ row }) => row)
  const where = list.filterFor(rows, item)
  // Of rows that were chosen for no reason that shows, a loop would do too many.
  if (!where && rows.length < list.rows.length) return undefined
  const body = generalised(rounds, item, evidence)
  const stretches = rounds.map(({ steps }) => steps)
  const result =
    body &&
    withFolded(later, stretches, [loopOver(list, item, where ? { where } : {}, [...body, ...wayBack(later, rounds)])])
  // A step that is left over for one of the rows shows that the rounds were not alike after all.
  return result?.some((step) => rows.some((row) => row === list.rowUsedBy(step))) ? undefined : result
}

export function withLoops(procedure: Procedure, evidence: Evidence): Procedure {
  let { steps } = procedure
  for (let index = 0; index < steps.length; index++) {
    const list = ReadList.of(steps[index], evidence)
    const later =
      list && folded(steps.slice(index + 1), list, itemNameFor(list.name, { ...procedure, steps }), evidence)
    if (later) steps = [...steps.slice(0, index + 1), ...later]
  }
  return { ...procedure, steps }
}
