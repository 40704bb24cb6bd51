import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test, vi } from 'vitest'
import { MOST_SOCKETS, REQUESTS_A_SECOND } from '#main/base/loopback/guard'
import { servePracticeSite } from '#main/runs/kinds/goal/practice-site'
import { browse } from '#test/support/session'
import { openSocket, testEngine } from '../api/engine.ts'

type Headers = Record<string, string>
const UPGRADE = {
  connection: 'upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': 'dGhlIHNhbXBsZSBub25jZQ==',
}

/** Unlike `fetch`, this sends the Host as it is given. */
async function ask(url: string, headers: Headers = {}) {
  const sent = request(url, { headers, agent: false }).end()
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    sent.once('response', resolve).once('upgrade', resolve).once('error', reject)
  })
  response.socket.destroy()
  return { status: response.statusCode, refusal: response.headers['wheelhouse-refusal'] }
}

async function practiceSite() {
  const site = await servePracticeSite(join(import.meta.dirname, '../../../resources'))
  onTestFinished(() => site.close())
  return site.url
}

const automationEndpoint = async () =>
  (await (await browse('<p>Hello')).session.openAutomationEndpoint()).replace('ws:', 'http:')

/** Spoils the last character of a token. */
const spoil = (text: string) => text.replace(/([\w-]{20,})[\w-]/, '$1~')

/** Each way in, as a request that is let through, and the status that it then gets. */
const DOORS: Record<string, () => Promise<{ url: string; headers?: Headers; status: number }>> = {
  async 'the API'() {
    const { engine } = await testEngine()
    return { url: `${engine.url}/api`, headers: { authorization: `Bearer ${engine.token}` }, status: 404 }
  },
  async "the API's WebSocket"() {
    const { engine } = await testEngine()
    return { url: `${engine.url}/ws`, headers: { ...UPGRADE, authorization: `Bearer ${engine.token}` }, status: 101 }
  },
  'the view': async () => ({ url: (await testEngine()).engine.viewUrl, status: 200 }),
  "the view's WebSocket": async () => ({
    url: `${(await testEngine()).engine.viewUrl}ws`,
    headers: UPGRADE,
    status: 101,
  }),
  'the automation endpoint': async () => ({ url: await automationEndpoint(), headers: UPGRADE, status: 101 }),
  'the practice site': async () => ({ url: await practiceSite(), status: 200 }),
}

test.for(Object.keys(DOORS))('%s checks its token, Host and Origin', async (name) => {
  const { url, headers = {}, status } = await DOORS[name]!()
  const { port, origin } = new URL(url)
  const statusWith = async (more: Headers) => (await ask(url, { ...headers, ...more })).status

  expect([await statusWith({}), await statusWith({ origin })]).toEqual([status, status])
  const wrongBearer = headers.authorization ? { authorization: spoil(headers.authorization) } : undefined
  expect(await ask(spoil(url), { ...headers, ...wrongBearer })).toMatchObject({ status: 401 })
  for (const foreign of [
    { host: `rebound.example:${port}` },
    { host: `rebound.example:${port}`, origin: `http://rebound.example:${port}` },
    { host: '127.0.0.1.rebound.example' },
    { origin: 'https://other.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ] as Headers[]) {
    expect([foreign, await statusWith(foreign)]).toEqual([foreign, 403])
  }
})

test('each token has a rate of its own, so wrong ones do not lock the right one out', async () => {
  const url = await practiceSite()
  vi.useFakeTimers({ toFake: ['performance'] })
  onTestFinished(() => void vi.useRealTimers())
  async function flood(address: string) {
    const statuses = new Set<number>()
    for (let sent = 0; sent < REQUESTS_A_SECOND; sent++) {
      const [response] = (await once(request(address).end(), 'response')) as [IncomingMessage]
      await text(response)
      statuses.add(response.statusCode!)
    }
    return [...statuses]
  }
  const tooMany = { status: 429, refusal: 'A client may make at most 300 requests a second.' }

  expect([await flood(spoil(url)), await ask(spoil(url))]).toEqual([[401], tooMany])
  expect([await flood(url.replace('welcome', 'account')), await ask(url)]).toEqual([[303], tooMany])
  vi.advanceTimersByTime(1000)
  expect(await ask(url)).toMatchObject({ status: 200 })
})

test('the automation endpoint limits nesting and open sockets, and has room again when one closes', async () => {
  const url = await automationEndpoint()
  const [socket] = await Promise.all(Array.from({ length: MOST_SOCKETS }, () => openSocket(url)))
  expect(await ask(url, UPGRADE)).toEqual({ status: 429, refusal: 'A client may keep at most 16 WebSockets open.' })

  socket!.send(`{"id":1,"method":"Browser.getVersion","params":${'{"a":'.repeat(10_000)}1${'}'.repeat(10_001)}`)
  expect((await once(socket!, 'close')).map(String)).toEqual(['1009', 'JSON may nest at most 300 levels deep.'])
  await expect.poll(() => ask(url, UPGRADE)).toMatchObject({ status: 101 })
})

test("the practice site takes a browser's own form, and none that is too large", async () => {
  const signIn = (await practiceSite()).replace('welcome', 'sign-in')
  const large = await fetch(signIn, { method: 'POST', body: 'x'.repeat(20_000) })
  expect([large.status, await large.text()]).toEqual([413, 'A form may hold at most 16 KB.'])

  const { act, look } = await browse('<p>Start')
  await act({ type: 'navigate', url: signIn })
  await act({ type: 'type', selector: '[name=username]', text: 'guest' })
  await act({ type: 'type', selector: '[name=password]', text: 'otter-paddles-42' })
  await act({ type: 'press', key: 'Enter' })
  expect(await look()).toContain('You are signed in as guest')
})
