import { z } from 'zod'
import { RunId } from '../model/runs.ts'

export interface Contract {
  input: z.ZodType
  output: z.ZodType
  /**
   * Whether a run's live view address may use this command, on that run alone. With `watching`, the watch-only address
   * may too. Everything else needs the engine's token.
   */
  inLiveView?: true | 'watching'
  /**
   * The output is not redacted, because clients send it back unchanged. Hiding a name that is also somebody's password
   * would corrupt it, and reveal that it is a password. Such output must hold no password and no seed.
   */
  unredacted?: true
}

export const nothing = z.object({})
export const done = z.null()
export const run = z.object({ runId: RunId })
/** `watchEndpoint` shows the same view, and can neither drive nor approve. */
export const started = z.object({ runId: RunId, liveViewEndpoint: z.string(), watchEndpoint: z.string() })

export const clientsOwn = {
  /** Used for this run instead of the vault's, and never kept. */
  apiKey: z.string().optional(),
  /** The run is interrupted if this connection closes before it ends. */
  endsWithClient: z.boolean().default(false),
}
