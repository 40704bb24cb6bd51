import { isIn, traitsOf } from '#main/actions/traits'
import { WheelhouseError } from '#shared/errors'
import { sentenceOf } from '#shared/model/steps'
import type { ActionStep } from '#shared/model/steps/action'
import { type Expressions, literal } from './expressions.ts'
import { Locators } from './locators.ts'

/** Nothing when none of them is set. */
function options(given: Record<string, unknown>): string {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined && value !== null)
  return entries.length > 0 ? `{ ${entries.map(([name, value]) => `${name}: ${literal(value)}`).join(', ')} }` : ''
}

export function targetOf({ action, target }: ActionStep, write: Expressions): string | undefined {
  // The select behind a dropdown is hidden, so Playwright knows it by its label and not by its role.
  if (target?.tag === 'select' && action.type === 'choose') return new Locators(write).of({ ...target, role: 'text' })
  if (target) return new Locators(write).of(target)
  return typeof action.selector === 'string' ? `page.locator(${write.selector(action.selector)})` : undefined
}

/** The statements that take an action. Dialogs are answered around the step that opens them. */
export function actionLines(step: ActionStep, write: Expressions): string[] {
  const { action, target, to } = step
  if (isIn(action, 'lookup')) return ['// This only showed the agent something.']
  const lines = traitsOf(action).playwright?.(step, {
    target: targetOf(step, write),
    destination: to && new Locators(write).of(to),
    option: (label) => target && new Locators(write).option(target, label),
    text: (text) => write.text(text),
    typed: (text) => write.typed(text),
    address: (address) => write.address(address),
    options,
  })
  if (!lines)
    throw new WheelhouseError(
      'usage',
      `A script cannot take the action ${literal(action.type)}, in the step: ${sentenceOf(step)}.`,
    )
  return lines
}
