/** Tells, from the page's own world, what is about to be sent and what caused that. The network alone does not say. */

import { keepListening } from '../dom/keep-listening.ts'
import { actedMsAgo, noteWriting } from './activity.ts'
import { eventWith, type Sending, SENDING_EVENT } from './world-events.ts'
import { wrap } from './wrap.ts'

/** An action that loads a whole screen makes many reads. One that really changes something is among the first. */
const MOST_READS_ANNOUNCED = 10

const NativeUrl = URL
const opened = new WeakMap<object, [method: unknown, address: unknown]>()
let reads = 0

function announce(givenMethod: unknown, address: unknown, from: EventTarget = window): void {
  const method = typeof givenMethod === 'string' ? givenMethod.toUpperCase() : 'GET'
  const ago = actedMsAgo()
  if (/^(GET|HEAD|OPTIONS)$/.test(method)) {
    if (ago === null || reads++ >= MOST_READS_ANNOUNCED) return
  } else noteWriting()
  if (!NativeUrl.canParse(String(address), document.baseURI)) return
  const sending: Sending = { method, url: new NativeUrl(String(address), document.baseURI).href, actedMsAgo: ago }
  from.dispatchEvent(eventWith(SENDING_EVENT, sending))
}

/** Must be called after `trackActivity`, so that a request is known to be a write before it is tracked. */
export function announceRequests(): void {
  wrap(window, 'fetch', (call, args) => {
    const [input, options] = args as [unknown, RequestInit | undefined]
    const request = input instanceof Request ? input : undefined
    announce(options?.method ?? request?.method, request?.url ?? input)
    return call(args)
  })
  wrap(XMLHttpRequest.prototype, 'open', (call, args, self) => {
    opened.set(self as object, [args[0], args[1]])
    return call(args)
  })
  wrap(XMLHttpRequest.prototype, 'send', (call, args, self) => {
    const request = opened.get(self as object)
    if (request) announce(...request)
    return call(args)
  })
  wrap(Navigator.prototype, 'sendBeacon', (call, args) => {
    announce('POST', args[0])
    return call(args)
  })
  keepListening(() => {
    // Unlike `submit`, this also comes when a script submits the form.
    addEventListener('formdata', ({ target }) => target && announce('FORM', location.href, target), true)
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => (reads = 0), true)
  })
}
