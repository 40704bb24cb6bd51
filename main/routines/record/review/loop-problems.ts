import type { Procedure } from '#shared/model/routines'
import { stepsOfKind, valuesGivenBy } from '#shared/model/steps'
import type { Problem } from '../../validate.ts'
import { usesValue } from '../meaning/links.ts'

/** Steps that were shown for one row, and that nothing ties to it, would do that row's work again for each of the others. */
export function problemsOfShownLoops({ steps }: Procedure): Problem[] {
  return stepsOfKind(steps, 'for_each').flatMap(({ id, as, steps: inner }) => {
    const actions = stepsOfKind(inner, 'action')
    const leavesSomething = actions.some(({ writes, expects }) => writes?.length || expects.download)
    const acting = [...actions, ...stepsOfKind(inner, 'call'), ...stepsOfKind(inner, 'goal')]
    if (
      !leavesSomething ||
      [as, ...inner.flatMap(valuesGivenBy).map(({ name }) => name)].some((name) => usesValue(acting, name))
    )
      return []
    const problem = `It would do the same for every ${as}, since nothing that it types, opens or clicks comes from the ${as}. Edit a step inside it, and insert a value.`
    return { stepId: id, problem }
  })
}
