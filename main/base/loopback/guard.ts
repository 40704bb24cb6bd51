import { createHash, randomBytes, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { RateLimit } from './rate-limit.ts'

export const LOOPBACK = '127.0.0.1'
export const REQUESTS_A_SECOND = 300
export const MOST_SOCKETS = 16

const WRONG_ADDRESS = 'This address is wrong, or Wheelhouse has restarted since it was given out.'

export const isLoopback = (name: string): boolean => name === LOOPBACK || name === 'localhost'

export interface GuardOptions {
  requestsASecond?: number
  /** Host names to accept besides localhost and 127.0.0.1. */
  hostNames?: string[] | 'any'
}

/** The client that a token identifies. */
export interface TokenHolder {
  name: string
  mostSockets?: number
}

export interface Refusal {
  status: 401 | 403 | 429
  message: string
  /** The headers repeat the message, since a refused WebSocket gets no response body. */
  headers: Record<string, string>
}

export const newToken = (): string => randomBytes(32).toString('base64url')

const digest = (text: string): Buffer => createHash('sha256').update(text).digest()

/** Compares in constant time, even when the lengths differ. */
export const isSameToken = (a: string, b: string): boolean => timingSafeEqual(digest(a), digest(b))

function refusal(status: Refusal['status'], message: string): Refusal {
  return { status, message, headers: { 'wheelhouse-refusal': message, ...(status === 429 && { 'retry-after': '1' }) } }
}

/**
 * The checks that every local server makes on a request: its Host, Origin and token, and the client's rate and open
 * sockets.
 */
export class Guard {
  /** All wrong tokens share one counter, so they cannot use up the allowance of a real client. */
  readonly #rate: RateLimit<string | undefined>
  readonly #sockets = new Map<string, number>()
  readonly #options: Required<GuardOptions>

  constructor({ requestsASecond = REQUESTS_A_SECOND, hostNames = [] }: GuardOptions = {}) {
    this.#options = { requestsASecond, hostNames }
    this.#rate = new RateLimit(requestsASecond)
  }

  /** `holder` is null when the token is wrong. Returns null for a request that may go on. */
  check(request: IncomingMessage, holder: TokenHolder | null, wrongToken = WRONG_ADDRESS): Refusal | null {
    const { host = '', origin, upgrade } = request.headers
    const { requestsASecond, hostNames } = this.#options
    // Any port will do, so that a tunnel works. A name that a web page has pointed at this machine will not.
    const name = host.replace(/:\d+$/, '')
    if (hostNames !== 'any' && !isLoopback(name) && !hostNames.includes(name))
      return refusal(403, `Wheelhouse answers only as ${[LOOPBACK, 'localhost', ...hostNames].join(' or ')}.`)
    if (origin !== undefined && origin !== `http://${host}`) return refusal(403, 'Other sites may not call Wheelhouse.')
    if (!this.#rate.admits(holder?.name))
      return refusal(429, `A client may make at most ${requestsASecond} requests a second.`)
    if (!holder) return refusal(401, wrongToken)
    return upgrade === undefined ? null : this.#countSocket(request, holder)
  }

  /** A socket is counted before its handshake, so that many opened at once cannot slip past the limit. */
  #countSocket({ socket }: IncomingMessage, { name, mostSockets = MOST_SOCKETS }: TokenHolder): Refusal | null {
    const open = this.#sockets.get(name) ?? 0
    if (open >= mostSockets) return refusal(429, `A client may keep at most ${mostSockets} WebSockets open.`)
    if (socket.closed) return null
    this.#sockets.set(name, open + 1)
    socket.once('close', () => {
      const left = (this.#sockets.get(name) ?? 1) - 1
      if (left === 0) this.#sockets.delete(name)
      else this.#sockets.set(name, left)
    })
    return null
  }
}
