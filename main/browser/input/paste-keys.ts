const [V, INSERT] = [86, 45]

interface Stroke {
  key: string
  code: string
  keyCode: number
  modifiers: string[]
}

/** Whether the browser would answer this key from its clipboard, which all runs share. */
export function isPasteKey({ key, code, keyCode, modifiers }: Stroke): boolean {
  // Control with Alt is how Windows reports AltGr, which types a character.
  const isCommand = modifiers.includes('Meta') || (modifiers.includes('Control') && !modifiers.includes('Alt'))
  // A shortcut on a non-Latin layout goes by the key's place.
  const isV = keyCode === V || /^v$/i.test(key) || (code === 'KeyV' && !/^[ -~]$/.test(key))
  const isInsert = keyCode === INSERT || key === 'Insert'
  return key === 'Paste' || (isV && isCommand) || (isInsert && modifiers.includes('Shift'))
}
