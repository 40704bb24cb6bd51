import { getDomain } from 'tldts'

/** What related addresses share: `example.co.uk` for all its subdomains. An IP address or `localhost` has its port. */
export function siteOf(url: string): string {
  const { hostname, host } = new URL(url)
  return getDomain(hostname, { allowPrivateDomains: true }) ?? host
}
