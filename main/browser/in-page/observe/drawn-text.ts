/** All the text that a picture of the screen may show, which is more than the walker finds worth saying. */

import type { Box } from '#shared/model/geometry'
import {
  type Edges,
  edgesOf,
  EVERYWHERE,
  frameInterior,
  hasArea,
  type Interior,
  overlaps,
  pageEdges,
  toBox,
  viewport,
} from '../dom/boxes.ts'
import { idOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { needsProbing, noteForProbing } from '../dom/probing.ts'
import { around } from '../dom/reach.ts'
import { isFrame, isSmall } from '../dom/tree.ts'
import { reportEchoes } from '../secrets/echoes.ts'
import { isRevealed, secretIn } from '../secrets/fields.ts'
import { valueOf } from './line.ts'
import { childrenWithin, findLeads } from './near-screen.ts'

/** In a larger document, what lies far from the screen is taken to draw nothing on it. */
const SMALL_DOCUMENT = 3000
const MOST_ELEMENTS = 20_000
const DEEPEST = 600

export interface Piece {
  /** The pieces read on from one to the next, so that a secret can be found across them. */
  text: string
  /** Absent for the break between two blocks. */
  box?: Box
  /** The content of a secret field, or of its whole row of boxes. */
  isSecret?: boolean
  isPicture?: boolean
  frame?: { id: number; interior: Interior }
}

const BREAK: Piece = { text: '\n' }

const touches = (a: Edges, b: Edges): boolean =>
  a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top

/** The element's box, extended by its overflowing content. */
function extentOf(element: Element): Edges {
  const { left, top, right, bottom } = edgesOf(element)
  return {
    left,
    top,
    right: Math.max(right, left + element.scrollWidth),
    bottom: Math.max(bottom, top + element.scrollHeight),
  }
}

function generated(element: Element, pseudo: string, screen: Edges): Piece[] {
  const style = getComputedStyle(element, pseudo)
  const strings = style.content.match(/"(?:[^"\\]|\\.)*"/g)
  if (!strings || style.display === 'none' || style.visibility !== 'visible' || style.opacity === '0') return []
  // A script cannot learn where such content lies once it has left its element's box.
  const extent = extentOf(element)
  const isInPlace = style.position === 'static' && style.transform === 'none' && hasArea(extent)
  return [{ text: strings.map((each) => each.slice(1, -1)).join(''), box: toBox(isInPlace ? extent : screen) }]
}

/** What the browser draws for an element that has no text nodes to show for it. */
function ownPieces(element: Element, box: Box): Piece[] | undefined {
  if (isFrame(element)) return [{ text: '', box, frame: { id: idOf(element), interior: frameInterior(element) } }]
  const secret = secretIn(element)
  if (secret) {
    const field = element as HTMLInputElement
    return field.value && isRevealed(field) ? [{ text: secret.value, box, isSecret: true }] : []
  }
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
    return [{ text: element.type === 'file' ? valueOf(element) : element.value || element.placeholder, box }]
  if (element instanceof HTMLSelectElement)
    return [{ text: [...element.options].map(({ label }) => label).join('\n'), box }]
  if (!matches(element, 'img, canvas')) return undefined
  return [
    {
      text: ['alt', 'aria-label', 'title'].map((name) => element.getAttribute(name) ?? '').join('\n'),
      box,
      isPicture: true,
    },
  ]
}

export function drawnText(fullPage: boolean): { pieces: Piece[]; screen: Box; cut: boolean; needsProbing: boolean } {
  reportEchoes()
  const screen = fullPage ? pageEdges() : viewport()
  const near = around(screen)
  const readsAll = isSmall(document, SMALL_DOCUMENT)
  const leads = readsAll ? new Map() : findLeads()
  const pieces: Piece[] = []
  let [visited, cut] = [0, false]

  function visit(element: Element, depth: number): void {
    const style = getComputedStyle(element)
    if (style.display === 'none' || (style.opacity === '0' && element.getAnimations().length === 0)) return
    cut ||= depth > DEEPEST || ++visited > MOST_ELEMENTS
    if (cut) return
    const edges = edgesOf(element)
    const isNear = touches(edges, near)
    if (!readsAll && !isNear && depth > 1 && hasArea(edges) && !leads.has(element) && !touches(extentOf(element), near))
      return
    if (isNear) noteForProbing(element, edges)

    const isVisible = style.visibility === 'visible'
    const own = isNear && isVisible ? ownPieces(element, toBox(edges)) : undefined
    if (own) return void pieces.push(BREAK, ...own, BREAK)
    if (isNear && element instanceof SVGSVGElement) pieces.push({ text: '', box: toBox(edges), isPicture: true })
    const isBlock = element.localName === 'br' || !/^(inline|contents)$/.test(style.display)
    if (isBlock) pieces.push(BREAK)
    if (isNear && style.display === 'list-item') pieces.push(...generated(element, '::marker', screen))
    if (isNear) pieces.push(...generated(element, '::before', screen))
    for (const child of childrenWithin(element, readsAll ? EVERYWHERE : near, leads)) {
      if (child instanceof Element) visit(child, depth + 1)
      if (!(child instanceof Text) || !isVisible) continue
      const box = child.data.trim() === '' ? undefined : edgesOf(child)
      if (!box) pieces.push({ text: child.data && ' ' })
      else if (overlaps(box, near)) pieces.push({ text: child.data, box: toBox(box) })
    }
    if (isNear) pieces.push(...generated(element, '::after', screen))
    if (isBlock) pieces.push(BREAK)
  }

  visit(document.documentElement, 0)
  const withoutRepeats = pieces.filter((piece, index) => piece !== BREAK || pieces[index - 1] !== BREAK)
  return { pieces: withoutRepeats, screen: toBox(screen), cut, needsProbing: needsProbing() }
}
