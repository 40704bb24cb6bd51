import { once } from 'node:events'
import type { Server as HttpServer } from 'node:http'
import { type AddressInfo, isIPv6 } from 'node:net'
import { hostname } from 'node:os'
import { createAdaptorServer } from '@hono/node-server'
import { WebSocketServer } from 'ws'
import { LOOPBACK } from '#main/base/loopback/guard'
import { SOCKET_OPTIONS } from '#main/base/loopback/sockets'
import { hasCode } from '#main/base/store/files'
import { messageOf, WheelhouseError } from '#shared/errors'

/** A port, which answers 503 while there are no routes. The engine's is open for as long as the lock names it. */
export class Server {
  routes: { fetch(request: Request, env: object): Response | Promise<Response> } | null = null
  readonly #address: string
  readonly #sockets = new WebSocketServer({ ...SOCKET_OPTIONS, noServer: true })
  readonly #http = createAdaptorServer({
    fetch: (request, env) =>
      this.routes?.fetch(request, env) ?? new Response('Wheelhouse is starting or stopping.', { status: 503 }),
    websocket: { server: this.#sockets },
    // It would otherwise swap the Request and Response of the whole process, the model SDKs' too, for its own.
    overrideGlobalObjects: false,
  }) as HttpServer

  constructor(address = LOOPBACK) {
    this.#address = address
  }

  /** Takes the first of these ports that it can have, where 0 is any free one. Resolves with the server's URL. */
  async listen(...[port = 0, ...others]: number[]): Promise<string> {
    try {
      await once(this.#http.listen(port, this.#address), 'listening')
    } catch (error) {
      if (others.length > 0) return this.listen(...others)
      const cause = hasCode(error, 'EADDRINUSE') ? 'another program is using it.' : messageOf(error)
      throw new WheelhouseError('unavailable', `Could not listen on port ${port}: ${cause}`, { cause: error })
    }
    const { address, port: taken } = this.#http.address() as AddressInfo
    const name = ['0.0.0.0', '::'].includes(address) ? hostname() : isIPv6(address) ? `[${address}]` : address
    return `http://${name}:${taken}`
  }

  disconnectAll(): void {
    for (const socket of this.#sockets.clients) socket.terminate()
    this.#http.closeAllConnections()
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.#http.close(resolve))
    this.disconnectAll()
    await closed
  }
}
