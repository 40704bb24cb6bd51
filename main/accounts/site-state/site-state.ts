import { z } from 'zod'
import { siteOf } from '../sites.ts'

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
      /** `isComplete` says whether all of a database's values were copied, where that could be in doubt. */
      indexedDB: z.array(z.looseObject({ name: z.string(), isComplete: z.boolean().optional() })).default([]),
    }),
  ),
})
export type SiteState = z.infer<typeof SiteState>

export const SIGNED_OUT: SiteState = { cookies: [], origins: [] }

const withoutPort = (site: string): string => site.replace(/:\d+$/, '')

/** What belongs to the sites of these origins, with the cookies that other sites' frames keep under them. */
export function ofSites({ cookies, origins }: SiteState, siteOrigins: Iterable<string>): SiteState {
  const sites = Array.from(siteOrigins, siteOf)
  // Cookies are not scoped by port.
  const hosts = sites.map(withoutPort)
  return {
    cookies: cookies.filter(({ domain, partitionKey }) =>
      hosts.includes(withoutPort(siteOf(partitionKey ?? `http://${domain.replace(/^\./, '')}`))),
    ),
    origins: origins.filter(({ origin }) => sites.includes(siteOf(origin))),
  }
}

/** What exactly these origins would be sent, or could read. */
export function ofOrigins({ cookies, origins }: SiteState, allowed: readonly string[]): SiteState {
  const hosts = allowed.map((origin) => new URL(origin).hostname)
  const reaches = (domain: string, host: string): boolean =>
    domain.startsWith('.') ? `.${host}`.endsWith(domain) : host === domain
  return {
    cookies: cookies.filter(({ domain }) => hosts.some((host) => reaches(domain, host))),
    origins: origins.filter(({ origin }) => allowed.includes(origin)),
  }
}
