/**
 * Finds the hovers that opened what the person then used. A menu that style sheets alone open makes no event and no
 * change, so all that is hidden is listed beforehand, and looked at again whenever the pointer enters an element.
 */

import { edgesOf } from '../dom/boxes.ts'
import { childElementsOf, matches } from '../dom/members.ts'
import { childrenOf, contains, elementAt, lineage, shadowRootOf } from '../dom/tree.ts'
import { ACTIVITY_EVENT } from '../page-world/world-events.ts'
import type { Listeners } from './events.ts'
import { noteRaw, report, type Subject, subjectOf, timeOf } from './gestures.ts'
import { isPressable, meantBy } from './targets.ts'

const MOST_SURVEYED = 20_000
/** What appears within this time is the hover's doing, even while the page is busy with something else. */
const AT_ONCE_MS = 50
const LATEST_MS = 1500
/** How far from its opener a menu may lie, in pixels. */
const WIDEST_GAP = 48
/** A row shows its buttons at its far end, whichever of its cells is hovered. */
const HOLDER_LEVELS = 4
const ALL_CHANGES = { subtree: true, childList: true, attributes: true }

interface Hover {
  event: MouseEvent
  element: Element
  enteredAt: number
  /** For how long after this hover whatever appears is attributed to it. */
  reachMs: number
  opening?: Opening
}

interface Opening {
  at: number
  opener: Element
  subject: Subject
  isReported?: true
}

/** The outermost elements that have been seen hidden, and whether they still are. */
const watched = new Map<Element, boolean>()
const openings = new WeakMap<Element, Opening>()
let hover: Hover | undefined
let pointer = ''

function isHidden(element: Element): boolean {
  if (!element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true }))
    return getComputedStyle(element).display !== 'contents'
  const { right, height } = edgesOf(element)
  return right + scrollX < 0 || (height < 1 && getComputedStyle(element).overflow !== 'visible')
}

function survey(root: Element): void {
  const pending = [root]
  for (const element of pending) {
    if (matches(element, 'head, script, style, template, option, br, svg *, input[type=hidden]')) continue
    const shadowRoot = shadowRootOf(element)
    if (shadowRoot) changes.observe(shadowRoot, ALL_CHANGES)
    if (isHidden(element)) watched.set(element, watched.get(element) ?? true)
    else
      for (const child of childrenOf(element))
        if (child instanceof Element && pending.push(child) > MOST_SURVEYED) return
  }
}

/** A wrapper that holds the menu stands for the control that heads it. */
function openerOf(hovered: Element, opened: Element): Element {
  const meant = meantBy(hovered)
  if (!contains(meant, opened)) return meant
  if (!contains(hovered, opened)) return hovered
  const parts = [...childElementsOf(hovered)].filter((part) => !contains(part, opened) && !isHidden(part))
  return parts.find(isPressable) ?? parts[0] ?? hovered
}

function noteShown(element: Element): void {
  openings.delete(element)
  if (!hover?.element.isConnected || contains(element, hover.element)) return
  if (performance.now() - hover.enteredAt > hover.reachMs) return
  if (!hover.opening) {
    const opener = openerOf(hover.element, element)
    hover.opening = { at: timeOf(hover.event), opener, subject: subjectOf(opener) }
    noteRaw(hover.event, 'hover', hover.opening.subject.target?.name)
  }
  openings.set(element, hover.opening)
}

function sweep(): void {
  const fadingIn = new Set(document.getAnimations().map(({ effect }) => (effect as KeyframeEffect | null)?.target))
  for (const [element, wasHidden] of watched) {
    if (!element.isConnected) {
      watched.delete(element)
      continue
    }
    const isShown = !isHidden(element) || (wasHidden && fadingIn.has(element))
    watched.set(element, !isShown)
    if (!isShown || !wasHidden) continue
    noteShown(element)
    for (const child of childElementsOf(element)) survey(child)
  }
}

const changes = new MutationObserver((records) => {
  if (document.readyState === 'loading') return
  const added = new Set(records.flatMap(({ addedNodes }) => [...addedNodes]))
  for (const node of added) {
    if (!(node instanceof Element) || !node.isConnected || added.has(node.parentNode ?? node)) continue
    noteShown(node)
    survey(node)
  }
  sweep()
})

export function surveyHidden(): void {
  changes.observe(document, ALL_CHANGES)
  if (document.body) survey(document.body)
}

export function forgetHidden(): void {
  changes.disconnect()
  watched.clear()
  hover = undefined
}

function isNear(opener: Element, element: Element): boolean {
  const [a, b] = [edgesOf(opener), edgesOf(element)]
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) <= WIDEST_GAP
}

/** Reports the hovers, outermost first, without which this element would not be there. Each is reported once. */
export function revealHovers(used: Element): void {
  const around = [...lineage(used)]
  for (const [index, element] of [...around.entries()].reverse()) {
    const opening = openings.get(element)
    if (!opening || opening.isReported || !opening.opener.isConnected) continue
    const sharesHolder = [...lineage(opening.opener)]
      .slice(0, HOLDER_LEVELS)
      .some((each) => each !== document.body && around.slice(index, index + HOLDER_LEVELS).includes(each))
    if (!sharesHolder && !around.slice(0, index + 1).some((each) => isNear(opening.opener, each))) continue
    opening.isReported = true
    revealHovers(opening.opener)
    report(opening.at, { action: { type: 'hover' }, ...opening.subject })
  }
}

/** What appears from here on is the doing of other input, until the pointer enters another element. */
function yieldToOtherInput(): void {
  hover = undefined
  setTimeout(sweep)
}

export const hoverListeners: Listeners = {
  pointerover(event) {
    const element = elementAt(event.clientX, event.clientY)
    const isPageBusy = !dispatchEvent(new CustomEvent(ACTIVITY_EVENT, { detail: 'working', cancelable: true }))
    // The page can also move under a pointer that lies still.
    const hasMoved = pointer !== (pointer = `${event.x} ${event.y}`)
    const reachMs = hasMoved && !isPageBusy ? LATEST_MS : AT_ONCE_MS
    // Over the bare page it is merely somewhere, as when a window opens under it.
    const mayOpen = element && !matches(element, 'html, body') && event.buttons === 0
    hover = mayOpen ? { event, element, enteredAt: performance.now(), reachMs } : undefined
    sweep()
  },
  pointerdown(event) {
    pointer = `${event.x} ${event.y}`
    yieldToOtherInput()
  },
  click: yieldToOtherInput,
  keydown: yieldToOtherInput,
  wheel: () => (hover = undefined),
  focusin: sweep,
}
