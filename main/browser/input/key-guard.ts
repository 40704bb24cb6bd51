import { setTimeout as sleep } from 'node:timers/promises'
import type { PageDocument } from '../tabs/page-document.ts'

/** One frame that hangs must not hold up the keys for another. */
const ANSWER_MS = 500

/**
 * Blocks the person's keys in a real window while the agent drives. A page cannot tell them from the agent's keys, so
 * the guard is lifted while the agent types.
 */
export class KeyGuard {
  readonly #documents: () => PageDocument[]
  readonly #isWanted: () => boolean
  readonly #guarded = new WeakSet<PageDocument>()
  #sending = 0

  constructor(documents: () => PageDocument[], isWanted: () => boolean) {
    this.#documents = documents
    this.#isWanted = isWanted
  }

  /** Called when a document has arrived or the driver has changed. */
  async update(): Promise<void> {
    const isOn = this.#sending === 0 && this.#isWanted()
    const calls = this.#documents()
      .filter((document) => this.#guarded.has(document) !== isOn)
      .map((document) => {
        this.#guarded[isOn ? 'add' : 'delete'](document)
        return document.call('guardKeys', isOn)
      })
    if (calls.length > 0) await Promise.race([Promise.allSettled(calls), sleep(ANSWER_MS, undefined, { ref: false })])
  }

  async admit<Result>(sendKeys: () => Promise<Result>): Promise<Result> {
    this.#sending++
    try {
      if (this.#isWanted()) await this.update()
      return await sendKeys()
    } finally {
      this.#sending--
      void this.update()
    }
  }
}
