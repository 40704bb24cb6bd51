/** What a script's calls need of a document. */

import { idOf } from '../dom/ids.ts'
import { queryDeep } from '../dom/tree.ts'
import { POINT_EVENT } from '../page-world/world-events.ts'
import { secretIn } from '../secrets/fields.ts'

let last: { mark: unknown; id: number } | undefined

export function watchPointing(): void {
  const note = (event: Event): void => {
    const [element] = event.composedPath()
    event.stopImmediatePropagation()
    if (event instanceof CustomEvent && element instanceof Element) last = { mark: event.detail, id: idOf(element) }
  }
  window.addEventListener(POINT_EVENT, note, true)
}

export function pointedOut(mark: string): number | null {
  return last?.mark === mark ? last.id : null
}

export function secretValues(): string[] {
  return queryDeep('input').flatMap((field) => secretIn(field)?.value || [])
}
