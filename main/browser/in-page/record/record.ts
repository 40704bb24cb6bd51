/** Starts and stops the recorder's part in this document. */

import { setValue } from '../act/fields.ts'
import { chooseOption } from '../act/options.ts'
import { copySelection, offerPaste } from '../act/person.ts'
import { edgesOf } from '../dom/boxes.ts'
import { needsProbing, noteAllForProbing, noteForProbing } from '../dom/probing.ts'
import { signal } from '../dom/signal.ts'
import { elementAt, focusedElement } from '../dom/tree.ts'
import { choiceListeners } from './choices.ts'
import { asPerson, catchUp, type Listeners, listenWith } from './events.ts'
import { noteRaw } from './gestures.ts'
import { forgetHidden, hoverListeners, surveyHidden } from './hovers.ts'
import { keyListeners } from './keys.ts'
import { forgetPress, pointerListeners } from './pointer.ts'
import { stopWatchingReformats } from './reformats.ts'
import { forgetScroll, scrollListeners } from './scrolls.ts'
import { finishTyping, typingListeners } from './typing.ts'

export const chooseAsPerson = asPerson(chooseOption)
export const setAsPerson = asPerson(setValue)
export const pasteAsPerson = asPerson(offerPaste)
export const copyAsPerson = asPerson(copySelection)

let recording: AbortController | undefined

const groundwork: Listeners = {
  // By the time of a click, a closed shadow root must be known.
  pointerover({ clientX, clientY }) {
    const element = elementAt(clientX, clientY)
    if (element) noteForProbing(element, edgesOf(element))
    if (needsProbing()) signal({ kind: 'probe' })
  },
  focusin: (event) => noteRaw(event, 'focus', focusedElement()?.localName),
}

/** Surveys the page again after it has changed. */
export function lookAround(): void {
  if (!recording) return
  surveyHidden()
  noteAllForProbing()
  signal({ kind: 'probe' })
}

export function startRecording(): void {
  if (recording) return
  recording = new AbortController()
  const options = { signal: recording.signal }
  // The pointer's listeners ask what was hovered and scrolled, and so come before those that would forget it.
  listenWith([
    groundwork,
    pointerListeners,
    keyListeners,
    typingListeners,
    choiceListeners,
    hoverListeners,
    scrollListeners,
  ])
  const noteTraversal = ({ navigationType, userInitiated }: NavigateEvent): void => {
    if (navigationType === 'traverse' && !userInitiated) signal({ kind: 'traversal' })
  }
  navigation.addEventListener('navigate', noteTraversal, options)
  addEventListener('DOMContentLoaded', lookAround, options)
  addEventListener('load', lookAround, options)
  if (window.opener) signal({ kind: 'popup' })
  lookAround()
}

/** Reports what was under way, and then nothing more. */
export function stopRecording(): void {
  catchUp()
  finishTyping()
  stopWatchingReformats()
  forgetPress()
  forgetHidden()
  forgetScroll()
  listenWith([])
  recording?.abort()
  recording = undefined
}
