import { expect, test, vi } from 'vitest'
import { Releases } from '#main/upkeep/releases'
import { serveSite } from '#test/support/site'
import { testHost } from '../api/engine.ts'

const PAGE = 'https://releases.example/latest'

test.for([
  ['1.2.3', { tag_name: 'v1.10.0', html_url: PAGE }, '1.10.0'],
  ['1.2.3-beta', { tag_name: '1.2.3', html_url: PAGE }, '1.2.3'],
  ['1.2.3', { tag_name: 'v1.2.3', html_url: PAGE }, null],
  ['1.2.3', { tag_name: 'v0.9.9', html_url: PAGE }, null],
  ['1.2.3', { tag_name: 'v2.0.0', html_url: 'file:///program' }, null],
  ['1.2.3', { message: 'Not Found' }, null],
] as const)('%s, with %j as the latest release, is told of %s, and asks once', async ([version, latest, newer]) => {
  const asked: (string | undefined)[] = []
  const site = await serveSite({
    '/latest': (request, response) => {
      asked.push(request.url)
      response.end(JSON.stringify(latest))
    },
  })
  const openPage = vi.fn(async (_url: string) => {})
  const source = new URL('/latest', site.url).href
  const releases = new Releases({ ...(await testHost()), version, releases: { source, openPage } })

  expect(await releases.newer()).toEqual(newer && { version: newer, url: PAGE })
  await releases.openPage()
  expect(openPage.mock.calls).toEqual(newer ? [[PAGE]] : [])
  expect(asked).toEqual(['/latest'])
})
