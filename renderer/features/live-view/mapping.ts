import type { Box, Point, Size } from '#shared/model/geometry'
import type { PersonInput } from '#shared/model/view'

type Modifier = Extract<PersonInput, { kind: 'key' }>['modifiers'][number]

/** The page's point under a point of the window. `view` is where the frame is drawn, at whatever scale. */
export function pointOnPage(point: Point, view: Box, frame: Size): Point {
  return {
    x: ((point.x - view.x) * frame.width) / view.width,
    y: ((point.y - view.y) * frame.height) / view.height,
  }
}

/** CSS that lays an element over a box of the page, at any scale. */
export function placeOver(box: Box, frame: Size): Record<'left' | 'top' | 'width' | 'height', string> {
  const percent = (length: number, whole: number): string => `${(length / whole) * 100}%`
  return {
    left: percent(box.x, frame.width),
    top: percent(box.y, frame.height),
    width: percent(box.width, frame.width),
    height: percent(box.height, frame.height),
  }
}

/** What Chromium scrolls for one line of a wheel that counts in lines. */
const LINE_PIXELS = 40

export function wheelPixels(
  wheel: Pick<WheelEvent, 'deltaMode' | 'deltaX' | 'deltaY'>,
  frame: Size,
): { deltaX: number; deltaY: number } {
  // Firefox changes the unit unless `deltaMode` is read first.
  const unit = [null, { width: LINE_PIXELS, height: LINE_PIXELS }, frame][wheel.deltaMode]
  return { deltaX: wheel.deltaX * (unit?.width ?? 1), deltaY: wheel.deltaY * (unit?.height ?? 1) }
}

export function modifiersOf(event: { getModifierState(key: Modifier | 'AltGraph'): boolean }): Modifier[] {
  // Windows reports AltGr as Control and Alt, which would turn the @ of a German keyboard into a shortcut.
  const candidates: Modifier[] = event.getModifierState('AltGraph')
    ? ['Meta', 'Shift']
    : ['Alt', 'Control', 'Meta', 'Shift']
  return candidates.filter((modifier) => event.getModifierState(modifier))
}
