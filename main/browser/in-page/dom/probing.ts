/**
 * Scripts cannot see closed shadow roots or other scripts' listeners, but DevTools can. The walker notes the elements
 * that it meets for the first time, the engine asks DevTools about those, and the answers are kept here.
 */

import { watchSecrets } from '../secrets/reports.ts'
import type { Edges } from './boxes.ts'
import { matches } from './members.ts'
import { rememberListener } from './roles.ts'
import { isSmall, parentOf, rememberClosedRoot } from './tree.ts'

/** A subtree up to this size is probed in one go, which is cheaper than element by element. */
const SMALL_SUBTREE = 400
const SMALL_DOCUMENT = 6000
const MOST_PROBES = 120

const probed = new WeakMap<Element, string>()
const waiting = new Map<Element, string>()
let wholeDocument = false

export function noteForProbing(element: Element, { left, top, right, bottom }: Edges): void {
  // An empty or custom element that changes size may have been given a shadow root since.
  const mayGainRoot =
    element.localName.includes('-') ||
    (!element.firstElementChild && matches(element, 'div, span') && !element.textContent.trim())
  const signature = mayGainRoot ? `${Math.round(right - left)} ${Math.round(bottom - top)}` : ''
  if (probed.get(element) !== signature) waiting.set(element, signature)
}

/**
 * Called before a search of the whole page. In a large page only custom elements are probed, as the likeliest to hide
 * something.
 */
export function noteAllForProbing(): void {
  // A page that has called `document.open` and written nothing has no root.
  if (!document.documentElement) return
  wholeDocument = isSmall(document.documentElement, SMALL_DOCUMENT)
  const suspects = wholeDocument
    ? [document.documentElement]
    : [...document.querySelectorAll('*')].filter(({ localName }) => localName.includes('-'))
  for (const element of suspects) waiting.set(element, probed.get(element) ?? '')
}

export function needsProbing(): boolean {
  return waiting.size > 0
}

/** The noted elements, under keys that say whether to probe each with its whole subtree or by itself. */
export function takeProbes(): Record<`${'subtree' | 'element'}${number}`, Element> {
  const covered = new Set<Element | null>()
  const probes: [string, Element][] = []
  for (const [element, signature] of waiting) {
    const isCovered = covered.has(parentOf(element))
    if (!isCovered && probes.length >= MOST_PROBES) continue
    const takesSubtree = isCovered || wholeDocument || isSmall(element, SMALL_SUBTREE)
    if (takesSubtree) covered.add(element)
    if (!isCovered) probes.push([`${takesSubtree ? 'subtree' : 'element'}${probes.length}`, element])
    probed.set(element, signature)
  }
  waiting.clear()
  wholeDocument = false
  return Object.fromEntries(probes)
}

/** Takes in closed shadow roots, and elements that listen for clicks. */
export function learn(...nodes: Node[]): void {
  for (const node of nodes) {
    if (node instanceof Element) rememberListener(node)
    if (!(node instanceof ShadowRoot)) continue
    rememberClosedRoot(node)
    watchSecrets(node)
  }
}
