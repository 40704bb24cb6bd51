import type { Changes } from '#main/base/changes'

const LONGEST_TIMER_MS = 2 ** 31 - 1

/**
 * The clock for a session's time-outs. It stops while a write is held or in flight, so that a step does not time out
 * because the operator is thinking or the site is slow to save.
 */
export class Clock {
  /** How many times the clock has been stopped. */
  stops = 0
  readonly #changes: Changes
  #holders = 0
  #stoppedAt = 0
  #stoppedMs = 0

  constructor(changes: Changes) {
    this.#changes = changes
  }

  get isStopped(): boolean {
    return this.#holders > 0
  }

  /** In milliseconds, from no particular moment. */
  now(): number {
    return (this.isStopped ? this.#stoppedAt : performance.now()) - this.#stoppedMs
  }

  /** Returns the function that restarts the clock, which must be called exactly once. */
  stop(): () => void {
    this.stops++
    if (this.#holders++ === 0) this.#stoppedAt = performance.now()
    return () => {
      if (--this.#holders === 0) this.#stoppedMs += performance.now() - this.#stoppedAt
      this.#changes.notify()
    }
  }

  /** Like `setTimeout`, but on this clock. Returns the function that cancels the timer. */
  after(ms: number, callback: () => void): () => void {
    const due = this.now() + ms
    let cancel = (): void => {}
    const check = (): void => {
      cancel()
      if (this.now() >= due) callback()
      else if (this.isStopped) cancel = this.#changes.listen(() => !this.isStopped && check())
      else wait()
    }
    const wait = (): void => {
      const timer = setTimeout(check, Math.min(Math.max(0, due - this.now()), LONGEST_TIMER_MS))
      cancel = () => clearTimeout(timer)
    }
    wait()
    return () => cancel()
  }
}
