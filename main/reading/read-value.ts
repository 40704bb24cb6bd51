import { ActionError, unlessGone } from '#main/browser/errors'
import type { Value } from '#main/browser/in-page/read/values'
import type { PageDocument } from '#main/browser/tabs/page-document'
import type { Turn } from '#main/browser/turn'
import { type Part, partInWords } from '#shared/model/readings'
import { originOf } from '#shared/text/address'
import { partOf } from '#shared/text/parts'
import { quote } from '#shared/text/quote'

const LOADING_MS = 12_000

/** A page may show yesterday's figures, or none, until its request for today's has been answered. */
export async function untilLoaded(turn: Turn, document: PageDocument): Promise<void> {
  let hasWaited = false
  await turn.keepLooking(
    async () => {
      const isLoading = await turn.ask(document, 'isLoading').catch(unlessGone)
      hasWaited ||= isLoading === true
      return !isLoading
    },
    { forMs: LOADING_MS },
  )
  if (hasWaited) await turn.settle()
}

/** A value's text, or a part of it, of its link or of the page's address, with secrets hidden. */
export function textOfValue(turn: Turn, { label, text, link }: Partial<Value>, part: Part = { of: 'text' }): string {
  const { secrets, redactor } = turn.workspace
  if (text) secrets.takeShown(label ? `${label}: ${text}` : text, originOf(turn.tab.url))
  const source = { text, link, address: turn.tab.url }[part.of]
  if (source === undefined) throw new ActionError('It is not a link.')
  // Hidden first, so that no part of a secret can be cut out of it.
  const whole = redactor.text(source)
  const own = Object.keys(part).length > 1 ? partOf(whole, part) : whole
  if (own === undefined)
    throw new ActionError(`${quote(whole)} does not have ${partInWords(part, 'the text')} as it did.`)
  return own
}
