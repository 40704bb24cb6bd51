import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { findBrowser } from '#main/browser/launch/find-browser'
import { openEngine } from '#main/engine'
import { testHost } from '#test/main/api/engine'
import { browsers } from '#test/support/browsers'
import { storeRuns } from '#test/support/stored-runs'
import { link, listed, operate } from './operator.ts'

test("the operator finds a weekday's download, reads a long run back to its start, and lets old runs go", async () => {
  const host = { ...(await testHost()), rendererFolder: resolve('out/renderer') }
  await storeRuns(host.dataFolder, [
    { goal: 'Pay the rent', daysAgo: 1, status: 'failed', error: 'Could not open a.test: net::ERR_EMPTY_RESPONSE.' },
    ...Array.from({ length: 54 }, (_, index) => ({ goal: `Check ticket ${index}`, daysAgo: 1 })),
    { goal: 'Fetch the invoices', daysAgo: 4, downloads: ['march.pdf'], steps: 230 },
    { goal: 'Fetch the statement', daysAgo: 40, downloads: ['statement.csv'] },
  ])
  const engine = await openEngine(host, { browsers })
  onTestFinished(() => engine.close())
  const browser = await chromium.launch({ executablePath: await findBrowser() })
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ viewport: { width: 1024, height: 700 }, locale: 'en-US', timezoneId: 'UTC' })
  page.setDefaultTimeout(20_000)
  const { button, sees, standing } = operate(page)
  await page.goto(engine.viewUrl)

  await link(page, 'History').click()
  await standing('57 runs')
  expect(await listed(page, 'Recent').count()).toBe(15)
  await sees('Could not open a.test. The connection failed.')
  await button('Next page').click()
  await sees('Fetch the statement')

  await page.getByLabel('Has downloads').check()
  await standing('2 matching runs')
  const then = new Date(engine.runs.history.list().at(-2)!.createdAt)
  const label = then.toLocaleDateString('en-US', { weekday: 'long', month: 'short', day: 'numeric', timeZone: 'UTC' })
  const days = await page.getByLabel('Day', { exact: true }).getByRole('option').allInnerTexts()
  await page.getByLabel('Day', { exact: true }).selectOption(days.find((day) => day.startsWith(label))!)
  await standing('1 matching run')
  await button('Open march.pdf').click()
  await expect
    .poll(() => host.openFile.mock.lastCall)
    .toEqual([expect.stringMatching(/march\.pdf$/), { reveal: false }])

  await link(page, 'Fetch the invoices').click()
  const steps = page.getByRole('region', { name: 'Steps' }).getByRole('listitem')
  await expect.poll(() => steps.count()).toBe(100)
  await sees('$57.50')
  await button('Show earlier steps').click()
  await expect.poll(() => steps.count()).toBe(200)
  // The step that was at the top is still in sight.
  expect((await page.getByText('Open invoice 131').boundingBox())!.y).toSatisfy((y) => y > 0 && y < 700)
  await button('Show earlier steps').click()
  await expect.poll(() => steps.count()).toBe(230)
  expect(await button('Show earlier steps').count()).toBe(0)

  await page.goBack()
  await standing('1 matching run')
  await link(page, 'Settings').click()
  await sees(/for 57 runs/)
  await page.getByLabel('Keep finished runs').selectOption('For 30 days')
  await button('Delete 1 run').click()
  await sees(/for 56 runs/)

  await page.getByLabel('Download folder').fill('~/no such folder')
  await page.keyboard.press('Tab')
  await sees(`There is no folder ${join(homedir(), 'no such folder')}.`)

  await listed(page, 'Recent').getByText('Pay the rent').click()
  const failure = page.getByRole('alert').filter({ hasText: 'The connection failed.' })
  expect(await failure.innerText()).not.toContain('net::')
  await failure.getByRole('button', { name: 'Details' }).click()
  await sees('net::ERR_EMPTY_RESPONSE')
})
