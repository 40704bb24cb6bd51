/** While a prompt of its own is open, the browser accepts input and throws it away. Only the page can say that it came. */

import type { PageElement } from '../element.ts'
import { ActionError, unlessPageFails } from '../errors.ts'
import type { Turn } from '../turn.ts'

/** Sends a click or a key to an element, and throws if its document never got it. A page that did costs no call. */
export async function ensuringArrival<Result>(
  turn: Turn,
  { document, id, point }: PageElement,
  input: 'click' | 'key',
  send: () => Promise<Result>,
): Promise<Result> {
  const { tab } = turn
  const before = document.inputs
  const result = await send()
  const isUnheard = (): boolean =>
    document.inputs === before && document.isAlive && !tab.traffic.isExpecting && !tab.traffic.destination
  // The answer to this call also comes after whatever the page had still to report.
  const isLost =
    isUnheard() &&
    (await turn.ask(document, 'wouldHear', id, input, point !== undefined).catch(unlessPageFails)) === true &&
    isUnheard()
  tab.prompts.swallowsInput = isLost
  if (!isLost) return result
  const wayOn = turn.workspace.tabs.lease.visible ? 'Answer it in the window' : 'Opening the page again closes it'
  throw new ActionError(
    `The ${input} never reached the page. A prompt of the browser's own may be in the way. ${wayOn}.`,
  )
}
