import { randomBytes, timingSafeEqual } from 'node:crypto'
import { once } from 'node:events'
import type { IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { type WebSocket, WebSocketServer } from 'ws'
import type { Workspace } from '../workspace.ts'
import { relay } from './relay.ts'

/** A session's CDP WebSocket, on loopback and behind a token. Its clients act for the agent, and only while it drives. */
export class AutomationEndpoint {
  readonly #path = Buffer.from(`/${randomBytes(32).toString('base64url')}`)
  readonly #server: WebSocketServer

  private constructor(workspace: Workspace, agentDrives: () => boolean) {
    this.#server = new WebSocketServer({
      host: '127.0.0.1',
      port: 0,
      verifyClient: ({ req }, answer) =>
        this.#isAuthorised(req) ? answer(agentDrives(), 409, 'The person is driving') : answer(false, 401),
    })
    this.#server.on('connection', (socket) => void serve(socket, workspace).catch(() => socket.terminate()))
  }

  static async open(workspace: Workspace, agentDrives: () => boolean): Promise<AutomationEndpoint> {
    const endpoint = new AutomationEndpoint(workspace, agentDrives)
    await once(endpoint.#server, 'listening')
    return endpoint
  }

  get url(): string {
    return `ws://127.0.0.1:${(this.#server.address() as AddressInfo).port}${this.#path.toString()}`
  }

  /** A client that stayed during a takeover could act, and would hear what the person sends. */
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
  }

  /** Web pages send an Origin, and have no business here. */
  #isAuthorised({ url = '', headers }: IncomingMessage): boolean {
    const path = Buffer.from(url)
    return headers.origin === undefined && path.length === this.#path.length && timingSafeEqual(path, this.#path)
  }
}

async function serve(socket: WebSocket, { tabs, ownInput }: Workspace): Promise<void> {
  // Held back until there is somewhere to send them.
  socket.pause()
  const browser = tabs.lease.context.browser()
  const { targetInfo } = await (await tabs.current.cdp).send('Target.getTargetInfo')
  if (!browser || !targetInfo.browserContextId) return socket.terminate()
  await relay(socket, { browser, contextId: targetInfo.browserContextId, ownInput })
  socket.resume()
}
