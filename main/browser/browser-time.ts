/** Converts the browser's time of day to ours. They are the same, unless the browser is on another machine. */
export class BrowserTime {
  #behindMs = 0

  /** `ask` gets the browser's time, which it must have read between our question and its answer. */
  async compare(ask: () => Promise<number>): Promise<void> {
    const askedAt = Date.now()
    const time = await ask()
    this.#behindMs = Math.min(Math.max(this.#behindMs, askedAt - time), Date.now() - time)
  }

  toOurs(time: number): number {
    return time + this.#behindMs
  }
}
