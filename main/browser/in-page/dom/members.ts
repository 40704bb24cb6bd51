/**
 * Safe access to the members of an element that may be a form. A form's fields shadow its members, and real forms have
 * fields named `children`, `attributes` or `contains`. Unlike the functions in tree.ts, these stop at a shadow root.
 */

/* oxlint-disable no-restricted-properties */

type Maybe = Element | null | undefined

export function matches(element: Maybe, selector: string): boolean {
  return !!element && Element.prototype.matches.call(element, selector)
}

/** The native `Element.closest`. */
export function enclosing<Tag extends keyof HTMLElementTagNameMap>(
  element: Maybe,
  tag: Tag,
): HTMLElementTagNameMap[Tag] | null
export function enclosing(element: Maybe, selector: string): Element | null
export function enclosing(element: Maybe, selector: string): Element | null {
  return element ? Element.prototype.closest.call(element, selector) : null
}

/** The native `Node.contains`. */
export function encloses(element: Element, node: Node | null): boolean {
  return Node.prototype.contains.call(element, node)
}

export function childElementsOf(parent: ParentNode): HTMLCollection {
  return parent instanceof HTMLFormElement ? Reflect.get(Element.prototype, 'children', parent) : parent.children
}
