import { Origin } from '#shared/model/accounts'

/** The sites in a field that takes several, and what is wrong with the first that is none. */
export function parseOrigins(typed: string): { origins: string[]; problem: string | undefined } {
  const parsed = typed
    .split(/[\s,;]+/)
    .filter(Boolean)
    // A browser would take `*.example.com` for the name of one host, which nothing then matches.
    .map((address) => ({ address, origin: address.includes('*') ? undefined : Origin.safeParse(address).data }))
  const wrong = parsed.find(({ origin }) => !origin)
  return {
    origins: [...new Set(parsed.flatMap(({ origin }) => origin ?? []))],
    problem: wrong && `“${wrong.address}” is not the address of a site, such as billing.example.com`,
  }
}
