import type { Turn } from '#main/browser/turn'

/** A script's own time. What it spends waiting for the person, or for the answer to a write, is left out. */
export class Clock {
  #elapsed = 0
  #last: { turn: Turn; at: number } | undefined

  /** In milliseconds. */
  read(turn: Turn): number {
    const at = turn.workspace.clock.now()
    if (this.#last?.turn === turn) this.#elapsed += at - this.#last.at
    this.#last = { turn, at }
    return this.#elapsed
  }
}
