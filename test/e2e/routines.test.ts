import { expect, test } from 'vitest'
import { refOf } from '#test/support/decide-endpoint'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { needsElectron, openWindow } from './electron.ts'
import { link, listed, operate } from './operator.ts'
import { runInTerminal } from './terminal.ts'

needsElectron()

test('a run is saved as a routine, edited, and replayed with another value', async () => {
  const dataFolder = await temporaryFolder()
  const site = await serveSite({
    '/': `<label>Customer <input></label>
      <button onclick="found.textContent = 'No debts: ' + document.querySelector('input').value">Look up</button>
      <p id="found"></p>`,
  })
  const { page } = await openWindow(dataFolder, { WHEELHOUSE_VAULT_KEY: 'correct horse battery' })
  const { button, sees, standing } = operate(page)
  await runInTerminal(dataFolder, 'Look up Acme', site.url, (request, index) => {
    if (index === 0) return { type: 'type', ref: refOf(request, 'Customer'), text: 'Acme' }
    return index === 1 ? { type: 'click', ref: refOf(request, 'Look up') } : { type: 'complete' }
  })
  await listed(page, 'Recent').click()
  await button('Save as routine').click()
  await page.getByLabel('Name', { exact: true }).fill('Debts')
  await button('Save routine').click()

  await button('Add a step').click()
  await page.getByLabel('Kind of step').selectOption('extract')
  await page.getByLabel('Name in the result').fill('answer')
  await page.keyboard.press('Enter')
  await sees('Not saved yet')
  await page.reload()
  await button('Save as version 2').click()
  await page.getByRole('region', { name: 'Unsaved edits' }).waitFor({ state: 'detached' })

  await link(page, 'New run').click()
  await page.getByLabel('Goal').fill('/deb')
  await page.getByRole('option', { name: 'Debts' }).waitFor()
  await page.keyboard.press('Enter')
  await page.getByLabel('customer').fill('Globex')
  await page.keyboard.press('Enter')
  await standing('Done')
  await sees('Routine, version 2')
  await sees('No debts: Globex')
  expect(await page.getByText('Model calls').count()).toBe(0)
})
