import { z } from 'zod'
import { ActionError, failIfBlocked, unlessGone } from '#main/browser/errors'
import { press } from '#main/browser/input/keyboard'
import { click } from '#main/browser/input/pointer'
import { focusedElement, shownDocuments } from '#main/browser/locate'
import type { Turn } from '#main/browser/turn'
import { Target } from '#shared/model/actions'
import { quote } from '#shared/text/quote'
import { defineAction } from '../definition.ts'
import { fill } from '../fields/fill.ts'

const APPEAR_MS = 3000
const LOOK_EVERY_MS = 200

async function timesShown(turn: Turn, text: string): Promise<number> {
  let count = 0
  for (const document of await shownDocuments(turn)) count += await turn.ask(document, 'countShown', text)
  return count
}

export const comment = defineAction({
  type: 'comment',
  description: 'Write text in the target comment box, send it, and check that it appeared.',
  fields: Target.extend({ text: z.string().trim().min(1).max(100_000) }),
  target: 'required',
  changes: 'page',
  textFields: { text: 'text' },
  sentence: ({ text }) => `Post the comment ${quote(text)}`,
  async perform(turn, { text }, target) {
    const before = await timesShown(turn, text)
    await fill(turn, target, text, { replace: true }).catch(failIfBlocked)
    const box = (await focusedElement(turn)) ?? target
    const whileDraft = await timesShown(turn, text)
    const button = await turn.ask(box.document, 'sendButtonFor', box.id)
    if (button === null) await press(turn, 'Enter')
    else await click(turn, await box.sibling(button))
    await turn.settle()

    // A live preview shows the text too, but only for as long as the box still holds it.
    const isDraft = async (): Promise<boolean> =>
      (await turn.ask(box.document, 'fieldState', box.id).catch(unlessGone))?.value.trim() === text
    const hasAppeared = async (): Promise<boolean> =>
      (await timesShown(turn, text)) > ((await isDraft()) ? whileDraft : before)
    if (await turn.keepLooking(hasAppeared, { forMs: APPEAR_MS, everyMs: LOOK_EVERY_MS }))
      return 'The comment is on the page.'
    throw new ActionError('The comment was sent, but has not appeared. Look at the page before sending it again.')
  },
  playwright: ({ action }, code) => [`await comment(${code.target}, ${code.text(String(action.text))})`],
})
