import { readdir, readFile } from 'node:fs/promises'
import { expect, test } from 'vitest'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { needsElectron, openWindow } from './electron.ts'
import { link, operate } from './operator.ts'

needsElectron()

test('a recorded PDF is named by a value picked in it, and uploaded', async () => {
  // Its text can be read only with the character tables that the build brings along.
  const pdf = await readFile('test/main/pdf/samples/japanese.pdf')
  const site = await serveSite({
    '/': `<style>a, input { display: block; width: 300px; height: 100px }</style>
      <a href=/invoice target=_blank>Invoice</a> <input type=file aria-label=Receipt onchange="store(this.files[0].name)">`,
    '/invoice': (_, response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end(pdf),
  })
  const folder = await temporaryFolder()
  const { page } = await openWindow(await temporaryFolder(), { WHEELHOUSE_VAULT_KEY: 'correct horse battery' })
  const { address, button, click, standing } = operate(page)
  await link(page, 'Routines').click()
  await button('Record a routine').click()
  await page.getByLabel('Start address').fill(site.url)
  await page.keyboard.press('Enter')
  await standing('You are driving, and it is recorded')
  await expect.poll(address).toBe(site.url)
  await page.getByLabel('Keyboard for the page').and(page.locator(':focus')).waitFor()
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await page.getByRole('button', { name: 'Downloaded: invoice.pdf', exact: true }).waitFor()
  await button('Read a value in the PDF').click()

  await page.getByRole('radio', { name: 'A-77' }).check()
  await button('Add step').click()
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  await click({ x: 50, y: 150 })
  await button('Attach the download invoice.pdf').click()
  await page.getByRole('list', { name: 'Recorded steps' }).getByText('Attach').waitFor()
  await expect.poll(() => site.reports).toHaveLength(1)
  await button('Finish recording').click()

  await button('More for step 1').click()
  await page.getByRole('menuitem', { name: 'Name and keep the file' }).click()
  await page.getByRole('dialog').getByText('In a folder').click()
  await page.getByLabel('Folder', { exact: true }).fill(folder)
  await page.getByLabel('Name of the file').fill('Invoice ')
  await button('Insert a value').last().click()
  await page.getByRole('menuitem', { name: '請求書番号' }).click()
  await button('Apply').click()
  await page.getByText('File the download as').waitFor()
  await page.getByLabel('Name of the routine').fill('Invoices')
  await page.keyboard.press('Enter')
  await page.getByRole('button', { name: /^Run…?$/ }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Run' }).click()
  await standing('Done')
  expect(await readdir(folder)).toEqual(['Invoice A-77.pdf'])
  expect(site.reports).toEqual(['invoice.pdf', 'Invoice A-77.pdf'])
})
