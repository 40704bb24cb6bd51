import { expect, test } from 'vitest'
import { serveSite } from '#test/support/site'
import { auditor } from './axe.ts'
import { openApp } from './demonstrator.ts'

const pageOf = (balance: string, products: [name: string, stock: number][], more = '') => `
  <body onclick="if (!event.target.closest('#form, #more')) report('click')">
  <dl style="position: fixed; left: 50%; top: 50%; margin: -10px"><dt style="margin-top: -18px">Balance<dd style="margin: 0">${balance}</dl>
  <table><thead><tr><th>Name<th>Shelf<th>Stock</thead>
    ${products.map(([name, stock]) => `<tr><td>${name}<td>B7<td>${stock}`).join('')}
  </table>
  ${more}
  <p id="form"><input id="note" aria-label="Order"> <button onclick="store(note.value)">Send</button>`
const ONWARD = '<a id="more" href="/2">Onward</a>'

test('a chore with a list, a filter and a watched value is made by pointing and doing it once', async () => {
  const routes = {
    '/': pageOf(
      '120.50',
      [
        ['Desk lamp', 12],
        ['Office chair', 0],
        ['Cable tray', 0],
      ],
      ONWARD,
    ),
    '/2': pageOf('120.50', [['Notebook', 3]]),
  }
  const { url, reports } = await serveSite(routes)
  const { page, client, engine, button, record, clickOn } = await openApp()
  const audit = await auditor(page)
  const moves = page.getByRole('list', { name: 'Recorded steps' })
  await record(url)

  await button('Read a value').press('Enter')
  await page.keyboard.press('ArrowRight')
  await page.locator('[data-outline]').waitFor()
  await audit('pointing')
  await page.keyboard.press('Enter')
  await page.getByLabel('What is read').getByText('120.50').waitFor()
  await button('Add step').click()
  await button('Tell me when it changes').click()
  await page.getByLabel('When it is below').fill('100')
  await button('Add step').click()

  await button('Read a list').click()
  await clickOn('text=Desk lamp')
  await page.getByLabel('Name', { exact: true }).fill('products')
  await page.getByLabel('Name of the column Name').fill('Product')
  await page.getByLabel('Keep the column Shelf').uncheck()
  await button('Point at “next”').click()
  await clickOn('#more')
  await page.getByText('presses the link "Onward"').waitFor()
  await audit('list')
  await button('Add step').click()
  expect(reports).toEqual([])

  await button('Do the next steps for each row').click()
  await page.getByLabel('Only those that match a filter').check()
  await page.getByLabel('Field').selectOption('Stock of item')
  await page.getByLabel('Value', { exact: true }).fill('0')
  await page.getByText('2 of the 3 rows').waitFor()
  await button('Add step').click()
  await page.getByRole('region', { name: 'What you are showing' }).getByText('Office chair').waitFor()
  // It is done for the other row that matches, and not for the one that was offered.
  await clickOn('#note')
  await page.keyboard.type('More of Cable tray')
  await clickOn('text=Send')
  await moves.getByText('Product of item').waitFor()
  await moves.getByText('Makes a change').waitFor()
  await audit('loop')
  await button('Finish recording').click()
  await page.getByLabel('Name of the routine').fill('Reorder')
  await button('Save routine').click()
  await button('Run…').waitFor()

  routes['/'] = pageOf(
    '99.00',
    [
      ['Whiteboard', 0],
      ['Cable tray', 40],
    ],
    ONWARD,
  )
  routes['/2'] = pageOf('99.00', [['Notebook', 0]])
  const { runId } = await client.call('routines.run', { routine: 'Reorder' })
  const run = engine.runs.live(runId)
  await run.finished
  expect(run.state).toMatchObject({ status: 'succeeded' })
  expect(reports).toEqual(['More of Cable tray', 'More of Whiteboard', 'More of Notebook'])
  expect(run.journal.events).toContainEqual(
    expect.objectContaining({ type: 'told', text: 'The balance is now 99.00.' }),
  )
})
