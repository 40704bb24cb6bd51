import { once } from 'node:events'
import { pino } from 'pino'
import { expect, onTestFinished, test } from 'vitest'
import { Dispatcher } from '#main/api/dispatcher'
import type { Handlers } from '#main/api/handlers'
import { FULL_ACCESS } from '#main/api/tokens'
import { channelPair } from '#main/api/transport/channels'
import { serveChannel } from '#main/api/transport/serve-channel'
import { Redactor } from '#main/secrets/redactor'
import { Client } from '#shared/commands/client'

/** A client of a stream that gives two items and then waits for more. `trace` tells how far it got. */
function countedStream() {
  const trace: string[] = []
  async function* watchList(_: unknown, signal: AbortSignal) {
    try {
      for (const item of ['first', 'second']) {
        trace.push(item)
        yield []
      }
      trace.push('waiting')
      await once(signal, 'abort')
    } finally {
      trace.push('ended')
    }
  }
  const handlers = { commands: { 'runs.list': () => [] }, streams: { 'runs.watchList': watchList } }
  const [ours, theirs] = channelPair()
  const dispatcher = new Dispatcher(handlers as unknown as Handlers, new Redactor(), pino({ enabled: false }))
  void serveChannel(ours, FULL_ACCESS, dispatcher)
  const client = new Client(theirs)
  onTestFinished(() => client.close())
  return { client, trace, stream: client.watch('runs.watchList', {}) }
}

test('makes an item only when it is asked for, and ends a stream that the client leaves', async () => {
  const { client, trace, stream } = countedStream()
  await stream.next()
  await client.call('runs.list', {})
  expect(trace).toEqual(['first'])

  await stream.return()
  await expect.poll(() => trace).toEqual(['first', 'ended'])
})

test('ends a waiting stream when the channel closes', async () => {
  const { client, trace, stream } = countedStream()
  await stream.next()
  await stream.next()
  const third = stream.next()
  await expect.poll(() => trace).toContain('waiting')

  client.close()
  await expect(third).rejects.toThrow('connection to Wheelhouse was lost')
  await expect.poll(() => trace).toContain('ended')
})
