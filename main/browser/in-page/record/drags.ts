/** Tells a drag from a shaky click and from selecting text, and finds what it was dropped on. */

import type { Point } from '#shared/model/geometry'
import type { Gesture } from '../../tabs/page-signal.ts'
import { edgesOf } from '../dom/boxes.ts'
import { nodeAround } from '../dom/diagrams.ts'
import { matches } from '../dom/members.ts'
import { roleOf } from '../dom/roles.ts'
import { closest, contains, elementAt, isFrame, lineage, parentOf } from '../dom/tree.ts'
import { describeElement } from '../match/description.ts'
import { isPressable } from './targets.ts'

const SHORTEST_DRAG = 8
/** How far up from a handle the thing that it carries may lie. */
const CARRIED_LEVELS = 6
/** A path that is this much longer than the straight line is a drawing. */
const MOST_DETOUR = 1.3

type DragResult = Pick<Gesture, 'action'> & Partial<Gesture>

const NOTHING: DragResult = { action: null }
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y)
const warned = (warning: string): DragResult => ({ action: { type: 'drag' }, warning })
const ACROSS_FRAMES = warned('A replay cannot drag from one frame or window into another.')

function positionOf(element: Element): { parent: Element | null } & Point {
  const parent = (element instanceof SVGElement && element.ownerSVGElement) || parentOf(element)
  const [own, outer] = [edgesOf(element), edgesOf(parent ?? element)]
  return { parent, x: own.x - outer.x + (parent?.scrollLeft ?? 0), y: own.y - outer.y + (parent?.scrollTop ?? 0) }
}

/** Follows the pointer between the press of a button and its release. */
export class DragTracker {
  readonly #source: Element
  readonly #root: Document | ShadowRoot
  readonly #start: PointerEvent
  readonly #positions: Map<Element, ReturnType<typeof positionOf>>
  /** Ghosts and placeholders, which a replay will not find before it drags. */
  readonly #added = new WeakSet<Node>()
  readonly #changes = new MutationObserver((records) => {
    for (const node of records.flatMap(({ addedNodes }) => [...addedNodes])) this.#added.add(node)
  })
  readonly #following = new AbortController()
  #last: Point
  #travelled = 0

  constructor(source: Element, start: PointerEvent) {
    this.#source = source
    this.#root = source.getRootNode() as Document | ShadowRoot
    this.#start = this.#last = start
    const node = nodeAround(source)
    // A layer of a diagram has no place of its own, and seems to move with any of its nodes.
    const holders = node
      ? [node]
      : [...lineage(source)].slice(0, CARRIED_LEVELS).filter((each) => !matches(each, 'html, body'))
    this.#positions = new Map(holders.map((each) => [each, positionOf(each)]))
    this.#changes.observe(this.#root, { childList: true, subtree: true })
    const follow = (event: PointerEvent): void => {
      if (!event.isTrusted) return
      this.#travelled += distance(this.#last, event)
      this.#last = event
    }
    addEventListener('pointermove', follow, { capture: true, passive: true, signal: this.#following.signal })
  }

  end(): void {
    this.#changes.disconnect()
    this.#following.abort()
  }

  /** Undefined for a click. */
  release(event: PointerEvent): DragResult | undefined {
    const source = this.#source
    const length = distance(this.#start, event)
    const isSurface = matches(source, 'canvas, svg')
    if (isSurface && this.#travelled > SHORTEST_DRAG + length * MOST_DETOUR)
      return warned('A replay drags in a straight line, and cannot draw this.')
    if (length < SHORTEST_DRAG) return undefined
    const isCarried = this.#carried() !== undefined
    if (!isCarried && !isSurface && !nodeAround(source)) {
      const isWithin = contains(source, elementAt(event.x, event.y))
      if (isWithin && isPressable(source) && roleOf(source) !== 'slider') return undefined
      if (getSelection()?.toString() && !closest(source, isPressable)) return NOTHING
    }
    if (this.#start.button !== 0) return warned('A replay drags with the left button only.')
    return this.drop(event)
  }

  drop(point: Point): DragResult {
    const carried = this.#carried() ?? nodeAround(this.#source)
    const isDragArtefact = (element: Element): boolean =>
      closest(element, (each) => each === carried || this.#added.has(each)) !== null
    const beneath = [elementAt(point.x, point.y), ...this.#root.elementsFromPoint(point.x, point.y)]
    const places = beneath.filter((each) => each !== null).filter((each) => !isDragArtefact(each))
    // A line that is being drawn lies over the node at which it ends.
    const [top] = places
    const hit = top instanceof SVGElement ? (places.find(nodeAround) ?? top) : top
    if (!hit || isFrame(hit)) return ACROSS_FRAMES
    const zone = closest(hit, (each) => matches(each, '[draggable=true]') && !contains(each, this.#source)) ?? hit
    return { action: { type: 'drag' }, to: describeElement(zone, { x: point.x, y: point.y }, { isPlace: true }) }
  }

  /** For a drag that ended with no drop in this document. Some lists sort as it goes, and need none. */
  abandon(event: DragEvent): DragResult {
    if (this.#carried()) return this.drop(event)
    return event.dataTransfer?.dropEffect === 'none' ? NOTHING : ACROSS_FRAMES
  }

  /** The outermost thing around the source that has left its place. */
  #carried(): Element | undefined {
    return [...this.#positions].findLast(([element, before]) => {
      const now = positionOf(element)
      return now.parent !== before.parent || distance(now, before) >= SHORTEST_DRAG
    })?.[0]
  }
}
