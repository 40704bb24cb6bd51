/** What signing in with a stored credential needs from the page. */

import { isDisplayed } from './boxes.ts'
import { elementOf } from './ids.ts'
import { conceal } from './secrets.ts'
import { focusedElement, queryDeep } from './tree.ts'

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
export function asksToSignIn(): boolean {
  const [field, another] = queryDeep('input[type=password]').filter(isDisplayed)
  return field !== undefined && !another && !field.matches('[autocomplete~=new-password]')
}
