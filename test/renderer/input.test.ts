import { describe, expect, test } from 'vitest'
import { InputQueue } from '#renderer/features/live-view/input/input-queue.ts'
import { shortcutOf } from '#renderer/features/live-view/input/shortcuts.ts'
import { modifiersOf, placeOver, pointOnPage, wheelPixels } from '#renderer/features/live-view/mapping.ts'
import type { PersonInput } from '#shared/model/view'

const frame = { width: 1280, height: 800 }

describe('mapping', () => {
  test("a point goes by the frame's size, wherever and however large the view is", () => {
    const view = { x: 200.5, y: 90, width: 320, height: 200 }
    expect(pointOnPage({ x: 200.5, y: 90 }, view, frame)).toEqual({ x: 0, y: 0 })
    expect(pointOnPage({ x: 520.25, y: 289.75 }, view, frame)).toEqual({ x: 1279, y: 799 })
    expect(pointOnPage({ x: 360.5, y: 190 }, view, { width: 640, height: 400 })).toEqual({ x: 320, y: 200 })
  })

  test('an outline scales with the view', () => {
    expect(placeOver({ x: 320, y: 400, width: 128, height: 40 }, frame)).toEqual({
      left: '25%',
      top: '50%',
      width: '10%',
      height: '5%',
    })
  })

  test('a wheel that counts in pixels, lines or pages comes out in pixels', () => {
    expect([0, 1, 2].map((deltaMode) => wheelPixels({ deltaMode, deltaX: -1, deltaY: 3 }, frame))).toEqual([
      { deltaX: -1, deltaY: 3 },
      { deltaX: -40, deltaY: 120 },
      { deltaX: -1280, deltaY: 2400 },
    ])
  })

  test('AltGr is not Control and Alt', () => {
    const holding = (...keys: string[]) => modifiersOf({ getModifierState: (key) => keys.includes(key) })
    expect(holding('Control', 'Alt')).toEqual(['Alt', 'Control'])
    expect(holding('Control', 'Alt', 'AltGraph', 'Shift')).toEqual(['Shift'])
  })
})

test.for([
  { key: 'c', code: 'KeyC', modifiers: ['Control'], onMac: undefined, elsewhere: 'copy' },
  { key: 'c', code: 'KeyC', modifiers: ['Meta'], onMac: 'copy', elsewhere: undefined },
  { key: 'с', code: 'KeyC', modifiers: ['Control'], onMac: undefined, elsewhere: 'copy' },
  { key: 'j', code: 'KeyC', modifiers: ['Control'], onMac: undefined, elsewhere: undefined },
  { key: 'V', code: 'KeyV', modifiers: ['Meta', 'Shift'], onMac: 'paste', elsewhere: undefined },
  { key: 'ArrowLeft', code: 'ArrowLeft', modifiers: ['Alt'], onMac: undefined, elsewhere: 'back' },
  { key: 'F6', code: 'F6', modifiers: [], onMac: 'leave', elsewhere: 'leave' },
  { key: 'Tab', code: 'Tab', modifiers: [], onMac: undefined, elsewhere: undefined },
])('$modifiers $key is $onMac on a Mac and $elsewhere elsewhere', ({ onMac, elsewhere, ...press }) => {
  expect([shortcutOf(press, true), shortcutOf(press, false)]).toEqual([onMac, elsewhere])
})

describe('the input line', () => {
  const move = (x: number): PersonInput => ({ kind: 'move', x, y: 0, modifiers: [] })
  const wheel = (deltaY: number): PersonInput => ({ kind: 'wheel', x: 0, y: 0, modifiers: [], deltaX: 0, deltaY })
  const button = (down: boolean): PersonInput => ({
    kind: 'button',
    x: 0,
    y: 0,
    modifiers: [],
    button: 'left',
    down,
    clicks: 1,
  })

  /** A line to an engine that answers only when told to. */
  function slowLine(...inputs: PersonInput[]) {
    const sent: PersonInput[] = []
    const answers: (() => void)[] = []
    const line = new InputQueue(
      (input) =>
        new Promise((resolve) => {
          sent.push(input)
          answers.push(resolve)
        }),
    )
    for (const input of inputs) line.send(input)
    return { sent, answerAll: async () => answers.splice(0).forEach((answer) => answer()) }
  }

  test('keeps only the newest move while one is unanswered', async () => {
    const { sent, answerAll } = slowLine(move(1), move(2), move(3))
    expect(sent).toEqual([move(1)])
    await answerAll()
    expect(sent).toEqual([move(1), move(3)])
  })

  test('adds wheel turns up, losing none', async () => {
    const { sent, answerAll } = slowLine(wheel(10), wheel(20), wheel(30))
    await answerAll()
    expect(sent).toEqual([wheel(10), wheel(50)])
  })

  test('sends a click at once, behind the last move', () => {
    const { sent } = slowLine(move(1), move(2), move(3), button(true), button(false))
    expect(sent).toEqual([move(1), move(3), button(true), button(false)])
  })
})
