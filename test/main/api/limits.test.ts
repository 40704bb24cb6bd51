import { once } from 'node:events'
import { type IncomingMessage, request } from 'node:http'
import { json } from 'node:stream/consumers'
import { expect, onTestFinished, test, vi } from 'vitest'
import { MESSAGES_A_SECOND, MOST_STREAMS, MOST_UNANSWERED } from '#main/api/transport/limits'
import { MB } from '#main/base/loopback/sockets'
import type { Engine } from '#main/engine'
import { MAX_IMPORT_BYTES } from '#shared/model/accounts'
import { MAX_UPLOAD_BYTES } from '#shared/model/view'
import { openSocket, testEngine, viewClient } from './engine.ts'

const runId = crypto.randomUUID()

async function post({ url, token }: Engine, name: string, body: string, headers = {}) {
  const authorization = `Bearer ${token}`
  const sent = request(`${url}/api/${name}`, { method: 'POST', headers: { authorization, ...headers }, agent: false })
  // The engine may hang up before all of a body that it has refused is sent.
  sent.on('error', () => {}).end(body)
  const [response] = (await once(sent, 'response')) as [IncomingMessage]
  return [response.statusCode, await json(response)]
}

async function farewellTo({ viewUrl }: Engine, frame: string | Buffer) {
  const socket = await openSocket(`${viewUrl}ws`)
  socket.send(frame)
  return (await once(socket, 'close')).map(String)
}

/** From here on, all that is sent falls within one second. */
function stopTheClock() {
  vi.useFakeTimers({ toFake: ['performance'] })
  onTestFinished(() => void vi.useRealTimers())
}

const refusal = (error: string) => ({ errorKind: 'usage', error })

test.for([
  ['runs.start', 1],
  ['credentials.import', 8],
  ['view.input', 68],
] as const)('%s takes %i MB, and says so before a larger body is sent', async ([name, megabytes]) => {
  const { engine } = await testEngine()

  expect(await post(engine, name, '', { 'content-length': megabytes * MB + 1 })).toEqual([
    413,
    refusal(`This request may hold at most ${megabytes} MB.`),
  ])
})

test('a body is measured when its length is not declared, and so is a message', async () => {
  const { engine } = await testEngine()
  const view = await viewClient(engine.viewUrl)
  const text = 'x'.repeat(MB)

  expect(await post(engine, 'runs.list', JSON.stringify({ text }), { 'transfer-encoding': 'chunked' })).toContain(413)
  expect(await post(engine, 'runs.list', '{}', { 'transfer-encoding': 'chunked' })).toContain(200)
  await expect(view.call('runs.message', { runId, text })).rejects.toThrow('This request may hold at most 1 MB.')
  expect(await view.call('runs.list', {})).toEqual([])
  expect(await farewellTo(engine, Buffer.alloc(68 * MB + 1))).toEqual(['1009', 'A message may hold at most 68 MB.'])
})

test('the largest upload and the largest import get through', async () => {
  const { engine } = await testEngine()
  const view = await viewClient(engine.viewUrl)
  const base64 = (bytes: number) => Buffer.alloc(bytes, 'a').toString('base64')
  const files = [{ name: 'large', mimeType: '', base64: base64(MAX_UPLOAD_BYTES) }]

  const upload = view.call('view.input', { runId, input: { kind: 'answer', answer: { kind: 'files', files } } })
  await expect(upload).rejects.toThrow('There is no run')
  const preview = view.call('credentials.previewImport', { base64: base64(MAX_IMPORT_BYTES) })
  expect(await preview.catch(String)).not.toMatch(/at most|over 5 MB|lost|stack/)
})

test.for([
  ['JSON may nest at most 32 levels deep.', () => '['.repeat(MB) + ']'.repeat(MB)],
  ['JSON may hold at most 100,000 values.', () => `[${'{},'.repeat(MB)}{}]`],
] as const)('%s', async ([limit, value]) => {
  const { engine } = await testEngine()

  expect(await post(engine, 'view.input', `{"input":${value()}}`)).toEqual([400, refusal(limit)])
  expect(await farewellTo(engine, `{"kind":"call","id":1,"name":"view.input","input":${value()}}`)).toEqual([
    '1009',
    limit,
  ])
  expect(await post(engine, 'runs.list', '')).toEqual([200, []])
})

test('a connection past its rate is refused for the rest of that second, and no other is', async () => {
  const { engine } = await testEngine()
  const [view, other] = [await viewClient(engine.viewUrl), await viewClient(engine.viewUrl)]
  stopTheClock()
  await Promise.all(Array.from({ length: MESSAGES_A_SECOND }, () => view.call('runs.list', {})))

  await expect(view.call('runs.list', {})).rejects.toThrow('at most 2000 messages a second')
  expect(await other.call('runs.list', {})).toEqual([])
  vi.advanceTimersByTime(1000)
  expect(await view.call('runs.list', {})).toEqual([])
})

test('requests cannot pile up on a stream that has nothing to say', async () => {
  const { engine } = await testEngine()
  const socket = await openSocket(`${engine.viewUrl}ws`)
  stopTheClock()
  async function answerTo(message: object) {
    socket.send(JSON.stringify(message))
    return String(await once(socket, 'message'))
  }
  await answerTo({ kind: 'open', id: 1, name: 'runs.watchList', input: {} })

  let answer = ''
  for (let waiting = 0; waiting < MOST_UNANSWERED; waiting += 1000) {
    for (let sent = 0; sent < 1000; sent++) socket.send('{"kind":"next","id":1}')
    answer = await answerTo({ kind: 'call', id: 2, name: 'runs.list', input: {} })
    vi.advanceTimersByTime(1000)
  }
  expect(answer).toContain('at most 5000 requests unanswered')
})

test('limits the streams that are open, and not those that have been', async () => {
  const { engine } = await testEngine()
  const view = await viewClient(engine.viewUrl)
  const streams = Array.from({ length: MOST_STREAMS }, () => view.watch('runs.watchList', {}))
  await Promise.all(streams.map((stream) => stream.next()))

  await expect(view.watch('runs.watchList', {}).next()).rejects.toThrow('at most 64 streams open')
  await streams[0]!.return()
  expect(await view.watch('runs.watchList', {}).next()).toMatchObject({ value: [] })
})
