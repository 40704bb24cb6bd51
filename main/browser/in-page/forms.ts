/** The form, dialog or stretch of page that a control belongs to. */

import { isEditor, roleOf } from './roles.ts'
import { closest, lineage, parentOf } from './tree.ts'

const DIALOG = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]'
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
    element.matches('input[role=combobox], textarea')
  )
}

export function formOf(element: Element): HTMLFormElement | null {
  const owner = 'form' in element && element.form instanceof HTMLFormElement ? element.form : null
  return owner ?? (closest(element, (each) => each instanceof HTMLFormElement) as HTMLFormElement | null)
}

/** With those that join it by `form=`, and with image buttons, which `form.elements` leaves out. */
export function controlsOf(form: HTMLFormElement): Element[] {
  // A field named "elements" would hide the property.
  const listed = Reflect.get(HTMLFormElement.prototype, 'elements', form)
  const images = form.querySelectorAll('input[type=image]')
  const controls = [...listed, ...images]
  if (images.length === 0) return controls
  return controls.sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1))
}

export function dialogAround(element: Element): Element | null {
  const looksLikeOne = (each: Element): boolean =>
    !each.matches('body, html, a, button') && DIALOG_CLASS.test(each.getAttribute('class') ?? '')
  return closest(element, (each) => each.matches(DIALOG)) ?? closest(parentOf(element), looksLikeOne)
}

export function isSmall(scope: Element): boolean {
  return scope.getElementsByTagName('*').item(LARGEST_SCOPE) === null
}

/** The ancestors that are still about this element, innermost first. */
export function nearbyScopes(element: Element): Element[] {
  const scopes: Element[] = []
  for (const scope of lineage(parentOf(element))) {
    if (scopes.length >= NEAR_LEVELS || scope.localName === 'html' || !isSmall(scope)) break
    scopes.push(scope)
    if (scope.matches('tr, [role=row], nav, main')) break
  }
  return scopes
}
