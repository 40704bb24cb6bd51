import { EventEmitter, once } from 'node:events'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { WebSocket } from 'ws'
import { browse } from '#test/support/session'

async function attach(url: string) {
  const browser = await chromium.connectOverCDP(url)
  onTestFinished(() => browser.close())
  return { browser, context: browser.contexts()[0]! }
}

test("lets Playwright drive the session's tabs, and see no other's", async () => {
  const other = await browse('<p>Private')
  const { session, look, url } = await browse({
    '/': `<button onclick="document.cookie = 'by=script'; textContent = 'Pressed'">Press</button>
    <input type=file> <iframe src="{{other}}/frame"></iframe>`,
    '/frame': '<input aria-label=Inside>',
  })
  expect(session.automationEndpoint).toBeUndefined()
  const endpoint = await session.openAutomationEndpoint()
  expect(session.automationEndpoint).toBe(endpoint)

  const { browser, context } = await attach(endpoint)
  await context.pages()[0]!.getByText('Press').click()
  expect(await look()).toContain('"Pressed"')
  expect(await context.cookies()).toMatchObject([{ name: 'by' }])

  const page = context.pages()[0]!
  await page.frameLocator('iframe').getByLabel('Inside').fill('Typed')
  await page.setInputFiles('[type=file]', import.meta.filename)
  await page.setViewportSize({ width: 900, height: 600 })
  await page.route('**/routed', (route) => route.fulfill({ body: 'Routed' }))
  expect(await page.evaluate("fetch('/routed').then((answer) => answer.text())")).toBe('Routed')
  expect((await page.screenshot()).length).toBeGreaterThan(0)
  expect(await (await context.newCDPSession(page)).send('Page.getFrameTree')).toMatchObject({
    frameTree: { frame: { url } },
  })
  expect(await look()).toMatch(/automation\.test\.ts[^]*Typed/)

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

/** A client that sends whatever it likes, and keeps all that it hears. */
async function rawClient(url: string) {
  const socket = new WebSocket(url)
  onTestFinished(() => socket.terminate())
  const heard: string[] = []
  const answers = new EventEmitter()
  socket.on('message', (frame: Buffer) => {
    heard.push(frame.toString())
    const { id, error, result } = JSON.parse(frame.toString())
    answers.emit(String(id), error?.message ?? result)
  })
  await once(socket, 'open')
  let lastId = 0
  async function send(method: string, params: object = {}, sessionId?: string) {
    socket.send(JSON.stringify({ id: ++lastId, method, params, sessionId }))
    return (await once(answers, String(lastId)))[0]
  }
  return { send, heard }
}

test("takes no command that reaches beyond its run, from the browser's session or a page's", async () => {
  const other = await browse(`<title>Private</title><script>document.cookie = 'private=1'</script>`)
  const { targetInfo: theirs } = await (await other.session.workspace.tabs.current.cdp).send('Target.getTargetInfo')
  const { session } = await browse('<input type=file>')
  const { send, heard } = await rawClient(await session.openAutomationEndpoint())
  await send('Target.setDiscoverTargets', { discover: true, filter: [{}] })
  await send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: true, flatten: true })
  const { targetInfos } = await send('Target.getTargets', { filter: [{ type: 'page' }] })
  expect(targetInfos).toHaveLength(1)
  const { targetId } = targetInfos[0]
  const page = await send('Target.attachToTarget', { targetId, flatten: true })
  const browser = await send('Target.attachToBrowserTarget')

  const [theirTab, theirContext] = [{ targetId: theirs.targetId }, { browserContextId: theirs.browserContextId }]
  const file = join(other.downloadFolder, 'invoice.pdf')
  const beyond: [string, object?][] = [
    ['Target.attachToTarget', { ...theirTab, flatten: true }],
    ['Target.attachToTarget', { targetId, flatten: false }],
    ['Target.getTargetInfo', theirTab],
    ['Target.closeTarget', theirTab],
    ['Target.exposeDevToolsProtocol', { targetId }],
    ['Target.createBrowserContext'],
    ['Target.disposeBrowserContext', theirContext],
    ['Target.createTarget', { url: other.url, ...theirContext }],
    ['Target.createTarget', { url: 'chrome://inspect' }],
    ['Storage.getCookies', theirContext],
    ['Browser.getWindowForTarget', theirTab],
    ['Browser.setWindowBounds', { windowId: 1, bounds: {} }],
    ['Browser.grantPermissions', { permissions: ['clipboardReadWrite'] }],
    ['Browser.crash'],
    ['Tracing.start'],
    ['Page.navigate', { url: pathToFileURL(other.downloadFolder).href }],
    ['Network.loadNetworkResource', { url: pathToFileURL(file).href, frameId: targetId }],
    ['DOM.setFileInputFiles', { files: [file], nodeId: 1 }],
    [
      'Input.dispatchDragEvent',
      { type: 'drop', x: 1, y: 1, data: { items: [], files: [file], dragOperationsMask: 1 } },
    ],
    ['Input.dispatchKeyEvent', { type: 'keyDown', commands: ['paste'] }],
  ]
  for (const sessionId of [undefined, browser.sessionId, page.sessionId])
    for (const [method, params] of beyond)
      expect(await send(method, params, sessionId), method).toMatch(/this run|flatten|Only web addresses|clipboard/)
  for (const sessionId of [undefined, browser.sessionId])
    expect(await send('Fetch.enable', {}, sessionId)).toContain('beyond this run')
  expect(await send('Storage.getCookies')).toEqual({ cookies: [] })
  expect(await send('Network.getAllCookies', {}, page.sessionId)).toEqual({ cookies: [] })

  const later = await browse('<title>Private too</title>Opened meanwhile')
  await later.session.stop()
  await send('Browser.getVersion')
  const toldOf = new Set([...heard.join().matchAll(/"browserContextId":"(\w+)"/g)].map(([, id]) => id))
  expect([...toldOf]).toEqual([targetInfos[0].browserContextId])
  expect(heard.join()).not.toMatch(/Private|targetDestroyed/)
  expect(await other.look()).toContain('Private')
})
