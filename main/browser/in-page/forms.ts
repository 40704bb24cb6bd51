/** The form, dialog or stretch of page that a control belongs to. */

import { matches } from './members.ts'
import { isEditor, roleOf } from './roles.ts'
import { closest, isSmall, lineage, parentOf } from './tree.ts'

export const DIALOG = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]'
const DIALOG_CLASS = /(^|[\s_-])(modal|dialog|popup|popconfirm)(\s|$)/i
const NEAR_LEVELS = 6
/** A stretch of page with more elements than this is no longer about one control. */
const LARGEST_SCOPE = 400

export function isSubmitButton(element: Element): element is HTMLButtonElement | HTMLInputElement {
  const isButton = element instanceof HTMLButtonElement || element instanceof HTMLInputElement
  return isButton && (element.type === 'submit' || element.type === 'image') && element.form !== null
}

export function isTextEntry(element: Element): boolean {
  return (
    /^(textbox|searchbox|spinbutton)$/.test(roleOf(element)) ||
    isEditor(element) ||
    matches(element, 'input[role=combobox], textarea')
  )
}

export function formOf(element: Element): HTMLFormElement | null {
  const owner = 'form' in element && element.form instanceof HTMLFormElement ? element.form : null
  return owner ?? (closest(element, (each) => each instanceof HTMLFormElement) as HTMLFormElement | null)
}

/** The one that Enter in a field presses. It may lie outside the form, and join it by `form=`. */
export function defaultButtonOf(form: HTMLFormElement): Element | undefined {
  const buttons = (form.getRootNode() as ParentNode).querySelectorAll(
    ':is(button, [type=submit], [type=image]):default',
  )
  return [...buttons].find((button) => formOf(button) === form)
}

export function dialogAround(element: Element): Element | null {
  const looksLikeOne = (each: Element): boolean =>
    !matches(each, 'body, html, a, button') && DIALOG_CLASS.test(each.getAttribute('class') ?? '')
  return closest(element, (each) => matches(each, DIALOG)) ?? closest(parentOf(element), looksLikeOne)
}

export function isCompact(scope: Element): boolean {
  return isSmall(scope, LARGEST_SCOPE)
}

/** The ancestors that are still about this element, innermost first. */
export function nearbyScopes(element: Element): Element[] {
  const scopes: Element[] = []
  for (const scope of lineage(parentOf(element))) {
    if (scopes.length >= NEAR_LEVELS || scope.localName === 'html' || !isCompact(scope)) break
    scopes.push(scope)
    if (matches(scope, 'tr, [role=row], nav, main')) break
  }
  return scopes
}
