import { type Engine, FolderInUse, openEngine } from '#main/engine'
import type { Host } from '#main/host'
import type { Channel } from '#shared/commands/protocol'
import { WheelhouseError } from '#shared/errors'
import { connectToOwner } from './remote.ts'

/** A way to the data folder's engine, whichever process that is in. */
export class EngineLink {
  readonly #host: Host
  #engine: Engine | null = null
  #opening: Promise<void> | null = null
  #isClosed = false

  constructor(host: Host) {
    this.#host = host
  }

  /** The engine, if it is in this process. */
  get engine(): Engine | null {
    return this.#engine
  }

  /** Becomes the owner if there is none, so calling it again after a channel closed takes over from one that left. */
  async connect(): Promise<Channel> {
    while (!this.#isClosed) {
      if (this.#engine) return this.#engine.connect()
      await (this.#opening ??= this.#tryToOwn().finally(() => (this.#opening = null)))
      const remote = this.#engine ? null : await connectToOwner(this.#host.dataFolder)
      if (remote) return remote.channel
    }
    throw new WheelhouseError('failed', 'Wheelhouse is shutting down.')
  }

  /** Closes the engine if it is in this process. Another process's engine goes on. */
  async close(): Promise<void> {
    this.#isClosed = true
    // Whoever called `connect` is told if the opening failed.
    await this.#opening?.catch(() => {})
    await this.#engine?.close()
  }

  async #tryToOwn(): Promise<void> {
    try {
      this.#engine = await openEngine(this.#host)
    } catch (error) {
      if (!(error instanceof FolderInUse)) throw error
    }
  }
}
