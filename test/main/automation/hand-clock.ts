import type { Clock } from '#main/automation/triggers/clock'

/** A clock that is moved by hand. As on a real machine, its timers count only the time awake. */
export class HandClock implements Clock {
  readonly #timers = new Set<{ at: number; callback: () => Promise<void> }>()
  #awakeMs = 0
  #offset: number

  constructor(now: string) {
    this.#offset = Date.parse(now)
  }

  now(): number {
    return this.#offset + this.#awakeMs
  }

  after(ms: number, callback: () => Promise<void>): () => void {
    const timer = { at: this.#awakeMs + ms, callback }
    this.#timers.add(timer)
    return () => void this.#timers.delete(timer)
  }

  /** Sleep, or somebody who sets the clock. */
  jumpTo(time: string): void {
    this.#offset = Date.parse(time) - this.#awakeMs
  }

  async runTo(time: string): Promise<void> {
    const end = Date.parse(time) - this.#offset
    for (;;) {
      const [next] = [...this.#timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at)
      this.#awakeMs = next?.at ?? end
      if (!next) return
      this.#timers.delete(next)
      await next.callback()
    }
  }
}
