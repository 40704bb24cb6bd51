/** The area whose content a walk wants, and how scrollers and clipping narrow it. */

import { type Edges, EVERYWHERE, intersection } from './boxes.ts'
import { matches } from './members.ts'

/** How far past a scroller's edges still counts as near, in its own heights. */
const REACH_ABOVE = 0.25
const REACH_BELOW = 0.5

export function around({ left, right, top, bottom }: Edges): Edges {
  const height = bottom - top
  return { left, right, top: top - height * REACH_ABOVE, bottom: bottom + height * REACH_BELOW }
}

export function clipped(element: Element, style: CSSStyleDeclaration, edges: Edges, reach: Edges): Edges {
  if (matches(element, 'html, body') || /^(inline|contents)$/.test(style.display)) return reach
  const clips = (overflow: string): boolean => overflow === 'hidden' || overflow === 'clip'
  const { left, right } = clips(style.overflowX) ? edges : EVERYWHERE
  const { top, bottom } = clips(style.overflowY) ? edges : EVERYWHERE
  return intersection(reach, { left, right, top, bottom })
}

export const holdsPositioned = (style: CSSStyleDeclaration): boolean =>
  style.position !== 'static' || style.transform !== 'none'

/** Cuts a text that is many screens tall, such as a log, down to roughly the lines within reach. */
export function partWithin(text: string, edges: Edges, reach: Edges): string {
  const height = edges.bottom - edges.top
  if (height < 3 * innerHeight || reach.bottom === Infinity) return text
  const at = (y: number): number => Math.max(0, Math.round(((y - edges.top) / height) * text.length))
  const [start, end] = [text.lastIndexOf(' ', at(reach.top)) + 1, text.indexOf(' ', at(reach.bottom))]
  return text.slice(start, end < 0 ? undefined : end)
}
