/** A replay scrolls to its targets by itself, so a scroll is recorded only if it made the page load or draw more. */

import { pageScroller } from '../act/scrolling.ts'
import { enclosing } from '../dom/members.ts'
import { closest, contains, elementAt } from '../dom/tree.ts'
import type { Listeners } from './events.ts'
import { noteRaw, report, type Subject, subjectOf, timeOf } from './gestures.ts'
import { isOnScrollbar } from './targets.ts'
import { finishTyping } from './typing.ts'

/** How long after a turn of the wheel or a key the scrolling is still the person's. */
const MOMENTUM_MS = 1000
/** How long after a scroll its content may come. */
const LOADING_MS = 5000
const LEAST_GROWTH = 40
const SCROLL_KEYS = /^(Arrow(Up|Down)|Page\w+|Home|End| )$/

interface Scrolling {
  scroller: Element
  subject: Partial<Subject>
  at: number
  height: number
  isNearEnd: boolean
  /** What has come since the last scroll that was reported. */
  added: WeakSet<Node>
}

let scrolling: Scrolling | undefined
let personsUntil = 0

function reportScroll(current: Scrolling, y: number | 'bottom'): void {
  finishTyping()
  report(current.at, { action: { type: 'scroll', y }, ...current.subject })
  Object.assign(current, { height: current.scroller.scrollHeight, added: new WeakSet() })
}

const arrivals = new MutationObserver((records) => {
  const current = scrolling
  if (!current || Date.now() - current.at > LOADING_MS) return
  const added = records.flatMap(({ addedNodes }) => [...addedNodes]).filter((node) => node instanceof Element)
  for (const element of added) current.added.add(element)
  const hasGrown = current.scroller.scrollHeight >= current.height + LEAST_GROWTH
  if (hasGrown && added.length > 0 && current.isNearEnd) reportScroll(current, 'bottom')
})

/** For lists that draw only the rows in view, and for parts of a page that load as they come near. */
export function revealScroll(used: Element): void {
  const current = scrolling
  if (current && contains(current.scroller, used) && closest(used, (each) => current.added.has(each)))
    reportScroll(current, Math.round(current.scroller.scrollTop))
}

export function forgetScroll(): void {
  scrolling = undefined
  personsUntil = 0
  arrivals.disconnect()
}

function onScroll(event: Event): void {
  const scroller = event.target instanceof Element ? event.target : pageScroller()
  const { scrollTop, scrollHeight, clientHeight } = scroller
  const isPage = scroller === pageScroller()
  noteRaw(event, 'scroll', `${isPage ? 'the page' : 'a part of the page'} to ${Math.round(scrollTop)} px`)
  if (event.timeStamp > personsUntil) return
  if (scrolling?.scroller !== scroller) {
    const subject = isPage && window === top ? {} : subjectOf(scroller)
    scrolling = { scroller, subject, at: 0, height: scrollHeight, isNearEnd: false, added: new WeakSet() }
    arrivals.observe(scroller, { childList: true, subtree: true })
  }
  scrolling.at = timeOf(event)
  scrolling.isNearEnd = scrollHeight - scrollTop <= 2 * clientHeight
}

/** Maps and canvases take the wheel for themselves. */
function onWheel(event: WheelEvent): void {
  personsUntil = event.timeStamp + MOMENTUM_MS
  const surface = enclosing(elementAt(event.clientX, event.clientY), 'canvas, svg, [role=application]')
  if (!surface) return
  const { deltaX, deltaY } = event
  const isSideways = Math.abs(deltaX) > Math.abs(deltaY)
  const direction = isSideways ? (deltaX < 0 ? 'left' : 'right') : deltaY < 0 ? 'up' : 'down'
  const action = { type: 'scroll', direction, amount: Math.abs(isSideways ? deltaX : deltaY) }
  setTimeout(() => {
    if (event.defaultPrevented && action.amount > 0)
      report(timeOf(event), { action, ...subjectOf(surface, { x: event.x, y: event.y }) })
  })
}

export const scrollListeners: Listeners = {
  scroll: onScroll,
  wheel: onWheel,
  keydown(event) {
    if (SCROLL_KEYS.test(event.key)) personsUntil = event.timeStamp + MOMENTUM_MS
    else forgetScroll()
  },
  pointerdown(event) {
    const hit = elementAt(event.clientX, event.clientY)
    if (!hit || isOnScrollbar(hit, event)) personsUntil = Infinity
    else forgetScroll()
  },
}
