import { resolve } from 'node:path'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { findBrowser } from '#main/browser/launch/find-browser'
import { openEngine } from '#main/engine'
import { Client } from '#shared/commands/client'
import { testHost } from '#test/main/api/engine'
import { browsers } from '#test/support/browsers'
import { serveSite } from '#test/support/site'
import { link, listed, operate, serveAgent, toolCall } from './operator.ts'

test('the window shows a lent browser, sets the terms of its login, and follows up a goal', async () => {
  const site = await serveSite({
    '/': `<h1>Basket</h1><button onclick="report('paid')">Pay now</button>`,
    '/link': (_, response) => response.writeHead(303, { location: '/', 'set-cookie': 'session=1; HttpOnly' }).end(),
  })
  const engine = await openEngine({ ...(await testHost()), rendererFolder: resolve('out/renderer') }, { browsers })
  onTestFinished(() => engine.close())
  const browser = await chromium.launch({ executablePath: await findBrowser() })
  onTestFinished(() => browser.close())
  const client = new Client(engine.connect())
  async function open(url: string) {
    const page = await browser.newPage({ viewport: { width: 1024, height: 700 } })
    page.setDefaultTimeout(20_000)
    await page.goto(url)
    return { page, ...operate(page) }
  }

  const { runId, watchEndpoint } = await client.call('sessions.open', { url: site.url, client: { name: 'Copilot' } })
  const [{ page, button, sees, standing, takeControl }, watcher] = await Promise.all([
    open(engine.viewUrl),
    open(watchEndpoint),
  ])
  await listed(page, 'Running').getByText('Copilot').click()
  await standing('Copilot is driving')
  expect(await page.getByRole('progressbar').count()).toBe(0)
  await page.getByLabel('Message to Copilot').fill('Mind the total')
  await button('Send').click()
  await sees('You told Copilot')
  const { news } = await client.call('sessions.act', { runId, action: { type: 'click', selector: 'button' } })
  expect(news).toEqual(['The operator says: Mind the total'])

  await watcher.standing('Waiting for approval')
  await watcher.sees('Answer in the Wheelhouse window')
  expect(await watcher.page.getByRole('button', { name: /Approve|Reject|Take control|Stop|Send/ }).count()).toBe(0)
  await takeControl()
  await watcher.standing('Someone is driving')
  await button('Hand back').click()
  await standing('Copilot is driving')
  await client.call('vault.unlock', { passphrase: 'otter-paddles-42' })
  await client.call('sessions.act', { runId, action: { type: 'navigate', url: '/link' } })
  await client.call('sessions.saveLogin', { runId, name: 'Shop' })
  await client.call('sessions.close', { runId })
  await standing('Closed')
  expect(await button('Run again').count()).toBe(0)

  await link(page, 'Accounts').click()
  await button('More for Shop').click()
  await page.getByRole('menuitem', { name: 'What coding agents may do' }).click()
  await page.getByRole('radio', { name: 'Every step' }).click()
  await page.getByLabel('Run scripts without asking').check()
  await button('Save').click()
  await sees('Coding agents ask at every step · Scripts are allowed')

  const { model } = await serveAgent((index) => toolCall('complete', { result: `Answer ${index + 1}` }))
  await client.call('settings.update', { model })
  await page.reload()
  await link(page, 'New run').click()
  await page.getByLabel('Goal').fill('Find the total')
  await page.getByLabel('Start address').fill(site.url)
  await button('Start run').click()
  await sees('Answer 1')
  await page.getByLabel('Follow-up goal').fill('And the tax?')
  await button('Send').click()
  await sees('Answer 2')
  await standing('Follow-up done')
  expect(engine.runs.activeCount).toBe(0)
  await button('Delete').click()
  await button('Delete run').click()
  await expect.poll(() => listed(page, 'Recent').count()).toBe(1)
})
