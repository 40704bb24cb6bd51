import { z } from 'zod'
import { ActionError } from '#main/browser/errors'
import { placeholdersIn } from '#main/secrets/placeholders'
import { Target } from '#shared/model/actions'
import { secretInWords } from '#shared/secrets'
import { quote } from '#shared/text/quote'
import { defineAction } from '../definition.ts'
import { stakesOfCredential } from '../fields/credential-entry.ts'
import { fill } from '../fields/fill.ts'

export const type = defineAction({
  type: 'type',
  description:
    "Replace the target field's content with text; with no target, type at the caret. Does not press Enter. Give dates as 2031-03-09 and times as 17:45. For a code in several boxes, type all of it into the first.",
  fields: Target.extend({ text: z.string().max(100_000) }),
  target: 'focus',
  changes: 'page',
  category: 'typing',
  textFields: { text: 'text' },
  sentence({ text }, target) {
    const field = target?.label ?? 'the page'
    if (text === '') return `Empty ${field}`
    const [placeholder] = placeholdersIn(text)
    if (placeholder?.text === text) return `Fill ${field} with ${secretInWords(placeholder)}`
    return `Type ${target?.facts.secret ? 'a secret' : quote(text)} into ${field}`
  },
  stakes: ({ text }, target, turn) =>
    (target && stakesOfCredential(turn, text, target)) ?? { secret: target?.facts.secret ? text : undefined },
  perform(turn, { text, ref, selector, coordinates }, target) {
    if (!target) throw new ActionError('Nothing was typed: no field has the focus.')
    return fill(turn, target, text, {
      replace: (ref ?? selector ?? coordinates) !== undefined,
      mayHoldCredential: true,
    })
  },
  // A line break may submit the form.
  mayWrite: ({ text }) => /[\r\n]/.test(String(text)),
  recorded: (action, { hadTarget }) => (hadTarget ? action : { ...action, atCaret: true }),
  replay: { isIdempotent: true, actsOnFocus: ({ atCaret }) => atCaret === true },
  playwright({ action }, code) {
    const text = code.typed(String(action.text))
    if (!code.target) return [`await typeText(page, ${text})`]
    if (action.atCaret === true) return [`await typeAtCaret(${code.target}, ${text})`]
    // A one-time code may go into a row of boxes, which pass the focus on.
    const isByKeys = /totp\s*\}\}$/i.test(String(action.text))
    return [`await ${code.target}.${isByKeys ? 'pressSequentially' : 'fill'}(${text})`]
  },
})
