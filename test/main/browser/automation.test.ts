import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { browse } from '#test/support/session'

async function attach(url: string) {
  const browser = await chromium.connectOverCDP(url)
  onTestFinished(() => browser.close())
  return { browser, context: browser.contexts()[0]! }
}

test("lets Playwright drive the session's tabs, and see no other's", async () => {
  const other = await browse('<p>Private')
  const { session, look, url } = await browse(
    `<button onclick="document.cookie = 'by=script'; textContent = 'Pressed'">Press</button>`,
  )
  expect(session.automationEndpoint).toBeUndefined()
  const endpoint = await session.openAutomationEndpoint()
  expect(session.automationEndpoint).toBe(endpoint)

  const { browser, context } = await attach(endpoint)
  await context.pages()[0]!.getByRole('button').click()
  expect(await look()).toContain('"Pressed"')
  expect(await context.cookies()).toMatchObject([{ name: 'by' }])

  const later = await browse('<p>Opened meanwhile')
  await (await context.newPage()).goto(`${url}?second`)
  expect(context.pages().map((page) => page.url())).toEqual([url, `${url}?second`])
  await expect.poll(look).toContain('?second')

  await browser.close()
  await expect
    .poll(() => Promise.all([look(), other.look(), later.look()]))
    .toEqual(['Press', 'Private', 'meanwhile'].map((text) => expect.stringContaining(text)))
})

test('needs its token, and is closed while the person drives', async () => {
  const { session } = await browse('<p>Hello')
  const endpoint = await session.openAutomationEndpoint()
  await expect(attach(endpoint.replace(/[^/]+$/, 'guess'))).rejects.toThrow('401')
  const { browser } = await attach(endpoint)
  await session.handControlTo('person')
  await expect.poll(() => browser.isConnected()).toBe(false)
  await expect(attach(endpoint)).rejects.toThrow('409')
  await session.handControlTo('agent')
  expect((await attach(endpoint)).context.pages()).toHaveLength(1)
})
