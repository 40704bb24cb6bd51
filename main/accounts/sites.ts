import { getDomain } from 'tldts'
import { WebAddress } from '#shared/text/address'

/** What related addresses share: `example.co.uk` for all its subdomains. An IP address or `localhost` has its port. */
export function siteOf(url: string): string {
  const { hostname, host } = new URL(url)
  return getDomain(hostname, { allowPrivateDomains: true }) ?? host
}

/** Those that belong to the site of `url`, or all without one. What is not an address yet has none. */
export function ofSite<Item extends { origins: string[] }>(items: Item[], url: string | undefined): Item[] {
  if (url === undefined) return items
  const address = WebAddress.safeParse(url).data
  const site = address && siteOf(address)
  return items.filter(({ origins }) => origins.some((origin) => siteOf(origin) === site))
}
