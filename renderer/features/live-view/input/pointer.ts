import type { MouseButton } from '#shared/model/actions'
import type { Point, Size } from '#shared/model/geometry'
import { modifiersOf, pointOnPage, wheelPixels } from '../mapping.ts'
import type { PageInput } from './use-page-input.ts'

const BUTTONS: MouseButton[] = ['left', 'middle', 'right']
const HISTORY_BUTTONS: Record<number, 'back' | 'forward'> = { 3: 'back', 4: 'forward' }

/** Passes the pointer and the wheel over `view` on to the page, until `signal` aborts. */
export function forwardPointer(view: HTMLElement, frame: Size, pageInput: PageInput, signal: AbortSignal): void {
  const held = new Set<MouseButton>()
  let point: Point = { x: 0, y: 0 }

  function locate({ clientX: x, clientY: y }: MouseEvent): Point {
    point = pointOnPage({ x, y }, view.getBoundingClientRect(), frame)
    return point
  }

  // Only mouse events count clicks, but they drop the fraction of a pixel, which a small view magnifies.
  // The position therefore comes from the pointer event that precedes each of them.
  function onButton(event: MouseEvent): void {
    event.preventDefault()
    const down = event.type === 'mousedown'
    const button = BUTTONS[event.button]
    const go = HISTORY_BUTTONS[event.button]
    if (go && !down) pageInput.send({ kind: 'history', go })
    if (!button || (!down && !held.delete(button))) return
    if (down) held.add(button)
    pageInput.send({ kind: 'button', ...point, modifiers: modifiersOf(event), button, down, clicks: event.detail || 1 })
  }

  function onPointerDown(event: PointerEvent): void {
    locate(event)
    view.setPointerCapture(event.pointerId)
    // An input method opens its list of candidates at the hidden field, which follows these.
    view.style.setProperty('--caret-x', `${event.offsetX}px`)
    view.style.setProperty('--caret-y', `${event.offsetY}px`)
    view.focus()
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault()
    pageInput.send({ kind: 'wheel', ...locate(event), modifiers: modifiersOf(event), ...wheelPixels(event, frame) })
  }

  function releaseAll(): void {
    for (const button of held)
      pageInput.send({ kind: 'button', ...point, modifiers: [], button, down: false, clicks: 1 })
    held.clear()
  }

  const options = { signal, passive: false }
  view.addEventListener('pointerdown', onPointerDown, options)
  view.addEventListener(
    'pointermove',
    (event) => pageInput.send({ kind: 'move', ...locate(event), modifiers: modifiersOf(event) }),
    options,
  )
  view.addEventListener('pointerup', locate, options)
  view.addEventListener('pointercancel', releaseAll, options)
  view.addEventListener('mousedown', onButton, options)
  view.addEventListener('mouseup', onButton, options)
  view.addEventListener('wheel', onWheel, options)
  view.addEventListener('contextmenu', (event) => event.preventDefault(), options)
  addEventListener('blur', releaseAll, options)
}
