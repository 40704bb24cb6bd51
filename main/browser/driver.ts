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
 * One driver at a time. All that the agent or the person does to a session is done inside `as`, and a change of
 * driver shuts out the old one at once, waits until its work has unwound, and only then lets in the new one.
 */
export class DriverGate {
  /** When the current driver was let in, in milliseconds since 1970. */
  since = 0
  #driver: Driver = 'agent'
  #isOpen = true
  #tenure = new AbortController()
  #handover: Promise<void> = Promise.resolve()
  readonly #work = new Set<Promise<unknown>>()

  /** Who drives, or will as soon as the other's work has unwound. */
  get driver(): Driver {
    return this.#driver
  }

  /** The signal aborts when the other driver is handed control. */
  async as<Result>(who: Driver, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    if (who !== this.#driver || !this.#isOpen) throw new NotDriving(who)
    const running = work(this.#tenure.signal)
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
    this.#tenure.abort(new NotDriving(this.#driver))
    const tenure = (this.#tenure = new AbortController())
    this.#driver = next
    this.#isOpen = false
    return (this.#handover = Promise.allSettled([this.#handover, ...this.#work])
      .then(inBetween)
      .finally(() => {
        if (tenure !== this.#tenure) return
        this.since = Date.now()
        this.#isOpen = true
      }))
  }
}
