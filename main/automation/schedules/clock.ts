export interface Clock {
  /** In milliseconds since 1970. */
  now(): number
  /** Calls back after this much waking time. Returns the function that calls it off. */
  after(ms: number, callback: () => Promise<void>): () => void
}

export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  after(ms, callback) {
    const timer = setTimeout(() => void callback(), ms).unref()
    return () => clearTimeout(timer)
  },
}
