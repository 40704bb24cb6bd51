import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { refOf } from '#test/support/decide-endpoint'
import { serveModel } from '#test/support/model-server'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { auditor } from './axe.ts'
import { needsElectron, openWindow } from './electron.ts'
import { link, listed, operate, setUpModel } from './operator.ts'
import { runInTerminal } from './terminal.ts'

needsElectron()

const UNLOCKED = { WHEELHOUSE_VAULT_KEY: 'correct horse battery' }

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key)
}

async function chooseForRoutine(page: Page, item: string) {
  await page.getByRole('button', { name: 'Rename, export or delete' }).press('Enter')
  await page.getByRole('menuitem', { name: item }).press('Enter')
}

test('a run is saved as a routine, edited, replayed elsewhere, rolled back, exported and imported', async () => {
  const dataFolder = await temporaryFolder()
  const site = await serveSite({
    '/': `<label>Customer <input id="customer"></label> <label>Since <input id="since"></label>
      <button onclick="found.textContent = [customer.value, since.value, location.hostname].join(' ')">Look up</button>
      <p id="found"></p>`,
  })
  const { app, page } = await openWindow(dataFolder, UNLOCKED)
  const { button, sees, standing } = operate(page)
  const heading = (name: string) => page.getByRole('heading', { name, exact: true })
  const { exitCode } = await runInTerminal(dataFolder, 'Look up Acme', site.url, (request, index) => {
    if (index === 0) return { type: 'type', ref: refOf(request, 'Customer'), text: 'Acme' }
    if (index === 1) return { type: 'type', ref: refOf(request, 'Since'), text: '21.11.2025' }
    return index === 2 ? { type: 'click', ref: refOf(request, 'Look up') } : { type: 'complete' }
  })
  expect(await exitCode).toBe(0)
  await listed(page, 'Recent').click()
  await button('Save as routine').click()
  await page.getByLabel('Name', { exact: true }).fill('Debts')
  await page.getByLabel('Default').fill('2026-03-01')
  await press(page, 'Enter')
  await heading('Debts').and(page.locator(':focus')).waitFor()
  await sees('Default: Acme')

  await button('Move step 1 down').press('Enter')
  await button('Move step 2 down').and(page.locator(':focus')).waitFor()
  await button('Add a step').click()
  await page.getByLabel('Kind of step').selectOption('extract')
  await page.getByLabel('Name', { exact: true }).fill('answer')
  await press(page, 'Enter')
  await sees('Read the text of the page')
  await page.reload()
  await button('Save as version 2').click()
  await page.getByRole('region', { name: 'Unsaved edits' }).waitFor({ state: 'detached' })

  await link(page, 'Routines').click()
  await page.getByRole('tab', { name: 'Environments' }).click()
  await button('Add environment').click()
  await page.getByLabel('Name', { exact: true }).fill('Staging')
  await page.getByLabel('Address of site 1').fill(site.otherOrigin)
  await press(page, 'Enter')
  await button('Change Staging').waitFor()

  await link(page, 'New run').click()
  await page.getByLabel('Goal').fill('/deb')
  await page.getByRole('option', { name: 'Debts' }).waitFor()
  await press(page, 'Enter')
  await page.getByLabel('Environment').selectOption('Staging')
  await page.getByLabel('customer').fill('Globex')
  await press(page, 'Enter')
  await standing('Done')
  await sees('Routine, version 2')
  await sees('Globex 01.03.2026 localhost')
  expect(await page.getByText('Model calls').count()).toBe(0)

  await heading('Debts').getByRole('link').click()
  await page.getByRole('tab', { name: 'Versions' }).click()
  await button('View version 1').click()
  await button('Roll back to this version').click()
  await sees(/3 steps on .* version 3/)
  await chooseForRoutine(page, 'Rename')
  await page.getByLabel('Name', { exact: true }).fill('Arrears')
  await press(page, 'Enter')
  await heading('Arrears').waitFor()

  const file = join(await temporaryFolder(), 'exported.yaml')
  await app.evaluate(
    ({ session }, path) => void session.defaultSession.once('will-download', (_, item) => item.setSavePath(path)),
    file,
  )
  await chooseForRoutine(page, 'Export as a routine file')
  await expect.poll(() => readFile(file, 'utf8')).toContain('Look up')
  await chooseForRoutine(page, 'Delete')
  await button('Delete routine').click()
  await sees('No routines yet')
  await page.locator('input[type=file]').setInputFiles(file)
  await heading('Arrears').waitFor()
  await link(page, 'Routines').click()
  await page.getByLabel('Search routines').fill('debts')
  await sees('Nothing matches')
  await page.getByLabel('Search routines').fill('arr')
  await button('Run Arrears').waitFor()
})

