import type { Changes } from '#main/base/changes'

const LONGEST_TIMER_MS = 2 ** 31 - 1

/**
 * The time by which a session's waits are limited. It stands still while a write is held or on its way, so that neither
 * an operator who thinks nor a site that is slow to save makes a step give up on the page.
 */
export class Clock {
  /** How often it has been stopped. */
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

  /** Returns the function that lets it go on, to be called once. */
  stop(): () => void {
    this.stops++
    if (this.#holders++ === 0) this.#stoppedAt = performance.now()
    return () => {
      if (--this.#holders === 0) this.#stoppedMs += performance.now() - this.#stoppedAt
      this.#changes.notify()
    }
  }

  /** As `setTimeout`. Returns the function that calls it off. */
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
