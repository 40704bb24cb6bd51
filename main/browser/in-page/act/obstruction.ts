/** Finds the dialog that keeps the pointer from an element, where all that lies on the element itself is a backdrop. */

import { edgesOf, hasArea, isDisplayed } from '../dom/boxes.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { enclosing } from '../dom/members.ts'
import { textOf } from '../dom/names.ts'
import { closest, contains, elementAt, queryDeep } from '../dom/tree.ts'

const DIALOG = 'dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]'

const isFixed = (element: Element): boolean => getComputedStyle(element).position === 'fixed'

/** One that has no role is what floats in the middle of the screen. */
function dialogBefore(element: Element): Element | undefined {
  const middle = elementAt(innerWidth / 2, innerHeight / 2)
  const shown = queryDeep(DIALOG).filter(
    (each) => isDisplayed(each) && hasArea(edgesOf(each)) && !enclosing(each, '[inert]') && !contains(each, element),
  )
  const floating = closest(middle, (each) => isFixed(each) && !contains(each, element))
  const unmarked = floating && textOf(floating, 20) !== '' ? floating : undefined
  return shown.findLast((each) => contains(each, middle)) ?? shown.at(-1) ?? unmarked
}

/** The dialog whose backdrop this layer is. */
export function dialogOfBackdrop(layer: Element, element: Element): Element | undefined {
  const { left, right, top, bottom } = edgesOf(layer)
  const fillsScreen = right - left > innerWidth * 0.9 && bottom - top > innerHeight * 0.9
  if (!fillsScreen) return undefined
  const beside = [layer.nextElementSibling, layer.previousElementSibling].find(
    (each) => each && isFixed(each) && isDisplayed(each) && !contains(each, element) && textOf(each, 20) !== '',
  )
  const dialog = dialogBefore(element) ?? beside
  return dialog && (contains(layer, dialog) || textOf(layer, 20) === '') ? dialog : undefined
}

/** The dialog for which the page has made the element inert, or switched the pointer off. */
export function dialogShuttingOut(id: number): number | null {
  const element = elementOf(id)
  const isShutOut = enclosing(element, '[inert]') || getComputedStyle(document.body).pointerEvents === 'none'
  const dialog = isShutOut && isDisplayed(element) && dialogBefore(element)
  return dialog ? idOf(dialog) : null
}
