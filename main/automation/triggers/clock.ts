export interface Clock {
  /** In milliseconds since 1970. */
  now(): number
  /** Calls back after this much time, not counting sleep. Returns the function that cancels the timer. */
  after(ms: number, callback: () => Promise<void>): () => void
}

export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  after(ms, callback) {
    const timer = setTimeout(() => void callback(), ms).unref()
    return () => clearTimeout(timer)
  },
}
