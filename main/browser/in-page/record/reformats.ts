/** Learns how a field reformats what the person types, so that a replay can tell whether it does more than that. */

import { alterationsOf, isReformat, type Reformat } from '#shared/text/alterations'
import type { Gesture } from '../../tabs/page-signal.ts'
import { isTextField, watchLeaving } from '../act/leaving.ts'
import { afterReaction } from './events.ts'
import { revise } from './gestures.ts'

let stop: (() => void) | undefined

function note(gesture: Gesture, typed: string, held: string): void {
  const { reformats } = gesture
  // Half-way through, a mask may well show another number.
  const seen = alterationsOf(typed, held).map((each): Reformat => (isReformat(each) ? each : 'format'))
  const news = seen.filter((each) => !reformats?.includes(each))
  if (reformats && news.length > 0) revise(gesture, { reformats: [...reformats, ...news] })
}

export function stopWatchingReformats(): void {
  stop?.()
}

/** From the first key until the field is left, which is after the gesture has finished. */
export function watchReformats(field: Element, gesture: Gesture): void {
  stopWatchingReformats()
  if (!isTextField(field)) return
  const watching = new AbortController()
  gesture.reformats = []
  const look = watchLeaving(field, watching.signal, ({ value, alterations }, before) => {
    // A replay would stop at a field that cuts or rounds its text, so the altered text is recorded. A secret has no
    // text here.
    if (!alterations.every(isReformat) && gesture.action?.text === before)
      revise(gesture, { action: { ...gesture.action, text: value } })
    else note(gesture, before, value)
  })
  stop = () => {
    look()
    watching.abort()
  }
}

/** Called just before the text of a key or a paste goes in. */
export function expectEntry(field: Element, gesture: Gesture, text: string): void {
  if (!isTextField(field) || text === '') return
  const { value, selectionStart: start, selectionEnd: end } = field
  const anywhere = start === null || end === null
  // An email or number field does not show where its caret is, so only its case can be judged.
  const unaltered = anywhere ? value + text : value.slice(0, start) + text + value.slice(end)
  afterReaction(() => {
    if (!anywhere || unaltered.toUpperCase() === field.value.toUpperCase()) note(gesture, unaltered, field.value)
  })
}
