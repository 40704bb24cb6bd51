import { WheelhouseError } from '#shared/errors'

/** Knows who still needs the engine: its runs, and the commands that are connected. Viewers do not count. */
export class Lifetime {
  readonly #holders = new Set<object>()
  readonly #onIdle: (() => void) | undefined
  #isOver = false

  /** Without `onIdle`, only `end` ends it. */
  constructor(onIdle?: () => void) {
    this.#onIdle = onIdle
  }

  get isOver(): boolean {
    return this.#isOver
  }

  /** Either the engine stays until `holder` is released, or this throws. There is no moment in between. */
  hold(holder: object): void {
    if (this.#isOver) throw new WheelhouseError('failed', 'Wheelhouse is shutting down.')
    this.#holders.add(holder)
  }

  release(holder: object): void {
    if (this.#holders.delete(holder)) this.endIfIdle()
  }

  endIfIdle(): void {
    if (this.#isOver || this.#holders.size > 0 || !this.#onIdle) return
    this.end()
    this.#onIdle()
  }

  end(): void {
    this.#isOver = true
  }
}
