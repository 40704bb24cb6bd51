import { setTimeout as sleep } from 'node:timers/promises'
import { WheelhouseError } from '#shared/errors'
import { NeedsMending } from './needs-mending.ts'

const FIRST_WAIT_MS = 500
const LONGEST_WAIT_MS = 30_000
const GIVE_UP_MS = 120_000
const BRIEF_WAITS = 3

/** A failure that may pass by itself. Deciding changes nothing, so the request is safe to repeat. */
export class TransientError extends WheelhouseError {
  /** How long the server asked to be left alone. */
  readonly retryAfterMs: number

  constructor(message: string, retryAfterMs = 0) {
    super('failed', /[.!?]$/.test(message) ? message : `${message}.`)
    this.retryAfterMs = retryAfterMs
  }
}

export const isTransientStatus = (status: number): boolean => status === 408 || status === 429 || status >= 500

/** Retry-After is in seconds or is a date. OpenAI and Azure add a finer header of their own. */
export function retryAfterMs(headers: Headers): number {
  const after = headers.get('retry-after') ?? ''
  return Math.max(
    0,
    Number(headers.get('retry-after-ms')) || Number(after) * 1000 || Date.parse(after) - Date.now() || 0,
  )
}

function inWords(ms: number): string {
  if (ms >= GIVE_UP_MS) return `${Math.round(ms / 60_000)} minutes`
  return `${ms < 10_000 ? Number((ms / 1000).toFixed(1)) : Math.round(ms / 1000)} s`
}

export interface BackOff {
  signal: AbortSignal
  /** Called before each wait, with its reason and its length. */
  onNotice(text: string): void
  /** Whether to go on for minutes and then turn to the operator, rather than fail after a few tries. */
  isWorthWaiting(): boolean
}

/** Repeats `request` for as long as it rejects with a `TransientError`, up to a time limit. */
export async function withBackOff<Result>(backOff: BackOff, request: () => Promise<Result>): Promise<Result> {
  const { signal } = backOff
  let since: number | undefined
  for (let waits = 0; ; waits++) {
    try {
      return await request()
    } catch (error) {
      signal.throwIfAborted()
      if (!(error instanceof TransientError)) throw error
      since ??= performance.now()
      const spentMs = performance.now() - since
      // The jitter keeps runs that were refused together from coming back together.
      const ownMs = Math.min(FIRST_WAIT_MS * 2 ** waits, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2)
      const isOver = spentMs + error.retryAfterMs > GIVE_UP_MS
      if (!backOff.isWorthWaiting() && (isOver || waits >= BRIEF_WAITS)) throw error
      if (isOver) {
        const outlook =
          spentMs > GIVE_UP_MS
            ? `This has gone on for ${inWords(spentMs)}.`
            : `It asks for a wait of ${inWords(error.retryAfterMs)}.`
        throw new NeedsMending(`${error.message} ${outlook} Resume the run later, or choose another model in Settings.`)
      }
      const waitMs = Math.max(ownMs, error.retryAfterMs)
      backOff.onNotice(`${error.message} Trying again in ${inWords(waitMs)}.`)
      await sleep(waitMs, undefined, { signal }).catch(() => signal.throwIfAborted())
    }
  }
}
