/** Says, before an action is done, which controls it would set off. What that means is for the policy to judge. */

import type { Point } from '#shared/geometry'
import { type Control, describeControl, type Trigger } from './control.ts'
import { fieldFor } from './fields.ts'
import { elementOf, idOf } from './ids.ts'
import { type Keystroke, triggeredByKey } from './key-triggers.ts'
import { tidy } from './names.ts'
import { selectFor } from './options.ts'
import { landingOf, triggeredByClick, triggeredByDrop } from './pointer-triggers.ts'
import { isFrame } from './tree.ts'
import { sendButtonFor } from './widgets.ts'

const MOST_CONTROLS = 12

/** A `point` is in this document's viewport. Without one, the pointer is aimed at the element. */
export type Gesture =
  | { kind: 'click' | 'drop'; point?: Point }
  | ({ kind: 'key' } & Keystroke)
  | { kind: 'choose'; option: string }
  | { kind: 'comment' }

export interface Reach {
  /** The likeliest first. There are several where it cannot be told which one will answer. */
  controls: Control[]
  /** The frame that the pointer would land on, whose own document must be asked. */
  frame?: { id: number; point: Point }
}

function triggeredByChoice(id: number, wanted: string): Trigger[] {
  const native = selectFor(id)
  if (native === null) {
    const element = elementOf(id)
    return [{ element, as: 'option', words: tidy(wanted) }, ...triggeredByClick(element)]
  }
  const select = elementOf(native) as HTMLSelectElement
  const options = [...select.options]
  const option =
    options.find(({ value }) => value === wanted) ?? options.find(({ label }) => tidy(label) === tidy(wanted))
  return option ? [{ element: option, as: 'option' }] : []
}

function triggeredByComment(id: number): Trigger[] {
  const box = fieldFor(id)
  const button = sendButtonFor(box)
  if (button !== null) return [{ element: elementOf(button) }]
  return triggeredByKey(elementOf(box), { key: 'Enter', modifiers: ['Control'], times: 1 })
}

function triggeredBy(id: number, gesture: Gesture): Trigger[] {
  switch (gesture.kind) {
    case 'click':
      return triggeredByClick(elementOf(id), gesture.point)
    case 'drop':
      return triggeredByDrop(elementOf(id), gesture.point)
    case 'key':
      return triggeredByKey(elementOf(id), gesture)
    case 'choose':
      return triggeredByChoice(id, gesture.option)
    case 'comment':
      return triggeredByComment(id)
  }
}

export function reachOf(id: number, gesture: Gesture): Reach {
  const controls = triggeredBy(id, gesture).slice(0, MOST_CONTROLS).map(describeControl)
  if (gesture.kind === 'key' || gesture.kind === 'comment') return { controls }
  const { element, point } = landingOf(elementOf(id), 'point' in gesture ? gesture.point : undefined)
  return isFrame(element) ? { controls, frame: { id: idOf(element), point } } : { controls }
}
