/** Finds a point at which a real pointer would reach an element. */

import type { Point } from '#shared/model/geometry'
import { edgesOf, frameInterior, hasArea, intersection, isDisplayed, viewport } from '../dom/boxes.ts'
import { areOneNode } from '../dom/diagrams.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { CONTROL_ROLES, labelsOf, roleOf } from '../dom/roles.ts'
import { closest, contains, elementAt, lineage, parentOf } from '../dom/tree.ts'
import { movingElements, nextFrame } from '../observe/quiet.ts'
import { dialogOfBackdrop, dialogShuttingOut } from './obstruction.ts'

const SHARES = [0.5, 0.2, 0.8, 0.05, 0.95]
const ALIGNMENTS = ['center', 'end', 'start'] as const
const LONGEST_MOTION_MS = 800

export type Aim =
  | { kind: 'clear'; point: Point; scrolled: boolean }
  /** `sameWidget`: the cover is part of the field's own widget, such as a placeholder drawn over it. */
  | { kind: 'covered'; by: number; sameWidget: boolean }
  | { kind: 'hidden' }

/** The element and the labels that pass a click on to it. */
function surfacesOf(element: Element): Element[] {
  return [element, ...labelsOf(element)]
}

function* pointsOn(surface: Element): Generator<Point> {
  const contents = new Range()
  contents.selectNodeContents(surface)
  const ownBoxes = [...surface.getClientRects()].filter(hasArea)
  for (const box of (ownBoxes.length > 0 ? ownBoxes : [...contents.getClientRects()]).slice(0, 4)) {
    const visible = intersection(box, viewport())
    if (!hasArea(visible)) continue
    const { left, top, right, bottom } = visible
    for (const y of SHARES) for (const x of SHARES) yield { x: left + (right - left) * x, y: top + (bottom - top) * y }
  }
}

export function reaches(element: Element, hit: Element | null): boolean {
  if (surfacesOf(element).some((surface) => contains(surface, hit))) return true
  if (hit && areOneNode(element, hit)) return true
  // An icon or a caption that lets the pointer through to the control around it.
  return (
    hit !== null &&
    contains(hit, element) &&
    getComputedStyle(element).pointerEvents === 'none' &&
    CONTROL_ROLES.has(roleOf(hit))
  )
}

function look(element: Element, scrolled: boolean, throughCovers: boolean): Aim {
  let cover: Element | null = null
  let overInnerControl: Point | undefined
  for (const surface of surfacesOf(element)) {
    for (const point of pointsOn(surface)) {
      const isBeneath =
        throughCovers &&
        (element.getRootNode() as Document | ShadowRoot).elementsFromPoint(point.x, point.y).includes(element)
      if (isBeneath) return { kind: 'clear', point, scrolled }
      const hit = elementAt(point.x, point.y)
      if (!reaches(element, hit)) {
        cover ??= hit
        continue
      }
      // A card's own click is not the click of a button that happens to lie at its centre.
      const control = closest(hit, (each) => each === surface || CONTROL_ROLES.has(roleOf(each)))
      if (control === surface || !contains(surface, control)) return { kind: 'clear', point, scrolled }
      overInnerControl ??= point
    }
  }
  if (overInnerControl) return { kind: 'clear', point: overInnerControl, scrolled }
  if (cover && !contains(cover, element)) return coveredBy(cover, element)
  const dialog = dialogShuttingOut(idOf(element))
  return dialog === null ? { kind: 'hidden' } : { kind: 'covered', by: dialog, sameWidget: false }
}

function coveredBy(cover: Element, element: Element): Aim {
  const layer = closest(
    cover,
    (each) => /fixed|sticky/.test(getComputedStyle(each).position) && !contains(each, element),
  )
  const widget = [...lineage(parentOf(element))].slice(0, 3).filter((each) => !matches(each, 'body, html, main, form'))
  const dialog = dialogOfBackdrop(layer ?? cover, element)
  return {
    kind: 'covered',
    by: idOf(dialog ?? layer ?? cover),
    sameWidget: !dialog && !layer && widget.some((each) => contains(each, cover)),
  }
}

async function untilStill(element: Element): Promise<void> {
  const deadline = performance.now() + LONGEST_MOTION_MS
  while (performance.now() < deadline && movingElements().some((moving) => contains(moving, element))) await nextFrame()
}

/**
 * Scrolls the element, if need be, until nothing covers it. `throughCovers` is for a drop, where the thing dragged is
 * in the way.
 */
export async function aim(id: number, throughCovers: boolean): Promise<Aim> {
  await untilStill(elementOf(id))
  let found = look(elementOf(id), false, throughCovers)
  const surface = surfacesOf(elementOf(id)).find((each) => isDisplayed(each) && hasArea(edgesOf(each))) ?? elementOf(id)
  for (const block of ALIGNMENTS) {
    if (found.kind === 'clear' || !isDisplayed(surface)) break
    const before = edgesOf(surface)
    surface.scrollIntoView({ block, inline: 'center', behavior: 'instant' })
    const after = edgesOf(surface)
    // Scrolling sets off sticky headers and virtual lists, which may move things again.
    if (before.top !== after.top || before.left !== after.left) await nextFrame()
    found = look(elementOf(id), true, throughCovers)
  }
  return found
}

/** Converts a point in a frame to this document's coordinates, and scrolls if need be until nothing covers it. */
export async function aimThroughFrame(frameId: number, inner: Point): Promise<Aim> {
  const frame = elementOf(frameId)
  const outer = (): Point => {
    const { x, y, scale } = frameInterior(frame)
    return { x: x + inner.x * scale, y: y + inner.y * scale }
  }
  const hit = (): Element | null => elementAt(outer().x, outer().y)
  await untilStill(frame)
  if (hit() === frame) return { kind: 'clear', point: outer(), scrolled: false }

  frame.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' })
  for (const scroller of lineage(parentOf(frame))) {
    if (hit() !== frame) scroller.scrollBy({ top: outer().y - innerHeight / 2, behavior: 'instant' })
  }
  await nextFrame()
  const cover = hit()
  if (cover === frame) return { kind: 'clear', point: outer(), scrolled: true }
  return cover ? { kind: 'covered', by: idOf(cover), sameWidget: false } : { kind: 'hidden' }
}
