import { z } from 'zod'

const Entries = z.array(z.object({ name: z.string(), value: z.string() }))

/** Loose, so that what Playwright adds, such as a partition key, is kept. */
const Cookie = z.looseObject({
  name: z.string(),
  value: z.string(),
  domain: z.string(),
  path: z.string(),
  /** Seconds since 1970, or -1 for a session cookie. */
  expires: z.number(),
  httpOnly: z.boolean(),
  secure: z.boolean(),
  sameSite: z.enum(['Strict', 'Lax', 'None']),
  partitionKey: z.string().optional(),
})

/** What keeps a browser signed in: Playwright's storage state, and the sessionStorage that it leaves out. */
export const SiteState = z.object({
  cookies: z.array(Cookie),
  origins: z.array(
    z.object({
      origin: z.string(),
      localStorage: Entries,
      sessionStorage: Entries.default([]),
      indexedDB: z.array(z.looseObject({ name: z.string() })).default([]),
    }),
  ),
})
export type SiteState = z.infer<typeof SiteState>

export const SIGNED_OUT: SiteState = { cookies: [], origins: [] }
