import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import { expect, test } from 'vitest'
import { socketChannel } from '#main/base/loopback/sockets'
import type { Engine } from '#main/engine'
import { Client } from '#shared/commands/client'
import { serveSite } from '#test/support/site'
import { openSocket, testEngine, viewClient, waitingRun } from './engine.ts'

const bearer = (token: string) => ({ authorization: `Bearer ${token}` })

async function post({ url, token }: Engine, name: string, body?: string) {
  const response = await fetch(`${url}/api/${name}`, { method: 'POST', headers: bearer(token), body })
  return { status: response.status, body: await response.json() }
}

/** Unlike `fetch`, this sends the Host and the path as they are given. */
async function statusOf({ url }: Engine, method: string, path: string, headers: Record<string, string> = {}) {
  const sent = request(url, { method, path, headers, agent: false }).end()
  const [response] = (await once(sent, 'response')) as [IncomingMessage]
  response.destroy()
  return response.statusCode
}

test('a program calls commands over HTTP and WebSocket', async () => {
  const { engine } = await testEngine()
  const client = new Client(socketChannel(await openSocket(`${engine.url}/ws`, bearer(engine.token))))

  expect(await post(engine, 'runs.list')).toEqual({ status: 200, body: [] })
  expect(await post(engine, 'settings.update', '{"theme":"dark"}')).toMatchObject({ status: 200 })
  expect(await client.call('settings.get', {})).toMatchObject({ theme: 'dark' })
})

test('a step that waits for approval is withdrawn when its HTTP client goes', async () => {
  const { engine, client } = await testEngine()
  const site = await serveSite({ '/': '<form method=post><button>Pay now</button></form>' })
  const { runId } = await client.call('sessions.open', { url: site.url, client: { name: 'Test' } })
  const acting = request(`${engine.url}/api/sessions.act`, { method: 'POST', headers: bearer(engine.token) })
    .on('error', () => {})
    .end(JSON.stringify({ runId, action: { type: 'click', selector: 'button' }, waitMs: null }))
  await expect.poll(() => client.call('runs.list', {})).toMatchObject([{ status: 'waiting' }])

  acting.destroy()
  await expect.poll(() => client.call('runs.list', {})).toMatchObject([{ status: 'running' }])
})

test('a bad request is told what is wrong', async () => {
  const { engine } = await testEngine()
  const refusal = (error: string) => ({
    status: 400,
    body: { errorKind: 'usage', error: expect.stringContaining(error) },
  })

  expect(await post(engine, 'runs.start', '{"goal":" ","url":"example.com"}')).toEqual(refusal('goal: Say what'))
  expect(await post(engine, 'runs.list', '{')).toEqual(refusal('not JSON'))
  expect(await post(engine, 'constructor')).toEqual(refusal('no command "constructor"'))
})

test('refuses a missing or wrong token', async () => {
  const { engine } = await testEngine()

  expect(await statusOf(engine, 'POST', '/api/runs.list')).toBe(401)
  expect(await statusOf(engine, 'POST', '/api/runs.list', bearer(engine.token.slice(1)))).toBe(401)
  expect(await statusOf(engine, 'GET', `/view/${randomUUID()}/`)).toBe(401)
  await expect(openSocket(`${engine.url}/ws`)).rejects.toThrow('401')
  await expect(openSocket(`${engine.url}/view/wrong/ws`)).rejects.toThrow('401')
})

test('hangs up on what is no message', async () => {
  const { engine } = await testEngine()
  for (const frame of ['{', '{"kind":"call"}']) {
    const socket = await openSocket(`${engine.viewUrl}ws`)
    socket.send(frame)
    await once(socket, 'close')
  }
  expect(await post(engine, 'runs.list')).toMatchObject({ status: 200 })
})

test('serves the UI and nothing beside it, with headers that keep the token in', async () => {
  const { engine } = await testEngine()
  const page = await fetch(engine.viewUrl.slice(0, -1))

  expect(page.url).toBe(engine.viewUrl)
  expect(await page.text()).toBe('<title>The UI</title>')
  expect(page.headers.get('referrer-policy')).toBe('no-referrer')
  expect(page.headers.get('content-security-policy')).toMatch(/default-src 'none'.*frame-ancestors 'none'/)
  expect(await (await fetch(`${engine.viewUrl}assets/ui.js`)).text()).toBe('// The script')
  for (const path of ['..%2fdata/engine.log', '..%5cdata/engine.log', 'missing.js']) {
    expect(await statusOf(engine, 'GET', `/view/${engine.token}/${path}`)).toBe(404)
  }
})

test("a run's address opens that run and nothing else", async () => {
  const { engine, client } = await testEngine()
  const { runId, liveViewEndpoint } = await waitingRun(client)
  const view = await viewClient(liveViewEndpoint)
  const other = { runId: randomUUID() }

  expect(await view.call('app.info', {})).toMatchObject({ onlyRunId: runId })
  for (const refused of [
    () => view.call('runs.stop', other),
    () => view.watch('runs.events', other).next(),
    () => view.call('runs.delete', { runId }),
    () => view.call('settings.get', {}),
    () => view.watch('runs.watchList', {}).next(),
  ]) {
    await expect(refused()).rejects.toThrow('opens the live view of one run')
  }
  const token = liveViewEndpoint.split('/').at(-2)!
  expect(await statusOf(engine, 'POST', '/api/runs.list', bearer(token))).toBe(401)
  expect(await statusOf(engine, 'GET', `/view/${token.replace(runId, other.runId)}/`)).toBe(401)

  await view.call('runs.stop', { runId })
  await expect.poll(() => client.call('runs.list', {})).toMatchObject([{ status: 'stopped' }])
})
