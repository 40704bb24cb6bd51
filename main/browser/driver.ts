import { WheelhouseError } from '#shared/errors'
import type { Driver } from '#shared/model/runs'

export class NotDriving extends WheelhouseError {
  constructor(who: Driver) {
    super(
      'failed',
      who === 'agent' ? 'The person is driving this session.' : 'Take control first: the agent is driving.',
    )
  }
}

/**
 * Lets one driver at a time act on a session. Everything that the agent or the person does goes through `as`. A
 * handover locks the old driver out at once, waits for its work to end, and only then lets the new one in.
 */
export class DriverGate {
  /** When the current driver was let in, in milliseconds since 1970. */
  since = 0
  #driver: Driver = 'agent'
  #isOpen = true
  #control = new AbortController()
  #handover: Promise<void> = Promise.resolve()
  readonly #work = new Set<Promise<unknown>>()

  /** Who drives, or will as soon as the other's work has unwound. */
  get driver(): Driver {
    return this.#driver
  }

  /** The signal aborts when the other driver is handed control. */
  async as<Result>(who: Driver, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    if (who !== this.#driver || !this.#isOpen) throw new NotDriving(who)
    const running = work(this.#control.signal)
    this.#work.add(running)
    try {
      return await running
    } finally {
      this.#work.delete(running)
    }
  }

  /** `inBetween` runs while nobody drives. */
  handTo(next: Driver, inBetween?: () => Promise<void>): Promise<void> {
    if (next === this.#driver) return this.#handover
    this.#control.abort(new NotDriving(this.#driver))
    const control = (this.#control = new AbortController())
    this.#driver = next
    this.#isOpen = false
    return (this.#handover = Promise.allSettled([this.#handover, ...this.#work])
      .then(inBetween)
      .finally(() => {
        if (control !== this.#control) return
        this.since = Date.now()
        this.#isOpen = true
      }))
  }
}
