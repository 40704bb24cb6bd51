import type { Box, Point } from '#shared/model/geometry'
import { closest } from './tree.ts'

export interface Edges {
  left: number
  top: number
  right: number
  bottom: number
}

export const EVERYWHERE: Edges = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity }

export function viewport(): Edges {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight }
}

/** The viewport's place in the page, and how many device pixels make one CSS pixel. */
export function screenMetrics(): Box & { density: number } {
  return { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight, density: devicePixelRatio }
}

/** The whole page, as it lies around the viewport. */
export function pageEdges(): Edges {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement
  const [width, height] = [Math.max(scrollWidth, innerWidth), Math.max(scrollHeight, innerHeight)]
  // A page that is read from the right grows to the left.
  const isFromRight = getComputedStyle(document.body ?? document.documentElement).direction === 'rtl'
  const left = (isFromRight ? innerWidth - width : 0) - scrollX
  return { left, top: -scrollY, right: left + width, bottom: height - scrollY }
}

export function pageBox(): Box {
  const { x, y, width, height } = toBox(pageEdges())
  return { x, y, width: Math.round(width), height: Math.round(height) }
}

export function overlaps(a: Edges, b: Edges): boolean {
  return a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top
}

export function intersection(a: Edges, b: Edges): Edges {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  }
}

export function union(a: Edges, b: Edges): Edges {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }
}

/** Text for screen readers is squeezed into one pixel, so that does not count. */
export function hasArea({ left, top, right, bottom }: Edges): boolean {
  return right - left > 1 && bottom - top > 1
}

export function toBox({ left, top, right, bottom }: Edges): Box {
  return { x: left, y: top, width: right - left, height: bottom - top }
}

export function edgesOf(node: Node): DOMRect {
  if (node instanceof Element) return node.getBoundingClientRect()
  const range = new Range()
  range.selectNodeContents(node)
  return range.getBoundingClientRect()
}

export const areaOfBox = (element: Element): number => edgesOf(element).width * edgesOf(element).height

/** Whether the element is laid out and shown, on the screen or off it. */
export function isDisplayed(element: Element): boolean {
  const boxed = closest(element, (each) => getComputedStyle(each).display !== 'contents')
  return boxed?.checkVisibility({ checkVisibilityCSS: true }) ?? false
}

/** Where a frame's own viewport lies, and how much a transform enlarges it. */
export interface Interior extends Point {
  scale: number
}

export function frameInterior(frame: Element): Interior {
  const { left, top, width } = edgesOf(frame)
  const { paddingLeft, paddingTop } = getComputedStyle(frame)
  const scale = frame instanceof HTMLElement && frame.offsetWidth > 0 ? width / frame.offsetWidth : 1
  return {
    x: left + (frame.clientLeft + parseFloat(paddingLeft)) * scale,
    y: top + (frame.clientTop + parseFloat(paddingTop)) * scale,
    scale,
  }
}