test('a chore is recorded, reviewed and saved, and a step that is lost later is taught', async () => {
  const pageWith = (verb: string) => `<label>Note <input id="note"></label>
    <table>
      <tr><td>Acme<td><button onclick="report('Acme'); fetch('/flag', { method: 'POST' })">Flag</button>
      <tr><td>Globex<td><button onclick="report('Globex'); fetch('/flag', { method: 'POST' })">Flag</button>
    </table>
    <button onclick="report(note.value)">${verb}</button>`
  const routes = { '/': pageWith('Keep note'), '/flag': 'Flagged' }
  const site = await serveSite(routes)
  const { model, requests } = await serveModel('openai-compatible', (index) =>
    index === 0
      ? { tool: 'add_parameter', args: '{"name":"remark","value":"Late"}' }
      : { tool: 'finish', args: '{"summary":"The note can vary now."}' },
  )
  const { page } = await openWindow(await temporaryFolder(), UNLOCKED)
  const { button, sees, standing } = operate(page)
  const keyboard = page.getByLabel('Keyboard for the page').and(page.locator(':focus'))
  await setUpModel(page, model)
  await link(page, 'Routines').click()
  await button('Record a routine').click()
  await page.getByLabel('Start address').fill(site.url)
  await press(page, 'Enter')
  await standing('You are driving, and it is recorded')
  await keyboard.waitFor()
  await press(page, 'Tab', 'L', 'a', 't', 'e', 'Tab', 'Enter', 'Tab', 'Tab', 'Enter')
  await page.getByRole('list', { name: 'Recorded steps' }).getByText('Keep note').waitFor()
  await button('Finish recording').click()

  await sees('Answer 1 open question first')
  await sees('Makes a change without asking')
  await page.getByRole('tab', { name: 'Pictures' }).click()
  await page.getByRole('region', { name: 'Picture' }).getByRole('img').waitFor()
  await page.getByRole('tab', { name: 'Steps' }).click()
  const audit = await auditor(page)
  await audit('open question')
  expect(await button('Save routine').isDisabled()).toBe(true)
  expect(requests).toEqual([])
  await page.getByLabel('A row that I name each time').check()
  await page.getByLabel('Name of the input').fill('customer')
  await press(page, 'Enter')
  await sees('Default: Acme')
  await page.getByLabel('Say what should change').fill('The note is another each time')
  await press(page, 'Enter')
  await sees('The note can vary now.')
  await page.getByLabel('Name of the routine').fill('Flag a customer')
  await press(page, 'Enter')

  routes['/'] = pageWith('Attach')
  await button('Run…').click()
  await page.getByLabel('customer', { exact: true }).fill('Globex')
  await page.getByLabel('remark', { exact: true }).fill('Very late')
  await press(page, 'Enter')
  await button('Teach this step').waitFor()
  await audit('lost step')
  await button('Teach this step').click()
  await sees(/Do just this step.*Keep note/)
  await keyboard.waitFor()
  await press(page, 'Tab', 'Enter')
  await expect.poll(() => site.reports).toEqual(['Acme', 'Late', 'Globex', 'Very late'])
  await button('Hand back').click()
  await standing('Done')
  await page
    .getByRole('region', { name: 'Keep this fix?' })
    .getByText(/Before:.*Keep note/)
    .waitFor()
  await audit('fix')
  await button('Save as a new version').click()
  await link(page, 'Open the routine').click()
  await sees(/version 2/)
  await sees(/"Attach"/)

  routes['/'] = pageWith('Discard')
  await button('Run…').click()
  await press(page, 'Enter')
  await button('Skip this step').waitFor()
  await link(page, 'Routines').click()
  await page.getByRole('list', { name: 'Routines' }).getByText('Needs you').waitFor()
  await audit('routine in trouble')
  await listed(page, 'Needs you').click()
  await button('Skip this step').click()
  await standing('Unconfirmed, with 1 step skipped')
  await sees(/You skipped a step.*Attach/)
  await audit('skipped')
  await link(page, 'History').click()
  await page
    .getByRole('main')
    .getByRole('link', { name: /Unconfirmed.*Acme.*1 step skipped/ })
    .waitFor()
  await page.getByLabel('Has downloads').check()
  await page.getByRole('searchbox').fill('globex')
  await button('Show 1 run outside the filters').waitFor()
  await audit('no match')
  await button('Show 1 run outside the filters').click()
  await standing('1 matching run')
  expect(requests).toHaveLength(2)
})
