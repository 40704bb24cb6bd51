import { z } from 'zod'
import { ensuringArrival } from '#main/browser/input/arrival'
import * as keyboard from '#main/browser/input/keyboard'
import { messageOf } from '#shared/errors'
import { stakesOfControl } from '../control.ts'
import { defineAction } from '../definition.ts'

/** These keys set nothing off, so it does not matter much where they land. */
const MOVING_KEY = /^(Shift\+)?(Tab|Escape|Arrow\w+|Page\w+|Home|End)$/

export const press = defineAction({
  type: 'press',
  description: 'Press a key or a chord where the focus is: Enter, Escape, ArrowDown, Control+a.',
  fields: z.object({ key: z.string().min(1).max(60), times: z.int().min(1).max(200).optional() }),
  target: 'focus',
  changes: 'page',
  textFields: { key: 'code' },
  sentence: ({ key, times = 1 }) =>
    `Press ${keyboard.keysOf(key).join('+').replace('ControlOrMeta', 'Control')}${times > 1 ? ` ${times} times` : ''}`,
  stakes({ key }, focused) {
    const keys = keyboard.keysOf(key).join('+')
    const pastes = /Shift.*\+Insert$|(Control|Meta).*\+v$/.test(keys)
    return { ...(focused && /(Enter|Space)$/.test(keys) && stakesOfControl(focused)), pastes }
  },
  perform(turn, { key, times }, focused) {
    const send = (): Promise<void> => keyboard.press(turn, key, times)
    return focused ? ensuringArrival(turn, focused, 'key', send) : send()
  },
  replay: {
    ignoresTarget: ({ key }) => MOVING_KEY.test(String(key)),
    actsOnFocus: () => true,
    submits: ({ key }) => key === 'Enter',
  },
  stepProblem({ action: { key } }, isTemplate) {
    try {
      if (typeof key === 'string' && key !== '' && !isTemplate(key)) keyboard.keysOf(key)
      return undefined
    } catch (error) {
      return messageOf(error)
    }
  },
  playwright({ action }, code) {
    const key = code.text(keyboard.keysOf(String(action.key)).join('+'))
    const more = Number(action.times ?? 1) - 1
    return [
      `await ${code.target ?? 'page.keyboard'}.press(${key})`,
      ...(more > 0 ? [`for (let count = 0; count < ${more}; count++) await page.keyboard.press(${key})`] : []),
    ]
  },
})
