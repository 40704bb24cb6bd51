import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type Socket } from 'node:net'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { AnswerTopic } from '#main/alerts/channels/ntfy/answer-topic'
import type { Client } from '#shared/commands/client'
import { NtfySettings } from '#shared/model/alerts/ntfy'
import { serveDecider } from '#test/support/decide-endpoint'
import { realKeychain } from '#test/support/keyring'
import { needsNtfy, startNtfy } from '#test/support/ntfy'
import { serveOrders } from '#test/support/order-site'
import { serveSite } from '#test/support/site'
import { restartableEngine } from '../automation/chore.ts'
import { needsPostgres, startServer, startWorker } from '../fleet/fleet.ts'
import { labelsOf, phoneOn, press, TOPIC } from './phone.ts'

needsNtfy()

const addPhone = (client: Client, server: string, more = {}) =>
  client.call('alerts.add', {
    name: 'phone',
    settings: { kind: 'ntfy', server, topic: TOPIC, takesAnswers: true, ...more },
  })

/** The network between the engine and the server, which can go down while the phone's stays up. */
async function networkTo(url: string) {
  const sockets = new Set<Socket>()
  let isDown = false
  /** All that the server has said. */
  let heard = ''
  const server = createServer((near) => {
    if (isDown) return void near.destroy()
    const far = connect(Number(new URL(url).port), '127.0.0.1')
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}))
    near.pipe(far).pipe(near)
    far.on('data', (piece) => (heard += String(piece)))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  function setDown(down: boolean) {
    isDown = down
    if (down) for (const socket of sockets) socket.destroy()
  }
  onTestFinished(() => (setDown(true), void server.close()))
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, setDown, heard: () => heard }
}

test('each row of a batch is answered once from the phone, which teaches nothing and does not outlast a restart', async () => {
  const [ntfy, running, shop] = await Promise.all([startNtfy(), restartableEngine(), serveOrders()])
  const phone = phoneOn(ntfy)
  await addPhone(running.client, ntfy.url)
  await running.client.call('routines.create', shop.routine)
  const base64 = btoa('customer\nAcme\nGlobex\nInitech')
  const options = { whenLost: 'ask', waitMinutes: 30 } as const
  await running.client.call('batches.start', { routine: 'Order', fileName: 'rows.csv', base64, options })

  const acme = await phone.next('• Customer: Acme')
  expect(labelsOf(acme)).toEqual(['Approve', 'Reject'])
  expect(acme.message).toMatch(/If none comes by .*, the run stops/)
  for (const body of ['approve', '{"approved":true}', 'x'.repeat(4000)])
    await fetch(acme.actions![0]!.url, { method: 'POST', body })
  await press(acme, 'Approve')
  expect((await phone.next('Approved')).message).toContain('Accepted by the site')

  const globex = await phone.next('• Customer: Globex')
  await press(acme, 'Approve')
  await phone.next('answered already')
  await press(globex, 'Reject')
  await press(globex, 'Approve')
  await phone.next('Rejected')
  await phone.next('answered already')

  const initech = await phone.next('• Customer: Initech')
  await running.restart()
  await press(initech, 'Approve')
  await phone.next('has restarted')
  expect(shop.orders).toEqual(['Acme'])
  expect((await ntfy.messages(TOPIC)).filter(({ title }) => title?.includes('did nothing'))).toHaveLength(3)

  const runId = (await running.client.call('runs.list', {})).at(-1)!.id
  const { value: events } = await running.client.watch('runs.events', { runId }).next()
  expect(JSON.stringify(events)).toContain('You approved, from your phone')
})

