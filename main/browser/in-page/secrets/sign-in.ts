/** What signing in with a stored password needs from the page. */

import { isDisplayed } from '../dom/boxes.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { focusedElement, queryDeep } from '../dom/tree.ts'
import { conceal, secretIn } from './fields.ts'
import { isUsernameField, usernameFieldFor } from './usernames.ts'

const MOST_INPUTS = 40

/** Whether this document has the keyboard, as far as it can tell. The field that has it becomes a secret one. */
export function concealFocused(): boolean {
  const field = focusedElement()
  if (field instanceof HTMLInputElement) conceal(field)
  return field instanceof HTMLInputElement
}

/**
 * Puts text into a field at one stroke, as a password manager does. Keys would go to whichever frame has the focus by
 * then, and would show the page every beginning of the secret. False when the field has lost the focus.
 */
export function insertInto(id: number, text: string): boolean {
  if (focusedElement() !== elementOf(id)) return false
  document.execCommand('insertText', false, text)
  return true
}

/** A form that changes a password has more than one such field, or says that it is new. */
function passwordField(): HTMLInputElement | undefined {
  const [field, another] = queryDeep('input[type=password]').filter(isDisplayed) as HTMLInputElement[]
  return another || matches(field, '[autocomplete~=new-password]') ? undefined : field
}

export function asksToSignIn(): boolean {
  return passwordField() !== undefined
}

export function wasRedirected(): boolean {
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
  return (arrival?.redirectCount ?? 0) > 0
}

/** The fields of whichever stage of signing in the page is at. */
export function signInFields(): { username?: number; password?: number; totp?: number } {
  const inputs = queryDeep('input:not([type=hidden], [type=checkbox], [type=radio], [readonly])').slice(0, MOST_INPUTS)
  const shown = inputs.filter(isDisplayed) as HTMLInputElement[]
  const code = shown.find((input) => secretIn(input)?.kind === 'code')
  const password = passwordField()
  if (code && (!password || password === code)) return { totp: idOf(code) }
  const username = password ? usernameFieldFor(password) : shown.find(isUsernameField)
  const isFillable = username && shown.includes(username)
  return { username: isFillable ? idOf(username) : undefined, password: password && idOf(password) }
}
