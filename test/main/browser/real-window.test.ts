import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdir, readdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { chromium } from 'playwright-core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { findBrowser } from '#main/browser/launch/find-browser'
import { needsDisplay } from '#test/support/display'
import { browse } from '#test/support/session'
import { temporaryFolder } from '#test/support/temporary-folder'

describe('a real window', () => {
  needsDisplay()

  test('reopens at the same address with its cookies and storage', async () => {
    const { session, click, look, act, page } = await browse({
      '/': `<a href="/inside?page=2" onclick="document.cookie = 'user=kim'; localStorage.theme = 'dark'">In</a>`,
      '/inside': `<script>document.write([document.cookie, localStorage.theme, location.search, /Headless/.test(navigator.userAgent) ? 'hidden' : 'real'])</script>`,
    })
    await click('"In"')
    expect(await look()).toContain('user=kim,dark,?page=2,hidden')
    await session.reopenInWindow()
    await act({ type: 'wait', text: 'user=kim,dark,?page=2,real' })
    expect(session.workspace.tabs.lease.visible).toBe(true)
    // The request now reaches the browser, which has no passkeys for a numeric address.
    const passkey = 'navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } })'
    expect(await page().evaluate(`${passkey}.catch(({ name }) => name)`)).toBe('SecurityError')
  })

  test("takes input on the page for Take control, unless it is the agent's own", async () => {
    const onPersonTookOver = vi.fn()
    const { session, act, type, page } = await browse('<input aria-label=Name><canvas width=600 height=300></canvas>', {
      browser: { kind: 'window' },
      onPersonTookOver,
    })
    await type('"Name"', 'Ada')
    await act({ type: 'scroll', selector: 'canvas', direction: 'down' })
    const waiting = act({ type: 'wait', ms: 60_000 }).catch(String)
    expect(session.driver).toBe('agent')

    await page().keyboard.press('x')
    expect(await waiting).toContain('The person is driving')
    expect(session.driver).toBe('person')
    expect(onPersonTookOver).toHaveBeenCalledOnce()
    // That key may have been meant for another window.
    expect(await page().inputValue('input')).toBe('Ada')
    await session.handControlTo('person')
    await page().click('input')
    await page().keyboard.type('ms')
    expect(await page().inputValue('input')).toBe('Adams')
  })

  test("gives frames the size of its content area, so that the view's clicks land in its corners", async () => {
    const { session, page, reports } = await browse('<script>onmousedown = ({ x, y }) => report([x, y])</script>', {
      browser: { kind: 'window' },
    })
    const [width, height] = await page().evaluate(() => [innerWidth, innerHeight] as const)
    for await (const frame of session.frames(new AbortController().signal)) {
      expect(frame).toMatchObject({ width, height })
      break
    }
    await session.handControlTo('person')
    for (const down of [true, false]) {
      await session.input({
        kind: 'button',
        x: width - 2,
        y: height - 2,
        button: 'left',
        down,
        clicks: 1,
        modifiers: [],
      })
    }
    expect(reports).toEqual([`${width - 2},${height - 2}`])
  })

  test('that the person closes ends the session', async () => {
    const onLost = vi.fn()
    const { page } = await browse('<p>Hello', { browser: { kind: 'window' }, onLost })
    await page().close()
    await expect.poll(() => onLost.mock.calls).toMatchObject([['The browser window was closed.']])
  })
})

test('attaches to a running browser, uses its cookies, keeps out of its tabs and leaves it open', async () => {
  // Where Chromium keeps its everyday profile on Linux.
  const config = await temporaryFolder()
  const profile = join(config, 'chromium')
  const ownDownloads = join(profile, 'Downloads')
  await mkdir(join(profile, 'Default'), { recursive: true })
  await writeFile(
    join(profile, 'Default', 'Preferences'),
    JSON.stringify({ download: { default_directory: ownDownloads } }),
  )
  const flags = [
    '--headless',
    '--remote-debugging-port=0',
    `--user-data-dir=${profile}`,
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--password-store=basic',
    '--use-mock-keychain',
  ]
  const child = spawn(
    await findBrowser(),
    [...flags, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), 'about:blank'],
    { stdio: ['ignore', 'ignore', 'pipe'] },
  )
  const exited = once(child, 'exit')
  let cdpUrl = ''
  for await (const line of createInterface(child.stderr)) if ((cdpUrl = /ws:\/\/\S+/.exec(line)?.[0] ?? '')) break
  child.stderr.resume()
  const theirs = await chromium.connectOverCDP(cdpUrl)
  onTestFinished(async () => {
    await (await theirs.newBrowserCDPSession()).send('Browser.close').catch(() => {})
    await exited
  })
  const isFound = process.platform === 'linux'
  vi.stubEnv('CHROME_CONFIG_HOME', config)
  onTestFinished(() => void vi.unstubAllEnvs())
  const context = theirs.contexts()[0]!
  await context.addCookies([{ name: 'user', value: 'kim', url: 'http://127.0.0.1' }])

  const { session, click, look, text, url, downloadFolder } = await browse(
    {
      '/': '<a href=/popup target=_blank>Open</a> <a href=/popup download=copy.html>Get</a>',
      '/popup': '<title>Popup</title><script>document.write(document.cookie)</script>',
    },
    { browser: { kind: 'attached', cdpUrl: isFound ? undefined : cdpUrl } },
  )
  await click('"Get"')
  await expect.poll(look).toContain('Downloaded: "copy.html"')
  expect([await readdir(downloadFolder), await readdir(ownDownloads)]).toEqual([['copy.html'], []])
  await click('"Open"')
  expect(text()).toContain('user=kim')
  expect(session.workspace.tabs.all).toHaveLength(2)
  const [automated] = (await chromium.connectOverCDP(await session.openAutomationEndpoint())).contexts()
  expect(new Set(automated!.pages().map((page) => page.url()))).toEqual(new Set([url, `${url}popup`]))
  await expect(automated!.cookies()).rejects.toThrow('your own tabs')
  await session.stop()
  expect(context.pages().map((page) => page.url())).toEqual(['about:blank', url, `${url}popup`])
})

test('says what to install when there is no browser', async () => {
  vi.stubEnv('CHROME_PATH', 'no-such-browser')
  onTestFinished(() => void vi.unstubAllEnvs())
  await expect(findBrowser()).rejects.toMatchObject({
    kind: 'unavailable',
    message: expect.stringContaining('Install Google Chrome'),
  })
})
