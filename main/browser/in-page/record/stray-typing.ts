/** Characters that are typed outside any field, and that the page ignores, may be a password in the wrong place. */

import type { Action } from '#shared/model/actions'
import type { Gesture } from '../../tabs/page-signal.ts'
import { hasChangedSinceAction } from '../observe/quiet.ts'
import { finish } from './gestures.ts'

/** The first keys of a shortcut such as "g i" show no effect either. */
const LONGEST_SHORTCUT = 2
const LEFT_OUT = {
  action: { type: 'press', key: 'Shift' },
  warning: 'Something was typed outside any field. It could be a password, so it was not recorded.',
}

let ignored: { gesture: Gesture; action: Action }[] = []

/** Whether the next character must stay in this document until it is known what the page makes of it. */
export const isPastShortcut = (): boolean => ignored.length >= LONGEST_SHORTCUT

export function endStrayTyping(): void {
  ignored = []
}

/** Hears of a key outside any field, once the page has reacted. True if its gesture has been finished here. */
export function hidesStrayKey(event: KeyboardEvent, gesture: Gesture, action: Action, isTyping: boolean): boolean {
  const isHidden = ignored.length > LONGEST_SHORTCUT
  const hasEffect = event.defaultPrevented || (!(isHidden && isTyping) && hasChangedSinceAction())
  if (hasEffect || !isTyping) {
    // A page that listens for a barcode scanner reacts only to its last key.
    if (hasEffect && isHidden)
      for (const each of ignored) finish(each.gesture, { action: each.action, warning: undefined })
    endStrayTyping()
    return false
  }
  if (ignored.push({ gesture, action }) <= LONGEST_SHORTCUT) return false
  for (const [at, each] of ignored.entries())
    if (!isHidden || each.gesture === gesture) finish(each.gesture, at === 0 ? LEFT_OUT : { action: null })
  return true
}
