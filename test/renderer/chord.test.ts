import { expect, test } from 'vitest'
import { commandOf } from '#renderer/screens/frame/commands/chord.ts'
import { WINDOW_COMMANDS } from '#shared/commands/window'

const NONE = { code: '', ctrlKey: false, metaKey: false, altKey: false, shiftKey: false }

test.each([true, false])('every shortcut leads to its own command (on macOS: %s)', (onMac) => {
  for (const [id, { keys }] of Object.entries(WINDOW_COMMANDS)) {
    if (!keys) continue
    const parts = keys.split('+')
    const modifiers = {
      [onMac ? 'metaKey' : 'ctrlKey']: parts.includes('CmdOrCtrl'),
      shiftKey: parts.includes('Shift'),
    }
    expect(commandOf({ ...NONE, ...modifiers, key: parts.at(-1)! }, onMac)).toBe(id)
  }
})

test('other layouts reach the shortcuts, and keys that type or edit are none', () => {
  const control = { ...NONE, ctrlKey: true }
  expect(commandOf({ ...control, key: 'л', code: 'KeyK' }, false)).toBe('palette')
  expect(commandOf({ ...control, key: '/', code: 'Digit7', shiftKey: true }, false)).toBe('shortcuts')
  expect(commandOf({ ...control, key: '[', code: 'Digit8', altKey: true }, false)).toBeUndefined()
  expect(commandOf({ ...control, key: 'k' }, true)).toBeUndefined()
  expect(commandOf({ ...NONE, key: 'k' }, false)).toBeUndefined()
})