test('an answer waits out a dead network, covers only what was shown, and expires', async () => {
  const site = await serveSite({
    '/': `<button id=short onclick="store('one\\n• Sum: 1 example.com').then(() => store('two'))">Save</button>
          <button id=long onclick="store('word '.repeat(900))">Save more</button>`,
  })
  const steps = [
    { type: 'click', selector: '#short' },
    { type: 'click', selector: '#long' },
    { type: 'ask_person', reason: 'Sign in' },
  ]
  const [ntfy, { client }, decider] = await Promise.all([
    startNtfy(),
    restartableEngine(),
    serveDecider((_, index) => steps[index]!),
  ])
  const [phone, network] = [phoneOn(ntfy), await networkTo(ntfy.url)]
  await addPhone(client, network.url)
  const { runId } = await client.call('runs.start', {
    goal: 'Save',
    url: site.url,
    decider: { kind: 'endpoint', baseUrl: decider.url },
    client: { name: 'A program' },
  })

  const first = await phone.next('one ⏎ • Sum: 1 example[.]com')
  network.setDown(true)
  await fetch(`${ntfy.url}/${TOPIC}-answers`, { method: 'POST', body: first.actions![0]!.body })
  network.setDown(false)
  const second = await phone.next(': two')
  expect(site.reports).toHaveLength(1)

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 61 * 60_000, shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  await press(second, 'Approve')
  await phone.next('have expired')
  const { value: events } = await client.watch('runs.events', { runId }).next()
  const { state } = events!.findLast((event) => event.type === 'state')!
  await client.call('runs.answerApproval', { runId, approvalId: (state as { id: string }).id, approved: false })

  const long = await phone.next('cannot be shown whole')
  expect(labelsOf(long)).toEqual(['Reject'])
  await press(long, 'Reject')
  expect(await phone.next('Sign in')).toSatisfy(({ actions, message }) => !actions && message.includes('computer'))
  expect(site.reports).toHaveLength(1)
})

test('an answer is not lost if the server has yet to store it when the connection opens', async () => {
  // It stores nothing until it has two messages, so the test decides when.
  const ntfy = await startNtfy({ settings: { 'cache-batch-size': 2, 'cache-batch-timeout': '1h' } })
  const network = await networkTo(ntfy.url)
  const publish = (topic: string, body: string) => fetch(`${ntfy.url}/${topic}`, { method: 'POST', body })
  network.setDown(true)
  const settings = NtfySettings.parse({ kind: 'ntfy', server: network.url, topic: TOPIC, takesAnswers: true })
  const topic = new AnswerTopic({ ...settings, id: 'phone', name: 'phone' })
  onTestFinished(() => topic.close())
  const approve = vi.fn(async () => {})
  await publish(`${TOPIC}-answers`, topic.button('Approve', approve).body)
  network.setDown(false)
  await expect.poll(network.heard).toContain('"event":"open"')
  await publish('other', 'The second message')
  await expect.poll(() => approve.mock.calls).toHaveLength(1)
})

test('Test says what a closed server lacks, and proves the way back without giving the token away', async (context) => {
  const token = `tk_${'a1'.repeat(14)}z`
  const [closed, ready, { client, host }] = await Promise.all([
    startNtfy({ token }),
    startNtfy({ token, settings: { 'auth-access': [`everyone:${TOPIC}-answers:write-only`] } }),
    restartableEngine(),
  ])
  await realKeychain(context, host.dataFolder)
  await addPhone(client, closed.url, { takesAnswers: false })
  async function testWith(settings: Record<string, unknown>) {
    await client.call('alerts.change', { name: 'phone', settings })
    await client.call('alerts.test', { name: 'phone' })
  }
  await expect(testWith({})).rejects.toThrow('wants an access token')
  await expect(testWith({ token: token.replace('z', 'y') })).rejects.toThrow('does not know this access token')
  await expect(testWith({ token, takesAnswers: true })).rejects.toThrow('ntfy access everyone')
  await expect(testWith({ server: ready.url })).rejects.toThrow('Enter the token again')
  await testWith({ server: ready.url, token })

  const phone = phoneOn(ready)
  await press(await phone.next('This is a test'), 'Test')
  await phone.next('Your answer has arrived')
  expect(JSON.stringify(await ready.messages(TOPIC))).not.toContain(token)
})

describe('with a fleet', () => {
  needsPostgres()

  test("a worker's job is answered from the phone", async (context) => {
    const [ntfy, server, shop, { client, host }] = await Promise.all([
      startNtfy(),
      startServer(),
      serveOrders(),
      restartableEngine(),
    ])
    await realKeychain(context, host.dataFolder)
    await addPhone(client, ntfy.url)
    await client.call('fleet.connect', { url: server.url, token: server.token })
    await client.call('routines.create', shop.routine)
    await startWorker(server)
    await client.call('routines.run', { routine: 'Order', values: { customer: 'Acme' }, fleet: {} })

    const phone = phoneOn(ntfy)
    const question = await phone.next('• Customer: Acme')
    await press(question, 'Approve')
    await phone.next('Accepted by the site')
    await press(question, 'Approve')
    await phone.next('did nothing')
    expect(shop.orders).toEqual(['Acme'])
  })
})
