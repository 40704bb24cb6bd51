/** Limits each client to a number of requests a second, counted in fixed windows. */
export class RateLimit<Client = void> {
  readonly #perSecond: number
  readonly #counts = new Map<Client, number>()
  #since = -Infinity

  constructor(perSecond: number) {
    this.#perSecond = perSecond
  }

  admits(client: Client): boolean {
    const now = performance.now()
    if (now - this.#since >= 1000) {
      this.#since = now
      this.#counts.clear()
    }
    const count = (this.#counts.get(client) ?? 0) + 1
    this.#counts.set(client, count)
    return count <= this.#perSecond
  }
}
