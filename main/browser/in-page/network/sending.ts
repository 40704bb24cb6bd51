/** Passes on what the page's own world says of its requests and messages, with the scene from which each is sent. */

import { spoiltField } from '../act/late-changes.ts'
import { signal } from '../dom/signal.ts'
import {
  detailOf,
  eventWith,
  type Release,
  RELEASE_EVENT,
  REPLY_EVENT,
  type Sending,
  SENDING_EVENT,
  type SocketReply,
} from '../page-world/world-events.ts'
import { editedChoices, sceneOf } from './scene.ts'

function passOn(event: Event): void {
  const sentAt = Date.now()
  const sending = detailOf<Sending>(event)
  const [from] = event.composedPath()
  const form = from instanceof HTMLFormElement ? from : undefined
  event.stopImmediatePropagation()
  const scene = sending.actedMsAgo !== null && sending.method !== 'GET' ? sceneOf(form, sending.actedMsAgo) : undefined
  const spoilt = sending.method === 'GET' ? null : spoiltField()
  if (signal({ ...sending, kind: 'sending', sentAt, scene, spoiltField: spoilt, choices: editedChoices() }))
    event.preventDefault()
}

export function watchSending(): void {
  addEventListener(SENDING_EVENT, passOn, true)
  addEventListener(REPLY_EVENT, (event) => signal({ ...detailOf<SocketReply>(event), kind: 'socket_reply' }), true)
}

export function releaseMessage(release: Release): void {
  window.dispatchEvent(eventWith(RELEASE_EVENT, release))
}
