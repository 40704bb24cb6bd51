import { z } from 'zod'
import { ActionError } from '#main/browser/errors'
import { quote } from '#shared/text/quote'
import { defineAction } from '../definition.ts'

export const dialog = defineAction({
  type: 'dialog',
  description: "Answer the open alert, confirm or prompt dialog. text fills a prompt's field.",
  fields: z.object({ accept: z.boolean(), text: z.string().optional() }),
  target: 'none',
  changes: 'page',
  textFields: { text: 'text' },
  despiteDialog: true,
  sentence: ({ accept, text }) =>
    accept ? (text ? `Answer the dialog with ${quote(text)}` : 'Accept the dialog') : 'Dismiss the dialog',
  stakes({ accept }, _, turn) {
    const prompt = turn.tab.prompts.current
    return accept && prompt?.kind === 'dialog' && prompt.type !== 'alert' ? { control: prompt.message } : {}
  },
  async perform(turn, { accept, text }) {
    const { prompts } = turn.tab
    if (!prompts.isBlocking)
      throw new ActionError('No browser dialog is open. One that the page draws has buttons to click.')
    if (accept && prompts.current?.kind !== 'dialog')
      throw new ActionError('Only the person can answer this. Use ask_person.')
    turn.signal.throwIfAborted()
    turn.isUnsettled = true
    await prompts.answer(accept ? { kind: 'dialog', text } : { kind: 'cancel' })
  },
  replay: { isReady: (turn) => turn.tab.prompts.isBlocking, submits: () => true },
})
