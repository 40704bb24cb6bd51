import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { terminal } from '#test/app/cli/command'
import { needsPostgres } from '#test/main/fleet/fleet'
import { ACCOUNT, serveAccountSite } from '#test/support/account-site'
import { query } from '#test/support/postgres'
import { auditor } from './axe.ts'
import { needsElectron, openWindow } from './electron.ts'
import { link, listed, operate } from './operator.ts'

needsElectron()
const postgres = needsPostgres()

test('a routine is sent from the window to a worker, stops at a login, is taken over and finishes', async () => {
  const site = await serveAccountSite('<h1>Welcome, Ada</h1>')
  const { cwd, wheelhouse } = await terminal()
  const database = await postgres().newDatabase()
  const server = await wheelhouse(['serve', '--queue', database, '--json']).printed('listening')
  const { stdout: token } = await wheelhouse(['token', 'add', 'rack', '--queue', database]).exited
  const worker = wheelhouse(['worker'], { API_BASE_URL: String(server.url), API_TOKEN: token, POLL_INTERVAL_MS: '100' })

  const { page } = await openWindow(join(cwd, 'desk'), { WHEELHOUSE_VAULT_KEY: 'correct horse battery' })
  const { button, sees, standing, click, takeControl } = operate(page)
  await link(page, 'Settings').click()
  await page.getByText('Coding agents and workers').click()
  await button('Connect…').click()
  await page.getByRole('dialog').getByLabel('Address').fill(String(server.url))
  await page.getByRole('dialog').getByLabel('Token').fill(String(server.token))
  await page.keyboard.press('Enter')
  await button('Disconnect…').waitFor()
  const audit = await auditor(page)
  await audit('workers')

  const steps = [{ kind: 'sign_in' }, { kind: 'check', text: 'Welcome, Ada' }]
  const file = join(cwd, 'greeting.yaml')
  await writeFile(
    file,
    JSON.stringify({ format: 'wheelhouse-routine', version: 1, name: 'Greeting', url: site.url, steps }),
  )
  await link(page, 'Routines').click()
  await page.locator('input[type=file]').setInputFiles(file)
  await button('Run…').click()
  await page.getByLabel('Run on the workers').check()
  await button('Start run').click()

  await listed(page, 'Needs you').getByText('Worker').waitFor()
  await takeControl()
  await click({ x: 50, y: 20 })
  await page.keyboard.type(ACCOUNT.username)
  await click({ x: 50, y: 60 })
  await page.keyboard.type(`${ACCOUNT.password}\n`)
  await expect.poll(() => site.sessions.size).toBe(1)
  await button('Hand back').click()
  await standing('Done')
  await sees('On a worker')
  await audit('job')

  await query(database, 'UPDATE wheelhouse.tokens SET revoked_at = now()')
  await link(page, 'Not in touch with the workers. They cannot call you.').click()
  await sees(/does not take this token/)
  await audit('workers out of touch')

  const [{ text }] = await query(database, `SELECT database_to_xml(true, false, '') AS text`)
  expect(text).toContain('Welcome, Ada')
  expect(text + (await worker.exited).stdout).not.toContain('marker-')
})
