export type Shortcut =
  | 'copy'
  | 'cut'
  | 'paste'
  | 'reload'
  | 'back'
  | 'forward'
  | 'address'
  | 'new_tab'
  | 'close_tab'
  | 'next_tab'
  | 'previous_tab'
  | 'leave'

/** The key that moves the focus out of the live view, since Tab goes to the page. */
export const LEAVE_KEY = 'F6'

const letters = (modifier: string): Record<string, Shortcut> => ({
  [`${modifier}+c`]: 'copy',
  [`${modifier}+x`]: 'cut',
  [`${modifier}+v`]: 'paste',
  [`${modifier}+Shift+v`]: 'paste',
  [`${modifier}+r`]: 'reload',
  [`${modifier}+l`]: 'address',
  [`${modifier}+t`]: 'new_tab',
  [`${modifier}+w`]: 'close_tab',
})

const EVERYWHERE: Record<string, Shortcut> = {
  [LEAVE_KEY]: 'leave',
  'Control+Tab': 'next_tab',
  'Control+Shift+Tab': 'previous_tab',
}

const ON_MAC: Record<string, Shortcut> = { ...EVERYWHERE, ...letters('Meta'), 'Meta+[': 'back', 'Meta+]': 'forward' }

const ELSEWHERE: Record<string, Shortcut> = {
  ...EVERYWHERE,
  ...letters('Control'),
  'Control+Insert': 'copy',
  'Shift+Delete': 'cut',
  'Shift+Insert': 'paste',
  F5: 'reload',
  'Alt+ArrowLeft': 'back',
  'Alt+ArrowRight': 'forward',
}

/** What a key means to a browser rather than to its page, if anything. */
export function shortcutOf(
  { key, code, modifiers }: { key: string; code: string; modifiers: string[] },
  onMac: boolean,
): Shortcut | undefined {
  // On a Cyrillic or Greek layout, shortcuts go by the key's place.
  const latin = /^[^ -~]$/.test(key) ? code.replace('Key', '') : key
  const name = latin.length === 1 ? latin.toLowerCase() : latin
  return (onMac ? ON_MAC : ELSEWHERE)[[...modifiers, name].join('+')]
}
