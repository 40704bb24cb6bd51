import { expect, test } from 'vitest'
import { findOwner } from '#main/base/store/lock'
import { refOf } from '#test/support/decide-endpoint'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { auditor } from './axe.ts'
import { needsElectron, openWindow } from './electron.ts'
import { link, listed, operate, serveAgent, setUpModel, toolCall } from './operator.ts'
import { runInTerminal } from './terminal.ts'

needsElectron()

test('a run that was killed in the middle of a payment resumes, and asks whether it went through', async () => {
  const dataFolder = await temporaryFolder()
  let payments = 0
  const site = await serveSite({
    '/': `<form action="/pay" method="post"><label>Amount <input name="amount" value="120.00"></label><button>Pay now</button></form>`,
    '/pay': () => payments++,
  })
  await runInTerminal(dataFolder, 'Pay the bill', site.url, (request, index) =>
    index === 0 ? { type: 'click', ref: refOf(request, 'Pay now') } : { type: 'complete' },
  )
  const engine = await findOwner(dataFolder)
  const { page } = await openWindow(dataFolder)
  const { view, button, sees, standing, takeControl } = operate(page)
  await listed(page, 'Needs you').click()
  await page.getByLabel('Always for this kind of change').check()
  await button('Approve').click()
  await expect.poll(() => payments).toBe(1)
  process.kill(engine!.pid, 'SIGKILL')

  await standing('Interrupted')
  await sees('not known whether it took effect')
  const audit = await auditor(page)
  await audit('interrupted')
  await button('Run again').click()
  await page.getByRole('dialog').getByText('1 change may have been made last time').waitFor()
  await button('Cancel').click()
  await button('Resume').click()
  await page.getByRole('region', { name: 'What it has changed so far' }).getByText('120.00').waitFor()
  await button('Resume run').click()
  await view.waitFor()
  await page.getByRole('region', { name: 'Did it go through?' }).getByText('120.00').waitFor()
  await audit('doubt')
  await takeControl()
  await button('Hand back').click()
  await button('It went through').click()
  await standing('Unconfirmed')
  expect(await page.getByText('not known whether it took effect').count()).toBe(0)
  expect(payments).toBe(1)

  await link(page, 'Accounts').click()
  await page.getByRole('tab', { name: 'Always allowed' }).click()
  await audit('standing approvals')
  await button('Take back “Pay now”').click()
  await sees('Nothing is always allowed')
})

test('a refused key holds the run until it is mended in Settings, whose draft outlives the screen', async () => {
  const site = await serveSite({ '/': '<h1>Total: 12 crates</h1>' })
  const { model, requests } = await serveAgent((index) => {
    if (index === 0) return { status: 429, message: 'Slow down' }
    return index === 1 ? { status: 401, message: 'Wrong key' } : toolCall('complete', { result: '12 crates' })
  })
  const { page } = await openWindow(await temporaryFolder(), { WHEELHOUSE_VAULT_KEY: 'correct horse battery' })
  const { button, sees, standing } = operate(page)
  await setUpModel(page, model)
  await link(page, 'New run').click()
  await page.getByLabel('Goal').fill('Count the crates')
  await page.getByLabel('Start address').fill(site.url)
  await button('Start run').click()

  await sees('The model cannot be used')
  await page.getByRole('region', { name: 'Steps' }).getByText(/again/).waitFor()
  const audit = await auditor(page)
  await audit('refused key')
  await link(page, 'Open Settings').click()
  await page.getByLabel('API key').fill('key-that-is-right')
  await page.getByLabel('Model name').fill('better-model')
  await listed(page, 'Needs you').click()
  await link(page, 'Open Settings').click()
  await sees('Not saved yet')
  expect(await page.getByLabel('Model name').inputValue()).toBe('better-model')
  await button('Save').click()
  await sees('A key is in the vault')
  await listed(page, 'Needs you').click()
  await button('Resume').click()
  await standing('Done')
  expect(requests.at(-1)?.key).toBe('key-that-is-right')
})
