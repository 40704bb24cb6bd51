import { siteOf } from '../sites.ts'
import type { SiteState } from './site-state.ts'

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
