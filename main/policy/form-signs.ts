/** What a form's fields say that it is for. */

import type { Field, Setting } from '#main/browser/in-page/setting'
import { COMMAND_PARAMETER, deedOfName } from './addresses.ts'
import type { Deed, Topic } from './vocabulary/language.ts'
import { Words } from './words.ts'

const LONGEST_LABEL = 8
const MOST_SIGN_IN_FIELDS = 3
const CODE_BOXES = 8

/** Whether a field's label or its name in the code has one of these phrases. */
function isAbout({ label, markup }: Field, topic: Topic): boolean {
  const words = new Words(label)
  return (words.count <= LONGEST_LABEL && words.has(topic)) || Words.ofMarkup(markup).has(topic)
}

const isTyped = ({ type }: Field): boolean => /^(text|lines|search|secret)$/.test(type)

export function hasWriting({ fields }: Setting): boolean {
  return fields.some(({ type, isFilled }) => isFilled && (type === 'text' || type === 'lines'))
}

/** One password or one code, and next to nothing else. */
export function isSignIn({ fields }: Setting): boolean {
  const typed = fields.filter(isTyped)
  if (
    typed.some(
      (field) =>
        field.type === 'lines' ||
        isAbout(field, 'card') ||
        isAbout(field, 'amount') ||
        /new-password/.test(field.markup),
    )
  )
    return false
  const codes = typed.filter((field) => isAbout(field, 'oneTimeCode'))
  const passwords = typed.filter((field) => field.type === 'secret' && !codes.includes(field))
  if (codes.length === typed.length) return typed.length > 0 && typed.length <= CODE_BOXES
  return passwords.length <= 1 && passwords.length + codes.length > 0 && typed.length <= MOST_SIGN_IN_FIELDS
}

export function isSearch({ fields }: Setting): boolean {
  const [field, another] = fields.filter(isTyped)
  if (!field || another || field.type === 'lines') return false
  return (
    field.type === 'search' || new Words(field.label).commands('looks') || /^(q|query|search\w*)\b/.test(field.markup)
  )
}

/** The command that is chosen in a list of actions, ticked, or held in a hidden field. */
export function chosenDeed({ fields }: Setting): Deed | undefined {
  const deeds = fields.map(({ type, label, markup, choice, isFilled, isChanged }) => {
    const isCommand = COMMAND_PARAMETER.test(markup) || /action/i.test(markup)
    if (type === 'hidden') return isCommand ? deedOfName(choice) : undefined
    if (type === 'choice')
      return isCommand ? new Words(choice).deed : isChanged ? new Words(choice).commandedDeed : undefined
    if (type !== 'tick' || !isFilled || !isChanged) return undefined
    return new Words(label).commandedDeed ?? (/\bdelete\b/i.test(markup) ? 'delete' : undefined)
  })
  return deeds.find(Boolean)
}

export function deedOfFields({ kind, fields }: Setting): Deed | undefined {
  const shown = fields.filter(({ type }) => type !== 'hidden' && type !== 'search')
  const holds = (topic: Topic): boolean =>
    shown.some((field) => field.isFilled && field.type !== 'tick' && isAbout(field, topic))
  if (holds('card') || (holds('amount') && holds('recipient'))) return 'pay'

  // A script may have set a list of rights, so in a form it counts whether or not it looks changed.
  const mayGrant = (field: Field): boolean => field.isChanged || (kind !== 'page' && !isTyped(field))
  const passwords = shown.filter(({ type, isFilled }) => type === 'secret' && isFilled)
  if (passwords.length > 1 || shown.some((field) => mayGrant(field) && isAbout(field, 'access'))) return 'grant'

  const texts = shown.filter(({ type, isFilled }) => type === 'lines' && isFilled)
  return texts.length > 0 && (holds('recipient') || texts.some((field) => isAbout(field, 'message')))
    ? 'send'
    : undefined
}
