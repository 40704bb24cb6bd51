/** What lists of suggestions and calendars have in common: they come up over the page, beside a field. */

import { matches } from '../dom/members.ts'
import { contains, lineage } from '../dom/tree.ts'

export const TEXT_INPUT = 'input:is([type=text], [type=search], [type=email], [type=tel], [type=url], :not([type]))'

export const isFloating = (element: Element): boolean => /absolute|fixed/.test(getComputedStyle(element).position)

/** The element and its wrappers, as far out as they do not hold the other one too. */
export function wrappersApart(element: Element, other: Element): Element[] {
  const shared = new Set(lineage(other))
  return [...lineage(element)].filter((each) => !shared.has(each))
}

/** The outermost thing around the element that floats, and that the field is no part of. */
export function popupAround(element: Element, field: Element): Element | undefined {
  return wrappersApart(element, field).findLast(isFloating)
}

export function commonAncestor([first, ...others]: Element[]): Element | undefined {
  return [...lineage(first ?? null)].find((outer) => others.every((each) => contains(outer, each)))
}

/** Its own and its wrappers', up to `levels` in all. */
export function classesAround(element: Element, levels: number): string {
  return [...lineage(element)]
    .slice(0, levels)
    .map((each) => each.getAttribute('class') ?? '')
    .join(' ')
}

export const isPageBlock = (element: Element): boolean => matches(element, 'html, body, main, form, tr, fieldset')
