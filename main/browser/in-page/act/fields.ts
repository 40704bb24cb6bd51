/** Reads and prepares fields for typing. The keys themselves come from the browser. */

import { isDisplayed } from '../dom/boxes.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { textOf } from '../dom/names.ts'
import { FIELD_ROLES, isDisabled, isEditor, roleOf } from '../dom/roles.ts'
import { closest, contains, focusedElement, lineage, queryDeep } from '../dom/tree.ts'
import { valueOf } from '../observe/line.ts'
import { LARGEST_BOX } from '../secrets/boxes.ts'

/** Inputs whose keys depend on the locale, or that take none. They are given their value instead. */
export const VALUE_TYPES = /^(date|time|datetime-local|month|week|color|range)$/

export interface FieldState {
  /** `keys`: not a field, but something that takes keys itself, such as a terminal or a canvas. */
  kind: 'line' | 'lines' | 'value' | 'select' | 'steps' | 'keys' | 'none'
  inputType: string
  value: string
  readOnly: boolean
  disabled: boolean
  focused: boolean
  maxLength: number | null
  isBox: boolean
}

function kindOf(element: Element): FieldState['kind'] {
  if (element instanceof HTMLSelectElement) return 'select'
  if (element instanceof HTMLInputElement) {
    if (VALUE_TYPES.test(element.type)) return 'value'
    return FIELD_ROLES.has(roleOf(element)) ? 'line' : 'none'
  }
  if (element instanceof HTMLTextAreaElement || isEditor(element)) return 'lines'
  if (matches(element, '[role=slider], [role=spinbutton]')) return 'steps'
  return FIELD_ROLES.has(roleOf(element)) || matches(element, 'canvas, [role=application]') ? 'keys' : 'none'
}

const isTypable = (element: Element): boolean => /^(line|lines|value)$/.test(kindOf(element))

/** The field that an element stands for: itself, the one that it labels, the editor around it or the one inside it. */
export function fieldFor(id: number): number {
  const element = elementOf(id)
  if (element instanceof HTMLLabelElement && element.control) return idOf(element.control)
  const around = closest(element, isTypable)
  if (around) return idOf(around)
  if (matches(element, 'body, html')) return id
  const [inside, another] = queryDeep('input, textarea, [contenteditable]', element).filter(
    (each) => isTypable(each) && isDisplayed(each),
  )
  return inside && !another ? idOf(inside) : id
}

export function fieldState(id: number): FieldState {
  const element = elementOf(id)
  const isNative = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
  return {
    kind: kindOf(element),
    inputType: isNative ? element.type : '',
    value: valueOf(element),
    readOnly: (isNative && element.readOnly) || element.getAttribute('aria-readonly') === 'true',
    disabled: isDisabled(element),
    focused: contains(element, focusedElement()),
    maxLength: isNative && element.maxLength > 0 ? element.maxLength : null,
    isBox: isNative && element.maxLength > 0 && element.maxLength <= LARGEST_BOX,
  }
}

export function focus(id: number): void {
  const element = elementOf(id)
  if (element instanceof HTMLElement && !contains(element, focusedElement())) element.focus()
}

export function moveCaretToEnd(id: number): void {
  elementOf(id).ownerDocument.getSelection()?.modify('move', 'forward', 'documentboundary')
}

/** For pages that keep the select-all shortcut from their field. */
export function selectAll(id: number): void {
  const element = elementOf(id)
  if (element instanceof HTMLInputElement) element.select()
}

export function announceChange(element: Element): void {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }))
  element.dispatchEvent(new Event('change', { bubbles: true }))
}

/** Returns the value as the browser writes it. Null, with the field left alone, when it cannot hold that value. */
export function setValue(id: number, value: string): string | null {
  const input = elementOf(id)
  if (!(input instanceof HTMLInputElement)) return null
  const before = input.value
  // Assigning from our own world bypasses the setters that frameworks add, just as a person's edit does.
  input.value = value
  const isExact =
    input.value.toLowerCase() === value.toLowerCase() ||
    (input.type === 'range' && Number(input.value) === Number(value))
  const isAccepted = /^(color|range)$/.test(input.type) ? isExact : input.value !== '' || value === ''
  const accepted = isAccepted ? input.value : null
  if (isAccepted) announceChange(input)
  else input.value = before
  return accepted
}

/** In a row of boxes for one code, moves on from a full box where the page has not. False when there is no next box. */
export function makeRoom(): boolean {
  const box = focusedElement()
  if (!(box instanceof HTMLInputElement) || box.maxLength < 1) return true
  if (box.value.length < box.maxLength || box.selectionStart !== box.selectionEnd) return true
  const row = [...lineage(box)]
    .slice(1, 4)
    .map((outer) => [...outer.querySelectorAll('input')])
    .find(({ length }) => length > 2)
  const next = row?.[row.indexOf(box) + 1]
  if (!next || next.maxLength < 1 || next.maxLength > LARGEST_BOX) return false
  next.focus()
  next.select()
  return true
}

/** The text around a field, where a tag input puts what was typed. */
export function textAround(id: number): string {
  const outer = [...lineage(elementOf(id))]
    .slice(0, 4)
    .filter((each) => each !== document.documentElement)
    .at(-1)
  return outer ? textOf(outer) : ''
}

export interface FieldReading extends FieldState {
  /** The text beside the field, where a tag field or a code editor shows what was typed. */
  around: string
}

export const fieldReading = (id: number): FieldReading => ({ ...fieldState(id), around: textAround(id) })

export function fileInputFor(id: number): { id: number; multiple: boolean } | null {
  const element = elementOf(id)
  const input = element instanceof HTMLLabelElement ? element.control : element
  return input instanceof HTMLInputElement && input.type === 'file'
    ? { id: idOf(input), multiple: input.multiple }
    : null
}

/** The one file input inside a drop zone that opens no chooser. */
export function fileInputInside(id: number): { id: number; multiple: boolean } | null {
  const [input, another] = queryDeep('input[type=file]', elementOf(id))
  return input && !another ? fileInputFor(idOf(input)) : null
}
