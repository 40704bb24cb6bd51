/** Numbers by which the engine names this document's elements. A number is never given to a second element. */

import { GONE } from './gone.ts'

const ids = new WeakMap<Element, number>()
const elements = new Map<number, WeakRef<Element>>()
const collected = new FinalizationRegistry<number>((id) => elements.delete(id))
let lastId = 0

export function idOf(element: Element): number {
  const known = ids.get(element)
  if (known) return known
  ids.set(element, ++lastId)
  elements.set(lastId, new WeakRef(element))
  collected.register(element, lastId)
  return lastId
}

export const isAlive = (id: number): boolean => elements.get(id)?.deref()?.isConnected ?? false

export function elementOf(id: number): Element {
  const element = elements.get(id)?.deref()
  if (!element?.isConnected) throw new Error(GONE)
  return element
}
