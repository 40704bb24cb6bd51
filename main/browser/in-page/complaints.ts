/** How a page says that it has not taken what it was given. */

import { isDisplayed } from './boxes.ts'
import { enclosing, matches } from './members.ts'
import { nameOf, textOf } from './names.ts'
import { focusedElement } from './tree.ts'

const MOST_COMPLAINTS = 5
const MESSAGES = `:is(div, p, span, ul, li, small, section):is(.error, .errors, .errorlist, .errornote, .error-message,
  .alert-danger, .alert-error, .flash-error, .invalid-feedback, .negative.message, [role=alert][class*=error i])`
const LONGEST = 300

export function complaints(): string[] {
  const messages = [...document.querySelectorAll(MESSAGES)]
    .slice(0, 50)
    .filter((each) => isDisplayed(each) && !enclosing(each, 'table'))
    .map((each) => textOf(each, LONGEST))
  // The browser keeps such a form from being sent, and moves the focus to the field at fault.
  const field = focusedElement()
  const isRefused =
    field instanceof HTMLInputElement && CSS.supports('selector(:user-invalid)') && matches(field, ':user-invalid')
  const refusal = isRefused ? [`${nameOf(field)}: ${field.validationMessage}`] : []
  return [...new Set([...refusal, ...messages].filter(Boolean))].slice(0, MOST_COMPLAINTS)
}
