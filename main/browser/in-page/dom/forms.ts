/** The form, dialog, row or stretch of page that a control belongs to. */

import { matches } from './members.ts'
import { isEditor, roleOf } from './roles.ts'
import { closest, isSmall, lineage, parentOf, queryDeep } from './tree.ts'

export const DIALOG = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]'
const ROW = 'tr, li, [role=row], [role=listitem]'
const FIELD = `input:not([type=submit], [type=image], [type=reset], [type=button]), select, textarea,
  [contenteditable]:not([contenteditable=false]), [role=textbox]`
/** Unticked row checkboxes are skipped in a large form, since a long table has one in every row. */
const UNTICKED = 'td > input[type=checkbox]:not(:checked, [checked])'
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

export function rowAround(element: Element): Element | null {
  const row = closest(element, (each) => matches(each, ROW))
  return row && isSmall(row, LARGEST_SCOPE) && !row.querySelector(ROW) ? row : null
}

/** The ancestors that are still about this element, innermost first. */
export function nearbyScopes(element: Element): Element[] {
  const scopes: Element[] = []
  for (const scope of lineage(parentOf(element))) {
    if (scopes.length >= NEAR_LEVELS || scope.localName === 'html' || !isSmall(scope, LARGEST_SCOPE)) break
    scopes.push(scope)
    if (matches(scope, 'tr, [role=row], nav, main')) break
  }
  return scopes
}

function fieldsIn(scope: Element): Element[] {
  const inside = isSmall(scope, LARGEST_SCOPE)
    ? queryDeep(FIELD, scope)
    : [...scope.querySelectorAll(`:is(${FIELD}):not(${UNTICKED})`)]
  const id = scope instanceof HTMLFormElement && scope.getAttribute('id')
  const joined = id
    ? (scope.getRootNode() as ParentNode).querySelectorAll(`:is(${FIELD})[form="${CSS.escape(id)}"]`)
    : []
  return [...new Set([...inside, ...joined])]
}

/** The fields of a control's form or dialog, or else the nearest fields that belong to no form. */
export function fieldsAround(control: Element): Element[] {
  const owner = formOf(control) ?? closest(control, (each) => matches(each, DIALOG))
  if (owner) return fieldsIn(owner)
  const loose = nearbyScopes(control).map((scope) => fieldsIn(scope).filter((field) => formOf(field) === null))
  // The nearest scope of a field holds that field, and may not yet hold the others.
  return loose.find((fields) => fields.some((field) => field !== control)) ?? loose.at(-1) ?? []
}
