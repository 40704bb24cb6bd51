/** Which element the person meant, of all those under the pointer. */

import { nodeAround } from '../dom/diagrams.ts'
import { enclosing, matches } from '../dom/members.ts'
import { textOf } from '../dom/names.ts'
import { CONTROL_ROLES, isEditor, looksClickable, roleOf } from '../dom/roles.ts'
import { closest, parentOf } from '../dom/tree.ts'

/** An icon within one of these may be a control of its own, as a tag's cross or a branch's arrow is. */
const HAS_PARTS = /^(|combobox|treeitem|row|cell|listitem)$/

export function isPressable(element: Element): boolean {
  if (CONTROL_ROLES.has(roleOf(element)) || (element instanceof HTMLLabelElement && element.control)) return true
  const parent = parentOf(element)
  return looksClickable(element, getComputedStyle(element).cursor, parent ? getComputedStyle(parent).cursor : '')
}

export function meantBy(hit: Element): Element {
  if (hit instanceof HTMLElement && hit.isContentEditable) return closest(hit, isEditor) ?? hit
  if (nodeAround(hit)) return hit
  const icon = enclosing(hit, 'svg, i:empty')
  const control = closest(icon && !matches(hit, 'a *, [role]') && !textOf(icon, 1) ? icon : hit, isPressable)
  if (control instanceof HTMLLabelElement && control.control) return control.control
  if (icon && control && HAS_PARTS.test(roleOf(control)) && !textOf(icon, 1) && textOf(control, 1)) return icon
  return control ?? hit
}

export function isOnScrollbar(hit: Element, { clientX, clientY }: MouseEvent): boolean {
  const { clientWidth, clientHeight, clientLeft, clientTop, scrollWidth, scrollHeight } = hit
  const { left, top } = hit === document.documentElement ? { left: 0, top: 0 } : hit.getBoundingClientRect()
  const [x, y] = [clientX - left - clientLeft, clientY - top - clientTop]
  const isBesideContent = (x < 0 || x >= clientWidth) && scrollHeight > clientHeight
  return clientWidth > 0 && (isBesideContent || (y >= clientHeight && scrollWidth > clientWidth))
}

/** The state in which a click leaves a checkbox, a switch or a radio button. */
export function stateAfterClick(element: Element): boolean | undefined {
  const role = roleOf(element)
  if (/^(radio|menuitemradio)$/.test(role) && matches(element, 'input, [aria-checked]')) return true
  if (element instanceof HTMLInputElement && element.type === 'checkbox') return !element.checked
  const state = element.getAttribute('aria-checked')
  return /^(checkbox|switch|menuitemcheckbox)$/.test(role) && /^(true|false)$/.test(state ?? '')
    ? state === 'false'
    : undefined
}
