/** The one path by which an action reaches the page: plan it, which asks the policy, and then perform it. */

import type { PageElement } from '#main/browser/element'
import { ActionError, Blocked } from '#main/browser/errors'
import { focusedElement, locate } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import type { Policy } from '#main/policy/policy'
import type { Box } from '#shared/geometry'
import type { Effect } from './definition.ts'
import type { ParsedAction } from './parse.ts'

export interface Plan extends ParsedAction {
  element: PageElement | null
  sentence: string
  box: Box | null
  /** Why the operator must approve it first, if they must. */
  needsApproval: string | null
}

/** Finds the target and asks the policy, without touching the page. Throws an `ActionError` if it cannot be done. */
export async function planAction(turn: Turn, parsed: ParsedAction, policy: Policy): Promise<Plan> {
  const { definition, action, target } = parsed
  if (turn.tab.prompts.isBlocking && !definition.despiteDialog) throw new Blocked()
  const element = (await locate(turn, target)) ?? (definition.target === 'focus' ? await focusedElement(turn) : null)
  const stakes = (await definition.stakes?.(action, element, turn)) ?? {}
  // Known from here on, so that not even the intent to type it is journalled in the clear.
  if (stakes.secret) turn.workspace.redactor.add(stakes.secret)

  const verdict = policy.check({ ...stakes, changesPage: definition.changes === 'page', pageUrl: turn.tab.url })
  if (verdict.kind === 'refuse') throw new ActionError(verdict.reason)
  const isOutlined = element !== null && !/^(body|html)$/.test(element.facts.tag)
  return {
    ...parsed,
    element,
    sentence: definition.sentence(turn.workspace.redactor.json(action), element),
    box: isOutlined ? await element.box() : null,
    needsApproval: verdict.kind === 'ask' ? verdict.reason : null,
  }
}

/** Does it, and waits for what it caused. */
export async function performAction(turn: Turn, { definition, action, element }: Plan): Promise<Effect> {
  if (definition.changes !== 'nothing') await turn.beginAction()
  let effect: Effect | string | void = undefined
  try {
    effect = await definition.perform(turn, action, element)
  } catch (error) {
    // A dialog that opens part of the way through is the page's answer, not a failure.
    if (!(error instanceof Blocked)) throw error
  }
  if (turn.isUnsettled && (await turn.settle()).unfinished) {
    const { report = '', ...rest } = asEffect(effect)
    return { ...rest, report: `${report} The page is still loading something.`.trim() }
  }
  return asEffect(effect)
}

function asEffect(effect: Effect | string | void): Effect {
  return typeof effect === 'string' ? { report: effect } : (effect ?? {})
}
