import { z } from 'zod'
import { ActionError } from '#main/browser/errors'
import { clip } from '#main/browser/observation/text'
import { bareActivation } from '#main/policy/activation'
import { defineAction } from './definition.ts'
import { quote } from './wording.ts'

const LONGEST_SHOWN = 2000

export const dialog = defineAction({
  type: 'dialog',
  description: "Answer the open alert, confirm or prompt dialog. text fills a prompt's field.",
  fields: z.object({ accept: z.boolean(), text: z.string().optional() }),
  target: 'none',
  changes: 'page',
  despiteDialog: true,
  sentence: ({ accept, text }) =>
    accept ? (text ? `Answer the dialog with ${quote(text)}` : 'Accept the dialog') : 'Dismiss the dialog',
  stakes({ accept, text }, _, turn) {
    const prompt = turn.tab.prompts.current
    if (!accept || prompt?.kind !== 'dialog' || (prompt.type !== 'confirm' && prompt.type !== 'prompt')) return {}
    const answer = prompt.type === 'prompt' ? (text ?? prompt.defaultText) : ''
    const message = clip(prompt.message, LONGEST_SHOWN)
    const values = [
      { label: 'Dialog', value: message },
      ...(answer ? [{ label: 'Answer', value: clip(answer, LONGEST_SHOWN) }] : []),
    ]
    return { activates: bareActivation(prompt.message, { kind: prompt.type, values, unseen: { answer } }) }
  },
  async perform(turn, { accept, text }) {
    const { prompts } = turn.tab
    if (!prompts.isBlocking)
      throw new ActionError('No browser dialog is open. One that the page draws has buttons to click.')
    if (accept && prompts.current?.kind === 'auth')
      throw new ActionError('Only the person can sign in here. Use ask_person.')
    turn.signal.throwIfAborted()
    turn.isUnsettled = true
    await prompts.answer(accept ? { kind: 'dialog', text } : { kind: 'cancel' })
  },
})
