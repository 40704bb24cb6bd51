import { WINDOW_COMMAND_IDS, WINDOW_COMMANDS, type WindowCommandId } from '#shared/commands/window'

interface Chord {
  key: string
  code: string
  ctrlKey: boolean
  metaKey: boolean
  altKey: boolean
  shiftKey: boolean
}

/** The command whose shortcut these keys are, if any. */
export function commandOf(chord: Chord, onMac: boolean): WindowCommandId | undefined {
  const { key, code, ctrlKey, metaKey, altKey, shiftKey } = chord
  // Windows reports AltGr, which types a character, as Ctrl and Alt.
  if (altKey || (onMac ? ctrlKey : metaKey)) return undefined
  // On a Cyrillic or Greek layout, shortcuts go by the key's place.
  const name = /^[^ -~]$/.test(key) ? code.replace('Key', '') : key.toUpperCase()
  // Some layouts need Shift to reach a sign such as the slash.
  const hasShift = shiftKey && /^\w+$/.test(name)
  const keys = `${ctrlKey || metaKey ? 'CmdOrCtrl+' : ''}${hasShift ? 'Shift+' : ''}${name}`
  return WINDOW_COMMAND_IDS.find((id) => WINDOW_COMMANDS[id].keys === keys)
}
