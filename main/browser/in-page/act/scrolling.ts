import { edgesOf, hasArea, intersection, viewport } from '../dom/boxes.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { closest, elementAt, isFrame, lineage, queryDeep } from '../dom/tree.ts'

export type Direction = 'up' | 'down' | 'left' | 'right'
export type Movement = { direction: Direction; amount?: number } | { y: number | 'bottom' }
type Axis = 'x' | 'y'

/** Less than a screenful, so that nothing slips by under a sticky header. */
const DEFAULT_SHARE = 0.8
/** A page that is only this much too large has a stray margin, not more content. */
const PAGE_SLACK = 20

export function pageScroller(): Element {
  return document.scrollingElement ?? document.documentElement
}

function range(element: Element, axis: Axis): number {
  return axis === 'y' ? element.scrollHeight - element.clientHeight : element.scrollWidth - element.clientWidth
}

function scrollsAlong(element: Element, axis: Axis, style = getComputedStyle(element)): boolean {
  if (element === pageScroller()) return range(element, axis) > 1
  if (element === document.documentElement) return false
  // The body's overflow belongs to the viewport unless the root has its own.
  if (element === document.body && getComputedStyle(document.documentElement).overflow === 'visible') return false
  return /auto|scroll/.test(axis === 'y' ? style.overflowY : style.overflowX) && range(element, axis) > 2
}

/** Whether an element other than the page itself scrolls. */
export function isScroller(element: Element, style: CSSStyleDeclaration): boolean {
  return element !== pageScroller() && (scrollsAlong(element, 'y', style) || scrollsAlong(element, 'x', style))
}

/** How much lies past each edge: `120 px above, 3400 px below`. Empty when everything fits. */
export function describeScroll(scroller: Element): string {
  const beyond = (axis: Axis, offset: number): [number, number] =>
    offset < 0 || (axis === 'x' && getComputedStyle(scroller).direction === 'rtl')
      ? [range(scroller, axis) + offset, -offset]
      : [offset, range(scroller, axis) - offset]
  const amounts = [...beyond('y', scroller.scrollTop), ...beyond('x', scroller.scrollLeft)]
  return ['above', 'below', 'to the left', 'to the right']
    .flatMap((side, index) => ((amounts[index] ?? 0) > 1 ? [`${Math.round(amounts[index] ?? 0)} px ${side}`] : []))
    .join(', ')
}

function visibleArea(element: Element): number {
  const edges = intersection(edgesOf(element), viewport())
  return hasArea(edges) ? (edges.right - edges.left) * (edges.bottom - edges.top) : 0
}

/** The page, unless a dialog has locked it or most of the screen is a scroller or a frame that has more to show. */
function mainScroller(axis: Axis): Element | undefined {
  const page = pageScroller()
  const shares = [0.1, 0.3, 0.5, 0.7, 0.9]
  const onScreen = new Set(
    shares.flatMap((x) => shares.flatMap((y) => [...lineage(elementAt(x * innerWidth, y * innerHeight))])),
  )
  const [largest] = [...onScreen]
    .filter((element) => element !== page && (isFrame(element) || scrollsAlong(element, axis)))
    .sort((a, b) => visibleArea(b) - visibleArea(a))
  if (!largest) return scrollsAlong(page, axis) ? page : undefined

  const isLocked =
    [document.documentElement, document.body].some((root) => root && getComputedStyle(root).overflowY === 'hidden') ||
    [...onScreen].some((element) => matches(element, 'dialog:modal, [aria-modal=true]'))
  const innerRange = isFrame(largest) ? innerHeight / 2 : range(largest, axis)
  const isMain = visibleArea(largest) > (innerWidth * innerHeight) / 2 && innerRange > range(page, axis)
  return isLocked || isMain || range(page, axis) <= PAGE_SLACK ? largest : page
}

/** The page if it scrolls, or else the scroller with the tallest content. */
export function tallestScroller(): number | null {
  const page = pageScroller()
  if (range(page, 'y') > PAGE_SLACK) return idOf(page)
  const [tallest] = queryDeep('*')
    .filter((element) => range(element, 'y') > 0 && scrollsAlong(element, 'y') && element !== page)
    .sort((a, b) => b.scrollHeight - a.scrollHeight)
  return tallest ? idOf(tallest) : null
}

export type Scrolled =
  | { kind: 'moved'; pixels: number; isPage: boolean; id: number; beyond: string }
  | { kind: 'frame'; id: number }
  | { kind: 'nothing_scrolls' }

/** Scrolls the element's own scroller or the nearest around it; with no element, the main one. */
export function scroll(id: number | null, movement: Movement): Scrolled {
  const axis = 'direction' in movement && /left|right/.test(movement.direction) ? 'x' : 'y'
  const scroller =
    id === null ? mainScroller(axis) : closest(elementOf(id), (each) => isFrame(each) || scrollsAlong(each, axis))
  if (!scroller) return { kind: 'nothing_scrolls' }
  if (isFrame(scroller)) return { kind: 'frame', id: idOf(scroller) }

  const offset = (): number => (axis === 'y' ? scroller.scrollTop : scroller.scrollLeft)
  const before = offset()
  const screenful = Math.min(
    axis === 'y' ? scroller.clientHeight : scroller.clientWidth,
    axis === 'y' ? innerHeight : innerWidth,
  )
  const to =
    'y' in movement
      ? movement.y === 'bottom'
        ? scroller.scrollHeight
        : movement.y
      : before +
        (/up|left/.test(movement.direction) ? -1 : 1) * (movement.amount ?? Math.max(100, screenful * DEFAULT_SHARE))
  scroller.scrollTo({ [axis === 'y' ? 'top' : 'left']: to, behavior: 'instant' })
  const pixels = Math.round(offset() - before)
  return {
    kind: 'moved',
    pixels,
    isPage: scroller === pageScroller(),
    id: idOf(scroller),
    beyond: describeScroll(scroller),
  }
}
