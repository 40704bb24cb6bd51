/** Turns a selector, a point or the focus into an element, and says what an element is. */

import type { Box, Point } from '#shared/model/geometry'
import { edgesOf, frameInterior, hasArea, type Interior, isDisplayed, toBox } from '../dom/boxes.ts'
import { isSubmitButton } from '../dom/forms.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { enclosing, matches } from '../dom/members.ts'
import { hintOf, shownNameOf, textOf } from '../dom/names.ts'
import { CONTROL_ROLES, FIELD_ROLES, isDisabled, labelsOf, roleOf } from '../dom/roles.ts'
import { closest, elementAt, focusedElement, isFrame, queryDeep } from '../dom/tree.ts'
import { isSecretField } from '../secrets/fields.ts'
import { fieldFor } from './fields.ts'

export interface ElementFacts {
  /** The origin of the element's document. For a sandboxed frame it is `null`, whatever the address. */
  origin: string
  tag: string
  role: string
  name: string
  box: Box
  disabled: boolean
  isField: boolean
  /** The field that it stands for, or else its own id. */
  fieldId: number
  secret: boolean
  /** Whether the markup calls it a password field. `secret` also covers any field that a secret was typed into. */
  isPassword: boolean
  /** A checkbox's, switch's or toggle button's state; null for anything else. */
  on: boolean | null
  /** The address of the link that it is or lies in, or of the form that it submits. */
  leadsTo: string | null
}

function switchState(element: Element): boolean | null {
  if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) return element.checked
  const state = element.getAttribute('aria-pressed') ?? element.getAttribute('aria-checked')
  return state === null ? null : state === 'true'
}

function destinationOf(element: Element): string | null {
  const link = enclosing(element, 'a[href], area[href]')
  if (link instanceof HTMLAnchorElement || link instanceof HTMLAreaElement)
    return /^\s*(javascript:|#\s*$)/i.test(link.getAttribute('href') ?? '') ? null : link.href
  const action = isSubmitButton(element) && (element.getAttribute('formaction') ?? element.form?.getAttribute('action'))
  return action && URL.canParse(action, document.baseURI) ? new URL(action, document.baseURI).href : null
}

export function describe(id: number): ElementFacts {
  const element = elementOf(id)
  const role = roleOf(element)
  const shown = [element, ...labelsOf(element)].find((each) => hasArea(edgesOf(each))) ?? element
  const control = element instanceof HTMLLabelElement ? (element.control ?? element) : element
  const fieldId = fieldFor(id)
  const field = elementOf(fieldId)
  return {
    origin: window.origin,
    tag: element.localName,
    role,
    name:
      shownNameOf(element, role) ||
      (matches(element, 'body, html, textarea, select') || role === 'textbox' ? '' : textOf(element)) ||
      (CONTROL_ROLES.has(role) || (!role && element.childElementCount === 0) ? hintOf(element) : ''),
    box: toBox(edgesOf(shown)),
    disabled: isDisabled(element),
    isField: FIELD_ROLES.has(role),
    fieldId,
    secret: isSecretField(field),
    isPassword: matches(field, 'input[type=password], input[autocomplete~=current-password i]'),
    on: switchState(control),
    leadsTo: destinationOf(element),
  }
}

/** Null when the selector is not valid CSS. */
export function select(selector: string): { shown: number[]; hidden: number[] } | null {
  let elements: Element[]
  try {
    elements = queryDeep(selector).slice(0, 200)
  } catch {
    return null
  }
  return {
    shown: elements.filter(isDisplayed).map(idOf),
    hidden: elements.filter((each) => !isDisplayed(each)).map(idOf),
  }
}

export function shownFrames(): number[] {
  return queryDeep('iframe, frame')
    .filter((frame) => isDisplayed(frame) && hasArea(edgesOf(frame)))
    .map(idOf)
}

export function interiorOf(frameId: number): Interior {
  return frameInterior(elementOf(frameId))
}

export interface Found {
  id: number
  isFrame: boolean
  facts: ElementFacts
}

function found(element: Element): Found {
  const id = idOf(element)
  return { id, isFrame: isFrame(element), facts: describe(id) }
}

/** The control at a point, or else whatever is there. */
export function at({ x, y }: Point): Found | null {
  const hit = elementAt(x, y)
  if (!hit) return null
  const control = isFrame(hit) ? hit : closest(hit, (each) => CONTROL_ROLES.has(roleOf(each)))
  return found(control ?? hit)
}

export function focused(): Found | null {
  const element = focusedElement()
  return element && found(element)
}
