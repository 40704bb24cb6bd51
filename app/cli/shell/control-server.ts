import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { Guard, isSameToken, LOOPBACK, newToken } from '#main/base/loopback/guard'
import type { Reply, Route } from './control-client.ts'
import { failure, type Result } from './result.ts'

const LARGEST_REQUEST_MB = 4

export interface Call {
  body: unknown
  remark: (text: string) => void
  /** Aborts when the caller has gone. */
  gone: AbortSignal
}

export type Routes = Record<Route, (call: Call) => Promise<Result>>

async function answer(request: IncomingMessage, response: ServerResponse, handle: Routes[Route]): Promise<void> {
  const gone = new AbortController()
  response.once('close', () => gone.abort(new Error('The request was withdrawn: its command has gone.')))
  response.writeHead(200, { 'content-type': 'application/x-ndjson' })
  const lineOf = (reply: Reply): string => `${JSON.stringify(reply)}\n`
  const remark = (text: string): void => void response.write(lineOf({ remark: text }))
  const result = await json(request)
    .then((body) => handle({ body, remark, gone: gone.signal }))
    .catch(failure)
  response.end(lineOf(result))
}

export interface ControlServer {
  port: number
  token: string
  /** Resolves once the requests that it has are answered. */
  close(): Promise<void>
}

/** A session's control port, behind the same guard as the engine's. */
export async function serveControl(routes: Routes): Promise<ControlServer> {
  const token = newToken()
  const guard = new Guard()
  const answering = new Set<Promise<unknown>>()
  const server = createServer((request, response) => {
    const { method, url = '', headers } = request
    const refuse = (status: number, message: string, more = {}): void =>
      void response
        .writeHead(status, { 'content-type': 'application/json', ...more })
        .end(JSON.stringify(failure(message).line))
    const holder = isSameToken(headers.authorization ?? '', `Bearer ${token}`) ? { name: 'shell' } : null
    const refusal = guard.check(request, holder, 'This port needs the token in session.json.')
    if (refusal) return refuse(refusal.status, refusal.message, refusal.headers)
    if (method !== 'POST' || !Object.hasOwn(routes, url)) return refuse(404, 'There is no such route.')
    if (!(Number(headers['content-length']) <= LARGEST_REQUEST_MB * 2 ** 20))
      return refuse(413, `A request must state its length, of at most ${LARGEST_REQUEST_MB} MB.`)
    const closed = new Promise((resolve) => response.once('close', resolve))
    answering.add(closed)
    void closed.then(() => answering.delete(closed))
    void answer(request, response, routes[url as Route])
  })
  await once(server.listen(0, LOOPBACK), 'listening')
  async function close(): Promise<void> {
    server.close()
    await Promise.all(answering)
  }
  return { port: (server.address() as AddressInfo).port, token, close }
}
