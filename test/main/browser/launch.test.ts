import { expect, onTestFinished, test } from 'vitest'
import { launchBrowser } from '#main/browser/launch'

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
