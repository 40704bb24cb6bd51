/** Tells the work that an action caused from the work that a page does anyway. It changes no argument, result or order. */

import { keepListening } from '../dom/keep-listening.ts'
import { ACTIVITY_EVENT, type ActivityQuestion } from './world-events.ts'
import { wrap } from './wrap.ts'

const LONGEST_TIMER_MS = 350
const SOCKET_REPLY_MS = 300
/** A chain of work is waited for until this long after it began. Past that it is a clock, a poll or a long poll. */
const TIMERS_MS = 2200
const REQUESTS_MS = 3000
/** What is about to be read is worth a longer wait. */
const LOADING_MS = 12_000
/** A longer chain of frames is an animation. A longer chain of timers while loading is a clock or a poll. */
const LONGEST_FRAME_CHAIN = 3
const LONGEST_CHAIN_WHILE_LOADING = 3
/** This many microtask hops outlast the promise continuations that a callback sets off. */
const MICROTASK_HOPS = 24
const LOADING = 0
/** A timer for longer than this is a time-out or a clock, and not the action's work put off. */
const LONGEST_POSTPONEMENT_MS = 8000
/** A quicker timer may be the loop that draws what an action has changed. */
const SHORTEST_TICK_MS = 150
const HANDED_ON_MS = 50
const LEAVING = /^(pagehide|unload|beforeunload|visibilitychange)$/

/** The action that a piece of work descends from, since when, and through how many timers. */
interface Cause {
  action: number
  since: number
  depth: number
  /** The time of the input that caused this work. Null for what the page does by itself. */
  actedAt: number | null
  /** The work is a write, or follows from the answer to one. */
  hasWritten?: true
  /** The work is the callback of a timer that repeats, slowly enough to be read. */
  isTick?: boolean
}

const { apply } = Reflect
const nativeSetTimeout = setTimeout.bind(window)
const nativeQueueMicrotask = queueMicrotask.bind(window)
const now = performance.now.bind(performance)

let action = LOADING
let actedAt: number | null = null
let running: Cause | undefined
let requested = false
let isWriting = false
let tickPostedAt = -Infinity
const timers = new Map<unknown, Cause>()
const postponed = new Map<unknown, Cause>()
const requests = new Set<Cause>()
/** Those of any action or of none. */
const openRequests = new Set<Cause>()
const connectionCauses = new WeakMap<object, Cause>()

function currentCause(): Cause {
  const source = window.event?.currentTarget
  // A socket that opens just after an input may have been made for it.
  const isFresh = window.event?.type === 'open' && actedAt !== null && now() - actedAt < REQUESTS_MS
  if (!isFresh && (source instanceof XMLHttpRequest || source instanceof WebSocket || source instanceof EventSource)) {
    return connectionCauses.get(source) ?? { action: -1, since: 0, depth: 0, actedAt: null }
  }
  return running ?? { action, since: now(), depth: 0, actedAt }
}

export const isTouched = (): boolean => actedAt !== null

export function actedMsAgo(): number | null {
  // If the first action on a page only leaves it, what the page sends while unloading cannot come from our input.
  if (LEAVING.test(window.event?.type ?? '') && action <= 1) return null
  const cause = currentCause()
  return cause.actedAt === null ? null : now() - cause.actedAt
}

/** Marks the next request as a possible write. */
export function noteWriting(): void {
  isWriting = true
  nativeQueueMicrotask(() => (isWriting = false))
  if (currentCause().actedAt !== null) postponed.clear()
}

/** A write may be held or on its way for long, and what follows its answer is waited for afresh. */
function afterAnswer(cause: Cause, wasWrite: boolean): Cause {
  return wasWrite && cause.actedAt !== null ? { ...cause, since: now(), hasWritten: true } : cause
}

/** Attributes the current callback, and the microtasks that follow it, to a cause. */
function continueFrom(parent: Cause): void {
  const cause = (running = { ...parent })
  let hops = MICROTASK_HOPS
  const hop = (): void => {
    if (running !== cause) return
    if (hops-- > 0) nativeQueueMicrotask(hop)
    else running = undefined
  }
  nativeQueueMicrotask(hop)
}

function isAwaited(cause: Cause): boolean {
  return cause.action === action && (action !== LOADING || cause.depth < LONGEST_CHAIN_WHILE_LOADING)
}

function isPostponement(delay: number, { actedAt: at, hasWritten, depth }: Cause): boolean {
  return at !== null && !hasWritten && depth < LONGEST_CHAIN_WHILE_LOADING && delay <= LONGEST_POSTPONEMENT_MS
}

