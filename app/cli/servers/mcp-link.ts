import type { Client } from '#shared/commands/client'
import { isOver } from '#shared/model/runs'
import { withEngine } from '../engine/with-engine.ts'

/** Long enough for the browser to stay warm while an agent thinks. */
const LINGER_MS = 2 * 60_000

interface Lease {
  client: Promise<Client>
  end: () => Promise<void>
}

/**
 * The link to the engine for a process that lives for days and is mostly idle. It holds the engine only while there is
 * work, since an engine that a command has started runs no schedules. If the engine ends, it connects to the next.
 */
export class McpLink {
  #lease: Lease | undefined
  #calls = 0
  #idleTimer: NodeJS.Timeout | undefined

  readonly withClient = async <Result>(work: (client: Client) => Promise<Result>): Promise<Result> => {
    this.#calls++
    try {
      return await work(await (this.#lease ??= this.#take()).client)
    } finally {
      this.#calls--
      this.#linger()
    }
  }

  async close(): Promise<void> {
    const lease = this.#lease
    this.#lease = undefined
    await lease?.end()
  }

  #take(): Lease {
    let letGo: (() => void) | undefined
    let over: Promise<void>
    const ended = new Promise<void>((resolve) => (letGo = resolve))
    const forget = (): void => {
      if (this.#lease?.client === client) this.#lease = undefined
    }
    const client = new Promise<Client>((resolve, reject) => {
      over = withEngine(async (held) => {
        resolve(held)
        await Promise.race([ended, held.closed])
        forget()
      }).catch((error: unknown) => {
        forget()
        reject(error)
      })
    })
    return {
      client,
      end() {
        letGo?.()
        return over
      },
    }
  }

  #linger(): void {
    clearTimeout(this.#idleTimer)
    this.#idleTimer = setTimeout(() => void this.#closeIfIdle().catch(() => {}), LINGER_MS).unref()
  }

  async #closeIfIdle(): Promise<void> {
    const timer = this.#idleTimer
    const runs = (await (await this.#lease?.client)?.call('runs.list', {})) ?? []
    if (this.#calls > 0 || timer !== this.#idleTimer) return
    if (runs.some(({ status }) => !isOver(status))) this.#linger()
    else await this.close()
  }
}
