import { resolve } from 'node:path'
import { chromium } from 'playwright-core'
import { onTestFinished } from 'vitest'
import { findBrowser } from '#main/browser/launch/find-browser'
import { testHost } from '#test/main/api/engine'
import { connect } from '#test/main/routines/record/recorded'
import { link, operate } from './operator.ts'

/** The whole app in a browser, on an engine of this process, so that a test can tell where things are on the recorded page. */
export async function openApp() {
  const host = { ...(await testHost()), rendererFolder: resolve('out/renderer') }
  const { engine, client } = await connect(host)
  const browser = await chromium.launch({ executablePath: await findBrowser() })
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  page.setDefaultTimeout(20_000)
  await page.goto(`${engine.url}/view/${engine.token}/`)
  const operator = operate(page)

  const run = () => engine.runs.live(/[\da-f-]{36}/.exec(new URL(page.url()).hash)![0])
  const site = async () => (await run().session()).workspace.tabs.current.page

  async function pointOf(selector: string) {
    const element = (await site()).locator(selector).filter({ visible: true }).first()
    await element.scrollIntoViewIfNeeded()
    const { x, y, width, height } = (await element.boundingBox())!
    return { x: x + Math.min(width / 2, 20), y: y + height / 2 }
  }

  async function record(url: string) {
    await link(page, 'Routines').click()
    await operator.button('Record a routine').click()
    await page.getByLabel('Start address').fill(url)
    await page.keyboard.press('Enter')
    await operator.button('Read a list').waitFor()
  }

  return {
    ...operator,
    host,
    engine,
    client,
    page,
    run,
    site,
    record,
    pointOf,
    clickOn: async (selector: string) => operator.click(await pointOf(selector)),
  }
}
