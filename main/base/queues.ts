/** Runs tasks one at a time, in the order in which they were added. A task that fails does not hold up the next. */
export class SerialQueue {
  #last: Promise<unknown> = Promise.resolve()

  /** Resolves when every task added so far has succeeded or failed. */
  get settled(): Promise<unknown> {
    return this.#last
  }

  add<Result>(task: () => Promise<Result> | Result): Promise<Result> {
    const done = this.#last.then(task)
    this.#last = done.catch(() => {})
    return done
  }
}

/** A serial queue for each key. Tasks with different keys do not wait for each other. */
export class KeyedQueue {
  readonly #last = new Map<string, Promise<void>>()

  add<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const done = (this.#last.get(key) ?? Promise.resolve()).then(task)
    const forget = (): void => {
      if (this.#last.get(key) === settled) this.#last.delete(key)
    }
    const settled = done.then(forget, forget)
    this.#last.set(key, settled)
    return done
  }

  /** Resolves when every task added so far has succeeded or failed. */
  async settled(): Promise<void> {
    await Promise.all(this.#last.values())
  }
}
