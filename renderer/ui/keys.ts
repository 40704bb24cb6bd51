import type { KeyboardEvent } from 'react'

export const IS_MAC = navigator.userAgent.includes('Mac OS X')

/** Whether Enter was meant for us, and not for an input method that it confirms. */
export const isEnter = (event: KeyboardEvent): boolean => event.key === 'Enter' && !event.nativeEvent.isComposing

const MAC_SIGNS: Partial<Record<string, string>> = { CmdOrCtrl: '⌘', Shift: '⇧', Alt: '⌥', Ctrl: '⌃' }

/** An accelerator as this system's own menus write it. */
export function writtenKeys(keys: string): string {
  if (!IS_MAC) return keys.replace('CmdOrCtrl', 'Ctrl')
  return keys.replace(/(\w+)\+/g, (whole, modifier: string) => MAC_SIGNS[modifier] ?? whole)
}

export const ariaKeys = (keys: string): string => keys.replace('CmdOrCtrl', IS_MAC ? 'Meta' : 'Control')
