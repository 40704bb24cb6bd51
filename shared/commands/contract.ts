import { z } from 'zod'
import { RunId } from '../model/runs.ts'

export interface Contract {
  input: z.ZodType
  output: z.ZodType
  /**
   * What a run's own live view address may use, on that run alone, and with `watching` also the one that only watches.
   * Everything else needs the engine's token.
   */
  inLiveView?: true | 'watching'
  /**
   * A client writes it back as it got it, so a name that is also somebody's password must come whole. Hiding it there
   * would even tell that it is one. It must hold no password and no seed.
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
