import { spawn } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { existsSync } from 'node:fs'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { findBrowser } from '#main/browser/launch/find-browser'
import { isBrowserRunning } from '#main/browser/launch/user-data'
import { needsDisplay } from '#test/support/display'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { hang, inTurn, vaultEngine } from '../runs/run-engine.ts'

needsDisplay()

// One test, since each step starts a whole browser.
test('the person signs in with no automation, and runs take turns in that profile until it is removed', async (context) => {
  const { client, startOn, host } = await vaultEngine(context)
  const person = new EventEmitter()
  const posts: string[] = []
  const site = await serveSite({
    '/enter': (_, response) =>
      response.writeHead(303, { location: '/entered', 'set-cookie': 'session=cookie-marker; HttpOnly' }).end(),
    '/entered': `<script>localStorage.user = 'ada'; report('automated: ' + navigator.webdriver)
      fetch('/leave').then(() => close())</script>`,
    '/leave': (_, response) => once(person, 'leave').then(() => response.end()),
    '/': ({ headers }, response) =>
      /Headless/.test(headers['user-agent'] ?? '') && site.reports.includes('refuse')
        ? response.writeHead(403, { 'content-type': 'text/html' }).end('Bots are not welcome.')
        : response.writeHead(200, { 'content-type': 'text/html' }).end(`<p>${headers.cookie}
            <script>document.write(localStorage.user)</script><button onclick="fetch('/pay', { method: 'POST' })">Pay</button>`),
    '/pay': ({ method }, response) => response.end(String(posts.push(method!))),
  })
  const stages = client.watch('accounts.signInWithBrowser', { name: 'bank', url: `${site.url}enter` })
  expect([(await stages.next()).value, (await stages.next()).value]).toEqual(['waiting', 'open'])
  await expect.poll(() => site.reports).toEqual(['automated: false'])

  const first = await startOn(site, inTurn({ type: 'click', selector: 'button' }), { login: 'bank', restMinutes: 5 })
  await expect.poll(() => first.run.state).toEqual({ phase: 'queued', reason: expect.stringContaining('Quit that') })
  await expect.poll(() => person.emit('leave')).toBe(true)
  expect((await stages.next()).done).toBe(true)
  const question = await first.asked()
  expect(first.requests[0]!.observation).toMatch(/session=cookie-marker\s+ada/)
  expect(posts).toEqual([])

  const script = inTurn({ type: 'ask_person', reason: 'Help' }, hang)
  const second = await startOn(site, script, { login: 'bank' })
  await expect.poll(() => second.run.state).toEqual({ phase: 'queued', reason: expect.stringContaining('Another run') })
  site.reports.push('refuse')
  await question.answer(true)
  expect(await first.ending()).toMatchObject({ status: 'succeeded' })
  expect(posts).toEqual(['POST'])

  await expect
    .poll(() => second.run.state)
    .toMatchObject({ cause: 'browser', reason: expect.stringContaining('refuses the hidden browser') })
  await second.run.useRealWindow()
  await second.run.resume()
  await expect.poll(() => second.requests[1]?.observation).toMatch(/session=cookie-marker\s+ada/)
  expect(site.reports).toEqual(['automated: false', 'refuse'])

  const vault = join(host.dataFolder, 'vault')
  const profile = join(
    vault,
    (await readdir(vault)).find((name) => name.startsWith('profile-'))!,
  )
  const cookies = ['Cookies', 'Network/Cookies'].map((name) => join(profile, 'Default', name)).find(existsSync)!
  // On Linux, v10 would be Chromium's fixed key, and v11 is one from the keyring.
  if (process.platform === 'linux') expect(await readFile(cookies, 'latin1')).toMatch(/sessionv11/)

  await client.call('accounts.remove', { name: 'bank' })
  expect(await second.ending()).toMatchObject({ status: 'interrupted' })
  expect(existsSync(profile)).toBe(false)
})

const HOLD_A_WRITE = `
  import { launchOnProfile } from '#main/browser/launch/launch'
  const [folder, program, url] = process.argv.slice(1)
  const args = ['--password-store=basic', '--use-mock-keychain']
  const context = await launchOnProfile(folder, { program, args }, { visible: false })
  const cdp = await context.browser().newBrowserCDPSession()
  cdp.on('Fetch.requestPaused', () => console.log('held'))
  await cdp.send('Fetch.enable', { patterns: [{ urlPattern: '*/report' }] })
  await context.pages()[0].goto(url)`

test('a write that is held in a profile does not leave when the engine is killed', async () => {
  const [folder, site] = await Promise.all([temporaryFolder(), serveSite({ '/': `<script>store('paid')</script>` })])
  const engine = spawn(
    process.execPath,
    ['--input-type=module', '-e', HOLD_A_WRITE, folder, await findBrowser(), site.url],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  )
  onTestFinished(() => void engine.kill('SIGKILL'))
  await once(engine.stdout, 'data')
  expect(await isBrowserRunning(folder)).toBe(true)
  engine.kill('SIGKILL')
  await expect.poll(() => isBrowserRunning(folder)).toBe(false)
  expect(site.reports).toEqual([])
  // A browser that had been left to quit by itself would have taken its lock away.
  if (process.platform !== 'win32') expect(await readdir(folder)).toContain('SingletonLock')
})
