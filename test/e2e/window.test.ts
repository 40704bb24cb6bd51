import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { findOwner } from '#main/base/store/lock'
import { sheetsOf } from '#test/main/spreadsheets/sheets'
import { realKeychain } from '#test/support/keyring'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { environmentFor, needsElectron, openWindow } from './electron.ts'
import { link, listed, NEEDS_PERSON, operate, serveAgent } from './operator.ts'
import { runInTerminal } from './terminal.ts'

needsElectron()

/** The text of every file that the engine wrote. Electron's own folder holds sockets and locks. */
async function everythingKept(dataFolder: string) {
  const entries = await readdir(dataFolder, { recursive: true, withFileTypes: true })
  const files = entries.filter((entry) => entry.isFile() && !entry.parentPath.startsWith(join(dataFolder, 'window')))
  return (await Promise.all(files.map((file) => readFile(join(file.parentPath, file.name), 'latin1')))).join('\n')
}

test('the first start takes a goal at once, says what is missing and loses nothing typed', async () => {
  const dataFolder = await temporaryFolder()
  const { page } = await openWindow(dataFolder, { CHROME_PATH: join(dataFolder, 'no-browser') })
  const { button, sees } = operate(page)
  await sees('Wheelhouse needs a browser')
  await page.keyboard.type('Fetch the invoices')
  await button('Start run').click()
  await sees('Enter a web address')
  await page.keyboard.type('billing.example\n')
  await sees('Choose a model in Settings first')

  await link(page, 'Choose a model').click()
  await page.getByRole('radio', { name: 'Dark' }).click()
  await page.locator('html[data-theme=dark]').waitFor()
  await link(page, 'New run').click()
  await page.reload()
  await expect.poll(() => page.getByLabel('Goal').inputValue()).toBe('Fetch the invoices')
  expect(await page.getByLabel('Start address').inputValue()).toBe('billing.example')
})

test('the tour copes with a hand-back that is early or elsewhere, and after a restart becomes a routine that fills a spreadsheet', async () => {
  const dataFolder = await temporaryFolder()
  const unlocked = { WHEELHOUSE_VAULT_KEY: 'correct horse battery' }
  const first = await openWindow(dataFolder, unlocked)
  const { button, sees, standing, takeControl, address } = operate(first.page)
  await button('Take the tour').click()
  await sees('Scripted tour')
  await listed(first.page, 'Needs you').getByText('type the password').waitFor()

  await takeControl()
  await first.page.keyboard.press('Tab')
  await first.page.keyboard.type('otter-paddles-42\n')
  await expect.poll(address).toMatch(/check$/)
  await button('Hand back').click()

  await sees('One check is left')
  await takeControl()
  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await first.page.keyboard.press(key)
  await expect.poll(address).toMatch(/account$/)
  await button('New tab').click()
  await expect.poll(address).toBe('')
  await button('Hand back').click()
  await standing('Done')
  const download = await first.page
    .getByRole('region', { name: 'Files' })
    .getByTitle('LF-2044.pdf')
    .getAttribute('title')
  expect(await readFile(download!)).toEqual(await readFile('resources/practice-site/invoices/LF-2044.pdf'))
  expect(await first.page.getByLabel('Account name').inputValue()).toBe('Lanternfish Billing')
  await button('Keep').click()
  await button('Keep').waitFor({ state: 'detached' })
  await first.quit()
  expect(await everythingKept(dataFolder)).not.toContain('otter-paddles-42')

  const { page } = await openWindow(dataFolder, unlocked)
  const later = operate(page)
  await listed(page, 'Recent').click()
  await later.sees('Downloaded invoice LF-2044')
  await later.button('Picture of step 1').click()
  // On a busy machine, a step may get no picture of its own.
  await page.getByRole('img', { name: /^The page (after step 1|at the start)$/ }).waitFor()

  await later.button('Save as routine').click()
  await later.button('Save routine').click()
  await later.sees('Last, run it')
  await later.button('Run…').click()
  await later.button('Start run').click()
  // The check was passed in a takeover of its own, which is now a step for the person.
  await later.button('It is done').click()
  await later.sees('That was the tour')
  const workbook = await page.getByRole('region', { name: 'Files' }).getByTitle('.xlsx').getAttribute('title')
  expect(JSON.stringify(await sheetsOf(await readFile(workbook!)))).toContain('LF-2041')

  await listed(page, 'Recent').last().click()
  await later.sees('Scripted tour')
  await later.button('Run again').click()
  await later.standing('The agent is driving')
  await later.button('Stop').click()
  await later.button('Delete').click()
  await later.button('Delete run').click()
  await page.getByLabel('Goal').waitFor()
  await expect
    .poll(() => listed(page, 'Recent').allInnerTexts())
    .toEqual(Array(2).fill(expect.stringContaining('Done')))
})

