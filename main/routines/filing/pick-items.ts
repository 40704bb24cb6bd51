/** Which items of a list a step takes. */

import { groupBy } from '#main/base/group-by'
import { type Clock, dateOrderOf } from '#main/values/dates'
import { type Condition, conditionInWords, isPageTest } from '#shared/model/conditions'
import type { Memo } from '#shared/model/memory'
import type { Picked } from '#shared/model/runs/filing'
import type { ItemFilter } from '#shared/model/steps/item-filter'
import { labelOfValue, partsOf, textOf, type Value } from '#shared/model/values'
import { clip } from '#shared/text/format'
import { foldName } from '#shared/text/names'
import { quote } from '#shared/text/quote'
import type { Frame } from '../interpreter/position.ts'
import { Scope } from '../interpreter/scope.ts'
import { Lost, type Stage } from '../interpreter/task.ts'
import { changed, type Rewriter } from '../steps/definition.ts'
import { problemsOfCondition, rewriteCondition, valuesMatch, watch, watchedBy } from '../steps/if/conditions.ts'
import { namesIn } from '../templates.ts'
import type { RoutineMemo } from './deferred.ts'

type Filtering = ItemFilter & { as: string }

const LONGEST_LABEL = 80

export function rewriteFilter<Own extends ItemFilter>(step: Own, rewriter: Rewriter): Own {
  const { where, onlyNew } = step
  return {
    ...step,
    ...(where && { where: rewriteCondition(where, rewriter) }),
    ...(onlyNew && { onlyNew: changed(onlyNew, ['key'], rewriter.text) }),
  }
}

export function textsOfFilter({ where, onlyNew }: ItemFilter): string[] {
  const ofTests = where?.tests.flatMap((test) => (isPageTest(test) ? [] : [test.field, test.value]))
  return [...(ofTests ?? []), ...(onlyNew ? [onlyNew.key] : [])]
}

export const usesMemory = ({ where, onlyNew }: ItemFilter): boolean =>
  onlyNew !== undefined || (where !== undefined && watchedBy(where).length > 0)

export function problemsOfFilter({ where, onlyNew, as }: Filtering): string[] {
  const namesItem = (text: string): boolean =>
    namesIn(text).some((name) => foldName(name.split('.')[0] ?? '') === foldName(as))
  return [
    ...(where ? problemsOfCondition(where) : []),
    ...(where?.tests.some(isPageTest) ? ['A filter cannot look at the page. Use an If for that.'] : []),
    ...(onlyNew && !namesItem(onlyNew.key) ? [`Say what tells the items apart, such as {{${as}.Number}}.`] : []),
  ]
}

/** No two are the same, since what is extracted for an item is given by its label. */
export function labelsOf(items: Value[]): string[] {
  const counts = new Map<string, number>()
  return items.map((item, index) => {
    const label = clip(labelOfValue(item), LONGEST_LABEL) || `Item ${index + 1}`
    const count = (counts.get(label) ?? 0) + 1
    counts.set(label, count)
    return count === 1 ? label : `${label} (${count})`
  })
}

/** One date of a list may show what 03/04/2026 means in another. */
function clockFor(items: Value[], clock: Clock): Clock {
  const texts = items.flatMap((item) => [item, ...partsOf(item)]).flatMap((value) => textOf(value) ?? [])
  return { ...clock, order: dateOrderOf(texts) }
}

/** For a look ahead, with no other values and no memory. Throws `Lost`. */
export function matching(items: Value[], as: string, where: Condition, given: Clock): Value[] {
  const [outer, clock] = [Scope.ofRoutine({}, given), clockFor(items, given)]
  return items.filter((item) => valuesMatch(where, { scope: new Scope({ [as]: item }, outer), clock }))
}

/** Notes which items pass the step's filter. `unlisted` is a filter that has left out others already. */
export async function pickItems(
  { as, where, onlyNew }: Filtering,
  items: Value[],
  stage: Stage,
  unlisted?: { total: number; filter: string },
): Promise<number[]> {
  const { place, frame, filing } = stage
  if (!where && !onlyNew && !unlisted) return [...items.keys()]
  const watchIn = where && (await watch(where, stage))
  const seen = onlyNew && (await filing.recall({ kind: 'items', subject: onlyNew.key, stepId: place.stepId }, frame))
  const [labels, clock] = [labelsOf(items), clockFor(items, frame.clock)]
  const result = { matched: 0, indexes: [] as number[], memos: [] as Picked['memos'] }
  for (const [index, item] of items.entries()) {
    const label = labels[index] ?? ''
    const own = { ...frame, clock, scope: new Scope({ [as]: item }, frame.scope), items: [...frame.items, label] }
    const keep = (memo: Memo): unknown => result.memos.push({ ...memo, index })
    try {
      const changes = watchIn?.(own)
      for (const { memo } of changes?.values() ?? []) keep(memo)
      if (where && !valuesMatch(where, own, changes)) continue
      result.matched++
      const memo = onlyNew && seen?.ifNew(own.scope.evaluate(onlyNew.key), frame)
      if (memo) keep(memo)
      if (memo || !onlyNew) result.indexes.push(index)
    } catch (error) {
      throw error instanceof Lost ? new Lost(`${error.message} That was for ${quote(label)}.`) : error
    }
  }
  filing.takeOn(result.memos)
  const filter = [unlisted?.filter, where && frame.scope.describe(conditionInWords(where))]
    .filter(Boolean)
    .join(' and ')
  stage.note({
    type: 'picked',
    ...place,
    total: unlisted?.total ?? items.length,
    filter: filter || undefined,
    ...result,
  })
  return result.indexes
}

export function memosOf(memos: Memo[] | undefined, { routine }: Frame): RoutineMemo[] {
  return routine ? (memos ?? []).map((memo) => ({ ...memo, routineId: routine.id })) : []
}

/** What is to be remembered with each item that is taken, and under `undefined`, of the others. */
export function memosByItem(picked: Picked | undefined, frame: Frame): Map<number | undefined, RoutineMemo[]> {
  const { indexes = [], memos = [] } = picked ?? {}
  const taken = new Set(indexes)
  // Items that share a key are done when the last of them is.
  const last = new Map(memos.map((memo) => [memo.topic + memo.id, memo]))
  const groups = groupBy([...last.values()], ({ index }) => (taken.has(index) ? index : undefined))
  return new Map(Array.from(groups, ([index, own]) => [index, memosOf(own, frame)]))
}
