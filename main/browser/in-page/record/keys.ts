/** Tells the keys that matter from those that only type, move the caret, scroll or work the browser. */

import { matches } from '../dom/members.ts'
import { roleOf } from '../dom/roles.ts'
import { focusedElement } from '../dom/tree.ts'
import { isSecretField } from '../secrets/fields.ts'
import { keyMeant } from '../widgets/meanings.ts'
import { afterReaction, type Listeners } from './events.ts'
import { contentOf, hidesContent, isTextInput, isValueInput, shownSecretFields, takesText } from './fields.ts'
import { begin, finish, noteRaw, revise, subjectOf, timeOf } from './gestures.ts'
import { beginClick } from './pointer.ts'
import { endStrayTyping, hidesStrayKey, isPastShortcut } from './stray-typing.ts'
import { breakLine, edit, finishTyping, isTyping, takeBackCharacter } from './typing.ts'

const NO_KEY =
  /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Dead|Process|Unidentified|ContextMenu|Audio.*|Media.*)$/
const SCROLLS = /^(Arrow\w+|Page\w+|Home|End|Space|Shift\+Space)$/
const MOVES_CARET = /(^|\+)(ArrowLeft|ArrowRight|Home|End|PageUp|PageDown)$|^(Control|Meta)\+[ac]$/
const EDITS = /(^|\+)(Backspace|Delete|Insert)$|^(Control|Meta)\+(Shift\+)?[vxyz]$/
const CLIPBOARD = /^(Control|Meta)\+(Shift\+)?[cv]$/
const BROWSERS_OWN =
  /^(Control|Meta)\+(Shift\+)?([acdfhijlnpqrstuvw\d+=[\]-]|Tab|Page\w+)$|^Alt\+(Arrow\w+|Tab|d)$|(^|\+)F\d+$/
const PRESSED_BY_ENTER = /^(button|link)$/
const PRESSED_BY_SPACE = /^(button|checkbox|radio|switch)$/

/** Whether the press counts, which is asked once the page has reacted. */
type Verdict = () => boolean
const ALWAYS: Verdict = () => true

let scrolls = 0
let edits = 0

/** AltGr reports itself as Control and Alt. It makes characters, and so does Option on macOS. */
function characterOf({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): string | undefined {
  const isShortcut = metaKey || (ctrlKey && !altKey) || (altKey && !ctrlKey && /^[a-z\d]$/i.test(key))
  return Array.from(key).length === 1 && !isShortcut ? key : undefined
}

function chordOf(event: KeyboardEvent): string {
  const { key, code, ctrlKey, altKey, metaKey, shiftKey } = event
  if (key !== ' ' && characterOf(event)) return key
  // A shortcut on a non-Latin layout goes by the key's place.
  const letter = /^[!-~]$/.test(key) ? key : code.replace(/^(Key|Digit)/, '')
  const name = key === ' ' ? 'Space' : key.length > 1 ? key : letter.toLowerCase()
  return [ctrlKey && 'Control', metaKey && 'Meta', altKey && 'Alt', shiftKey && 'Shift', name].filter(Boolean).join('+')
}

function press(event: KeyboardEvent, focused: Element, counts: Verdict): void {
  const endsTyping = isTyping()
  finishTyping()
  const key = chordOf(event)
  const subject = matches(focused, 'body, html') ? {} : subjectOf(focused)
  const action = { type: 'press', key }
  // Back and Reload take the page away before it can say that their keys did not count.
  const isBrowsers = BROWSERS_OWN.test(key)
  const [isOutside, isCharacter] = [!takesText(focused), characterOf(event) !== undefined]
  const isWithheld = isBrowsers || (isOutside && isCharacter && isPastShortcut())
  const gesture = begin(timeOf(event), { action: isWithheld ? null : action, ...subject })
  if (isBrowsers) setTimeout(() => event.defaultPrevented && gesture.isUnderWay && revise(gesture, { action }))
  afterReaction(() => {
    const meant = keyMeant()
    if (meant) return finish(gesture, { action, meant })
    if (meant === null) gesture.meant = undefined
    if (isOutside && hidesStrayKey(event, gesture, action, isCharacter || key === 'Backspace')) return
    // Leaving a field may be what saves it.
    const onlyLeavesField = event.key === 'Tab' && endsTyping && !event.defaultPrevented
    if (onlyLeavesField || counts()) return finish(gesture, { action, onlyLeavesField })
    if (!characterOf(event) && !isSecretField(focused)) noteRaw(event, 'key', key)
    finish(gesture, { action: null })
  })
}

/** Enter sends a chat's text, and makes a new line in most other boxes. */
function sendsLines(event: KeyboardEvent, field: Element): Verdict {
  const markup = (): string => (field instanceof HTMLTextAreaElement ? field.value : field.innerHTML)
  const [before, hadText] = [markup(), contentOf(field).trim() !== '']
  return () => !field.isConnected || markup() === before || (hadText && contentOf(field).trim() === '')
}

function inField(event: KeyboardEvent, field: Element): void {
  const [character, chord] = [characterOf(event), chordOf(event)]
  const isHandled: Verdict = () => event.defaultPrevented
  if (character) return edit(field, event, character)
  if (hidesContent(field)) {
    if (!CLIPBOARD.test(chord) && !(chord === 'Backspace' && takeBackCharacter())) press(event, field, ALWAYS)
  } else if (EDITS.test(chord)) edit(field, event, '')
  else if (event.key === 'Enter') {
    press(event, field, isTextInput(field) ? ALWAYS : sendsLines(event, field))
    breakLine(field, event)
  } else if (event.key === 'Escape') press(event, field, ALWAYS)
  else if (event.key === 'Tab') press(event, field, isHandled)
  else if (MOVES_CARET.test(chord) || isSecretField(field)) return
  else if (chord.startsWith('Arrow') && isTextInput(field)) {
    if (field.type === 'number') edit(field, event, '')
    else press(event, field, ALWAYS)
  } else press(event, field, isHandled)
}

function outsideFields(event: KeyboardEvent, focused: Element): void {
  const [chord, role, before] = [chordOf(event), roleOf(focused), { scrolls, edits }]
  if ((chord === 'Enter' && PRESSED_BY_ENTER.test(role)) || (chord === 'Space' && PRESSED_BY_SPACE.test(role))) {
    finishTyping()
    const gesture = beginClick(event, focused)
    noteRaw(event, 'key', chord)
    return afterReaction(() => finish(gesture))
  }
  // These may be meant for a password field that has lost the focus.
  if (characterOf(event) && shownSecretFields().length > 0) return
  press(event, focused, () => {
    // It went into a field within a closed shadow root that has not been probed yet.
    if (edits > before.edits) return false
    if (event.defaultPrevented) return true
    if (SCROLLS.test(chord)) return scrolls === before.scrolls
    return event.key !== 'Tab' && !BROWSERS_OWN.test(chord)
  })
}

export const keyListeners: Listeners = {
  keydown(event) {
    const focused = focusedElement()
    // The browser's autofill sends key events that have no key.
    if (!focused || !event.key || event.isComposing || NO_KEY.test(event.key)) return
    if (takesText(focused)) return inField(event, focused)
    if (!isValueInput(focused) && !(focused instanceof HTMLSelectElement)) return outsideFields(event, focused)
    if (event.key === 'Enter' && isValueInput(focused)) press(event, focused, () => !matches(focused, ':open'))
  },
  pointerdown: endStrayTyping,
  focusin: endStrayTyping,
  beforeinput: () => edits++,
  scroll: () => scrolls++,
}
