/** The controls that a click or a drop would set off. Nothing here scrolls, since the action may yet be refused. */

import type { Point } from '#shared/geometry'
import { edgesOf, hasArea, intersection, isDisplayed, viewport } from './boxes.ts'
import type { Trigger } from './control.ts'
import { matches } from './members.ts'
import { CONTROL_ROLES, FIELD_ROLES, looksClickable, roleOf } from './roles.ts'
import { childrenOf, closest, contains, elementAt, lineage, parentOf } from './tree.ts'

const MOST_LOOKED_AT = 300
const DROP_ZONE_LEVELS = 3

const hasRole = (element: Element): boolean => CONTROL_ROLES.has(roleOf(element))

function isPressable(element: Element): boolean {
  if (hasRole(element) || matches(element, 'label, area[href]')) return true
  const parent = parentOf(element)
  return looksClickable(element, getComputedStyle(element).cursor, parent ? getComputedStyle(parent).cursor : '')
}

/** A click on one of these places the caret, opens a list or sorts, whatever it says. */
function isInert(element: Element): boolean {
  const role = roleOf(element)
  return FIELD_ROLES.has(role) || (!hasRole(element) && matches(element, 'html, body, select, th, h1, h2, h3, h4'))
}

function elementsIn(parent: Element): Element[] {
  const elements: Element[] = []
  for (const child of childrenOf(parent)) if (child instanceof Element && elements.push(child) >= MOST_LOOKED_AT) break
  return elements
}

/** For a point that is off the screen, where the browser does not say what lies at it. */
function innermostAt(outer: Element, { x, y }: Point): Element {
  for (const child of elementsIn(outer).reverse()) {
    const box = edgesOf(child)
    const holdsPoint = box.left <= x && x < box.right && box.top <= y && y < box.bottom
    if (!holdsPoint && hasArea(box)) continue
    const inner = innermostAt(child, { x, y })
    if (holdsPoint || inner !== child) return inner
  }
  return outer
}

/** What the pointer would touch. It is sure of that unless the centre is covered, and another point must do. */
export function landingOf(target: Element, given?: Point): { element: Element; point: Point; isSure: boolean } {
  if (given) return { element: elementAt(given.x, given.y) ?? target, point: given, isSure: true }
  const shown = intersection(edgesOf(target), viewport())
  const { left, top, right, bottom } = hasArea(shown) ? shown : edgesOf(target)
  const point = { x: (left + right) / 2, y: (top + bottom) / 2 }
  const hit = elementAt(point.x, point.y)
  if (hit && contains(target, hit)) return { element: hit, point, isSure: true }
  return { element: innermostAt(target, point), point, isSure: hit === null }
}

function pressableWithin(outer: Element): Element[] {
  const elements = elementsIn(outer)
  for (const element of elements) if (elements.length < MOST_LOOKED_AT) elements.push(...elementsIn(element))
  return elements.slice(0, MOST_LOOKED_AT).filter((each) => isPressable(each) && isDisplayed(each))
}

/** A click bubbles, so it is for everything pressable from where it lands up to the first real control. */
function bubblingFrom(hit: Element): Element[] {
  const path: Element[] = []
  for (const element of lineage(hit)) {
    if (!isPressable(element)) continue
    const control = element instanceof HTMLLabelElement ? element.control : null
    if (control || hasRole(element))
      return [control ?? element, ...path, ...(control && roleOf(control) === 'button' ? [element] : [])]
    path.push(element)
  }
  // A page that listens at its root gives no sign of what can be clicked.
  return path.length > 0 ? path : [hit]
}

export function triggeredByClick(target: Element, point?: Point): Trigger[] {
  const { element, isSure } = landingOf(target, point)
  const inner = closest(element, (each) => each === target || hasRole(each))
  // The aim steers clear of a control at a wrapper's centre if it can, and may then land on any other.
  const mayStray = !point && (!isSure || inner !== target)
  const own = hasRole(target) ? [target] : []
  const elements = [...own, ...bubblingFrom(element), ...(mayStray ? pressableWithin(target) : [])]
  return [...new Set(elements)].filter((each) => !isInert(each)).map((each) => ({ element: each }))
}

export function triggeredByDrop(target: Element, point?: Point): Trigger[] {
  const zones = [target, ...[...lineage(landingOf(target, point).element)].slice(0, DROP_ZONE_LEVELS)]
  return [...new Set(zones)].filter((each) => !matches(each, 'body, html')).map((element) => ({ element, as: 'drop' }))
}
