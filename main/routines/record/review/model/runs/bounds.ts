/** What a model may put into a saved run. A page that has its ear can add no words of its own to the routine. */

import { z } from 'zod'
import { refuse } from '#shared/errors'
import { type Comparison, COMPARISONS, Condition, isPageTest } from '#shared/model/conditions'
import type { Draft } from '#shared/model/drafts'
import { allSteps, childrenOf, mapSteps, pathTo, type Step, valuesGivenBy, withBranches } from '#shared/model/steps'
import { findNamed, foldName } from '#shared/text/names'
import { readNumber } from '#shared/text/numbers'
import { namesIn, onlyNameIn, replaceTemplates } from '../../../../templates.ts'
import type { Evidence } from '../../../meaning/evidence.ts'
import { ReadList } from '../../../meaning/list-rows.ts'
import { enteredIn, wordsIn } from '../../../meaning/sources.ts'
import { quoted, StepId, stepOf } from '../edit.ts'

const FILE_TYPES = ['xlsx', 'csv', 'pdf']
const OF_DAYS: Comparison[] = ['after', 'before', 'within']

export const Stretch = z.object({ first: StepId, last: StepId })
type Stretch = z.infer<typeof Stretch>

export const WishedCondition = z.object({
  match: z.enum(['all', 'any']).default('all'),
  tests: z
    .array(
      z.object({
        field: z.string().optional().describe('One {{value}}. Leave it out for page_shows and row_exists'),
        comparison: z.enum(Object.keys(COMPARISONS)),
        value: z.coerce.string().optional(),
        not: z.boolean().optional(),
      }),
    )
    .min(1),
})

export const listsOf = ({ procedure }: Draft, evidence: Evidence): ReadList[] =>
  allSteps(procedure.steps).flatMap((step) => ReadList.of(step, evidence) ?? [])

export function listNamed(draft: Draft, written: string, evidence: Evidence): ReadList {
  const name = onlyNameIn(written) ?? written
  return findNamed(listsOf(draft, evidence), name) ?? refuse(`No step reads a list named "${name}".`)
}

/** A misspelt column would be found only when the routine runs. */
export function assertColumns(texts: string[], item: string, { columns }: ReadList): void {
  const known = columns.map((column) => foldName(`${item}.${column}`))
  const isOfItem = (reference: string): boolean => foldName(reference).startsWith(`${foldName(item)}.`)
  const wrong = texts.flatMap(namesIn).find((reference) => isOfItem(reference) && !known.includes(foldName(reference)))
  if (wrong) refuse(`{{${wrong}}} is no column. There are: ${columns.join(', ')}.`)
}

/** A test compares with a number, a day, a cell that was read, or what the operator wrote or the run typed. */
export function conditionFrom(wish: z.infer<typeof WishedCondition>, draft: Draft, evidence: Evidence): Condition {
  const { data: condition, error } = Condition.safeParse(wish)
  if (error) refuse('Each test needs a field and a value, but for those of the page, which need only a value.')
  const typed = enteredIn(draft.procedure.steps)
  const cells = listsOf(draft, evidence).flatMap(({ rows }) => rows.flatMap((row) => Object.values(row)))
  for (const test of condition.tests) {
    if (!isPageTest(test) && !onlyNameIn(test.field))
      refuse(`The field must be one {{value}}, and not "${test.field}".`)
    const isPlain =
      'number' in readNumber(test.value) || OF_DAYS.includes(test.comparison) || cells.includes(test.value)
    if (!isPlain) quoted(test.value, [evidence.said, ...typed])
  }
  return condition
}

/** For a file's name, a heading or a message: each word is the operator's, or names a value or a column. */
export function inKnownWords(text: string, draft: Draft, evidence: Evidence): string {
  const { steps, parameters } = draft.procedure
  const names = [...parameters, ...allSteps(steps).flatMap(valuesGivenBy)].map(({ name }) => name)
  const columns = listsOf(draft, evidence).flatMap((list) => list.columns)
  const known = new Set([evidence.said, ...names, ...columns, ...FILE_TYPES].flatMap(wordsIn))
  const foreign = wordsIn(replaceTemplates(text, () => ' ')).find((word) => !known.has(word))
  return foreign ? refuse(`The operator never wrote "${foreign}". Use only their words, and {{values}}.`) : text
}

export function siblingsOf(draft: Draft, id: string): Step[] {
  const holder = pathTo(draft.procedure.steps, stepOf(draft, id).id).at(-2)
  if (holder?.kind === 'sign_in') refuse('The steps of a sign-in cannot be changed.')
  if (holder?.kind === 'if') return holder.steps.some((step) => step.id === id) ? holder.steps : holder.otherwise
  return holder ? childrenOf(holder) : draft.procedure.steps
}

/** The steps of each stretch, in the run's order. All are in one list of steps, and none overlaps another. */
export function stretchesIn(draft: Draft, stretches: Stretch[]): { siblings: Step[]; stretches: Step[][] } {
  const siblings = siblingsOf(draft, stretches[0]?.first ?? '')
  const placeOf = (id: string): number => siblings.indexOf(stepOf(draft, id))
  const spans = stretches.map(({ first, last }) => ({ from: placeOf(first), to: placeOf(last) }))
  if (spans.some(({ from, to }, index) => from <= (spans[index - 1]?.to ?? -1) || to < from))
    refuse('Give the steps in their order, with no overlap, and all inside the same step or none.')
  return { siblings, stretches: spans.map(({ from, to }) => siblings.slice(from, to + 1)) }
}

export function withSiblings(draft: Draft, before: Step[], after: Step[]): Draft {
  const replace = (steps: Step[]): Step[] => (steps[0]?.id === before[0]?.id ? after : steps)
  const { steps } = draft.procedure
  const changed = steps === before ? after : mapSteps(steps, (step) => withBranches(step, replace))
  return { ...draft, procedure: { ...draft.procedure, steps: changed } }
}
