/** Finds what is near the screen without visiting the rest, so that a walk costs the same on a page of any size. */

import { type Edges, edgesOf, overlaps, viewport } from '../dom/boxes.ts'
import { childrenOf, elementAt, focusedElement, lineage, parentOf } from '../dom/tree.ts'
import { recentlyChanged } from './quiet.ts'

const FEW_CHILDREN = 150
const SAMPLES = 12
const SLACK = 12
const PROBING_MS = 3
const TAIL_ELEMENTS = 400

/** For each element, those of its children that lead to something on the screen, wherever their own boxes lie. */
export type Leads = Map<Element, Set<Element>>

function* elementsUnderGrid(): Generator<Element | null> {
  const deadline = performance.now() + PROBING_MS
  for (const x of [0.5, 0.95, 0.05, 0.3, 0.7]) {
    for (const y of [0.5, 0.96, 0.04, 0.3, 0.7]) {
      yield elementAt(x * innerWidth, y * innerHeight)
      if (performance.now() > deadline) return
    }
  }
}

function* fixedNearEnd(): Generator<Element> {
  const walker = document.createTreeWalker(document.documentElement, NodeFilter.SHOW_ELEMENT)
  while (walker.lastChild());
  for (let count = 0; count < TAIL_ELEMENTS; count++) {
    const element = walker.currentNode as Element
    if (getComputedStyle(element).position === 'fixed') yield element
    if (!walker.previousNode()) return
  }
}

/**
 * A banner or a menu can float on the screen while its parent is far away. Those are found by other means: they are
 * under a point of the screen, or have the focus, or have just changed, or come late in the document.
 */
export function findLeads(): Leads {
  const leads: Leads = new Map()
  const screen = viewport()
  for (const found of new Set([...elementsUnderGrid(), focusedElement(), ...recentlyChanged(), ...fixedNearEnd()])) {
    if (!found?.isConnected || !overlaps(edgesOf(found), screen)) continue
    for (const element of lineage(found)) {
      const parent = parentOf(element)
      if (!parent || leads.get(parent)?.has(element)) break
      leads.set(parent, (leads.get(parent) ?? new Set<Element>()).add(element))
    }
  }
  return leads
}

/** The box of the first laid-out element at or shortly after an index. */
function edgesNear(nodes: ArrayLike<Node>, index: number): DOMRect | undefined {
  for (let at = index; at < Math.min(nodes.length, index + SLACK); at++) {
    const node = nodes[at]
    const edges = node instanceof Element ? edgesOf(node) : undefined
    if (edges && edges.height > 0) return edges
  }
  return undefined
}

function runsDownward(nodes: ArrayLike<Node>): boolean {
  let previous = -Infinity
  for (let sample = 0; sample <= SAMPLES; sample++) {
    const top = edgesNear(nodes, Math.floor((sample * (nodes.length - SLACK)) / SAMPLES))?.top
    if (top === undefined || top < previous) return false
    previous = top
  }
  return true
}

/** The first index whose box passes the test, or undefined when a hidden stretch hides the answer. */
function bisect(nodes: ArrayLike<Node>, passes: (edges: DOMRect) => boolean): number | undefined {
  let [low, high] = [0, nodes.length - SLACK]
  while (low < high) {
    const middle = (low + high) >> 1
    const edges = edgesNear(nodes, middle)
    if (!edges) return undefined
    if (passes(edges)) high = middle
    else low = middle + 1
  }
  return low
}

/** The children that may lie within `reach`. A long list that runs down the page is bisected instead of read. */
export function childrenWithin(element: Element, reach: Edges, leads: Leads): Iterable<Node> {
  const nodes = childrenOf(element)
  if (nodes.length <= FEW_CHILDREN || reach.bottom === Infinity || !runsDownward(nodes)) return nodes
  const first = bisect(nodes, ({ bottom }) => bottom > reach.top)
  const last = bisect(nodes, ({ top }) => top > reach.bottom)
  if (first === undefined || last === undefined) return nodes
  const near: Node[] = Array.prototype.slice.call(nodes, Math.max(0, first - SLACK), last + SLACK)
  return new Set([...near, ...(leads.get(element) ?? [])])
}
