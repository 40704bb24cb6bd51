/**
 * Our code in the page's world and our code in the isolated one share only the DOM. They talk through events on the
 * window, which leave no global behind.
 */

export const ACTIVITY_EVENT = 'wheelhouse:activity'
export const POINT_EVENT = 'wheelhouse:point'
export const COPIED_EVENT = 'wheelhouse:copied'
export const DECLINED_EVENT = 'wheelhouse:declined'
export const PRINT_EVENT = 'wheelhouse:print'
export const SENDING_EVENT = 'wheelhouse:sending'
export const RELEASE_EVENT = 'wheelhouse:release'
export const REPLY_EVENT = 'wheelhouse:reply'

/** `begin` starts an action. The others are questions, to which cancelling the event answers yes. */
export type ActivityQuestion =
  'begin' | 'working' | 'unanswered' | 'requested' | 'postponed' | 'pending' | 'loading' | 'ticking'

/** The page is about to send something. For a message on a socket, cancelling the event holds it until its release. */
export interface Sending {
  /** `FORM` for a form that is submitted, and `WS` for a message on a socket. */
  method: string
  url: string
  /** How long ago the input that caused it came. Null if the page sends it by itself. */
  actedMsAgo: number | null
  message?: { id: number; text: string }
}

export interface Release {
  id: number
  /** `watch` sends the message and reports its reply. */
  fate: 'pass' | 'watch' | 'drop'
}

/** `withdrawn`: the socket had closed before the message could leave. `lost`: it closed before any reply. */
export interface SocketReply {
  id: number
  fate: 'withdrawn' | 'lost' | 'silence' | 'answered'
  text?: string
}

/** How the engine reaches our code in a worker, which has no isolated world. */
export interface WorkerWorld {
  /** Resolves to the signals so far, once there are any. */
  takeSignals(): Promise<unknown[]>
  release(release: Release): void
}

// Taken before the page's own scripts can replace them.
const { parse, stringify } = JSON
const NativeEvent = CustomEvent

/** A detail crosses between the worlds most surely as text. */
export const eventWith = (type: string, detail: unknown): CustomEvent<string> =>
  new NativeEvent(type, { detail: stringify(detail), cancelable: true, composed: true })

export const detailOf = <Detail>(event: Event): Detail => parse((event as CustomEvent<string>).detail) as Detail
