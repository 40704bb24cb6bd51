import { expect, onTestFinished, test } from 'vitest'
import { reportOf } from '#shared/text/run-report'
import { browsers } from '#test/support/browsers'
import { serveSite } from '#test/support/site'
import { inTurn, runEngine } from '../runs/run-engine.ts'

test("a run's report shows its steps and pictures, and a page's words as text", async () => {
  const { client, startOn } = await runEngine()
  const site = await serveSite({ '/': '<button>&lt;script>document.title = 1&lt;/script></button>' })
  const steps = inTurn({ type: 'click', selector: 'button' }, { type: 'complete', result: '<b>12</b> & more' })
  const { run, ending } = await startOn(site, steps, { approve: 'all' })
  await ending()

  const lease = await browsers.lease({ kind: 'hidden' })
  const { page } = lease
  onTestFinished(() => lease.release())
  await page.setContent((await reportOf(client, run.id)).text)
  expect(await page.innerText('body')).toMatch(/Unconfirmed · .*<b>12<\/b> & more.*1\. Click the button "<script>/s)
  expect(await page.locator('script, b').count()).toBe(0)
  expect(await page.getByAltText('The page after step 1').evaluate((img: HTMLImageElement) => img.naturalWidth)).toBe(
    1280,
  )
})
