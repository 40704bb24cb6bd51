import { Changes } from '#main/base/changes'

/** The places for runs in which the agent is driving. They go to runs in the order in which those asked. */
export class Slots {
  readonly #capacity: () => number
  readonly #changes = new Changes()
  /** Those that hold a place, followed by those that wait for one. */
  readonly #line: object[] = []

  constructor(capacity: () => number) {
    this.#capacity = capacity
  }

  /** For when the capacity may have grown. */
  recount(): void {
    this.#changes.notify()
  }

  /**
   * `onWaiting` hears at once whether there is a wait, and again when that is over. For this run there are at least
   * `leastCapacity` places. Returns what frees the place.
   */
  async take(signal: AbortSignal, onWaiting: (isWaiting: boolean) => void, leastCapacity = 0): Promise<() => void> {
    const ticket = {}
    const isUp = (): boolean => this.#line.indexOf(ticket) < Math.max(this.#capacity(), leastCapacity)
    const free = (): void => {
      this.#line.splice(this.#line.indexOf(ticket), 1)
      this.#changes.notify()
    }
    this.#line.push(ticket)
    try {
      if (!isUp()) {
        onWaiting(true)
        await this.#changes.until(isUp, { signal })
      }
      onWaiting(false)
      return free
    } catch (error) {
      free()
      throw error
    }
  }
}
