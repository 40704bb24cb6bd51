import { expect, test } from 'vitest'
import { readCookies } from '#main/browser/launch/site-state'
import { browsers } from '#test/support/browsers'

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
