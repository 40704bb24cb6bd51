import { expect, test } from 'vitest'
import { inTurn } from '#test/main/runs/run-engine'
import { serveModel } from '#test/support/model-server'
import { serveSite } from '#test/support/site'
import { callFor, type Turn } from '#test/support/suggesting-model'
import { temporaryFolder } from '#test/support/temporary-folder'
import { auditor } from './axe.ts'
import { needsElectron, openWindow } from './electron.ts'
import { listed, operate, setUpModel } from './operator.ts'
import { runInTerminal } from './terminal.ts'

needsElectron()

test('the save dialog says what a routine will not do, and shows a model’s steps before they are saved', async () => {
  const dataFolder = await temporaryFolder()
  const site = await serveSite({
    '/': `<h1>Sign in</h1><form action=/stock><label>Username <input id=user></label>
      <label>Password <input id=word type=password></label><button>Sign in</button></form>`,
    '/stock': `<label>API key <input id=key></label><table><thead><tr><th>Name<th>Stock<th>Action<tbody>
      <tr><td>Desk lamp<td>12<td><button>Reorder</button><tr><td>Office chair<td>0<td><button id=a>Reorder</button>
      <tr><td>Cable tray<td>0<td><button id=b>Reorder</button></table>`,
  })
  const write: Turn = (step) => [
    'write_rows',
    { after: step('"products"'), list: 'products', file: 'stock {{today}}.xlsx', mode: 'replace' },
  ]
  const { model, requests } = await serveModel('openai-compatible', (index) => {
    const { body } = requests[index]!
    return JSON.stringify(body).includes('doneSoFar\\":[]') ? callFor(body, write) : callFor(body, undefined)
  })
  const { page } = await openWindow(dataFolder, { WHEELHOUSE_VAULT_KEY: 'correct horse battery' })
  const { button, sees } = operate(page)
  await setUpModel(page, model)
  const { exitCode } = await runInTerminal(
    dataFolder,
    'Reorder each product whose stock is 0, and put the list into a workbook',
    site.url,
    inTurn(
      { type: 'type', selector: '#user', text: 'ada' },
      { type: 'type', selector: '#word', text: 'Tide-table-81' },
      { type: 'click', selector: 'button' },
      { type: 'type', selector: '#key', text: 'k-93f1c07a55e2' },
      { type: 'extract', selector: 'table', as: 'products', format: 'table' },
      { type: 'click', selector: '#a' },
      { type: 'click', selector: '#b' },
    ),
  )
  expect(await exitCode).toBe(0)
  await listed(page, 'Recent').click()
  await button('Save as routine').click()
  await sees('no step writes a workbook')
  await sees('For each product in')
  await sees('api_key: a secret')
  await sees('It will wait for you to sign in')
  const audit = await auditor(page)
  await audit('saving a run')

  await button('Suggest steps').click()
  await sees('Check the steps below')
  expect(await page.getByText('What it will not do').count()).toBe(0)
  expect(JSON.stringify(requests)).not.toContain('k-93f1c07a55e2')
  await audit('a suggestion for a run')
  await button('Save routine').click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  await sees('Replace the rows of')
})

test('the save dialog shows the steps with the ticked inputs, and a replay keeps to its row and names it', async () => {
  const dataFolder = await temporaryFolder()
  const orders = [
    ['A-1', 'Ann Lee', 'Bath'],
    ['A-2', 'Bob Stone', 'York'],
    ['A-3', 'Cy Evans', 'Hull'],
  ]
  const site = await serveSite({
    '/': `<table><thead><tr><th>Order<th>Customer<th>City<th>Action<tbody>
      ${orders.map((cells) => `<tr><td>${cells.join('<td>')}<td><a href="/order?id=${cells[0]}">Edit</a>`).join('')}</table>`,
    '/order': `<label>Deliver to <input id=to></label>
      <button onclick="report(location.search + ' ' + $('to').value)">Apply</button>`,
  })
  const { page } = await openWindow(dataFolder)
  const { button } = operate(page)
  const { exitCode } = await runInTerminal(
    dataFolder,
    'Deliver the order of Bob Stone to York',
    site.url,
    inTurn(
      { type: 'click', selector: '[href$="A-2"]' },
      { type: 'type', selector: '#to', text: 'York' },
      { type: 'click', selector: 'button' },
    ),
  )
  expect(await exitCode).toBe(0)
  await listed(page, 'Recent').click()
  await button('Save as routine').click()
  const steps = page.getByRole('dialog').locator('details', { hasText: '3 steps' })
  await expect.poll(() => steps.textContent()).toMatch(/in the row for A-2.*deliver_to/)
  await button('Save routine').click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  await button('Run').click()
  await page.getByRole('dialog').getByLabel('deliver_to').fill('Hull')
  await page.keyboard.press('Enter')
  await expect.poll(() => site.reports).toEqual(['?id=A-2 York', '?id=A-2 Hull'])
  await page.locator('li[data-status=done]', { hasText: 'Click the link "Edit" in the row for A-2' }).waitFor()
})
