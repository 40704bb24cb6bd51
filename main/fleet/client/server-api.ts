import { once } from 'node:events'
import { WebSocket } from 'ws'
import { z } from 'zod'
import { parseJson } from '#main/base/json'
import { LARGEST_MESSAGE_MB, MB } from '#main/base/loopback/sockets'
import { request, socketOptionsFor } from '#main/base/network/requests'
import { adviceAfter } from '#main/base/network/unreachable'
import { isTransientStatus } from '#main/models/back-off'
import { explainIssues, messageOf, WheelhouseError } from '#shared/errors'

const PATIENCE_MS = 60_000
const PING_MS = 10_000
const LONGEST_QUOTE = 300

const Complaint = z.object({ error: z.string() })

/** The server has understood, and says no. Asking again would not help. */
export class Refused extends WheelhouseError {
  readonly status: number

  constructor(status: number, message: string) {
    super('usage', message)
    this.status = status
  }
}

/** A line that a network has cut stays open at both ends until something is sent. */
export function hangUpWhenSilent(socket: WebSocket): void {
  let hasAnswered = true
  const timer = setInterval(() => {
    if (!hasAnswered) return socket.terminate()
    hasAnswered = false
    socket.ping()
  }, PING_MS).unref()
  socket.on('pong', () => (hasAnswered = true)).once('close', () => clearInterval(timer))
}

/** A server of the fleet, as its workers and the desktop app reach it. A failure that may pass is `unavailable`. */
export class ServerApi {
  readonly baseUrl: string
  readonly headers: Record<string, string>

  constructor(baseUrl: string, token: string | undefined) {
    this.baseUrl = baseUrl.replace(/\/+$/, '')
    this.headers = token ? { authorization: `Bearer ${token}` } : {}
  }

  /** `route` is a method and a path, as in `POST /jobs`. An answer with no content is parsed as undefined. */
  async ask<Reply>(route: string, reply: z.ZodType<Reply>, body?: object, timeoutMs = PATIENCE_MS): Promise<Reply> {
    const [method, path = ''] = route.split(' ')
    const { status, text } = await request(this.baseUrl + path, {
      method,
      headers: { ...this.headers, ...(body && { 'content-type': 'application/json' }) },
      body: body && JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutMs),
    })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch((error: unknown) => this.#unreached(error))

    if (status === 401) throw this.#refusedToken()
    if (status >= 300) {
      const message = Complaint.safeParse(parseJson(text)).data?.error
      const told = message ?? `${this.baseUrl} answered with error ${status}. ${text.slice(0, LONGEST_QUOTE)}`.trim()
      throw isTransientStatus(status) ? new WheelhouseError('unavailable', told) : new Refused(status, told)
    }
    const { data, error } = reply.safeParse(parseJson(text))
    if (!error) return data
    throw new WheelhouseError(
      'failed',
      `${this.baseUrl} does not answer as a server of workers does. Check the address. (${explainIssues(error)})`,
    )
  }

  async openSocket(path: string): Promise<WebSocket> {
    const socket = new WebSocket(this.baseUrl.replace(/^http/, 'ws') + path, {
      ...socketOptionsFor(this.baseUrl),
      headers: this.headers,
      handshakeTimeout: PING_MS,
      maxPayload: LARGEST_MESSAGE_MB * MB,
    })
    // What comes along with the handshake would be gone before the caller listens. Its channel resumes the socket.
    socket.once('open', () => socket.pause())
    await once(socket, 'open').catch((error: unknown) => {
      if (messageOf(error).endsWith('response: 401')) throw this.#refusedToken()
      this.#unreached(error)
    })
    hangUpWhenSilent(socket)
    return socket
  }

  #refusedToken(): Refused {
    return new Refused(401, `${this.baseUrl} does not take this token. It is missing, mistyped or revoked.`)
  }

  #unreached(error: unknown): never {
    throw new WheelhouseError(
      'unavailable',
      `The server at ${this.baseUrl} could not be reached. ${adviceAfter(error, this.baseUrl)}`,
    )
  }
}
