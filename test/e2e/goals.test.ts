import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { needsElectron, openWindow } from './electron.ts'
import { link, listed, operate, serveAgent, setUpModel, toolCall } from './operator.ts'

needsElectron()

test('a goal with files and a schema shows its plan, asks, gives a table, and is then offered as a routine', async () => {
  const folder = await temporaryFolder()
  const [picked, dropped, exported] = ['scan.pdf', 'terms.txt', 'rows.csv'].map((name) => join(folder, name))
  await Promise.all([writeFile(picked!, ''), writeFile(dropped!, '')])
  const site = await serveSite({ '/': '<h1>Orders</h1><label>Customer <input id="customer"></label>' })
  const plan = ['Settle the year', 'Search for the customer', 'Collect the orders']
  const rows = [
    { order: 'A-1', item: '=1+1', total: -12.5 },
    { order: 'A-2', item: 'Lamp, "blue"', total: 40 },
  ]
  const decisions = [
    { plan, actions: [{ type: 'ask_person', reason: 'Which year do you mean?' }] },
    { at: 2, note: 'The year is 2026', actions: [{ type: 'type', selector: '#customer', text: 'Acme' }] },
    { at: 3, rows, actions: [{ type: 'ask_person', reason: 'Do cancelled orders count?' }] },
    { actions: [{ type: 'complete' }] },
  ]
  const partly = toolCall('complete', { result: '[{"order":"A-3"}]' })
  const { model, requests } = await serveAgent(
    (index) => (decisions[index] ? toolCall('act', decisions[index]) : partly),
    (index) => (index === 0 ? undefined : 'The second page was not read.'),
  )
  const { app, page } = await openWindow(join(folder, 'data'), { WHEELHOUSE_VAULT_KEY: 'correct horse battery' })
  const { button, sees, standing, takeControl } = operate(page)
  await setUpModel(page, model)
  await link(page, 'New run').click()

  await page.getByLabel('Goal').fill('List the orders of Acme')
  await page.getByLabel('Start address').fill(site.url)
  await page.locator('input[type=file]').setInputFiles(picked!)
  const { x, y } = (await page.getByLabel('Goal').boundingBox())!
  const devTools = await page.context().newCDPSession(page)
  const drag = { x: x + 20, y: y + 20, data: { items: [], files: [dropped!], dragOperationsMask: 1 } }
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devTools.send('Input.dispatchDragEvent', { type, ...drag })
  await button('Remove terms.txt').waitFor()
  await page.getByText('Options', { exact: true }).click()
  await page.getByLabel('Format of the result').fill('{"type": array}')
  await page.getByLabel('Start address').press('Enter')
  await sees('Format of the result: This is not JSON')
  await page.getByLabel('Format of the result').fill('{"type": "array"}')
  await page.getByLabel('Start address').press('Enter')

  await standing('The agent has a question')
  await page.getByLabel('Message to the agent').and(page.locator(':focus')).waitFor()
  await page.keyboard.type('This one\n')
  await sees('Do cancelled orders count?')
  await sees('Noted: The year is 2026')
  await sees('Collected 2 rows')
  expect(await page.getByRole('list', { name: 'Plan' }).locator('[aria-current=step]').innerText()).toBe(plan[2])
  expect(await page.getByRole('progressbar').getAttribute('aria-valuenow')).toBe('67')
  expect(JSON.stringify(requests[1]?.body)).toMatch(/scan\.pdf.*terms\.txt.*This one/)
  await page.getByLabel('Message to the agent').fill('And last year')
  await page.reload()
  await takeControl()
  await page.getByLabel('Note for the agent').fill('No')
  await button('Hand back').click()

  await standing('Done')
  await sees('The result was checked against the page')
  await page.getByRole('cell', { name: 'Lamp, "blue"' }).waitFor()
  await app.evaluate(
    ({ session }, path) => void session.defaultSession.once('will-download', (_, item) => item.setSavePath(path)),
    exported!,
  )
  await button('Open result as a large table').click()
  await button('Save as CSV').click()
  await expect
    .poll(() => readFile(exported!, 'utf8'))
    .toBe(`\uFEFForder,item,total\r\nA-1,'=1+1,-12.5\r\nA-2,"Lamp, ""blue""",40\r\n`)
  await page.keyboard.press('Escape')

  await sees('The run ended before this was sent')
  expect(await button('Send').isDisabled()).toBe(true)
  await button('Make it a follow-up').click()
  expect(await page.getByLabel('Follow-up goal').inputValue()).toBe('And last year')
  await button('Send').click()
  await standing('Follow-up failed')
  await listed(page, 'Recent').getByText(/^Done/).waitFor()
  await listed(page, 'Recent').getByText('Follow-up failed').waitFor()
  await sees('What is left: The second page was not read.')
  await sees('Partial result')
  await page.getByRole('cell', { name: 'A-3' }).waitFor()

  await button('Save as routine').click()
  await page.getByLabel('Name', { exact: true }).fill('Orders')
  await page.keyboard.press('Enter')
  await sees('Default: Acme')
  await link(page, 'New run').click()
  await page.getByLabel('Goal').fill('Please list the orders of Globex')
  await sees('customer: Globex')
  await button('Use the routine Orders').click()
  expect(await page.getByRole('dialog').getByLabel('customer').inputValue()).toBe('Globex')
})
