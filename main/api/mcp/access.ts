import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { z } from 'zod'
import { isSameToken, newToken } from '#main/base/loopback/guard'
import { Document, type Format } from '#main/base/store/document'
import type { Host } from '#main/host'
import type { McpSetup } from '#shared/model/mcp'

/** Below the ports that any system hands out by chance. */
const PORTS = { first: 20_000, count: 12_000, tries: 5 }

const TOKEN: Format<string | null> = {
  version: 1,
  schema: z.string().min(32).nullable(),
  initial: null,
  standIn: null,
  remedy: 'Move it away, and copy the configuration from Settings into your coding agents again.',
}

/** The ports that a data folder's engine tries in turn, so that a client finds it where it was the last time. */
export function usualPorts(dataFolder: string): number[] {
  const first = PORTS.first + (createHash('sha256').update(dataFolder).digest().readUInt32BE() % PORTS.count)
  return Array.from({ length: PORTS.tries }, (_, index) => first + index)
}

/** The token that opens `/mcp` and nothing else. It outlasts the engine, and is made when it is first asked for. */
export class McpAccess {
  readonly #host: Host
  readonly #engineUrl: string
  readonly #token: Document<string | null>

  private constructor(host: Host, engineUrl: string, token: Document<string | null>) {
    this.#host = host
    this.#engineUrl = engineUrl
    this.#token = token
  }

  static async open(host: Host, engineUrl: string): Promise<McpAccess> {
    return new McpAccess(host, engineUrl, await Document.openAtStart(join(host.dataFolder, 'mcp.json'), TOKEN))
  }

  get damage(): string | null {
    return this.#token.damage
  }

  admits(token: string): boolean {
    return this.#token.data !== null && isSameToken(token, this.#token.data)
  }

  async setup(): Promise<McpSetup> {
    if (this.#token.data === null) await this.#token.update((token) => token ?? newToken())
    const { dataFolder, commandLine = null } = this.#host
    return {
      url: `${this.#engineUrl}/mcp`,
      token: this.#token.data ?? '',
      commandLine,
      dataFolder,
      platform: process.platform,
    }
  }

  renewToken(): Promise<void> {
    return this.#token.update(newToken)
  }

  close(): Promise<void> {
    return this.#token.settled()
  }
}
