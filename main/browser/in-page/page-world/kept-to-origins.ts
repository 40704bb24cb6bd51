/** For a run with allowed origins: closes, in the page's own world, two ways out that no interception sees. */

import { keepListening } from '../dom/keep-listening.ts'
import { eventWith, type Sending, SENDING_EVENT } from './world-events.ts'

const SHORTEST_TEXT = 3

/** The browser fetches what such rules name by itself, and then opens it without a request. */
function dropSpeculationRules(): void {
  const scripts = document.getElementsByTagName('script')
  new MutationObserver(() => {
    for (const script of Array.from(scripts)) if (/^\s*speculationrules\s*$/i.test(script.type)) script.remove()
  }).observe(document, { childList: true, subtree: true })
}

/** A socket's messages can be held, but its address leaves as it is made. */
function checkSocketAddresses(allowedOrigins: string[]): void {
  const entered = new Map<EventTarget, string>()
  function noteEntry(event: Event): void {
    const [field] = event.composedPath()
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) entered.set(field, field.value)
    else if (field instanceof HTMLElement) entered.set(field, field.innerText)
  }
  keepListening(() => addEventListener('input', noteEntry, true))
  window.WebSocket = new Proxy(WebSocket, {
    construct(native, args, newTarget) {
      const { origin, href, pathname, search } = new URL(String(args[0]), document.baseURI)
      const isIn = (text: string): boolean =>
        [encodeURI(text), encodeURIComponent(text), new URLSearchParams({ '': text }).toString().slice(1)].some(
          (form) => (pathname + search).includes(form),
        )
      const texts = allowedOrigins.includes(origin.replace(/^ws/, 'http')) ? [] : [...entered.values()]
      const text = texts.find((each) => each.length >= SHORTEST_TEXT && isIn(each))
      if (text === undefined) return Reflect.construct(native, args, newTarget) as WebSocket
      // The attempt is announced as a message that is not held, so that the run lists it.
      const sending: Sending = { method: 'WS', url: href, actedMsAgo: 0, message: { id: 0, text } }
      window.dispatchEvent(eventWith(SENDING_EVENT, sending))
      throw new DOMException(`This run may not send to ${origin}.`, 'SecurityError')
    },
  })
}

export function install(allowedOrigins: string[]): void {
  dropSpeculationRules()
  checkSocketAddresses(allowedOrigins)
}
