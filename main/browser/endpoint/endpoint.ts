import { once } from 'node:events'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { type WebSocket, WebSocketServer } from 'ws'
import { Guard, isSameToken, LOOPBACK, newToken, type Refusal } from '#main/base/loopback/guard'
import { SOCKET_OPTIONS } from '#main/base/loopback/sockets'
import type { Workspace } from '../workspace.ts'
import { relay } from './relay.ts'

/** A session's CDP WebSocket, on loopback and behind a token. Its clients act for the agent, and only while it drives. */
export class AutomationEndpoint {
  readonly #path = `/${newToken()}`
  readonly #guard = new Guard()
  readonly #http = createServer((request, response) => {
    const { status = 426, message = 'This address is a WebSocket.', headers } = this.#check(request) ?? {}
    response.writeHead(status, { ...headers, 'content-type': 'text/plain' }).end(message)
  })
  readonly #server: WebSocketServer

  private constructor(workspace: Workspace, files: string[], agentDrives: () => boolean) {
    this.#server = new WebSocketServer({
      ...SOCKET_OPTIONS,
      server: this.#http,
      verifyClient: ({ req }, answer) => {
        const refusal = this.#check(req)
        if (refusal) answer(false, refusal.status, refusal.message, refusal.headers)
        else answer(agentDrives(), 409, 'The person is driving')
      },
    })
    this.#server.on('connection', (socket) => void serve(socket, workspace, files).catch(() => socket.terminate()))
  }

  /** `files` are the paths that clients may upload to a page. */
  static async open(workspace: Workspace, files: string[], agentDrives: () => boolean): Promise<AutomationEndpoint> {
    const endpoint = new AutomationEndpoint(workspace, files, agentDrives)
    endpoint.#http.listen(0, LOOPBACK)
    await once(endpoint.#server, 'listening')
    return endpoint
  }

  get url(): string {
    return `ws://${LOOPBACK}:${(this.#server.address() as AddressInfo).port}${this.#path}`
  }

  /** Called on a takeover, since a connected client could still act and would see what the person sends. */
  async disconnectAll(): Promise<void> {
    const closing = Array.from(this.#server.clients, (socket) => {
      socket.terminate()
      return once(socket, 'close')
    })
    await Promise.allSettled(closing)
  }

  async close(): Promise<void> {
    await this.disconnectAll()
    this.#server.close()
    this.#http.close().closeAllConnections()
  }

  #check(request: IncomingMessage): Refusal | null {
    return this.#guard.check(request, isSameToken(request.url ?? '', this.#path) ? { name: 'automation' } : null)
  }
}

async function serve(socket: WebSocket, workspace: Workspace, files: string[]): Promise<void> {
  const { tabs } = workspace
  // An error is always followed by a close, but without a listener it would end the process.
  socket.on('error', () => {})
  // Messages wait until the relay is ready for them.
  socket.pause()
  const browser = tabs.lease.context.browser()
  const { targetInfo } = await (await tabs.current.cdp).send('Target.getTargetInfo')
  if (!browser || !targetInfo.browserContextId) return socket.terminate()
  await relay(socket, browser, { workspace, contextId: targetInfo.browserContextId, files })
  socket.resume()
}
