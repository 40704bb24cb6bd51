export interface WaitOptions {
  signal?: AbortSignal
  timeoutMs?: number
}

/**
 * Lets code wait for a condition on some state, or follow that state, without polling. The state's owner calls
 * `notify`.
 */
export class Changes {
  readonly #listeners = new Set<() => void>()

  notify(): void {
    for (const listener of this.#listeners) listener()
  }

  /** Returns the function that stops listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  /** Resolves to whether the condition came true in time. Rejects when the signal aborts. */
  async until(condition: () => boolean, { signal, timeoutMs }: WaitOptions = {}): Promise<boolean> {
    signal?.throwIfAborted()
    if (condition()) return true
    const isMet = await new Promise<boolean>((resolve) => {
      const finish = (result: boolean): void => {
        stopListening()
        clearTimeout(timer)
        signal?.removeEventListener('abort', giveUp)
        resolve(result)
      }
      const giveUp = (): void => finish(false)
      const stopListening = this.listen(() => condition() && finish(true))
      const timer = timeoutMs === undefined ? undefined : setTimeout(giveUp, Math.max(0, timeoutMs))
      signal?.addEventListener('abort', giveUp)
    })
    signal?.throwIfAborted()
    return isMet
  }

  /** Yields the current value and then each newer one, skipping those that the consumer was too slow for. */
  async *follow<Value>(
    read: () => Value | undefined,
    signal: AbortSignal,
    isSame: (a: Value | undefined, b: Value | undefined) => boolean = Object.is,
  ): AsyncGenerator<Value, void> {
    let last: Value | undefined
    while (await this.until(() => !isSame(read(), last), { signal }).catch(() => false)) {
      last = read()
      if (last !== undefined) yield last
    }
  }
}
