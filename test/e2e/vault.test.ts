import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { auditor } from './axe.ts'
import { needsElectron, openWindow } from './electron.ts'
import { link, listed, operate, serveAgent, setUpModel, toolCall } from './operator.ts'

needsElectron()

const PASSPHRASE = 'correct horse battery'

const items = (page: Page, list: string) => page.getByRole('list', { name: list }).getByRole('listitem')

function passwordExport(rows: number) {
  const lines = Array.from({ length: rows }, (_, n) => `Shop ${n},https://shop${n}.example/login,ada${n},secret-${n}`)
  const text = ['name,url,username,password', 'Notes,https://notes.example,ada,', ...lines].join('\n')
  return { name: 'Chrome Passwords.csv', mimeType: 'text/csv', buffer: Buffer.from(text) }
}

// Only on Linux can a program be left without a keychain.
test.runIf(process.platform === 'linux')(
  'with no keychain, credentials are kept under a passphrase, which a later run asks for',
  async () => {
    const dataFolder = await temporaryFolder()
    const noKeychain = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(dataFolder, 'no-bus')}` }
    const site = await serveSite({ '/': '<h1>Billing</h1>' })
    const { model } = await serveAgent(() => toolCall('complete', { result: 'Seen' }))
    const first = await openWindow(dataFolder, noKeychain)
    const { page } = first
    const { button, sees } = operate(page)

    await link(page, 'Accounts').click()
    await page.getByLabel('Passphrase').fill(PASSPHRASE)
    await page.keyboard.press('Enter')
    await sees('The two are not the same')
    await page.getByLabel('Type it again').fill(PASSPHRASE)
    await page.keyboard.press('Enter')
    await sees('Your passphrase protects them')

    await button('Add account').click()
    await page.getByLabel('Name', { exact: true }).fill('Billing')
    await page.keyboard.press('Enter')
    await sees('Name the site that it belongs to')
    await page.getByLabel('Sites').fill(site.url)
    await page.getByLabel('Username', { exact: true }).fill('ada')
    await page.getByLabel('Password').fill('otter-paddles-42')
    await page.getByLabel('Key for one-time codes').fill('not a seed!')
    await button('Save').click()
    await sees('The account was not saved')
    await page.getByLabel('Key for one-time codes').fill('jbsw y3dp ehpk 3pxp')
    await button('Save').click()
    await items(page, 'Accounts').getByText('One-time codes').waitFor()

    await button('Change Billing').click()
    expect(await page.getByLabel('Username', { exact: true }).inputValue()).toBe('ada')
    expect(await page.getByLabel('Password').inputValue()).toBe('')
    await page.getByLabel('Remove the saved key').check()
    await button('Save').click()
    await items(page, 'Accounts').getByText('One-time codes').waitFor({ state: 'detached' })

    await page.locator('[type=file]').setInputFiles(passwordExport(3000))
    const rows = page.getByRole('dialog').getByRole('row')
    await sees('1–50 of 3,001')
    expect(await rows.nth(1).getByRole('checkbox').isDisabled()).toBe(true)
    expect(await rows.nth(1).innerText()).toMatch(/password/i)
    await rows.nth(2).getByRole('checkbox').check()
    await rows.nth(2).getByRole('textbox').fill('First shop')
    await page.getByLabel('Search by name, site or username').fill('shop299')
    await page.getByLabel('Choose all 11 rows').check()
    await button('Import 12 accounts').click()
    await sees('Now delete the export')
    await page.getByLabel('Search accounts').fill('first')
    await button('More for First shop').click()
    await page.getByRole('menuitem', { name: 'Remove the account' }).click()
    await button('Remove account').click()
    await sees('Nothing matches')
    await setUpModel(page, model)
    await first.quit()

    const { page: later } = await openWindow(dataFolder, noKeychain)
    await later.getByLabel('Goal').fill('Look at the bills')
    await later.getByLabel('Start address').fill(site.url)
    await operate(later).sees('the agent can sign in as “Billing”')
    await later.keyboard.press('Enter')
    await later.getByLabel('Passphrase').fill('a guess')
    await later.keyboard.press('Enter')
    await later.getByRole('alert').waitFor()
    const audit = await auditor(later)
    await audit('locked vault')
    await later.keyboard.type(`${PASSPHRASE}\n`)
    await operate(later).standing('Done')
  },
)

test('a sign-in is offered after the run has ended, and once it is kept the next run starts signed in', async () => {
  const site = await serveSite({
    '/': (request, response) =>
      response.writeHead(302, { location: request.headers.cookie === 'user=ada' ? '/account' : '/login' }).end(),
    '/login': `<form action="/session" method="post"><input name="user" autofocus> <input name="password" type="password"> <button>Sign in</button></form>`,
    '/session': (_, response) => response.writeHead(303, { location: '/', 'set-cookie': 'user=ada' }).end(),
    '/account': `<h1>Welcome</h1><script>report('account')</script>`,
  })
  const { model } = await serveAgent(() => toolCall('complete', { result: 'Welcome' }))
  const { page } = await openWindow(await temporaryFolder(), { WHEELHOUSE_VAULT_KEY: PASSPHRASE })
  const { button, sees, standing, takeControl, address } = operate(page)
  async function fillInRun() {
    await link(page, 'New run').click()
    await page.getByLabel('Goal').fill('See what is new')
    await page.getByLabel('Start address').fill(site.url)
  }

  await setUpModel(page, model)
  await fillInRun()
  await button('Start run').click()
  await standing('The agent needs you')
  await takeControl()
  await page.keyboard.type('ada')
  await page.keyboard.press('Tab')
  await page.keyboard.type('otter-paddles-42\n')
  await expect.poll(address).toMatch(/account$/)
  await button('Hand back').click()
  await standing('Done')

  await link(page, 'Accounts').click()
  await sees('No accounts')
  await listed(page, 'Recent').click()
  await page.getByLabel('Account name').fill('My account')
  const audit = await auditor(page)
  await audit('sign-in offer')
  await button('Keep').click()
  await button('Not now').waitFor({ state: 'detached' })

  await fillInRun()
  await expect.poll(() => page.getByLabel('Account', { exact: true }).inputValue()).toBe('My account')
  await button('Start run').click()
  await standing('Done')
  expect(site.reports).toEqual(['account', 'account'])

  await link(page, 'Accounts').click()
  await button('Change My account').click()
  await page.getByLabel('Name', { exact: true }).fill('Ada')
  await button('Save').click()
  await items(page, 'Accounts')
    .filter({ hasText: /^Adaada at .*Password saved · Signed in/ })
    .waitFor()
  await audit('accounts')
  await button('More for Ada').click()
  await page.getByRole('menuitem', { name: 'Forget the sign-in' }).click()
  await button('Forget sign-in').click()
  await items(page, 'Accounts').getByText('Signed in').waitFor({ state: 'detached' })
})
