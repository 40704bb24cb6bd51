import { z } from 'zod'
import * as keyboard from '#main/browser/input/keyboard'
import { stakesOfControl } from '../control.ts'
import { defineAction } from '../definition.ts'

export const press = defineAction({
  type: 'press',
  description: 'Press a key or a chord where the focus is: Enter, Escape, ArrowDown, Control+a.',
  fields: z.object({ key: z.string().min(1).max(60), times: z.int().min(1).max(200).optional() }),
  target: 'focus',
  changes: 'page',
  sentence: ({ key, times = 1 }) =>
    `Press ${keyboard.keysOf(key).join('+').replace('ControlOrMeta', 'Control')}${times > 1 ? ` ${times} times` : ''}`,
  stakes({ key }, focused) {
    const keys = keyboard.keysOf(key).join('+')
    const pastes = /Shift.*\+Insert$|(Control|Meta).*\+v$/.test(keys)
    return { ...(focused && /(Enter|Space)$/.test(keys) && stakesOfControl(focused)), pastes }
  },
  perform: (turn, { key, times }) => keyboard.press(turn, key, times),
})
