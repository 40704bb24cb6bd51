import type { Turn } from '#main/browser/turn'

/** A script's own time. What passes between one turn and the next was spent waiting for the person, and is left out. */
export class Clock {
  #elapsed = 0
  #last: { turn: Turn; at: number } | undefined

  /** In milliseconds. */
  read(turn: Turn): number {
    const at = performance.now()
    if (this.#last?.turn === turn) this.#elapsed += at - this.#last.at
    this.#last = { turn, at }
    return this.#elapsed
  }
}
