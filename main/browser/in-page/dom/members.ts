/**
 * Members of an element that may be a form. There a field hides the member of its name, and real forms have fields
 * named `children`, `attributes` or `contains`. Unlike those of tree.ts, these stop at a shadow root.
 */

/* oxlint-disable no-restricted-properties */

type Maybe = Element | null | undefined

export function matches(element: Maybe, selector: string): boolean {
  return !!element && Element.prototype.matches.call(element, selector)
}

/** Its `closest`. */
export function enclosing<Tag extends keyof HTMLElementTagNameMap>(
  element: Maybe,
  tag: Tag,
): HTMLElementTagNameMap[Tag] | null
export function enclosing(element: Maybe, selector: string): Element | null
export function enclosing(element: Maybe, selector: string): Element | null {
  return element ? Element.prototype.closest.call(element, selector) : null
}

/** Its `contains`. */
export function encloses(element: Element, node: Node | null): boolean {
  return Node.prototype.contains.call(element, node)
}

export function attributesOf(element: Element): Attr[] {
  return [...Reflect.get(Element.prototype, 'attributes', element)]
}

export function childElementsOf(parent: ParentNode): HTMLCollection {
  return parent instanceof HTMLFormElement ? Reflect.get(Element.prototype, 'children', parent) : parent.children
}
