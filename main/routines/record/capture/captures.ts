import { randomUUID } from 'node:crypto'
import type { PageDocument } from '#main/browser/tabs/page-document'
import type { Gesture } from '#main/browser/tabs/page-signal'
import type { RawEvent } from '#shared/model/recordings'
import type { Capture, TabSnapshot } from './capture.ts'

/** These lead up to a gesture. The others are part of the one that is under way. */
const LEADS_UP = /^(scroll|hover)$/
const MOST_WAITING = 50

/** All that has been captured. A page tells of one gesture several times, as it takes shape. */
export class Captures {
  readonly #all: Capture[] = []
  readonly #byGesture = new WeakMap<PageDocument, Map<number, Capture>>()
  #waiting: RawEvent[] = []

  /** Frames and tabs report by different ways, so the order of arrival is not that of time. */
  get inOrder(): Capture[] {
    return this.#all.toSorted((a, b) => a.at - b.at)
  }

  get last(): Capture | undefined {
    return this.#all.at(-1)
  }

  add(capture: Capture): void {
    capture.raw.push(...this.#waiting.splice(0))
    this.#all.push(capture)
  }

  /** The capture of a new gesture, which is yet to be added. */
  begin(gesture: Gesture, document: PageDocument, before: TabSnapshot): Capture {
    const capture: Capture = { ...gesture, id: randomUUID(), document, before, raw: [] }
    const known = this.#byGesture.get(document) ?? new Map<number, Capture>()
    this.#byGesture.set(document, known.set(gesture.id, capture))
    return capture
  }

  /** Undefined for a new gesture. */
  revise({ id, ...gesture }: Gesture, document: PageDocument): Capture | undefined {
    const capture = this.#byGesture.get(document)?.get(id)
    // What a page has taken back does not come as `undefined`, but not at all.
    return (
      capture &&
      Object.assign(
        capture,
        { on: undefined, meant: undefined, entry: undefined, edited: undefined, warning: undefined },
        gesture,
      )
    )
  }

  noteRaw(event: RawEvent): void {
    const { last } = this
    if (last?.isUnderWay && last.document?.isAlive && !LEADS_UP.test(event.type)) return void last.raw.push(event)
    if (event.type === 'scroll' && this.#waiting.at(-1)?.type === 'scroll') this.#waiting.pop()
    this.#waiting = [...this.#waiting, event].slice(-MOST_WAITING)
  }
}
