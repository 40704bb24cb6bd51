import type { PageElement } from '#main/browser/element'
import type { Stakes } from '#main/policy/policy'

/** For an action that sets its target off. A field's name says what it holds, and not what it does. */
export function stakesOfControl({ facts: { name, isField, leadsTo }, isWholePage }: PageElement): Stakes {
  return { control: isField || isWholePage ? undefined : name, leadsTo: leadsTo ?? undefined }
}
