/** Our only code in a page's workers. It holds their messages on sockets, as the page's own are held. */

import { holdMessages } from './hold-messages.ts'
import {
  detailOf,
  eventWith,
  RELEASE_EVENT,
  REPLY_EVENT,
  type Sending,
  SENDING_EVENT,
  type WorkerWorld,
} from './world-events.ts'

/** What a worker sends this soon after hearing from its page, it sends for the page. */
const REACTION_MS = 1000
const MOST_OWN_TEXTS = 100

export function install(): WorkerWorld {
  const signals: unknown[] = []
  let wake = (): void => {}
  let heardAt = -Infinity
  /** What it has sent by itself, such as a heartbeat, without the numbers. */
  const ownTexts = new Set<string>()
  function signal(detail: object): void {
    signals.push(detail)
    wake()
  }
  function announce(sending: Sending): void {
    const text = sending.message?.text.replace(/\d+/g, '0') ?? ''
    const heardMsAgo = performance.now() - heardAt
    const isOwn = heardMsAgo > REACTION_MS || ownTexts.has(text)
    if (isOwn && ownTexts.size < MOST_OWN_TEXTS) ownTexts.add(text)
    signal({ ...sending, kind: 'sending', actedMsAgo: isOwn ? null : heardMsAgo })
  }
  addEventListener(SENDING_EVENT, (event) => {
    event.preventDefault()
    // The worker's own listener has its page's message before ours does.
    setTimeout(announce, 0, detailOf<Sending>(event))
  })
  addEventListener(REPLY_EVENT, (event) => signal({ ...detailOf<object>(event), kind: 'socket_reply' }))
  addEventListener('message', () => (heardAt = performance.now()))
  holdMessages({ isTouched: () => true, actedMsAgo: () => null, keepListening: (listen) => listen() })
  return {
    async takeSignals() {
      if (signals.length === 0) await new Promise<void>((resolve) => (wake = resolve))
      return signals.splice(0)
    },
    release: (release) => void dispatchEvent(eventWith(RELEASE_EVENT, release)),
  }
}
