/** Work on one subject takes turns, in the order asked. Different subjects do not wait for each other. */
export class Turns {
  readonly #last = new Map<string, Promise<void>>()

  take<Result>(subject: string, work: () => Promise<Result>): Promise<Result> {
    const turn = (this.#last.get(subject) ?? Promise.resolve()).then(work)
    const leave = (): void => {
      if (this.#last.get(subject) === over) this.#last.delete(subject)
    }
    const over = turn.then(leave, leave)
    this.#last.set(subject, over)
    return turn
  }

  /** Resolves when the work asked for so far has ended, well or not. */
  async settled(): Promise<void> {
    await Promise.all(this.#last.values())
  }
}
