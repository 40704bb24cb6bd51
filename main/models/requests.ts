import { type Fetch, request } from '#main/base/network/requests'
import { excessOfJson } from '#shared/commands/json-limits'
import { WheelhouseError } from '#shared/errors'

const LARGEST_REPLY_MB = 4

/** A reply too large or too deep to be parsed. Its message is for the decider, which may do better next time. */
export class OversizedReply extends Error {}

/** In OpenAI's format the arguments of a call are JSON within a string, and the SDK recurses over them. */
function excessOfArguments(text: string): string | null {
  let excess: string | null = null
  try {
    JSON.parse(text, (field, value: unknown) => {
      if (field === 'arguments' && typeof value === 'string') excess ??= excessOfJson(value)
    })
  } catch {
    // Whoever reads the reply says that it is not JSON.
  }
  return excess
}

async function readWithinLimits(response: Response): Promise<Response> {
  if (!response.body) return response
  const chunks: Uint8Array[] = []
  let bytes = 0
  for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
    bytes += chunk.length
    if (bytes > LARGEST_REPLY_MB * 2 ** 20) break
    chunks.push(chunk)
  }
  const text = Buffer.concat(chunks).toString()
  const excess =
    bytes > LARGEST_REPLY_MB * 2 ** 20
      ? `A reply may hold at most ${LARGEST_REPLY_MB} MB.`
      : (excessOfJson(text) ?? excessOfArguments(text))
  if (excess && response.ok) throw new OversizedReply(excess)
  // The status of an error still says what to do about it.
  return new Response(excess ?? text, response)
}

/**
 * The `fetch` for deciders. It hands on only a whole reply that is within the limits, and follows no redirect, which
 * would take a key or a page somewhere else.
 */
export const deciderFetch: Fetch = async (url, init) =>
  readWithinLimits(await request(url, { ...init, redirect: 'manual' }))

/** Gives `ask` a signal that also aborts when the time is up. `who` begins the sentence that says so. */
export async function withinTime<Result>(
  { who, seconds, signal }: { who: string; seconds: number; signal: AbortSignal },
  ask: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const timeUp = AbortSignal.timeout(seconds * 1000)
  try {
    return await ask(AbortSignal.any([signal, timeUp]))
  } catch (error) {
    signal.throwIfAborted()
    if (!timeUp.aborted) throw error
    const message = `${who} did not answer within ${seconds} s. Settings can allow more time for a decision.`
    throw new WheelhouseError('failed', message, { cause: error })
  }
}
