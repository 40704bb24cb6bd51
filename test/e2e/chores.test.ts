import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { writeRoutineFile } from '#main/routines/export/routine-file'
import { Parameter } from '#shared/model/routines'
import { temporaryFolder } from '#test/support/temporary-folder'
import { serveChore } from '../main/automation/chore.ts'
import { needsElectron, openWindow } from './electron.ts'
import { link, operate } from './operator.ts'

needsElectron()

test('a routine gets a batch and a schedule, for which the app outlives its window', async () => {
  const folder = await temporaryFolder()
  const { routine, reports } = await serveChore()
  routine.procedure.parameters.push(Parameter.parse({ name: 'due', type: 'date', default: 'today' }))
  const variables = { WHEELHOUSE_VAULT_KEY: 'correct horse battery', XDG_CONFIG_HOME: folder }
  const { app, page, answerQuitWith } = await openWindow(join(folder, 'data'), variables)
  const { button, sees, standing } = operate(page)
  async function choose(name: string, text: string) {
    await writeFile(join(folder, name), text)
    await page.locator('input[type=file]').setInputFiles(join(folder, name))
  }
  await link(page, 'Routines').click()
  await choose('debts.yaml', writeRoutineFile(routine))

  await page.getByRole('tab', { name: 'Batches' }).click()
  await choose('rows.csv', 'Company;Due\n007;01/02/2026\n;02/02/2026\n')
  await page.getByLabel('customer').selectOption('Company')
  await button('The day').click()
  await sees('2026-02-01')
  await button('Run 1 row, skip 1').click()
  await standing('Finished')
  await sees('Company is empty.')
  await button('Correct row 3').click()
  await page.getByLabel('customer').fill('Bolt')
  await button('Run this row').click()
  await sees('2 unconfirmed')

  await page.getByRole('main').getByRole('link', { name: 'Debts' }).click()
  await page.getByRole('tab', { name: 'Batches' }).click()
  await choose('longer.csv', 'customer,due\nCogs,2026-02-03\nBolt,2026-02-02\nDent,2026-02-04\n007,1.2.2026\n')
  await sees('2 rows are done')
  await page.getByLabel('Run row 4').uncheck()
  await page.getByLabel('Run row 5').check()
  await button('Run 2 rows, skip 2').click()
  await sees('2 unconfirmed, 1 done before, 1 skipped')
  expect(reports).toEqual(['007', 'Bolt', 'Cogs', '007'])

  await page.getByRole('main').getByRole('link', { name: 'Debts' }).click()
  await page.getByRole('tab', { name: 'Triggers' }).click()
  await button('Add trigger').click()
  await page.getByLabel('When', { exact: true }).fill('every 29 February at 9')
  await page.getByLabel('Time zone').fill('osaka')
  await page.getByRole('list', { name: 'Next times' }).getByText('GMT+9').first().waitFor()
  await page.getByLabel('customer').fill('Acme')
  await button('Save trigger').click()
  await sees('Asia/Tokyo · customer: Acme')
  await link(page, 'Routines').click()
  await sees(/next run/)
  await page.goBack()
  await page.getByRole('tab', { name: 'Triggers' }).click()

  // Elsewhere this would change the login items of whoever runs the tests.
  if (process.platform === 'linux') {
    await button('Start at login').click()
    await link(page, 'Settings').click()
    await page.getByRole('switch', { name: 'Start at login', checked: true }).waitFor()
    const entry = await readFile(join(folder, 'autostart', 'wheelhouse.desktop'), 'utf8')
    expect(entry).toContain(`"--data-folder=${join(folder, 'data')}" "--hidden"`)
  }

  await answerQuitWith('Keep Running')
  const closed = page.waitForEvent('close')
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.close())
  await closed
  const reopened = app.waitForEvent('window')
  await app.evaluate(({ app }) => app.emit('second-instance', {}, []))
  await link(await reopened, 'Routines').waitFor()
})
