/** Reads a sign-in off the form around a password field. */

import { isDisplayed } from '../dom/boxes.ts'
import { matches } from '../dom/members.ts'
import { closest, queryDeep } from '../dom/tree.ts'
import { secretIn } from './fields.ts'
import { asksForNew, isPin, wordsOf } from './traits.ts'

const USERNAME = /user|login|log in|e ?mail|identifi|benutzer|usuario|correo|courriel/
const NOT_USERNAME = /search|captcha|newsletter|subscribe/

const isHinted = ({ autocomplete }: HTMLInputElement): boolean => /\busername\b/i.test(autocomplete)

function inputsAround(field: HTMLInputElement): HTMLInputElement[] {
  const form = closest(field, (each) => matches(each, 'form, dialog, [role=dialog]'))
  const inputs = queryDeep('input', form ?? document) as HTMLInputElement[]
  // With no form of its own, it has nothing to do with the fields of another.
  return form ? inputs : inputs.filter((input) => input.form === field.form)
}

function mayBeUsername(input: HTMLInputElement): boolean {
  if (isHinted(input)) return true
  const isText = /^(text|email|tel|number)$/.test(input.type)
  return isText && isDisplayed(input) && !secretIn(input)?.kind && !NOT_USERNAME.test(wordsOf(input))
}

/** Judges by the field alone, as is needed on the first page of a sign-in in two steps. */
export function isUsernameField(input: HTMLInputElement): boolean {
  return mayBeUsername(input) && (isHinted(input) || input.type === 'email' || USERNAME.test(wordsOf(input)))
}

export function usernameFieldFor(password: HTMLInputElement): HTMLInputElement | undefined {
  const inputs = inputsAround(password)
  const before = inputs.slice(0, Math.max(0, inputs.indexOf(password))).filter(mayBeUsername)
  return inputs.find(isHinted) ?? before.findLast(isUsernameField) ?? before.at(-1)
}

/** `username` is null when the form has no field for one. `typed` is what `field` is about to hold. */
export function signInAround(field: HTMLInputElement, typed: string): { username: string | null; password: string } {
  const inputs = inputsAround(field)
  const passwords = inputs.filter(
    (input) => input === field || (input.value !== '' && isDisplayed(input) && secretIn(input)?.kind === 'password'),
  )
  // A form that changes a password asks for the old one first, and perhaps for the new one twice.
  const chosen =
    passwords.find(asksForNew) ??
    passwords
      .filter((input) => !isPin(input))
      .slice(0, 2)
      .at(-1) ??
    field
  return { username: usernameFieldFor(field)?.value.trim() ?? null, password: chosen === field ? typed : chosen.value }
}
