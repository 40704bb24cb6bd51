/** A run does for one row after another, or for one case after another, what a routine does once. */

import { isDeepStrictEqual } from 'node:util'
import { isIn } from '#main/actions/traits'
import type { Condition } from '#shared/model/conditions'
import type { Description } from '#shared/model/descriptions'
import { childrenOf, sentenceOf, type Step, valuesGivenBy } from '#shared/model/steps'
import { withoutFragment } from '#shared/text/address'
import { renaming } from '../../inputs/parameters.ts'
import { rewriteStep, textsOfStep } from '../../rewrite.ts'
import { namesIn } from '../../templates.ts'
import type { Evidence, ListRow } from './evidence.ts'
import { sourcesIn } from './list-rows.ts'
import { linked, type Source, uses } from './sources.ts'

/** The steps that were taken for one row. */
export interface Round {
  steps: Step[]
  row: ListRow
}

export function changesSite(step: Step): boolean {
  if (step.kind !== 'action') return step.kind !== 'sign_in' && childrenOf(step).some(changesSite)
  return Boolean(step.action.consequential) || (step.writes ?? []).some(({ optional }) => !optional)
}

/** One round may need it, and another not. */
export const isIncidental = (step: Step): boolean =>
  step.kind === 'sign_in' ||
  (step.kind === 'action' && !changesSite(step) && (step.optional === true || isIn(step.action, 'movement', 'wait')))

/** It leads to another page or view, and leaves nothing behind. */
export function onlyLeadsOn(step: Step): boolean {
  if (isIncidental(step)) return true
  if (step.kind !== 'action' || changesSite(step) || step.expects.download || step.expects.on !== undefined)
    return false
  return isIn(step.action, 'navigation', 'click') || step.action.type === 'tab'
}

const placeOf = (target?: Description): unknown => target && [target.role, target.name, target.row?.[0], target.column]

/** What a step does, without what differs between two sightings of one element. */
function gistOf(step: Step): unknown {
  if (step.kind === 'action') return [{ ...step.action, consequential: null }, placeOf(step.target), placeOf(step.to)]
  return step.kind === 'extract' ? [step.format, placeOf(step.target)] : sentenceOf(step)
}

const areAlike = (one: Step[], other: Step[]): boolean => isDeepStrictEqual(one.map(gistOf), other.map(gistOf))

/** An agent may call what it reads `total_1` in one round, and `total_2` in the next. */
function namedAsIn(model: Step[], steps: Step[]): Step[] {
  const [wanted, own] = [model.flatMap(valuesGivenBy), steps.flatMap(valuesGivenBy)]
  return own.reduce((renamed, { name }, index) => {
    const to = wanted[index]?.name ?? name
    return renamed.map((step) =>
      rewriteStep('as' in step && step.as === name ? { ...step, as: to } : step, renaming(name, to)),
    )
  }, steps)
}

/** The steps that count, without the way there and the way back, which depend on where the last round ended. */
function coreOf(steps: Step[], sources: Source[] = []): Step[] {
  const counts = (step: Step): boolean =>
    !onlyLeadsOn(step) || textsOfStep(step).flatMap(namesIn).length > 0 || sources.some((source) => uses(step, source))
  const own = steps.filter((step) => !isIncidental(step))
  return own.slice(own.findIndex(counts), own.findLastIndex(counts) + 1)
}

/** Rounds that begin on pages of their own, such as their records', were led there by something that no column tells. */
function beginAlike(cores: Step[][], evidence: Evidence): boolean {
  const pages = new Set(cores.map(([first]) => withoutFragment(evidence.moveOf(first)?.url ?? '')))
  const decisive = cores[0]?.find((step) => changesSite(step) || (step.kind === 'action' && step.expects.leaves))
  return pages.size === 1 || (decisive !== undefined && !changesSite(decisive))
}

/**
 * The first round's steps for any row, if every round comes to the same. A column stands for a text only where it does
 * so in each round, which tells a value from a coincidence.
 */
export function generalised(rounds: Round[], item: string, evidence: Evidence): Step[] | undefined {
  const [first] = rounds
  if (!first) return undefined
  const varies = (column: string): boolean => rounds.some(({ row }) => row[column] !== first.row[column])
  const columns = Object.keys(first.row).filter(
    (column) => varies(column) || !evidence.wasSaid(first.row[column] ?? ''),
  )
  const sourcesOf = (row: ListRow, wanted = columns): Source[] =>
    sourcesIn(Object.fromEntries(wanted.map((column) => [column, row[column] ?? ''])), item)

  const cases = rounds.map(({ steps, row }) => ({ row, core: coreOf(namedAsIn(first.steps, steps), sourcesOf(row)) }))
  const cores = cases.map(({ core }) => core)
  const [model = []] = cores
  if (model.length === 0 || cores.some(({ length }) => length !== model.length)) return undefined
  if (!beginAlike(cores, evidence)) return undefined

  const general = new Map<string, Step[]>()
  for (const [index, { id }] of model.entries()) {
    const sightings = cases.flatMap(({ row, core }) => core.slice(index, index + 1).map((step) => ({ row, step })))
    const used = columns.filter((column) =>
      sightings.every(({ row, step }) => sourcesOf(row, [column]).some((source) => uses(step, source))),
    )
    const [own = [], ...others] = sightings.map(({ row, step }) => linked(step, sourcesOf(row, used)))
    if (others.some((other) => !areAlike(own, other))) return undefined
    general.set(id, own)
  }
  return first.steps.flatMap((step) => general.get(step.id) ?? linked(step, sourcesOf(first.row)))
}

/** What two ways begin with alike is done once, and the condition then chooses between the rest of each. */
export function eitherOr(condition: Condition, one: Step[], given: Step[]): Step[] {
  const readsAsMuch = one.flatMap(valuesGivenBy).length === given.flatMap(valuesGivenBy).length
  const other = readsAsMuch ? namedAsIn(one, given) : given
  const [coreOfOne, coreOfOther] = [coreOf(one), coreOf(other)]
  const shared = coreOfOne.findIndex(
    (step, index) => changesSite(step) || !areAlike([step], coreOfOther.slice(index, index + 1)),
  )
  const count = shared < 0 ? coreOfOne.length : shared
  const after = (steps: Step[], core: Step[]): number => steps.findIndex((step) => step === core[count - 1]) + 1
  const [split, otherSplit] = [after(one, coreOfOne), after(other, coreOfOther)]
  const [steps, otherwise] = [one.slice(split), other.slice(otherSplit)]
  return [...one.slice(0, split), { kind: 'if', id: `if-${one[0]?.id}`, condition, steps, otherwise }]
}

/** Puts `folded` in the place of these stretches of `steps`. Undefined if more than a way back lies between them. */
export function withFolded(steps: Step[], stretches: Step[][], folded: Step[]): Step[] | undefined {
  const taken = new Set(stretches.flat())
  const [from, to] = [steps.findIndex((step) => taken.has(step)), steps.findLastIndex((step) => taken.has(step)) + 1]
  if (!steps.slice(from, to).every((step) => taken.has(step) || onlyLeadsOn(step))) return undefined
  // A last look at the result would begin on a page that a run with nothing to do never comes to.
  const rest = steps.slice(to)
  const onlyLooks = rest.every(
    (step) => onlyLeadsOn(step) && (step.kind !== 'action' || step.expects.leaves || isIncidental(step)),
  )
  return [...steps.slice(0, from), ...folded, ...(onlyLooks ? [] : rest)]
}
