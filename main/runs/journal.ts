import { appendFileSync, closeSync, fdatasync, mkdirSync, openSync } from 'node:fs'
import { promisify } from 'node:util'
import { Changes } from '#main/browser/changes'
import type { Redactor } from '#main/vault/redactor'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { RunEvent, RunHappening } from '#shared/events'
import { journalPath } from './journal-file.ts'

/** A live run's events, one JSON line each. Nothing gets in without passing the redactor. */
export class Journal {
  readonly events: RunEvent[]
  /** Resolves if a line cannot be written. None is written after that, so that only the last can be torn. */
  readonly broken: Promise<WheelhouseError>
  readonly #file: number
  readonly #redactor: Redactor
  readonly #changes = new Changes()
  #announceBroken!: (failure: WheelhouseError) => void
  #failure: WheelhouseError | undefined
  #synced: Promise<void> = Promise.resolve()
  #isOver = false

  /** `earlier` is what the file holds already. */
  constructor(folder: string, redactor: Redactor, earlier: RunEvent[] = []) {
    try {
      mkdirSync(folder, { recursive: true })
      this.#file = openSync(journalPath(folder), 'a', 0o600)
    } catch (error) {
      throw unwritable(error)
    }
    this.events = [...earlier]
    this.#redactor = redactor
    this.broken = new Promise((resolve) => (this.#announceBroken = resolve))
  }

  /** The line has left the process when this returns. Watchers hear of it even if it could not be written. */
  append(happening: RunHappening): void {
    if (this.#isOver) return
    // A download's name was redacted when it was saved, and its path must stay true even if a username is part of it.
    const event = { ...(happening.type === 'download' ? happening : this.#redactor.json(happening)), at: Date.now() }
    this.events.push(event)
    this.#isOver = event.type === 'state' && event.state.phase === 'finished'
    this.#changes.notify()
    try {
      if (!this.#failure) appendFileSync(this.#file, `${JSON.stringify(event)}\n`)
    } catch (error) {
      this.#fail(error)
    }
  }

  /** Resolves when all that was appended is on the disk itself, where a power cut leaves it. */
  async sync(): Promise<void> {
    await (this.#synced = this.#synced.then(() => promisify(fdatasync)(this.#file)).catch((error) => this.#fail(error)))
    if (this.#failure) throw this.#failure
  }

  async close(): Promise<void> {
    this.#isOver = true
    this.#changes.notify()
    await this.sync().catch(() => {})
    closeSync(this.#file)
  }

  /** From the first event to the last, in batches. */
  async *follow(signal: AbortSignal): AsyncGenerator<RunEvent[], void> {
    let sent = 0
    for await (const count of this.#changes.follow(() => this.events.length, signal)) {
      yield this.events.slice(sent, count)
      sent = count
      if (this.#isOver && sent === this.events.length) return
    }
  }

  #fail(error: unknown): void {
    this.#announceBroken((this.#failure ??= unwritable(error)))
  }
}

function unwritable(error: unknown): WheelhouseError {
  const message = `The run's journal could not be written (${messageOf(error)}). Nothing is done without it.`
  return new WheelhouseError('failed', message, { cause: error })
}
