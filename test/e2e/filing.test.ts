import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { auditor } from './axe.ts'
import { needsElectron, openWindow } from './electron.ts'
import { link, operate } from './operator.ts'

needsElectron()

test('new rows that match a filter go to a file that the run shows, and can be forgotten', async () => {
  const site = await serveSite({
    '/': `<table><tr><th>Product<th>Stock</tr><tr><td>Bolts<td>0</tr><tr><td>Nuts<td>120</tr><tr><td>Washers<td>0</tr></table>`,
  })
  const folder = await temporaryFolder()
  const { page } = await openWindow(join(folder, 'data'))
  const { button, sees, standing } = operate(page)
  const audit = await auditor(page)
  const field = (label: string) => page.getByLabel(label, { exact: true })
  const apply = () => page.getByRole('dialog').locator('[type=submit]').press('Enter')
  const columns = ['Product', 'Stock'].map((name) => ({ from: name, as: name }))
  const steps = [{ kind: 'extract', as: 'products', format: 'table', columns }]
  const routine = { format: 'wheelhouse-routine', version: 2, name: 'Restock', url: site.url, steps }
  await link(page, 'Routines').click()
  const buffer = Buffer.from(JSON.stringify(routine))
  await page.locator('input[type=file]').setInputFiles({ name: 'routine.yaml', mimeType: 'text/yaml', buffer })

  await button('Add a step at the end').press('Enter')
  await field('Kind of step').selectOption('write')
  await field('Only those that match a filter').check()
  await field('Field').selectOption({ label: 'Stock of row' })
  await field('Value').fill('0')
  await field('Only new ones').check()
  // The first of these buttons belongs to the filter's value.
  await button('Insert a value').nth(1).click()
  await page.getByRole('menuitem', { name: 'Product of row' }).click()
  await field('File').fill('empty.csv')
  await field('Folder').fill(folder)
  await audit('write')
  await apply()
  await button('Save as version 2').click()
  await page.getByRole('region', { name: 'Unsaved edits' }).waitFor({ state: 'detached' })

  await button('Run…').click()
  await apply()
  await standing('Done')
  await sees('Added 2 rows to empty.csv.')
  await page.getByRole('listitem').filter({ hasText: 'empty.csv' }).getByRole('button', { name: 'Open' }).waitFor()
  expect(await readFile(join(folder, 'empty.csv'), 'utf8')).toBe('\uFEFFProduct,Stock\r\nBolts,0\r\nWashers,0\r\n')

  await page.getByRole('heading', { name: 'Restock' }).getByRole('link').click()
  await page.getByRole('tab', { name: 'Memory' }).click()
  await sees('Washers')
  await audit('memory')
  await button('Forget all 2').click()
  await page.getByRole('alertdialog').getByRole('button', { name: 'Forget' }).click()
  await button('Mark Washers as done').waitFor()
})