function trackTimers(
  start: 'setTimeout' | 'setInterval' | 'requestAnimationFrame',
  cancel: 'clearTimeout' | 'clearInterval' | 'cancelAnimationFrame',
  isShort: (delay: number, cause: Cause) => boolean,
): void {
  const keyOf = (id: unknown): unknown => (start === 'requestAnimationFrame' ? `frame ${String(id)}` : id)
  wrap(window, start, (call, args) => {
    const [callback, ...rest] = args
    if (typeof callback !== 'function') return call(args)
    const cause = currentCause()
    const id = call([
      function (this: unknown, ...given: unknown[]): unknown {
        if (start !== 'setInterval') timers.delete(keyOf(id))
        postponed.delete(keyOf(id))
        const isTick = delay >= SHORTEST_TICK_MS && (start === 'setInterval' || cause.depth > 0)
        continueFrom({ ...cause, depth: cause.depth + 1, isTick })
        return apply(callback, this, given)
      },
      ...rest,
    ])
    const delay = Number(rest[0]) || 0
    if (isAwaited(cause) && isShort(delay, cause)) timers.set(keyOf(id), cause)
    else if (start === 'setTimeout' && isPostponement(delay, cause)) postponed.set(id, cause)
    return id
  })
  wrap(window, cancel, (call, args) => {
    timers.delete(keyOf(args[0]))
    postponed.delete(keyOf(args[0]))
    return call(args)
  })
}

/** Returns the function that ends the request. */
function beginRequest(cause: Cause): () => void {
  const request = { ...cause }
  if (cause.action === action) requested = true
  if (isAwaited(cause)) requests.add(request)
  openRequests.add(request)
  return () => {
    requests.delete(request)
    openRequests.delete(request)
  }
}

function trackPromise(call: (args: unknown[]) => unknown, args: unknown[]): Promise<unknown> {
  const promise = call(args) as Promise<unknown>
  const cause = currentCause()
  const wasWrite = isWriting
  const end = beginRequest(cause)
  // The page gets the derived promise, so a rejection that it ignores is still reported as unhandled.
  return promise.finally(() => {
    end()
    continueFrom({ ...afterAnswer(cause, wasWrite), isTick: false })
  })
}

function trackRequests(): void {
  wrap(window, 'fetch', trackPromise)
  for (const reader of ['arrayBuffer', 'blob', 'formData', 'json', 'text'] as const)
    wrap(Response.prototype, reader, trackPromise)

  wrap(XMLHttpRequest.prototype, 'send', (call, args, self) => {
    const request = self as XMLHttpRequest
    const cause = currentCause()
    connectionCauses.set(request, cause)
    const wasWrite = isWriting
    const end = beginRequest(cause)
    const onAnswer = (): unknown => connectionCauses.set(request, afterAnswer(cause, wasWrite))
    request.addEventListener('readystatechange', onAnswer, { once: true, capture: true })
    request.addEventListener('loadend', end, { once: true })
    try {
      return call(args)
    } catch (error) {
      end()
      throw error
    }
  })

  // A socket message may get no reply, so the wait for one is short, and only that first message counts as caused.
  wrap(WebSocket.prototype, 'send', (call, args, self) => {
    const socket = self as WebSocket
    const result = call(args)
    const cause = currentCause()
    if (!isAwaited(cause)) return result
    connectionCauses.set(socket, cause)
    const end = beginRequest(cause)
    const finish = (): void => {
      end()
      connectionCauses.delete(socket)
    }
    socket.addEventListener('message', finish, { once: true })
    nativeSetTimeout(finish, SOCKET_REPLY_MS)
    return result
  })
}

const isOwnTick = (): boolean => running?.isTick === true && running.actedAt === null

/** React and others draw what a timer has changed in a message that they post to themselves. */
function followsOwnTick(): boolean {
  return running ? isOwnTick() : now() - tickPostedAt < HANDED_ON_MS && (actedAt ?? 0) < tickPostedAt
}

function answer(question: ActivityQuestion): boolean {
  const anyWithin = (ms: number, causes: Iterable<Cause>): boolean =>
    [...causes].some(({ since }) => now() - since < ms)
  if (question === 'working') return anyWithin(TIMERS_MS, timers.values()) || anyWithin(REQUESTS_MS, requests)
  if (question === 'unanswered') return requests.size > 0
  if (question === 'ticking') return followsOwnTick()
  if (question === 'requested') return requested
  if (question === 'postponed') return postponed.size > 0
  if (question === 'loading') return anyWithin(LOADING_MS, openRequests)
  if (question === 'pending')
    return [...requests, ...postponed.values()].some((cause) => cause.actedAt !== null && isAwaited(cause))
  action++
  actedAt = now()
  requested = false
  timers.clear()
  requests.clear()
  return false
}

export function trackActivity(): void {
  trackTimers('setTimeout', 'clearTimeout', (delay) => delay <= LONGEST_TIMER_MS)
  trackTimers('setInterval', 'clearInterval', (delay) => delay <= LONGEST_TIMER_MS && action !== LOADING)
  trackTimers('requestAnimationFrame', 'cancelAnimationFrame', (_, { depth }) => depth < LONGEST_FRAME_CHAIN)
  trackRequests()
  wrap(MessagePort.prototype, 'postMessage', (call, args) => {
    tickPostedAt = isOwnTick() ? now() : -Infinity
    return call(args)
  })
  keepListening(() => {
    window.addEventListener(ACTIVITY_EVENT, (event) => {
      if (answer((event as CustomEvent<ActivityQuestion>).detail)) event.preventDefault()
    })
    // The person's input comes with no action, and an action's may reach a frame that was not told of it.
    for (const type of ['pointerdown', 'keydown', 'input'])
      window.addEventListener(type, ({ isTrusted }) => isTrusted && (actedAt = now()), true)
  })
}
