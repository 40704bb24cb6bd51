/** Scrolls a list that draws only what is in view, or that loads more at its end. */

import { pageScroller } from '../act/scrolling.ts'
import { contains, lineage, parentOf } from '../dom/tree.ts'
import { nextFrame } from '../observe/quiet.ts'
import type { List, Row } from './list.ts'
import { rectOf } from './markup.ts'

/** The row that was last stays this far into view, below any sticky heading, so that each view overlaps the one before. */
const OVERLAP = 80
const MOST_FRAMES = 12
/** A row that is further than this from its list's top has room for others above it. */
const LARGEST_HEAD = 250

type Axis = 'Height' | 'Width'

/** Innermost first. Inside the list, one that hides its overflow is moved by scroll bars of the grid's own making. */
export function scrollersOf(list: List, row: Row | undefined, axis: Axis): Element[] {
  const scrolls = (element: Element): boolean => {
    if (element[`scroll${axis}`] - element[`client${axis}`] <= 2) return false
    if (element === pageScroller()) return true
    const overflow = getComputedStyle(element)[axis === 'Height' ? 'overflowY' : 'overflowX']
    return /auto|scroll/.test(overflow) && element !== document.documentElement
  }
  return [...lineage(row ? parentOf(row.element) : list.element)].filter(scrolls)
}

function topOf(scroller: Element): number {
  return scroller === pageScroller() ? 0 : scroller.getBoundingClientRect().top
}

/** Where a row lies in all that scrolls, which stays the same as it is scrolled. */
export function offsetOf(row: Row, scroller: Element | undefined): number {
  return Math.round(rectOf(row.element).top + (scroller ? scroller.scrollTop - topOf(scroller) : 0))
}

/** Whether there is room for rows that are not drawn, above those that are and below them. */
export function roomAround(list: List, rows: Row[]): { above: boolean; below: boolean } {
  const [first, last] = [rows[0], rows.at(-1)]
  if (!first || !last) return { above: false, below: false }
  const [scroller] = scrollersOf(list, last, 'Height')
  const [own, { top }, { bottom, height }] = [rectOf(list.element), rectOf(first.element), rectOf(last.element)]
  if (!scroller) return { above: false, below: false }
  if (scroller === pageScroller())
    return { above: scroller.scrollTop > 0 && top - own.top > LARGEST_HEAD, below: own.bottom - bottom > 3 * height }
  const isOwn =
    contains(list.element, scroller) ||
    top - own.top > LARGEST_HEAD ||
    own.top - topOf(scroller) + scroller.scrollTop < LARGEST_HEAD
  return {
    above: isOwn && scroller.scrollTop > 0,
    below: scroller.scrollHeight - offsetOf(last, scroller) > 1.5 * height,
  }
}

/** Until the list has shown the same for two frames running. */
async function untilDrawn({ element }: List): Promise<void> {
  let shown: string | undefined
  for (let frame = 0; frame < MOST_FRAMES && shown !== element.textContent; frame++) {
    if (frame > 0) shown = element.textContent
    await nextFrame()
  }
}

export async function scrollTo(
  list: List,
  scroller: Element,
  to: { top: number } | { left: number },
): Promise<boolean> {
  const before = scroller.scrollTop + scroller.scrollLeft
  scroller.scrollTo({ ...to, behavior: 'instant' })
  if (Math.abs(scroller.scrollTop + scroller.scrollLeft - before) < 1) return false
  await untilDrawn(list)
  return true
}

/** False when it is at the end of all that it lies in. */
export async function scrollOnward(list: List): Promise<boolean> {
  const last = list.rows().at(-1)
  for (const scroller of scrollersOf(list, last, 'Height')) {
    const { scrollTop, clientHeight } = scroller
    const toLast = last ? offsetOf(last, scroller) - Math.min(OVERLAP, clientHeight / 3) : 0
    const top =
      toLast > scrollTop + 1 ? toLast : scrollTop + clientHeight * (roomAround(list, list.rows()).below ? 0.5 : 4)
    if (await scrollTo(list, scroller, { top })) return true
  }
  return false
}

export async function scrollToStart(list: List): Promise<void> {
  for (const scroller of scrollersOf(list, list.rows()[0], 'Height')) await scrollTo(list, scroller, { top: 0 })
}

/** Calls `look` at each place from one side of a grid to the other, and leaves it at its first columns. */
export async function acrossColumns(list: List, look: () => void): Promise<void> {
  const scroller = scrollersOf(list, list.rows()[0], 'Width').find((each) => contains(list.element, each))
  if (!scroller) return
  const step = scroller.clientWidth * (getComputedStyle(scroller).direction === 'rtl' ? -0.6 : 0.6)
  if (await scrollTo(list, scroller, { left: 0 })) look()
  while (await scrollTo(list, scroller, { left: scroller.scrollLeft + step })) look()
  await scrollTo(list, scroller, { left: 0 })
}
