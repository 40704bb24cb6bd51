import { createHash } from 'node:crypto'

const MOST_SETBACKS = 10
const MOST_REPEATS = 6

/** Notices an agent that gets nowhere: its steps keep failing or changing nothing, or it keeps coming back to one. */
export class StallDetector {
  /** The steps in a row that failed or changed nothing. */
  setbacks = 0
  readonly #times = new Map<string, number>()
  #repeats = 0

  /** `page` is the text that the step was decided on. Null for a step that is fine to repeat, such as waiting. */
  note(step: string, page: string | null, isSetback: boolean): void {
    this.setbacks = isSetback ? this.setbacks + 1 : 0
    if (page === null) return
    // A page that loads again has new refs, and is the same page.
    const key = createHash('sha256')
      .update(step + page.replace(/ ?\[(?:ref=\w+|new)\]/g, ''))
      .digest('base64')
    this.#repeats = (this.#times.get(key) ?? 0) + 1
    this.#times.set(key, this.#repeats)
  }

  /** Halfway to being stopped, the agent is told to find another way. */
  get warnings(): string[] {
    if (this.#repeats < MOST_REPEATS / 2 && this.setbacks < MOST_SETBACKS / 2) return []
    return [
      'You are going round in circles. Do not repeat those steps. Try another way: another control, the keyboard, find, a screenshot, or an address. If there is none, ask the person.',
    ]
  }

  /** Why the operator should have a look. Once said, the count starts again. */
  takeReasonToStop(): string | undefined {
    const complaint =
      this.#repeats >= MOST_REPEATS
        ? `it has taken the same step on the same page ${MOST_REPEATS} times`
        : this.setbacks >= MOST_SETBACKS && `its last ${MOST_SETBACKS} steps failed or changed nothing`
    if (!complaint) return undefined
    this.reset()
    return `The agent is getting nowhere: ${complaint}. Tell it what to try, or take control.`
  }

  reset(): void {
    this.setbacks = 0
    this.#repeats = 0
    this.#times.clear()
  }
}
