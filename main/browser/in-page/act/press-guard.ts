/** Watches where the agent's click really lands, since the pointer's own arrival can rearrange the page. */

import type { Point } from '#shared/model/geometry'
import { isDisplayed } from '../dom/boxes.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { elementAt } from '../dom/tree.ts'
import { reaches } from './aim.ts'

const PRESS_EVENTS = [
  'pointerdown',
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
]

interface Guard {
  element: Element
  point: Point
  isPressed?: true
  strayedTo?: Element
  hasSlipped?: boolean
}

export interface Landing {
  /** What would have got the click, which was swallowed. */
  strayedTo: number | null
  /** The target was pressed, but had moved away by the release, so the page saw no click on it. */
  hasSlipped: boolean
}

let guard: Guard | undefined

/** The event's own target is the cheapest answer, but it does not see into a closed shadow root. */
function hitOf(event: Event, { element, point }: Guard): Element | null {
  const [target] = event.composedPath()
  return target instanceof Element && reaches(element, target) ? target : elementAt(point.x, point.y)
}

/**
 * Whether the element has moved from under the pointer. Being covered by its own menu, or closing with its list, does
 * not count.
 */
function hasLeft({ element, point: { x, y } }: Guard): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect()
  return element.isConnected && isDisplayed(element) && (x < left || x > right || y < top || y > bottom)
}

/** A click whose press would land on something else is swallowed before the page sees it. */
export function watchPresses(): void {
  const check = (event: Event): void => {
    if (!guard || !event.isTrusted) return
    if (guard.isPressed) {
      if (event.type === 'click') guard.hasSlipped ??= !reaches(guard.element, hitOf(event, guard)) && hasLeft(guard)
      return
    }
    if (!guard.strayedTo) {
      const hit = hitOf(event, guard)
      if (!hit || !guard.element.isConnected || reaches(guard.element, hit)) {
        guard.isPressed = true
        return
      }
      guard.strayedTo = hit
    }
    event.preventDefault()
    event.stopImmediatePropagation()
  }
  for (const type of PRESS_EVENTS) addEventListener(type, check, true)
}

export function guardPress(id: number, point: Point): void {
  guard = { element: elementOf(id), point }
}

export function endGuard(): Landing {
  const { strayedTo, hasSlipped = false } = guard ?? {}
  guard = undefined
  return { strayedTo: strayedTo ? idOf(strayedTo) : null, hasSlipped }
}
