import { expect, test } from 'vitest'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { auditor } from './axe.ts'
import { needsElectron, openWindow } from './electron.ts'
import { link, operate } from './operator.ts'

needsElectron()

test('a loop with a condition, a value and a call is built in forms, and its run tells what it decided', async () => {
  const site = await serveSite({
    '/': `<table><tr><th>Product<th>Stock</tr>
      <tr><td>Bolts<td>9</tr><tr><td>Nuts<td>120</tr><tr><td>Washers<td>0</tr></table>`,
    '/order': `<h1>Ordered</h1><script>report(new URLSearchParams(location.search).get('what'))</script>`,
  })
  const { page } = await openWindow(await temporaryFolder())
  const { button, sees, standing } = operate(page)
  const audit = await auditor(page)
  const field = (label: string) => page.getByLabel(label, { exact: true })
  const apply = () => page.getByRole('dialog').locator('[type=submit]').press('Enter')

  async function importRoutine(routine: { name: string } & Record<string, unknown>) {
    const buffer = Buffer.from(JSON.stringify({ format: 'wheelhouse-routine', version: 1, ...routine }))
    await link(page, 'Routines').click()
    await page.getByLabel('Search routines').waitFor()
    await page.locator('input[type=file]').setInputFiles({ name: 'routine.yaml', mimeType: 'text/yaml', buffer })
    await page.getByRole('heading', { name: routine.name }).waitFor()
  }
  async function add(where: string, kind: string) {
    await button(`Add a step ${where}`).press('Enter')
    await field('Kind of step').selectOption(kind)
  }
  async function choose(menu: string, item: string) {
    await button(menu).last().press('Enter')
    await page.getByRole('menuitem', { name: item }).first().press('Enter')
  }

  await importRoutine({
    name: 'Order',
    url: `${site.url}order?what={{what}}`,
    parameters: [{ name: 'what' }],
    steps: [{ kind: 'check', text: 'Ordered' }],
  })
  await importRoutine({ name: 'Restock', url: site.url, steps: [{ kind: 'extract', as: 'products', format: 'table' }] })
  // The editor learns a table's columns from the latest run.
  await button('Run…').click()
  await apply()
  await sees('3 rows')
  await page.getByRole('heading', { name: 'Restock' }).getByRole('link').click()

  await add('at the end', 'for_each')
  await apply()
  await add('inside step 2', 'skip')
  await field('Reason').fill('There is enough')
  await apply()
  await choose('More for step 2.1', 'Do this only if')
  await field('Field').selectOption({ label: 'Stock of item' })
  await field('Comparison').selectOption('is at least')
  await field('Value').fill('10')
  await button('Add a condition').click()
  await field('And or or').selectOption('or')
  await apply()
  await sees('Enter the value to compare with')
  await field('Field').last().selectOption({ label: 'Name a column of item…' })
  await apply()
  await sees('Enter the heading of the column of item.')
  await field('Column of item').pressSequentially('Product')
  await field('Value').last().fill('Nails')
  await audit('condition')
  await apply()

  await add('under Otherwise in step 2.1', 'call')
  await field('Routine').selectOption('Order')
  await apply()
  await add('inside step 2.1', 'set')
  await field('Name of the value').fill('order')
  await field('Set it to').fill('100 ')
  await choose('Insert a value', 'Product of item')
  await page.keyboard.type('!')
  await apply()
  await choose('More for step 2.1.2', 'Move to')
  await field('Into').selectOption('2.1. Otherwise')
  await apply()
  await button('More for step 2.1.3').and(page.locator(':focus')).waitFor()
  await button('Move step 2.1.3 up').press('Enter')
  await button('Edit step 2.1.3').press('Enter')
  await choose('Insert a value', 'order')
  await page.keyboard.type(' {{order}}')
  expect(await field('what').innerText()).toBe('order {{order}}')
  await apply()
  await button('Edit step 2').first().press('Enter')
  await field('Call each item').fill('product')
  await apply()
  await sees('If Stock of product is at least "10" or Product of product is "Nails"')
  await button('Add a step inside step 2').last().scrollIntoViewIfNeeded()
  await audit('nested steps')
  await button('Save as version 2').click()
  await page.getByRole('region', { name: 'Unsaved edits' }).waitFor({ state: 'detached' })

  await button('Run…').click()
  await apply()
  await standing('Done')
  await audit('nested run')
  expect(site.reports).toEqual(['100 Bolts! {{order}}', '100 Washers! {{order}}'])
  const timeline = page.getByRole('region', { name: 'Steps' })
  expect(await timeline.innerText()).toMatch(
    /Item 1 of 3: Bolts.*If Stock of product \("9"\) is.*\nNo.*Set "order" to "100 Bolts!".*Run the routine "Order".*Item 2 of 3: Nuts.*\nYes.*Skipped "Nuts".*Item 3 of 3/s,
  )
})
