import type { OutputOf } from '#shared/commands'
import { refuse } from '#shared/errors'
import type { Step } from '#shared/model/steps'
import type { ForEachStep } from '#shared/model/steps/for-each'
import type { Value } from '#shared/model/values'
import { type Scope, unlessLost } from '../../interpreter/scope.ts'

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
  const matching = known
  return { known: known.length, count: matching.length, matching: matching.slice(0, MOST_OFFERED) }
}
