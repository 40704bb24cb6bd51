/** The agent's keyboard. */

import type { CDPSession, Page } from 'playwright-core'
import { ActionError, reasonOf, unlessGone } from '../errors.ts'
import type { Turn } from '../turn.ts'

/** Longer text, and text of several lines, goes in as if pasted: editors indent and complete what is typed into them. */
const LONGEST_TYPED = 120

const KEY_NAMES = new Map([
  ...`Alt AltGraph ArrowDown ArrowLeft ArrowRight ArrowUp Backspace Control ControlOrMeta Delete End Enter Escape Home
  Insert Meta PageDown PageUp Shift Space Tab F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12`
    .split(/\s+/)
    .map((name): [string, string] => [name.toLowerCase(), name]),
  ...Object.entries({
    ctrl: 'Control',
    cmd: 'Meta',
    command: 'Meta',
    option: 'Alt',
    esc: 'Escape',
    return: 'Enter',
    '\n': 'Enter',
    '\r': 'Enter',
    numpadenter: 'Enter',
    ' ': 'Space',
    del: 'Delete',
    up: 'ArrowUp',
    down: 'ArrowDown',
    left: 'ArrowLeft',
    right: 'ArrowRight',
    numpaddecimal: '.',
  }),
])

const MODIFIER = /^(Alt|AltGraph|Control|ControlOrMeta|Meta|Shift)$/

/** A key also goes by its place on the keyboard, as in `KeyV` or `ShiftLeft`. The policy must know it by one name. */
function standardName(key: string): string {
  const character = /^(?:Key([A-Z])|(?:Digit|Numpad)(\d))$/.exec(key)
  if (character) return (character[1] ?? character[2] ?? key).toLowerCase()
  return KEY_NAMES.get(key.toLowerCase().replace(/(?<=^(alt|control|meta|shift))(left|right)$/, '')) ?? key
}

/** The keys of a chord such as `ctrl+A`, by their standard names, the modifiers first. */
export function keysOf(chord: string): string[] {
  const named = chord.split(/(?<=.)\+(?=.)/s).map(standardName)
  const others = named.filter((key) => !MODIFIER.test(key))
  // In Tab+Enter, the Enter would go to a control that nobody has looked at.
  if (others.length > 1)
    throw new ActionError(`A chord is one key with its modifiers. Press ${others.join(' and ')} one at a time.`)
  const keys = [...named.filter((key) => MODIFIER.test(key)), ...others]
  // A decider cannot know which system the browser runs on, so the editing shortcuts work under either name.
  const isEditing =
    keys.length > 1 && /^[acvxyz]$/i.test(keys.at(-1) ?? '') && keys.some((key) => /^(Control|Meta)/.test(key))
  return isEditing
    ? keys.map((key) => (key.length === 1 ? key.toLowerCase() : key.replace(/^(Control|Meta)$/, 'ControlOrMeta')))
    : keys
}

function send(turn: Turn, dispatch: () => Promise<unknown>): Promise<unknown> {
  const { keyGuard, ownInput } = turn.workspace
  return turn.touch(() => keyGuard.admit(() => ownInput.send('key', dispatch)))
}

export async function press(turn: Turn, chord: string, times = 1): Promise<void> {
  const keys = keysOf(chord)
  const { keyboard } = turn.tab.page
  for (let count = 0; count < times; count++) {
    // Sent in one go, so that no key stays down if one of them opens a dialog.
    const strokes = (): Promise<void>[] => [
      ...keys.map((key) => keyboard.down(key)),
      ...keys.toReversed().map((key) => keyboard.up(key)),
    ]
    await send(turn, () => Promise.all(strokes())).catch((error: unknown) => {
      if (!reasonOf(error).startsWith('Unknown key')) return unlessGone(error)
      throw new ActionError(
        `There is no key ${JSON.stringify(chord)}. Name keys as in Enter, ArrowDown or Control+a, and use type for text.`,
      )
    })
  }
}

function strike({ keyboard }: Page, cdp: CDPSession, character: string): Promise<unknown> {
  if (/^[ -~]$/.test(character)) return Promise.all([keyboard.down(character), keyboard.up(character)])
  // Emoji come from a picker and not from a key, and a Tab or Enter key would leave the field or send its form.
  if (character.length > 1 || /\p{Cc}/u.test(character)) return keyboard.insertText(character)
  return Promise.all([
    cdp.send('Input.dispatchKeyEvent', { type: 'keyDown', key: character, text: character }),
    cdp.send('Input.dispatchKeyEvent', { type: 'keyUp', key: character }),
  ])
}

export function charactersOf(text: string): string[] {
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment)
}

/** Types into whatever has the focus. In a burst, all but the last character go in at one stroke, as if pasted. */
export async function typeText(turn: Turn, text: string, { inBurst = false } = {}): Promise<void> {
  if (text.length > LONGEST_TYPED || text.includes('\n')) {
    await send(turn, () => turn.tab.page.keyboard.insertText(text))
    // Pages that count or search on `keyup` still get one.
    return press(turn, 'Shift')
  }
  const [{ page }, cdp, characters] = [turn.tab, await turn.tab.cdp, charactersOf(text)]
  if (inBurst && characters.length > 1) {
    const start = characters.splice(0, characters.length - 1).join('')
    await send(turn, () => page.keyboard.insertText(start))
  }
  for (const character of characters) await send(turn, () => strike(page, cdp, character))
}
