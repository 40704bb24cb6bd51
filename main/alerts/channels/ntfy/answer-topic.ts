import { randomBytes } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { Changes } from '#main/base/changes'
import { digestOf } from '#main/base/digest'
import { SerialQueue } from '#main/base/queues'
import type { NtfySettings } from '#shared/model/alerts/ntfy'
import type { OpenDestination } from '../channel.ts'
import { answerButton, type Button, followAnswers } from './server.ts'

export type Ntfy = OpenDestination<NtfySettings>

const FIRST_PAUSE_MS = 500
/** Often enough for an answer, and slower than ntfy's limit of a request every 5 seconds. */
const LONGEST_PAUSE_MS = 15_000
const MOST_REMEMBERED = 100
/** For a server that stores at once, and then for one that is slow or stores in batches. */
const CATCH_UP_PAUSES_MS = [2000, 10_000]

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
  readonly #following: Promise<void>
  readonly #options: AnswerTopicOptions
  /** Begins each code, which tells a late answer from junk, and from answers to another Wheelhouse. */
  readonly #prefix: string
  readonly #presses = new Map<string, { expiresAt: number; onPress: () => Promise<void> }>()
  readonly #offers = new Changes()
  readonly #takes = new SerialQueue()
  readonly #closing = new AbortController()
  /** The ids of the last answers. ntfy sends one twice if it arrives just as a connection opens. */
  #seen: string[]

  constructor(destination: Ntfy, options: AnswerTopicOptions = {}) {
    this.destination = destination
    this.#options = options
    this.#prefix = `${digestOf(destination.id)}.`
    this.#seen = options.since ? [options.since] : []
    this.#following = this.#follow(this.#closing.signal)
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

  /** Resolves when it acts on nothing more. */
  async close(): Promise<void> {
    this.#closing.abort()
    await this.#following
    await this.#takes.settled
  }

  async #follow(signal: AbortSignal): Promise<void> {
    for (let pauseMs = FIRST_PAUSE_MS; !signal.aborted; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
      const since = this.#seen.at(-1)
      const connection = new AbortController()
      try {
        for await (const { event, id, message } of followAnswers(this.destination, since, signal)) {
          if (event === 'open') void this.#catchUp(since, connection.signal)
          if (event === 'message') await this.#take(id, message)
          else pauseMs = FIRST_PAUSE_MS
        }
      } catch {
        // The server keeps the answers meanwhile. If it refuses us, the next alert says so.
      }
      connection.abort()
      const offered = this.#presses.size
      await this.#offers.until(() => this.#presses.size !== offered, { signal, timeoutMs: pauseMs }).catch(() => {})
    }
  }

  /** ntfy tells its listeners of a message before it stores it, so a connection that opens in between is never sent it. */
  async #catchUp(since: string | undefined, signal: AbortSignal): Promise<void> {
    for (const pauseMs of CATCH_UP_PAUSES_MS) {
      try {
        await sleep(pauseMs, undefined, { signal })
        for await (const { id, message } of followAnswers(this.destination, since, signal, { isPoll: true }))
          await this.#take(id, message)
      } catch {
        // The next look, or the next connection, asks again.
      }
    }
  }

  #take(id: string, message: string): Promise<void> {
    const code = message.trim()
    return this.#takes.add(async () => {
      if (!code.startsWith(this.#prefix) || this.#seen.includes(id)) return
      this.#closing.signal.throwIfAborted()
      this.#seen = [...this.#seen.slice(-MOST_REMEMBERED), id]
      await this.#options.keep?.(id)
      this.#closing.signal.throwIfAborted()
      const press = this.#presses.get(code)
      if (press && Date.now() < press.expiresAt) await press.onPress()
      else this.#options.onLapsed?.()
    })
  }
}
