/** Holds messages on WebSockets, in the page's own world or in a worker, since DevTools can see them but not stop them. */

import {
  detailOf,
  eventWith,
  type Release,
  RELEASE_EVENT,
  REPLY_EVENT,
  type Sending,
  SENDING_EVENT,
  type SocketReply,
} from './world-events.ts'
import { wrap } from './wrap.ts'

/** A socket message may get no reply, and the first message after ours may be about something else. */
const REPLY_MS = 2500
const LONGEST_REPLY = 100_000

const nativeSetTimeout = setTimeout.bind(globalThis)
const held = new Map<number, { socket: WebSocket; text: string; send: () => unknown }>()
/** The page's call of `close`, which is put off while a message of that socket is held. */
const closings = new WeakMap<WebSocket, () => unknown>()
let lastId = 0

const holdsAny = (socket: WebSocket): boolean => [...held.values()].some((each) => each.socket === socket)

/** The page may write into its buffer again as soon as `send` has returned. */
function copyOf(data: unknown): unknown {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice()
  return data instanceof ArrayBuffer ? new Uint8Array(data).slice() : data
}

function textOf(data: unknown): string {
  if (data instanceof Blob) return `(${data.size} bytes)`
  return data instanceof Uint8Array ? new TextDecoder().decode(data) : String(data)
}

function tell(reply: SocketReply): void {
  globalThis.dispatchEvent(eventWith(REPLY_EVENT, reply))
}

/** What a reply would quote of a message: Socket.IO's number, Phoenix's reference, or an id. */
function referenceIn(text: string): string | undefined {
  return /^4[23](?:\/[^,]*,)?(\d+)\[|^\[[^,]*,"(\d+)",|^\{(?:[^{]*,)?\s*"(?:id|ref)":\s*"?([\w-]+)/
    .exec(text)
    ?.slice(1)
    .find(Boolean)
}

/** Reports the reply to a message: the one that quotes its reference, or else the first to arrive. */
function awaitReply(socket: WebSocket, id: number, reference: string | undefined): void {
  const over = new AbortController()
  function end(fate: SocketReply['fate'], text = first): void {
    if (!over.signal.aborted) tell({ id, fate: text === undefined ? fate : 'answered', text })
    over.abort()
  }
  let first: string | undefined
  function onMessage({ data }: MessageEvent): void {
    const text = textOf(copyOf(data)).slice(0, LONGEST_REPLY)
    first ??= text
    if (reference === undefined || referenceIn(text) === reference) end('answered', text)
  }
  socket.addEventListener('message', onMessage, over)
  socket.addEventListener('close', ({ wasClean }) => end(wasClean && closings.has(socket) ? 'silence' : 'lost'), over)
  nativeSetTimeout(() => end('silence'), REPLY_MS)
}

function release({ id, fate }: Release): void {
  const message = held.get(id)
  if (!message) return
  const { socket, text, send } = message
  held.delete(id)
  if (socket.readyState !== WebSocket.OPEN) return fate === 'watch' ? tell({ id, fate: 'withdrawn' }) : undefined
  if (fate === 'watch') awaitReply(socket, id, referenceIn(text))
  if (fate !== 'drop') send()
  if (!holdsAny(socket)) closings.get(socket)?.()
}

interface Surroundings {
  isTouched: () => boolean
  actedMsAgo: () => number | null
  keepListening: (listen: () => void) => void
}

export function holdMessages({ isTouched, actedMsAgo, keepListening }: Surroundings): void {
  wrap(WebSocket.prototype, 'send', (call, args, self) => {
    const socket = self as WebSocket
    if (!isTouched() || socket.readyState !== WebSocket.OPEN) return call(args)
    const [id, data] = [++lastId, copyOf(args[0])]
    const message = { id, text: textOf(data) }
    const sending: Sending = { method: 'WS', url: socket.url, actedMsAgo: actedMsAgo(), message }
    if (globalThis.dispatchEvent(eventWith(SENDING_EVENT, sending))) return call(args)
    held.set(id, { socket, text: message.text, send: () => call([data]) })
    return undefined
  })
  wrap(WebSocket.prototype, 'close', (call, args, self) => {
    const socket = self as WebSocket
    closings.set(socket, () => call(args))
    return holdsAny(socket) ? undefined : call(args)
  })
  keepListening(() => addEventListener(RELEASE_EVENT, (event) => release(detailOf(event))))
}
