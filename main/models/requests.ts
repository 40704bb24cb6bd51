import { messageOf, WheelhouseError } from '#shared/errors'

/** How long Node's `fetch` waits for an answer to begin. */
const BUILT_IN_PATIENCE_SECONDS = 300

/** A `fetch` that can wait this long. It follows no redirect, which would take a key or a page somewhere else. */
export async function fetchThatWaits(seconds: number): Promise<typeof fetch> {
  if (seconds < BUILT_IN_PATIENCE_SECONDS) return (url, init) => fetch(url, { ...init, redirect: 'manual' })
  const undici = await import('undici')
  const patient = { redirect: 'manual', dispatcher: new undici.Agent({ headersTimeout: 0, bodyTimeout: 0 }) } as const
  // The same function as Node's, with type declarations of its own.
  const send = undici.fetch as unknown as typeof fetch
  return (url, init) => send(url, { ...init, ...patient })
}

/** Gives `request` a signal that also aborts when the time is up. `who` begins the sentence that says so. */
export async function withinTime<Result>(
  { who, seconds, signal }: { who: string; seconds: number; signal: AbortSignal },
  request: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const timeUp = AbortSignal.timeout(seconds * 1000)
  try {
    return await request(AbortSignal.any([signal, timeUp]))
  } catch (error) {
    signal.throwIfAborted()
    if (!timeUp.aborted) throw error
    const message = `${who} did not answer within ${seconds} s. Settings can allow more time for a decision.`
    throw new WheelhouseError('failed', message, { cause: error })
  }
}

/** `fetch` says only "fetch failed". What happened is at the end of its chain of causes. */
export function rootCause(error: unknown): string {
  if (error instanceof AggregateError) return rootCause(error.errors[0])
  return error instanceof Error && error.cause !== undefined ? rootCause(error.cause) : messageOf(error)
}
