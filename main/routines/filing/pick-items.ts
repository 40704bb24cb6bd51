/** Which items of a list a step takes. */

import { isPageTest } from '#shared/model/conditions'
import type { ItemFilter } from '#shared/model/steps/item-filter'
import { changed, type Rewriter } from '../steps/definition.ts'
import { problemsOfCondition, rewriteCondition } from '../steps/if/conditions.ts'
import { namesIn } from '../templates.ts'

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

export function problemsOfFilter({ where, onlyNew, as }: ItemFilter & { as: string }): string[] {
  const namesItem = (text: string): boolean =>
    namesIn(text).some((name) => name.split('.')[0]?.toLowerCase() === as.toLowerCase())
  return [
    ...(where ? problemsOfCondition(where) : []),
    ...(where?.tests.some(isPageTest) ? ['A filter cannot look at the page. Use an If for that.'] : []),
    ...(onlyNew && !namesItem(onlyNew.key) ? [`Say what tells the items apart, such as {{${as}.Number}}.`] : []),
  ]
}
