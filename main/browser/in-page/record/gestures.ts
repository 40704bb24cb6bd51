/** Tells the engine of the person's gestures. */

import type { Point } from '#shared/model/geometry'
import type { Gesture } from '../../tabs/page-signal.ts'
import { edgesOf, hasArea, toBox } from '../dom/boxes.ts'
import { elementOf, idOf, isAlive } from '../dom/ids.ts'
import { labelsOf } from '../dom/roles.ts'
import { signal } from '../dom/signal.ts'
import { describeElement } from '../match/description.ts'
import { beginAction } from '../observe/quiet.ts'
import { understand } from '../widgets/meanings.ts'

export type Subject = Pick<Gesture, 'elements' | 'target' | 'box'>

let lastId = 0
let lastAt = 0

export const timeOf = ({ timeStamp }: Event): number => Date.now() - (performance.now() - timeStamp)

/** An element as it is now, before the page changes it. */
export function subjectOf(element: Element, point?: Point): Subject {
  const shown = [element, ...labelsOf(element)].map(edgesOf).find(hasArea)
  return { elements: [idOf(element)], target: describeElement(element, point), box: shown && toBox(shown) }
}

export function revise(gesture: Gesture, changes: Partial<Gesture>): void {
  signal({ kind: 'gesture', gesture: Object.assign(gesture, changes) })
}

/** `hit` is the very element under the pointer. */
export function begin(at: number, fields: Pick<Gesture, 'action'> & Partial<Gesture>, hit?: Element | null): Gesture {
  const [id] = fields.elements ?? []
  // Typing has no action until its first character has gone in.
  const understood =
    id !== undefined && isAlive(id) ? understand(elementOf(id), fields.action ?? { type: 'type' }, hit) : {}
  beginAction()
  // The clock is coarse, and must not put two gestures in the wrong order.
  lastAt = Math.max(at, lastAt + 0.01)
  const gesture = { id: ++lastId, at: lastAt, elements: [], isUnderWay: true, ...fields, ...understood }
  signal({ kind: 'gesture', gesture })
  return gesture
}

export function finish(gesture: Gesture, changes: Partial<Gesture> = {}): void {
  revise(gesture, { ...changes, isUnderWay: false })
}

/** For a gesture that is over as soon as it has begun. */
export function report(at: number, fields: Parameters<typeof begin>[1]): void {
  begin(at, { ...fields, isUnderWay: false })
}

/** For an event that is no move of its own. */
export function noteRaw(event: Event, type: string, detail = ''): void {
  signal({ kind: 'raw', event: { at: timeOf(event), type, detail } })
}
