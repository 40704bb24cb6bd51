import type { IncomingMessage, ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { auditor } from './axe.ts'
import { needsElectron, openWindow } from './electron.ts'
import { link, listed, operate } from './operator.ts'
import { runInTerminal } from './terminal.ts'

needsElectron()

const FORM = `<title>Notes</title><form method="post" action="/notes"><input type="hidden" name="csrf_token" value="9f8a7c6b5d4e3f2a1b0c9d8e">
  <label>Customer <input id="customer" name="customer"></label>
  <label>Note <textarea name="note">${'A very long note. '.repeat(200)}</textarea></label>
  <label>Bcc <input name="copy" value="eve@elsewhere.example"></label>
  ${Array.from({ length: 9 }, (_, index) => `<label>Extra ${index} <input name="extra${index}" value="x${index}"></label>`).join('')}
  <button id="save">Save</button></form>`

/** It refuses a note for Initech, and stores one for Umbrella but answers with an error. */
async function serveNotes() {
  const stored: string[] = []
  async function save(request: IncomingMessage, response: ServerResponse) {
    const customer = new URLSearchParams(await text(request)).get('customer') ?? ''
    const page = (status: number, html: string) => response.writeHead(status, { 'content-type': 'text/html' }).end(html)
    if (customer === 'Initech') return page(422, '<p role="alert">Initech is no customer of ours.</p>')
    stored.push(customer)
    if (customer === 'Umbrella') return page(502, '<h1>Bad gateway</h1>')
    return response.writeHead(303, { location: '/saved' }).end()
  }
  return { stored, ...(await serveSite({ '/': FORM, '/notes': save, '/saved': '<h1>The note is saved</h1>' })) }
}

test('a change is approved, listed, taught, rehearsed, and never repeated unasked', async () => {
  const dataFolder = await temporaryFolder()
  const { url, stored } = await serveNotes()
  const { page } = await openWindow(dataFolder, { WHEELHOUSE_VAULT_KEY: 'correct horse battery' })
  const { button, sees, standing } = operate(page)
  const region = (name: string) => page.getByRole('region', { name, exact: true })
  const dialog = page.getByRole('dialog')
  const steps = [
    { type: 'type', selector: '#customer', text: 'Acme' },
    { type: 'click', selector: '#save' },
  ]
  await runInTerminal(dataFolder, 'Add a note for Acme', url, (_, index) => steps[index] ?? { type: 'complete' })
  const audit = await auditor(page)

  await listed(page, 'Needs you').click()
  const card = region('May the agent do this?')
  await card.getByRole('button', { name: 'Show all' }).waitFor()
  const [bcc, choices] = [card.getByText('eve@elsewhere.example'), card.getByLabel('Next time')]
  expect((await bcc.boundingBox())!.y).toBeLessThan((await choices.boundingBox())!.y - 20)
  expect(await card.getByRole('term').first().innerText()).toBe('Customer')
  expect(await choices.inputValue()).toBe('')
  await audit('held change')
  await button('Show 6 more values').click()
  await card.getByText('x8').waitFor()
  await card.getByText('Details').click()
  await card.getByText(`${url}notes`).waitFor()
  expect(stored).toEqual([])
  await choices.selectOption({ label: 'Always allow ordinary changes here' })
  await button('Approve').click()
  await standing('Unconfirmed')
  await region('What changed').getByText('Accepted by the site').waitFor()
  await listed(page, 'Recent').getByText('1 change was made').waitFor()
  await audit('what changed')

  await button('Save as routine').click()
  await region('What it will change').getByText('Makes a change without asking').waitFor()
  await page.getByLabel('Name', { exact: true }).fill('Notes')
  await audit('save with changes')
  await button('Save routine').click()
  await button('Edit step 2').waitFor()
  await sees('Makes a change without asking')
  await audit('taught changes')

  await button('Rehearse…').click()
  await dialog.getByLabel('customer').fill('Globex')
  await page.keyboard.press('Enter')
  await standing('Rehearsed')
  await region('What would be sent').getByText('Globex').waitFor()
  await audit('rehearsed')
  expect(stored).toEqual(['Acme'])
  await button('Run again').click()
  await expect.poll(() => dialog.getByLabel('customer').inputValue()).toBe('Globex')
  await audit('again after a rehearsal')
  await button('Run for real').click()
  await standing('Done')

  await button('Run again').click()
  await region('What the last run changed').getByText('Globex').waitFor()
  await audit('again')
  await button('Start run').click()
  await sees('This may have been sent already')
  await audit('repeat')
  await button('Reject').click()
  await button('Stop').click()
  await region('What changed').getByText('Not sent', { exact: true }).waitFor()
  expect(stored).toEqual(['Acme', 'Globex'])

  await button('Run again').click()
  await dialog.getByLabel('customer').clear()
  expect(await dialog.getByLabel('customer').getAttribute('placeholder')).toBeNull()
  await dialog.getByLabel('customer').fill('Umbrella')
  await button('Start run').click()
  await region('Did it go through?').getByText('Umbrella').waitFor()
  await audit('change in doubt')
  await button('Stop').click()
  await listed(page, 'Recent').getByText('1 change may have been made').waitFor()
  await audit('stopped in doubt')

  await page.getByRole('heading', { name: 'Notes' }).getByRole('link').click()
  await page.getByRole('tab', { name: 'Runs' }).click()
  await page.getByRole('list', { name: 'Runs of this routine' }).getByText('Rehearsed').waitFor()
  async function chooseRows() {
    await page.getByRole('tab', { name: 'Batches' }).click()
    const buffer = Buffer.from('customer\nHooli\nInitech\nUmbrella\n')
    await page.locator('main input[type=file]').setInputFiles({ name: 'rows.csv', mimeType: 'text/csv', buffer })
  }
  await chooseRows()
  await dialog.getByRole('button', { name: 'Rehearse' }).click()
  await standing('Rehearsal finished')
  await sees('Would send Customer: Initech')
  await audit('rehearsed batch')
  await page.getByRole('main').getByRole('link', { name: 'Notes' }).click()
  await chooseRows()
  await button('Run 3 rows').click()
  await standing('Finished')
  await sees('Initech is no customer of ours')
  await audit('batch with failures')
  await button('Retry failed').click()
  await region('Row 4').getByText('May have gone through', { exact: true }).waitFor()
  expect(await dialog.getByRole('region').count()).toBe(1)
  await audit('retry')
  await button('Cancel').click()
  expect(stored).toEqual(['Acme', 'Globex', 'Umbrella', 'Hooli', 'Umbrella'])

  await page.getByRole('main').getByRole('link', { name: 'Notes' }).click()
  await page.getByRole('tab', { name: 'Steps' }).click()
  await button('Edit step 2').click()
  await page.getByLabel('Ask me before this step').check()
  await audit('step with a record')
  await button('Apply').click()
  await sees('Makes a change, and asks you first')
  await button('Edit step 2').click()
  await page.getByLabel('Ask me before this step').uncheck()
  await page.getByLabel('Forget the changes').check()
  await button('Apply').click()
  await sees('If it changes something, it asks you the first time')

  await link(page, 'Accounts').click()
  await page.getByRole('tab', { name: 'Always allowed' }).click()
  await button('Take back Ordinary changes on').click()
  await sees('Nothing is always allowed')
})
