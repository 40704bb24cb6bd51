import { join } from 'node:path'
import { expect, test } from 'vitest'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { auditor } from './axe.ts'
import { needsElectron, openWindow } from './electron.ts'
import { link, operate } from './operator.ts'

needsElectron()

const FORM = `<label>Customer <input id="who"></label>
  <button onclick="fetch('/orders', { method: 'POST', body: new URLSearchParams({ customer: who.value }) })">Book order</button>`
const BOOKING = [
  {
    kind: 'action',
    action: { type: 'type', text: '{{customer}}' },
    target: { role: 'textbox', name: 'Customer', nameFrom: 'label', tag: 'input' },
  },
  { kind: 'action', action: { type: 'click' }, target: { role: 'button', name: 'Book order', tag: 'button' } },
]

test('triggers are made on one screen, which leads to what needs you and then shows what it changed', async () => {
  const site = await serveSite({ '/': FORM, '/orders': '<h1>Order booked</h1>' })
  const folder = await temporaryFolder()
  const { page } = await openWindow(join(folder, 'data'))
  const { button, sees } = operate(page)
  const audit = await auditor(page)
  const field = (label: string) => page.getByLabel(label, { exact: true })
  const cards = page.getByRole('list', { name: 'Triggers' }).getByRole('listitem')
  async function add(kind: string) {
    await button('Add trigger').click()
    await button('Continue').press('Enter')
    await page.getByRole('radio', { name: kind }).click()
  }
  const routine = { name: 'Book orders', url: site.url, parameters: [{ name: 'customer' }], steps: BOOKING }
  const buffer = Buffer.from(JSON.stringify({ format: 'wheelhouse-routine', version: 2, ...routine }))
  await link(page, 'Routines').click()
  await page.locator('input[type=file]').setInputFiles({ name: 'routine.yaml', mimeType: 'text/yaml', buffer })
  await page.getByRole('tab', { name: 'Triggers' }).waitFor()
  await link(page, 'Unattended').click()
  await sees('Nothing runs by itself yet')

  await add('When a file lands')
  await field('Folder').fill(await temporaryFolder())
  await button('Save trigger').click()
  await sees('Waiting for a file')
  await sees('Alerts reach only this computer')

  await add('When a program calls')
  await button('Save trigger').click()
  const shown = (name: string) => page.getByRole('region', { name, exact: true }).locator('pre').innerText()
  const [url, token] = [await shown('Address'), await shown('Token')]
  const body = /-d '(.*)'/.exec(await shown('Example'))![1]!.replace('Example', 'Globex')
  await button('Done').click()
  await button('Add trigger').and(page.locator(':focus')).waitFor()
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
  expect((await fetch(url, { method: 'POST', headers, body })).ok).toBe(true)

  await link(page, 'Unattended 1 to look at').waitFor()
  await audit('unattended')
  await cards.first().getByRole('link', { name: 'Answer' }).click()
  await button('Approve').click()
  await link(page, 'Unattended').click()
  await sees('None needs you')
  await cards.getByText(/Customer: Globex/i).waitFor()
})
