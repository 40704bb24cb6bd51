/** Follows each press of a mouse button, which is a click until it turns out to be something else. */

import type { Point } from '#shared/model/geometry'
import type { Gesture } from '../../tabs/page-signal.ts'
import { edgesOf } from '../dom/boxes.ts'
import { encloses, enclosing, matches } from '../dom/members.ts'
import { isDisabled, roleOf } from '../dom/roles.ts'
import { elementAt, focusedElement } from '../dom/tree.ts'
import { isSecretField } from '../secrets/fields.ts'
import { reportUpload } from './choices.ts'
import { DragTracker } from './drags.ts'
import { afterReaction, type Listeners } from './events.ts'
import { hidesContent, isDelicate, isTextInput, isValueInput, takesText } from './fields.ts'
import { begin, finish, report, revise, subjectOf, timeOf } from './gestures.ts'
import { revealHovers } from './hovers.ts'
import { revealScroll } from './scrolls.ts'
import { isOnScrollbar, meantBy, stateAfterClick } from './targets.ts'
import { finishTyping, turnIntoTyping } from './typing.ts'

const BUTTONS = ['left', 'middle', 'right'] as const

interface Press {
  gesture: Gesture
  element: Element
  tracker: DragTracker
  /** How much each field held. */
  lengths: Map<HTMLInputElement, number>
}

let press: Press | undefined
let clicks: Gesture[] = []

const pointOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY })

/** A link that is opened with Control or Shift opens in another tab, as it does by the middle button. */
function clickOf(event: MouseEvent, element: Element): Pick<Gesture, 'action' | 'warning'> {
  const isModified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey
  const opensTab = isModified && !event.altKey && roleOf(element) === 'link' && event.button === 0
  const button = opensTab ? 'middle' : BUTTONS[event.button]
  const isLost = isModified && !opensTab && button === 'left' && !takesText(element)
  return {
    action: { type: 'click', ...(button !== 'left' && { button }) },
    warning: isLost ? 'A replay cannot hold down a key while it clicks.' : undefined,
  }
}

/** Also for a key that presses the focused control. */
export function beginClick(event: MouseEvent | KeyboardEvent, element: Element): Gesture {
  const isPointer = event instanceof MouseEvent
  return begin(
    timeOf(event),
    {
      ...(isPointer ? clickOf(event, element) : { action: { type: 'click' } }),
      ...subjectOf(element, isPointer ? pointOf(event) : undefined),
      on: isPointer && event.button !== 0 ? undefined : stateAfterClick(element),
      isDelicate: isDelicate(element),
    },
    isPointer ? elementAt(event.clientX, event.clientY) : null,
  )
}

function onPointerDown(event: PointerEvent): void {
  finishTyping()
  endPress()
  const hit = elementAt(event.clientX, event.clientY)
  if (!hit || !BUTTONS[event.button] || isOnScrollbar(hit, event)) return
  const element = meantBy(hit)
  // What is chosen in these is heard of by their input event.
  if (isDisabled(element) || isValueInput(element) || enclosing(element, 'select')) return
  revealScroll(element)
  revealHovers(element)
  const lengths = new Map(
    [...document.querySelectorAll('input')].filter(isTextInput).map((each) => [each, each.value.length]),
  )
  press = { gesture: beginClick(event, element), element, tracker: new DragTracker(element, event), lengths }
}

function endPress(): Press | undefined {
  const ended = press
  press = undefined
  ended?.tracker.end()
  return ended
}

function finishClick({ gesture, element, lengths }: Press, point: Point, corner: Point): void {
  const [keypadsField] =
    [...lengths].find(([field, length]) => field.value.length === length + 1 && isSecretField(field)) ?? []
  if (keypadsField) return turnIntoTyping(gesture, keypadsField)
  const focused = focusedElement()
  const placesCaret = focused && takesText(focused) && hidesContent(focused) && roleOf(element) !== 'button'
  const { target } = gesture
  finish(
    gesture,
    placesCaret && target ? { target: { ...target, point: { x: point.x - corner.x, y: point.y - corner.y } } } : {},
  )
}

function onPointerUp(event: PointerEvent): void {
  const ended = endPress()
  if (!ended) return
  const { gesture, element, tracker } = ended
  const outcome = takesText(element) ? undefined : tracker.release(event)
  if (outcome) return finish(gesture, { ...outcome, on: undefined })
  clicks = [...clicks.slice(-1), gesture]
  const corner = edgesOf(element)
  afterReaction(() => finishClick(ended, pointOf(event), corner))
}

function onDoubleClick(event: MouseEvent): void {
  const action = { type: 'click', clicks: 2 }
  const hit = elementAt(event.clientX, event.clientY)
  if (hit instanceof HTMLOptionElement) return report(timeOf(event), { action, ...subjectOf(hit) })
  const [first, second] = clicks
  // The first click on a node of a diagram may put handles over it.
  const isOnePlace =
    hit instanceof SVGElement ||
    first?.elements[0] === second?.elements[0] ||
    first?.target?.name === second?.target?.name
  if (first?.action?.type === 'click' && second?.isUnderWay && second.on === undefined && isOnePlace)
    revise(second, { action, completesLast: true })
}

export const pointerListeners: Listeners = {
  pointerdown: onPointerDown,
  pointerup: onPointerUp,
  dblclick: onDoubleClick,
  dragstart(event) {
    const [source] = event.composedPath()
    if (!press) return
    const isOwn = source instanceof Element && source !== press.element && encloses(source, press.element)
    // What holds a link or a button is dragged by itself, since a replay would press on that control.
    revise(press.gesture, {
      action: null,
      on: undefined,
      ...(isOwn && matches(press.element, 'a, button') && subjectOf(source)),
    })
  },
  drop(event) {
    const ended = endPress()
    if (ended) return finish(ended.gesture, ended.tracker.drop(event))
    const zone = elementAt(event.clientX, event.clientY)
    if (zone && !matches(zone, 'input[type=file]'))
      reportUpload(event, meantBy(zone), event.dataTransfer?.files ?? null)
  },
  dragend(event) {
    const ended = endPress()
    if (ended) finish(ended.gesture, ended.tracker.abandon(event))
  },
}

/** Whatever is held down when the recording stops has not been done. */
export function forgetPress(): void {
  const ended = endPress()
  if (ended) finish(ended.gesture, { action: null })
  clicks = []
}
