import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { siteOf } from '#main/accounts/sites'
import { isCommandAddress } from '#main/writes/addresses'
import { Origin, VaultName } from '#shared/model/accounts'
import { fragmentOf, routeOf } from '#shared/model/route'
import { WebAddress } from '#shared/text/address'
import { asName, nameOfSite, namer } from '#shared/text/names'
import { anyText, damaged, oneOf, runs, soup } from './fuzz.ts'

// These are only parsed. Nothing is requested.
const parts = oneOf(
  'https:// http: HTTP:// file: javascript: // / \\ : :80 :99999 @ . a.example localhost [::1] xn-- ? # %zz',
)
const typed = fc.oneof(
  soup(parts, { most: 5 }),
  damaged('https://ada:pw@www.shop.example:8080/a/delete?id=7#/b', parts),
)

test('an address that is accepted is of the web, has a site, and is accepted again unchanged', async () => {
  const property = fc.property(typed, (text) => {
    const { data: address } = WebAddress.safeParse(text)
    expect(Origin.safeParse(text).success).toBe(address !== undefined)
    if (address === undefined) return
    const origin = Origin.parse(address)
    expect(origin).toMatch(/^https?:\/\/./)
    expect([WebAddress.parse(address), Origin.parse(origin)]).toEqual([address, origin])
    expect(siteOf(address)).toBe(siteOf(origin))
    VaultName.parse(namer([])(nameOfSite(origin)))
  })
  await fc.assert(property, runs(1000))
})

test('a link that deletes is known as one, whatever else is in its query', async () => {
  const property = fc.property(typed, (text) => {
    expect(() => isCommandAddress(text)).not.toThrow()
    expect(isCommandAddress(`https://shop.example/?do=delete&q=${encodeURIComponent(text.toWellFormed())}`)).toBe(true)
  })
  await fc.assert(property, runs(300))
})

test('any title gives a name that the vault takes, or none', async () => {
  const titles = fc
    .tuple(fc.nat(60), anyText, oneOf('𠮷 é a'))
    .map(([count, text, last]) => 'a'.repeat(count) + text + last)
  const property = fc.property(fc.oneof(anyText, titles), (title) => {
    const name = asName(title)
    if (name !== '') expect(VaultName.parse(name)).toBe(name)
  })
  await fc.assert(property, runs(300))
})

test('any fragment leads to a screen, whose own fragment leads there too', async () => {
  const fragments = soup(fc.oneof(oneOf('# runs routines batches recordings vault'), fc.uuid()), { glue: '/', most: 4 })
  const property = fc.property(fragments, (fragment) => {
    expect(routeOf(fragmentOf(routeOf(fragment)))).toEqual(routeOf(fragment))
  })
  await fc.assert(property, runs(200))
})
