import { z } from 'zod'

/** What our code in a page tells the engine unasked. */
export const PageSignal = z.discriminatedUnion('kind', [
  /** The content of a secret field, after each edit. */
  z.object({ kind: z.literal('secret'), id: z.int(), value: z.string() }),
  /** Trusted input arrived. `at` is when the browser made the event, in milliseconds since 1970. */
  z.object({ kind: z.literal('input'), input: z.enum(['pointer', 'key', 'wheel']), at: z.number() }),
  z.object({ kind: z.literal('cursor'), cursor: z.string().regex(/^[a-z-]+$/) }),
  /** The page has put text on the clipboard. */
  z.object({ kind: z.literal('copied'), text: z.string().max(1_000_000) }),
  /** A link has asked for a download, which the browser reports only once the server has answered. */
  z.object({ kind: z.literal('download') }),
  /** An element awaits probing. */
  z.object({ kind: z.literal('probe') }),
])
export type PageSignal = z.infer<typeof PageSignal>
