import { appendFileSync, closeSync, fdatasync, mkdirSync, openSync } from 'node:fs'
import { promisify } from 'node:util'
import { Changes } from '#main/base/changes'
import { replaceFile } from '#main/base/store/files'
import type { Redactor } from '#main/secrets/redactor'
import { type Scrub, scrubberOf } from '#main/secrets/scrub'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { RunEvent, RunHappening } from '#shared/model/runs/events'
import { journalPath, linesOf, withoutSecrets } from '../history/journal-file.ts'
import { isSealedMessage } from '../history/sealed-messages.ts'

/**
 * A live run's events, one JSON line each. Nothing gets in without passing the redactor, and a secret that becomes known
 * later is taken out of the lines before.
 */
export class Journal {
  readonly events: RunEvent[]
  /** Resolves if a line cannot be written. None is written after that, so that only the last can be torn. */
  readonly broken: Promise<WheelhouseError>
  readonly #path: string
  readonly #redactor: Redactor
  readonly #changes = new Changes()
  readonly #newSecrets: string[] = []
  readonly #scrubListeners = new Set<(scrub: Scrub) => void>()
  readonly #stopListening: () => void
  /** Undefined while the file is being replaced, which Windows refuses for one that is open. */
  #file: number | undefined
  #announceBroken!: (failure: WheelhouseError) => void
  #failure: WheelhouseError | undefined
  #synced: Promise<void> = Promise.resolve()
  #isOver = false

  /** `earlier` is what the file holds already. */
  constructor(folder: string, redactor: Redactor, earlier: RunEvent[] = []) {
    this.#path = journalPath(folder)
    try {
      mkdirSync(folder, { recursive: true })
      this.#file = openSync(this.#path, 'a', 0o600)
    } catch (error) {
      throw unwritable(error)
    }
    this.events = [...earlier]
    this.#redactor = redactor
    this.broken = new Promise((resolve) => (this.#announceBroken = resolve))
    this.#stopListening = redactor.onSecret((secret) => {
      // A page may give away several at once.
      if (this.#newSecrets.push(secret) === 1) queueMicrotask(() => this.#scrub(scrubberOf(this.#newSecrets.splice(0))))
    })
  }

  /** The line has left the process when this returns, unless a scrub is under way. Watchers hear of it in any case. */
  append(happening: RunHappening): void {
    if (this.#isOver) return
    const event = { ...withoutSecrets(happening, (value) => this.#redactor.json(value)), at: Date.now() }
    this.events.push(event)
    this.#isOver = event.type === 'state' && event.state.phase === 'finished'
    this.#changes.notify()
    try {
      if (!this.#failure && this.#file !== undefined) appendFileSync(this.#file, linesOf([event]))
    } catch (error) {
      this.#fail(error)
    }
  }

  /** Resolves when all that was appended is on the disk itself, where a power cut leaves it. */
  async sync(): Promise<void> {
    await this.#inTurn((file) => promisify(fdatasync)(file))
    if (this.#failure) throw this.#failure
  }

  async close(): Promise<void> {
    this.#isOver = true
    this.#changes.notify()
    this.#stopListening()
    await this.sync().catch(() => {})
    await this.#inTurn((file) => this.#letGo(file))
  }

  /** Writes the texts of the sealed messages into the file. Call it once the secrets of their takeover are known. */
  unsealMessages(): void {
    const sealed = this.events.filter(isSealedMessage)
    for (const message of sealed)
      Object.assign(message, { text: this.#redactor.text(message.text), isSealed: undefined })
    if (sealed.length > 0) this.#rewrite()
  }

  /** New secrets are known, and have been taken out of the events. */
  onScrub(listener: (scrub: Scrub) => void): void {
    this.#scrubListeners.add(listener)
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

  #scrub(scrub: Scrub): void {
    const scrubbed = this.events.map((event) => withoutSecrets(event, scrub))
    const hasChanged = JSON.stringify(scrubbed) !== JSON.stringify(this.events)
    if (hasChanged) for (const [index, event] of scrubbed.entries()) this.events[index] = event
    for (const listener of this.#scrubListeners) listener(scrub)
    if (hasChanged) this.#rewrite()
  }

  #rewrite(): void {
    void this.#inTurn(async (file) => {
      const { length } = this.events
      this.#letGo(file)
      await replaceFile(this.#path, linesOf(this.events))
      this.#file = openSync(this.#path, 'a')
      appendFileSync(this.#file, linesOf(this.events.slice(length)))
    })
  }

  #letGo(file: number): void {
    this.#file = undefined
    closeSync(file)
  }

  #inTurn(work: (file: number) => Promise<void> | void): Promise<void> {
    return (this.#synced = this.#synced
      .then(() => (this.#file === undefined ? undefined : work(this.#file)))
      .catch((error: unknown) => this.#fail(error)))
  }

  #fail(error: unknown): void {
    this.#announceBroken((this.#failure ??= unwritable(error)))
  }
}

function unwritable(error: unknown): WheelhouseError {
  const message = `The run's journal could not be written (${messageOf(error)}). Nothing is done without it.`
  return new WheelhouseError('failed', message, { cause: error })
}