test('settings test a model and keep its key in the keychain, and a run then uses both', async (context) => {
  const dataFolder = await temporaryFolder()
  await realKeychain(context, dataFolder)
  const site = await serveSite({ '/': '<h1>Total: 12 crates</h1>' })
  const { model, requests } = await serveAgent((index) => {
    if (index === 0) return { status: 401, message: 'Wrong key' }
    if (index === 1) return { tool: 'confirm', args: '{"ok":true}' }
    return {
      tool: 'complete',
      args: JSON.stringify({
        result: 'There are 12 crates',
        shortExplanation: 'It says so',
        progress: 100,
      }),
    }
  })
  const { page } = await openWindow(dataFolder)
  const { button, sees, standing } = operate(page)

  await link(page, 'Settings').click()
  await page.getByLabel('Provider').selectOption('openai-compatible')
  await page.getByLabel('Model name').fill(model.name)
  await button('Test connection').click()
  await sees('Enter the address of the server')
  await page.getByLabel('Server address').fill(model.baseUrl!)
  await page.getByLabel('Input price').fill('100')
  await page.getByLabel('Output price').fill('200')
  await page.getByLabel('API key').fill('key-that-is-wrong')
  await button('Test connection').click()
  await sees('The connection does not work')
  await page.getByLabel('API key').fill('key-that-is-right')
  await button('Test connection').click()
  await sees('The connection works')
  await button('Save').click()
  await sees('A key is in the vault')
  expect(await page.getByLabel('API key').inputValue()).toBe('')

  await link(page, 'Go to your goal').click()
  await page.getByLabel('Goal').fill('Count the crates')
  await page.getByLabel('Start address').fill(site.url)
  await button('Start run').click()
  await standing('Done')
  await sees('There are 12 crates')
  await sees(/^\$0\.\d\d$/)
  expect(requests.map(({ key }) => key)).toEqual(['key-that-is-wrong', ...Array(2).fill('key-that-is-right')])
  expect(await everythingKept(dataFolder)).not.toContain('key-that-is')
})

test('a run from a terminal shows in the window, which passes no input on while the agent drives', async () => {
  const dataFolder = await temporaryFolder()
  const site = await serveSite({
    '/': `Words to copy<script>for (const type of ['pointerdown', 'wheel', 'keydown']) addEventListener(type, (e) => report(e.key ?? type))</script>`,
  })
  const { app, page, answerQuitWith } = await openWindow(dataFolder)
  const { view, button, standing, takeControl } = operate(page)
  const { exitCode, decider } = await runInTerminal(dataFolder, 'Think for ever', site.url, () => new Promise(() => {}))
  await listed(page, 'Running').click()
  await expect.poll(() => decider.requests.length).toBe(1)

  await view.click()
  await page.mouse.wheel(0, 100)
  await page.keyboard.press('a')
  await takeControl()
  // Input keeps its order, so whatever had got through earlier would come before this key.
  await page.keyboard.press('b')
  await expect.poll(() => site.reports).toEqual(['b'])
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.press('ControlOrMeta+c')
  await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe('Words to copy')

  await answerQuitWith('Keep Running')
  const asked = app.waitForEvent('console', (message) => message.text().startsWith('Asked'))
  await app.evaluate(({ app }) => app.quit())
  expect((await asked).text()).toBe('Asked: A run has not finished.')
  await button('Stop').click()
  await standing('Stopped')
  expect(await exitCode).toBe(1)
})

test("the window works through a terminal's engine, and becomes the engine when that one leaves", async () => {
  const dataFolder = await temporaryFolder()
  const site = await serveSite({ '/': '<h1>Sign in</h1>' })
  const { exitCode } = await runInTerminal(dataFolder, 'Get in', site.url, (_, index) =>
    index === 0 ? NEEDS_PERSON : { type: 'complete' },
  )
  const { app, page } = await openWindow(dataFolder)
  const { button, standing, takeControl } = operate(page)
  await listed(page, 'Needs you').click()
  await takeControl()
  await button('Hand back').click()
  await standing('Unconfirmed')
  expect(await exitCode).toBe(0)

  const windowPid = await app.evaluate(() => process.pid)
  await expect.poll(async () => (await findOwner(dataFolder))?.pid).toBe(windowPid)
  await page.getByText('Reconnecting').waitFor({ state: 'detached' })
  await button('Run again').click()
  expect(await page.getByLabel('Goal').inputValue()).toBe('Get in')
  await button('Start run').click()
  await expect.poll(() => listed(page, 'Recent').count()).toBe(2)
})

test('the page is confined, and a second start leaves the one window', async () => {
  const dataFolder = await temporaryFolder()
  const site = await serveSite({ '/': `<script>report('opened')</script>` })
  const { app, page } = await openWindow(dataFolder)
  await page.getByLabel('Goal').waitFor()

  const confinement = await page.evaluate(async (url) => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.injected = true' }))
    return {
      globals: ['require', 'process', 'injected'].filter((name) => name in window),
      bridge: Object.keys(Reflect.get(window, 'desktop')),
      fetched: await fetch(url, { mode: 'no-cors' }).then(
        () => true,
        () => false,
      ),
      opened: window.open(url) !== null,
      notifications: await Notification.requestPermission(),
    }
  }, site.url)
  expect(confinement).toEqual({
    globals: [],
    bridge: [
      'connect',
      'chooseFolder',
      'pathOf',
      'setTheme',
      'enableInMenu',
      'onMenu',
      'startsAtLogin',
      'setStartsAtLogin',
      'remember',
      'recall',
    ],
    fetched: false,
    opened: false,
    notifications: 'denied',
  })

  const main = await app.evaluate(async ({ BrowserWindow }, url) => {
    const { webContents } = BrowserWindow.getAllWindows()[0]!
    const navigation = new Promise<{ defaultPrevented: boolean }>((resolve) =>
      webContents.once('will-navigate', resolve),
    )
    void webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`)
    const preferences = Reflect.get(webContents, 'getLastWebPreferences').call(webContents)
    return { ...preferences, navigationRefused: (await navigation).defaultPrevented, url: webContents.getURL() }
  }, site.url)
  expect(main).toMatchObject({
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
    webSecurity: true,
    navigationRefused: true,
    url: 'wheelhouse://app/#/new-run',
  })
  expect(site.reports).toEqual([])

  const second = spawn(process.execPath, ['app/desktop/start.ts'], { env: environmentFor(dataFolder), stdio: 'ignore' })
  expect(await once(second, 'exit')).toEqual([0, null])
  expect(app.windows()).toHaveLength(1)
})
