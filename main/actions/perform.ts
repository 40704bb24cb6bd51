/** The one path by which an action reaches the page: plan it, which asks the policy, and then perform it. */

import type { PageElement } from '#main/browser/element'
import { ActionError, Blocked } from '#main/browser/errors'
import { focusedElement, locate } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import type { Policy, Question, Stakes, Terms } from '#main/policy/policy'
import { declinedInWords, isIncidental } from '#shared/model/declined-prompts'
import type { Box } from '#shared/model/geometry'
import { originOf } from '#shared/text/address'
import type { ActionDefinition, Effect } from './definition.ts'
import { keepingValues } from './fields/typed-value.ts'
import type { ParsedAction } from './parse.ts'

export interface Plan extends ParsedAction {
  element: PageElement | null
  sentence: string
  box: Box | null
  stakes: Stakes
  policy: Policy
  /** Why it may have consequences that no request would show, whether or not this run asks about that. */
  consequence: string | null
  /** What the operator must say yes to first. */
  question: Question | null
}

function refuseIfBlocked(turn: Turn, { despiteDialog }: ActionDefinition): void {
  if (turn.tab.prompts.isBlocking && !despiteDialog) throw new Blocked(turn)
}

/** Finds the target and asks the policy, without touching the page. Throws an `ActionError` if it cannot be done. */
export async function planAction(turn: Turn, parsed: ParsedAction, policy: Policy, terms: Terms = {}): Promise<Plan> {
  const { definition, action, target, isFlagged } = parsed
  const { redactor, tabs } = turn.workspace
  refuseIfBlocked(turn, definition)
  const element = (await locate(turn, target)) ?? (definition.target === 'focus' ? await focusedElement(turn) : null)
  const stakes = (await definition.stakes?.(action, element, turn)) ?? {}
  // Known from here on, so that not even the intent to type it is journalled in the clear.
  if (stakes.secret) redactor.add(stakes.secret)

  const verdict = policy.check({
    ...stakes,
    ...terms,
    changesPage: definition.changes === 'page',
    pageUrl: turn.tab.url,
    origin: element?.facts.origin ?? (stakes.control ? originOf(turn.tab.url) : 'null'),
    isFlagged: isFlagged && definition.changes === 'page',
    isClipboardPrivate: tabs.lease.visible || !redactor.isEmpty,
  })
  if ('refusal' in verdict) throw new ActionError(verdict.refusal)
  return {
    ...parsed,
    element,
    sentence: definition.sentence(redactor.json(action), element),
    box: element && !element.isWholePage ? await element.box() : null,
    stakes,
    policy,
    ...verdict,
  }
}

/** Does it, and waits for what it caused. */
export async function performAction(turn: Turn, plan: Plan): Promise<Effect> {
  const { definition, action, element, policy } = plan
  const { refusals } = turn.workspace
  refusals.length = 0
  if (definition.changes !== 'nothing') await turn.beginAction()
  // A dialog that has opened since the action was planned is no answer to it.
  refuseIfBlocked(turn, definition)
  let isUnfinished = false
  const effect = await keepingValues(turn, plan, async () => {
    let result: Effect | string | void = undefined
    try {
      result = await definition.perform(turn, action, element, policy)
    } catch (error) {
      // A dialog that opens part of the way through is the page's answer, not a failure.
      if (!(error instanceof Blocked)) throw error
    }
    isUnfinished = turn.isUnsettled && (await turn.settle()).unfinished
    return result
  })
  const refusal = refusals.find(({ isTab }) => isTab)
  if (refusal)
    throw new ActionError(`The action was sent, but the page that it led to was not opened. ${refusal.reason}`)
  const declined = definition.changes === 'nothing' ? null : turn.tab.prompts.declined
  if (declined && !isIncidental(declined)) throw new ActionError(declinedInWords(declined))

  const remarks = [
    effect.report,
    declined && declinedInWords(declined),
    refusals[0] && `A frame was not loaded. ${refusals[0].reason}`,
    isUnfinished && 'The page is still loading something.',
  ]
  return { ...effect, report: remarks.filter(Boolean).join(' ') }
}
