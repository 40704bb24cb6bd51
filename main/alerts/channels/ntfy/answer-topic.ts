import { randomBytes } from 'node:crypto'
import { Changes } from '#main/base/changes'
import { digestOf } from '#main/base/digest'
import type { NtfySettings } from '#shared/model/alerts/ntfy'
import type { OpenDestination } from '../channel.ts'
import { answerButton, type Button, followAnswers } from './server.ts'

export type Ntfy = OpenDestination<NtfySettings>

const FIRST_PAUSE_MS = 500
/** Often enough for an answer, and slower than ntfy's limit of a request every 5 seconds. */
const LONGEST_PAUSE_MS = 15_000
const MOST_REMEMBERED = 100

export interface AnswerTopicOptions {
  /** The id of the last message that was acted on, in an earlier life of the engine. */
  since?: string
  /** Keeps that id. It is called before a message is acted on. */
  keep?: (id: string) => Promise<void>
  /** One of our buttons was pressed, but it has expired, or is from before a restart. */
  onLapsed?: () => void
}

/**
 * The topic to which a destination's buttons publish, followed over a connection that we open. A button publishes only a
 * random code. What the code means is kept here, in memory, so it cannot be altered and does not outlast the engine.
 */
export class AnswerTopic {
  readonly destination: Ntfy
  /** Resolves when it has been closed, and acts on nothing more. */
  readonly #closed: Promise<void>
  readonly #options: AnswerTopicOptions
  /** Begins each code, which tells a late answer from junk, and from answers to another Wheelhouse. */
  readonly #prefix: string
  readonly #presses = new Map<string, { expiresAt: number; onPress: () => Promise<void> }>()
  readonly #offers = new Changes()
  readonly #closing = new AbortController()
  /** The ids of the last answers. ntfy sends one twice if it arrives just as a connection opens. */
  #seen: string[]

  constructor(destination: Ntfy, options: AnswerTopicOptions = {}) {
    this.destination = destination
    this.#options = options
    this.#prefix = `${digestOf(destination.id)}.`
    this.#seen = options.since ? [options.since] : []
    this.#closed = this.#follow(this.#closing.signal)
  }

  /** `onPress` is called for every press in time. The next press waits for it. */
  button(label: string, onPress: () => Promise<void>): Button {
    const now = Date.now()
    for (const [code, { expiresAt }] of this.#presses) if (expiresAt <= now) this.#presses.delete(code)
    const code = this.#prefix + randomBytes(24).toString('base64url')
    this.#presses.set(code, { expiresAt: now + this.destination.answerMinutes * 60_000, onPress })
    this.#offers.notify()
    return answerButton(this.destination, label, code)
  }

  close(): Promise<void> {
    this.#closing.abort()
    return this.#closed
  }

  async #follow(signal: AbortSignal): Promise<void> {
    for (let pauseMs = FIRST_PAUSE_MS; !signal.aborted; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
      try {
        for await (const { event, id, message } of followAnswers(this.destination, this.#seen.at(-1), signal)) {
          if (event === 'message') await this.#take(id, message.trim())
          else pauseMs = FIRST_PAUSE_MS
        }
      } catch {
        // The server keeps the answers meanwhile. If it refuses us, the next alert says so.
      }
      const offered = this.#presses.size
      await this.#offers.until(() => this.#presses.size !== offered, { signal, timeoutMs: pauseMs }).catch(() => {})
    }
  }

  async #take(id: string, code: string): Promise<void> {
    if (!code.startsWith(this.#prefix) || this.#seen.includes(id)) return
    this.#seen = [...this.#seen.slice(-MOST_REMEMBERED), id]
    await this.#options.keep?.(id)
    this.#closing.signal.throwIfAborted()
    const press = this.#presses.get(code)
    if (press && Date.now() < press.expiresAt) await press.onPress()
    else this.#options.onLapsed?.()
  }
}
