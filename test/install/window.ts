import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { chromium, type Page } from 'playwright-core'
import { expect, onTestFinished } from 'vitest'
import { findOwner } from '#main/base/store/lock'
import { listed, operate } from '#test/e2e/operator'

/** The fuses keep Playwright's own launcher out of the main process, so this reaches only the page. */
export async function openWindowWith([program, ...args]: string[], dataFolder: string, variables = {}) {
  const env = { ...process.env, ...variables, WHEELHOUSE_HOME: dataFolder }
  const app = spawn(program!, [...args, '--remote-debugging-port=0'], { cwd: tmpdir(), env, stdio: 'pipe' })
  const exited = once(app, 'exit')
  onTestFinished(async () => {
    // A polite signal would ask about a run that a failed test has left.
    const owner = await findOwner(dataFolder)
    if (owner) process.kill(owner.pid, 'SIGKILL')
    app.kill()
    await exited
  })
  let printed = ''
  for (const output of [app.stdout, app.stderr]) output.on('data', (text) => (printed += text))
  await expect.poll(() => printed, { timeout: 100_000 }).toMatch(/ws:\/\/\S+\s/)
  const browser = await chromium.connectOverCDP(/ws:\/\/\S+/.exec(printed)![0], { noDefaults: true })
  const context = browser.contexts()[0]!
  // A first start has nothing in any cache.
  context.setDefaultTimeout(60_000)
  return context.pages()[0] ?? (await context.waitForEvent('page'))
}

/** The agent drives, the person signs in and passes the check, and the agent then downloads the invoice. */
export async function takeTheTour(page: Page) {
  const { button, standing, takeControl, address } = operate(page)
  await button('Take the tour').click()
  await listed(page, 'Needs you').getByText('type the password').waitFor()
  await takeControl()
  await page.keyboard.press('Tab')
  await page.keyboard.type('otter-paddles-42\n')
  await expect.poll(address).toMatch(/check$/)
  await button('Hand back').click()

  await page.getByText('One check is left').first().waitFor()
  await takeControl()
  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key)
  await expect.poll(address).toMatch(/account$/)
  await button('Hand back').click()
  await standing('Done')
  const download = page.getByRole('region', { name: 'Files' }).getByTitle('LF-2044.pdf')
  const path = await download.getAttribute('title')
  expect(await readFile(path!)).toEqual(await readFile('resources/practice-site/invoices/LF-2044.pdf'))
}
