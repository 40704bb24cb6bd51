/** Makes one gesture of all that goes into a field, whether typed, pasted, composed or filled in by the browser. */

import type { Gesture } from '../../tabs/page-signal.ts'
import { idOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { focusedElement } from '../dom/tree.ts'
import { reportEchoes } from '../secrets/echoes.ts'
import { secretIn } from '../secrets/fields.ts'
import { afterReaction, type Listeners } from './events.ts'
import { contentOf, entryOf, hidesContent, isDelicate, isValueInput, keptTextOf, takesText } from './fields.ts'
import { begin, finish, noteRaw, revise, subjectOf, timeOf } from './gestures.ts'
import { expectEntry, watchReformats } from './reformats.ts'

interface Typing {
  field: Element
  gesture: Gesture
  text: string
  /** The text is added to what the field holds, and does not replace it. */
  atCaret: boolean
  /** Text of a key or a paste, for which the browser's own event is still to come. */
  announced: string
}

let typing: Typing | undefined
/** A field for tags or messages, whose text the page has just taken. */
let emptied: Element | undefined

/** A row of boxes is one field. */
const wholeOf = (field: Element): Element => secretIn(field)?.fields[0] ?? field

export const isTyping = (): boolean => typing !== undefined

function reportTyping({ field, gesture, text, atCaret }: Typing): void {
  const secret = secretIn(field)
  revise(gesture, {
    action: secret ? { type: 'type', text: '' } : { type: 'type', text, ...(atCaret && { atCaret }) },
    elements: (secret?.fields ?? [field]).map(idOf),
    isDelicate: isDelicate(field),
    // The next key must not wait on a look at the whole form.
    entry: gesture.action && !secret && gesture.entry !== 'secret' ? gesture.entry : entryOf(field),
  })
}

/** Takes in what the page has made of the text. An empty field is the page's doing, unless the person has deleted. */
function reread(current: Typing, { hasDeleted = false } = {}): void {
  if (hidesContent(current.field)) return
  const content = contentOf(current.field)
  if (content === current.text) return
  if (content === '' && !hasDeleted) {
    current.text += current.announced
    current.announced = ''
    emptied = current.field
  } else current.text = content
  reportTyping(current)
}

export function finishTyping(): void {
  const current = typing
  if (!current) return
  typing = undefined
  const { field, gesture } = current
  if (gesture.action && field.isConnected) {
    reread(current)
    reportTyping(current)
    gesture.entry = entryOf(field)
  }
  reportEchoes()
  finish(gesture)
}

function typingInto(given: Element, event: Event): Typing {
  const field = wholeOf(given)
  const isBeforeEntry = event.type !== 'input'
  if (typing?.field === field && emptied !== field) {
    if (typing.gesture.edited && isBeforeEntry && !keptTextOf(field)) typing.gesture.edited = undefined
    return typing
  }
  finishTyping()
  const atCaret = hidesContent(field) || emptied === field
  emptied = undefined
  const edited = isBeforeEntry && !atCaret ? keptTextOf(field) : undefined
  const gesture = begin(timeOf(event), { action: null, ...subjectOf(field), isDelicate: isDelicate(field), edited })
  if (!atCaret) watchReformats(field, gesture)
  return (typing = { field, gesture, text: atCaret ? '' : contentOf(field), atCaret, announced: '' })
}

function insert(current: Typing, text: string): void {
  current.text += text
  reportTyping(current)
}

/** For a key or a paste. Masks and editors take these themselves, and the browser then makes no input event. */
export function edit(field: Element, event: Event, text: string): void {
  const current = typingInto(field, event)
  current.announced = text
  expectEntry(field, current.gesture, text)
  if (hidesContent(field) || (secretIn(field) && text)) insert(current, text)
  afterReaction(() => current === typing && reread(current, { hasDeleted: text === '' }))
}

/** A page may make the new line itself, as to go on with a list, and the browser then makes no input event. */
export function breakLine(field: Element, event: Event): void {
  const lineCount = (): number => contentOf(field).split('\n').length
  const [edited, before] = [keptTextOf(field), lineCount()]
  afterReaction(() => {
    if (!edited || !event.defaultPrevented || lineCount() <= before) return
    const current = typingInto(field, event)
    current.gesture.edited = edited
    reportTyping(current)
  })
}

/** False when a Backspace reaches past what was just typed at the caret. */
export function takeBackCharacter(): boolean {
  if (!typing?.text) return false
  typing.text = Array.from(typing.text).slice(0, -1).join('')
  if (typing.text) reportTyping(typing)
  else revise(typing.gesture, { action: null })
  return true
}

/** For a click on a keypad that the page draws. The gesture must no longer say which key it was. */
export function turnIntoTyping(gesture: Gesture, field: Element): void {
  const subject = subjectOf(wholeOf(field))
  finish(gesture, { action: { type: 'type', text: '' }, ...subject, entry: entryOf(field), isDelicate: true })
}

/** An event from within a closed shadow root names only its host. */
export function originOf(event: Event): Element | null {
  const [target] = event.composedPath()
  const isPlain = target instanceof Element && (takesText(target) || matches(target, 'input, select'))
  return isPlain ? target : focusedElement()
}

function inField<Type extends Event>(listener: (field: Element, event: Type) => void): (event: Type) => void {
  return (event) => {
    const field = originOf(event)
    if (field && (takesText(field) || isValueInput(field))) listener(field, event)
  }
}

export const typingListeners: Listeners = {
  beforeinput: inField((field, event) => {
    const isHidden = hidesContent(field)
    if (isHidden && event.inputType !== 'insertText') return
    const current = typingInto(field, event)
    if (isHidden && event.data !== current.announced) insert(current, event.data ?? '')
    if (isHidden) return void (current.announced = '')
    if (event.inputType === 'insertText') expectEntry(field, current.gesture, event.data ?? '')
    afterReaction(() => current === typing && reread(current))
  }),
  input: inField((field, event) => {
    // A page's own `execCommand` makes a trusted input event too, but no `beforeinput`.
    const isPersons = typing?.field === wholeOf(field) || isValueInput(field) || matches(field, ':autofill')
    if (!isPersons || hidesContent(field)) return
    const current = typingInto(field, event)
    Object.assign(current, { text: contentOf(field), announced: '' })
    reportTyping(current)
  }),
  compositionend: inField((field, event) => hidesContent(field) && insert(typingInto(field, event), event.data)),
  paste: inField((field, event) => {
    edit(field, event, event.clipboardData?.getData('text/plain') ?? '')
    noteRaw(event, 'paste')
  }),
  cut: inField((field, event) => !hidesContent(field) && edit(field, event, '')),
  focusout: () =>
    afterReaction(() => {
      const focused = focusedElement()
      if (typing?.field !== (focused && wholeOf(focused))) finishTyping()
    }),
}
