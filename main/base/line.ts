/** Work that is done one piece after the other, in the order asked. A piece that fails does not hold up the next. */
export class Line {
  #last: Promise<unknown> = Promise.resolve()

  /** Resolves when the work asked for so far has ended, well or not. */
  get settled(): Promise<unknown> {
    return this.#last
  }

  add<Result>(work: () => Promise<Result> | Result): Promise<Result> {
    const done = this.#last.then(work)
    this.#last = done.catch(() => {})
    return done
  }
}
