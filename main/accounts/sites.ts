import { getDomain } from 'tldts'
import { WebAddress } from '#shared/text/address'

/**
 * The site of an address: `example.co.uk` for all of its subdomains. For an IP address or `localhost` it includes the
 * port.
 */
export function siteOf(url: string): string {
  const { hostname, host } = new URL(url)
  return getDomain(hostname, { allowPrivateDomains: true }) ?? host
}

/** The items that belong to the site of `url`, or all of them without `url`. An incomplete address matches none. */
export function ofSite<Item extends { origins: string[] }>(items: Item[], url: string | undefined): Item[] {
  if (url === undefined) return items
  const address = WebAddress.safeParse(url).data
  const site = address && siteOf(address)
  return items.filter(({ origins }) => origins.some((origin) => siteOf(origin) === site))
}
