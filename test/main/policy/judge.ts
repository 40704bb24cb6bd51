import { parseAction } from '#main/actions/parse'
import { focusedElement, locate } from '#main/browser/locate'
import { consequenceOf, REASONS } from '#main/policy/consequences'
import type { Action } from '#shared/actions'
import { browse } from '#test/support/session'

/** The short name of a reason, or null for none. */
export const findingIn = (reason: string | undefined) =>
  Object.entries(REASONS).find(([, words]) => words === reason)?.[0] ?? reason ?? null

/** A page on which actions are judged, and not done. */
export async function judge(pages: Parameters<typeof browse>[0]) {
  const browser = await browse(pages)

  function stakes(given: Action) {
    return browser.session.asAgent(async (turn) => {
      const { definition, action, target } = parseAction(given)
      const element =
        (await locate(turn, target)) ?? (definition.target === 'focus' ? await focusedElement(turn) : null)
      return (await definition.stakes?.(action, element, turn)) ?? {}
    })
  }

  async function finding(action: Action) {
    const { activates, consequence } = await stakes(action)
    return findingIn(consequence ?? (activates && consequenceOf(activates)))
  }

  /** Puts this in the page, with the focus on `#f`. An action with no target of its own is aimed at `#t`. */
  async function findingOn(html: string, action: Action = { type: 'click' }) {
    await browser.page().evaluate((markup) => {
      document.body.setHTMLUnsafe(markup)
      document.getElementById('f')?.focus()
    }, html)
    return finding(action.type === 'press' || action.coordinates ? action : { selector: '#t', ...action })
  }

  return { ...browser, stakes, finding, findingOn }
}
