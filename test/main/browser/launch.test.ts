import { expect, onTestFinished, test, vi } from 'vitest'
import { launchBrowser } from '#main/browser/launch/launch'
import { BrowserPool, mayIdleHidden } from '#main/browser/launch/pool'
import { browsers } from '#test/support/browsers'

test('the browser keeps off all that Playwright turns off, and opens no pages of its own', async () => {
  const browser = await launchBrowser({ visible: false })
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  await page.goto('chrome://version')

  const switches = (await page.locator('#command_line').innerText()).matchAll(/--disable-features=(\S+)/g)
  const [playwrights, ours] = [...switches].map(([, names]) => names!.split(','))
  expect(ours).toEqual(expect.arrayContaining(playwrights!))
  const { targetInfos } = await (await browser.newBrowserCDPSession()).send('Target.getTargets', { filter: [{}] })
  expect(new Set(targetInfos.map(({ url }) => url))).toEqual(new Set(['chrome://version/']))
})

test('a browser that would not start is tried afresh for the next session', async () => {
  vi.stubEnv('CHROME_PATH', '/no/such/browser')
  const failing = browsers.lease({ kind: 'hidden' }).finally(() => vi.unstubAllEnvs())
  await expect(failing).rejects.toThrow('there is no program there')

  const lease = await browsers.lease({ kind: 'hidden' })
  onTestFinished(() => lease.release())
  expect(lease.page.url()).toBe('about:blank')
})

test('where a hidden browser may not idle, none is started ahead, and it closes after its last session', async () => {
  const pool = new BrowserPool(undefined, mayIdleHidden('darwin'))
  onTestFinished(() => pool.close())
  vi.stubEnv('CHROME_PATH', '/no/such/browser')
  await pool.warm().finally(() => vi.unstubAllEnvs())
  const lease = await pool.lease({ kind: 'hidden' })
  await lease.release()
  await expect.poll(() => lease.browser.isConnected()).toBe(false)
})
