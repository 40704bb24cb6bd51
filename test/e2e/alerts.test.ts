import { expect, test } from 'vitest'
import { realKeychain } from '#test/support/keyring'
import { needsMailpit, startMailpit } from '#test/support/mailpit'
import { needsNtfy, startNtfy } from '#test/support/ntfy'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { auditor } from './axe.ts'
import { needsElectron, openWindow } from './electron.ts'
import { link, operate } from './operator.ts'

needsElectron()
needsMailpit()
needsNtfy()

test('alerts are set up in Settings, and tested before and after saving', async (context) => {
  const dataFolder = await temporaryFolder()
  await realKeychain(context, dataFolder)
  const [ntfy, mailpit, site] = await Promise.all([
    startNtfy(),
    startMailpit({ login: 'desk:otter-paddles' }),
    serveSite({}),
  ])
  const { page } = await openWindow(dataFolder)
  const { button, sees } = operate(page)
  const audit = await auditor(page)
  const dialog = page.getByRole('dialog')
  const press = (name: string) => dialog.getByRole('button', { name, exact: true }).click()
  const row = (name: string) => page.getByRole('listitem').filter({ has: button(`Test ${name}`) })

  async function add(service: string, fields: Record<string, string>) {
    await button('Send alerts to…').click()
    await page.getByRole('menuitem', { name: service }).click()
    for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label, { exact: true }).fill(value)
  }

  await link(page, 'Settings').click()
  await add('E-mail', {
    'Send to': 'Novak, Ana <ana@example.com>; bo@example.com',
    'Send from': 'desk@example.com',
    'Mail server': mailpit.host,
    Port: String(mailpit.port),
    Username: 'desk',
    Password: 'mistyped',
  })
  await press('Test')
  await sees('did not accept the username and password')
  await audit('alerts by e-mail')
  await dialog.getByLabel('Password').fill('otter-paddles')
  await press('Test')
  await sees('The test was sent')
  await press('Add')

  await button('Change e-mail').click()
  expect(await dialog.getByLabel('Password').inputValue()).toBe('')
  await dialog.getByLabel('Mail server').fill('localhost')
  await press('Test')
  await sees('Enter the password again')
  await dialog.getByLabel('Mail server').fill(mailpit.host)
  await dialog.getByLabel('Send to').fill('cy@example.com')
  await press('Save')
  await button('Test e-mail').click()
  await row('e-mail').getByText('The test was sent').waitFor()
  const recipients = (await mailpit.messages()).map(({ To }) => To.map(({ Address }) => Address).join(' '))
  expect(recipients.toSorted()).toEqual(['ana@example.com bo@example.com', 'cy@example.com'])

  await add('Slack', { 'Webhook address': `${site.url}removed` })
  await press('Add')
  await button('Test slack').click()
  await row('slack').getByText('Slack does not know this address').waitFor()
  await audit('alerts')
  await button('Change slack').click()
  await dialog.getByLabel('Webhook address').fill(`${site.url}report`)
  await press('Test')
  await dialog.getByText('The test was sent').waitFor()
  expect(site.reports.map((body) => JSON.parse(body))).toMatchObject([{ blocks: [{}, {}] }])
  await press('Cancel')

  await add('Your phone', { Server: ntfy.url })
  await sees('They cannot answer')
  await dialog.getByLabel('Approve and reject').check()
  await sees('They can also approve or reject')
  const topic = await dialog.getByLabel('Topic').inputValue()
  await press('Add')
  await button('Test phone').click()
  await row('phone').getByText('The test was sent').waitFor()
  expect(await ntfy.messages(topic)).toMatchObject([{ actions: [{ label: 'Test' }] }])

  await button('Test this computer').click()
  await row('this computer').getByText('The test was sent').waitFor()

  await button('Remove slack').click()
  await page.getByRole('alertdialog').getByRole('button', { name: 'Remove' }).click()
  await row('slack').waitFor({ state: 'detached' })
})
