import type { OutputOf } from '#shared/commands'
import { refuse } from '#shared/errors'
import type { Step } from '#shared/model/steps'
import type { ForEachStep } from '#shared/model/steps/for-each'
import type { Value } from '#shared/model/values'
import { matching } from '../../filing/pick-items.ts'
import { type Scope, unlessLost } from '../../interpreter/scope.ts'
import { Lost } from '../../interpreter/task.ts'
import { rewriteCondition } from '../../steps/if/conditions.ts'

const MOST_OFFERED = 200

/** As far as they are known. */
export function itemsOf({ list }: ForEachStep, scope: Scope): Value[] {
  const value = typeof list === 'string' ? unlessLost(() => scope.evaluate(list)) : undefined
  return Array.isArray(value) ? value : []
}

/** What a for each would go through, so that the person can do its steps for one of those items. */
export function itemsFor(step: Step, scope: Scope): OutputOf<'showing.items'> {
  if (step.kind !== 'for_each') refuse('Only a for each has items.')
  const known = itemsOf(step, scope)
  const where = step.where && rewriteCondition(step.where, { text: (text) => scope.describe(text) })
  try {
    const items = where ? matching(known, step.as, where, { now: new Date() }) : known
    return { known: known.length, count: items.length, matching: items.slice(0, MOST_OFFERED) }
  } catch (error) {
    if (!(error instanceof Lost)) throw error
    return { known: known.length, count: 0, matching: [], problem: error.message }
  }
}
