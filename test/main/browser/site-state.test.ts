import { expect, onTestFinished, test } from 'vitest'
import { SIGNED_OUT, SiteState } from '#main/accounts/site-state/site-state'
import { captureSiteState, readCookies, restoreSiteState } from '#main/browser/launch/site-state'
import { browsers } from '#test/support/browsers'
import { browse } from '#test/support/session'

// About every second context leaves the question unanswered, and a run that waited for it could never end.
test('reading the cookies ends, though the context closes meanwhile', async () => {
  const readings = []
  for (let round = 0; round < 8; round++) {
    const lease = await browsers.lease({ kind: 'hidden' })
    readings.push(readCookies(lease))
    await lease.release()
  }
  for (const cookies of await Promise.all(readings)) expect(cookies ?? []).toEqual([])
})

test('a database comes back as it was, or not at all if it holds a key or a file', async () => {
  const pages = {
    '/': `<script>
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)))
      async function storeOf(name) {
        const request = Object.assign(indexedDB.open(name), { onupgradeneeded: () => request.result.createObjectStore('all') })
        return (await result(request)).transaction('all', 'readwrite').objectStore('all')
      }
      async function fill() {
        const key = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 128 }, false, ['encrypt'])
        const values = { key: { key }, file: new Map([[1, new Blob(['a'])]]), plain: { at: new Date(5), claims: {} } }
        for (const [name, value] of Object.entries(values)) await result((await storeOf(name)).put(value, 1))
      }
      const read = async () => [(await indexedDB.databases()).map(({ name }) => name), await result((await storeOf('plain')).get(1))]
    </script>`,
  }
  const { session, page, url } = await browse(pages)
  await page().evaluate('fill()')
  const state = await captureSiteState(session.workspace.tabs, SIGNED_OUT, { whole: true })

  const lease = await browsers.lease({ kind: 'hidden' })
  onTestFinished(() => lease.release())
  await restoreSiteState(lease, SiteState.parse(JSON.parse(JSON.stringify(state))))
  await lease.page.goto(url)
  expect(await lease.page.evaluate('read()')).toEqual([['plain'], { at: new Date(5), claims: {} }])
})
