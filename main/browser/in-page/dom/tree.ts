/** The page as it is rendered: through shadow roots, closed ones too, and through slots. */

const closedRoots = new WeakMap<Element, ShadowRoot>()

export function rememberClosedRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root)
}

export function shadowRootOf(element: Element): ShadowRoot | null {
  return element.shadowRoot ?? closedRoots.get(element) ?? null
}

export function childrenOf(element: Element): ArrayLike<Node> & Iterable<Node> {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : []
  return assigned.length > 0 ? assigned : (shadowRootOf(element) ?? element).childNodes
}

export function holdsOnlyText(element: Element): boolean {
  return element.firstElementChild === null && element.localName !== 'slot' && shadowRootOf(element) === null
}

/** Whether it has no more descendants than this, found out without counting them all. */
export function isSmall(scope: Document | Element, most: number): boolean {
  return scope.getElementsByTagName('*').item(most) === null
}

function slotOf(node: Node, root: ShadowRoot): Element | undefined {
  return [...root.querySelectorAll('slot')].find((slot) => slot.assignedNodes().includes(node))
}

export function parentOf(node: Node): Element | null {
  const parent = node.parentNode
  if (parent instanceof ShadowRoot) return parent.host
  if (!(parent instanceof Element)) return null
  const root = shadowRootOf(parent)
  return (root && slotOf(node, root)) ?? parent
}

/** The element and its ancestors, innermost first. */
export function* lineage(element: Element | null): Generator<Element> {
  for (let current = element; current; current = parentOf(current)) yield current
}

export function closest(element: Element | null, test: (ancestor: Element) => boolean): Element | null {
  for (const ancestor of lineage(element)) if (test(ancestor)) return ancestor
  return null
}

export function contains(ancestor: Element, element: Element | null): boolean {
  return closest(element, (each) => each === ancestor) !== null
}

/** `scope` and every shadow root below it. This visits the whole subtree, so the walker does not use it. */
export function* scopesIn(scope: Document | Element | ShadowRoot): Generator<Document | Element | ShadowRoot> {
  yield scope
  for (const element of [...(scope instanceof Element ? [scope] : []), ...scope.querySelectorAll('*')]) {
    const root = shadowRootOf(element)
    if (root) yield* scopesIn(root)
  }
}

export function queryDeep(selector: string, scope: Document | Element = document): Element[] {
  return [...scopesIn(scope)].flatMap((each) => [...each.querySelectorAll(selector)])
}

function descend(pick: (root: Document | ShadowRoot) => Element | null): Element | null {
  let element = pick(document)
  while (element) {
    const root = shadowRootOf(element)
    const inner = root && pick(root)
    if (!inner || inner.getRootNode() !== root) break
    element = inner
  }
  return element
}

export function focusedElement(): Element | null {
  return descend((root) => root.activeElement)
}

export function elementAt(x: number, y: number): Element | null {
  const element = descend((root) => root.elementFromPoint(x, y))
  // Slotted text is reported as its host, though a click on it passes through whatever holds the slot.
  const root = element && shadowRootOf(element)
  return root?.elementsFromPoint(x, y).find((inner) => inner.getRootNode() === root) ?? element
}

/** The elements that an attribute such as `aria-labelledby` points to. */
export function referredBy(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute)?.split(/\s+/)
  if (!ids) return []
  const root = element.getRootNode() as Document | ShadowRoot
  return ids.map((id) => root.getElementById(id)).filter((target) => target !== null)
}

export function isFrame(element: Element): boolean {
  return element.localName === 'iframe' || element.localName === 'frame'
}
