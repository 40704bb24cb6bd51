interface Emitter {
  on: (event: never, listener: never) => unknown
  off: (event: never, listener: never) => unknown
}

/** A session's listeners on a tab or a context, which may go on to serve another session. */
export class Subscriptions {
  readonly #removals: (() => void)[] = []

  /** The emitter's own `on`, for listeners that `close` removes. */
  of<Source extends Emitter>(source: Source): Source['on'] {
    return (event, listener) => {
      this.#removals.push(() => void source.off(event, listener))
      return source.on(event, listener)
    }
  }

  close(): void {
    for (const remove of this.#removals.splice(0)) remove()
  }
}
