import { expect, test } from 'vitest'
import { writeRoutineFile } from '#main/routines/export/routine-file'
import type { Client } from '#shared/commands/client'
import { stateOf } from '#shared/model/runs/events'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { lineTo } from '#test/support/line'
import { ORDER_FORM, orderRoutes, orderSteps, serveOrders } from '#test/support/order-site'
import { operate, vaultEngine } from '../runs/run-engine.ts'
import { needsPostgres, startServer, startWorker } from './fleet.ts'

needsPostgres()

async function questionOf(client: Client, runId: string) {
  for await (const events of client.watch('runs.events', { runId })) {
    const state = stateOf(events)
    if (state.phase === 'needs_approval') return state
  }
  throw new Error('The job ended without a question')
}

test('a job that loses its worker after a write is interrupted, lists it, and asks before it is sent again', async (context) => {
  const server = await startServer({ leaseMs: 2000 })
  const line = await lineTo(server)
  const site = await serveOrders(() => (line.cut(), 303))
  const id = await server.submit({ url: site.url, steps: orderSteps('Acme') })
  await startWorker({ ...server, url: line.url }, { MAX_CONCURRENCY: '1' })
  const writes = [{ method: 'POST', values: [{ value: 'Acme' }], outcome: 'unknown' }]
  expect(await server.reaches(id, 'interrupted')).toMatchObject({
    error: expect.stringContaining('This may have gone through: Click the button "Save"'),
    writes,
  })

  const { client } = await vaultEngine(context)
  await client.call('fleet.connect', { url: server.url, token: server.token })
  expect(await client.call('runs.list', {})).toMatchObject([{ id, unknown: 1, approvalsOff: 'until_sign_in' }])
  await startWorker(server)
  await server.ask(`POST /jobs/${id}/retry`)
  const { id: approvalId, repeats } = await questionOf(client, id)
  expect(repeats).toMatchObject(writes)
  await client.call('runs.answerApproval', { runId: id, approvalId, approved: false })
  expect((await server.reaches(id, 'failed')).writes[0]).toMatchObject(writes[0]!)
  expect(site.orders).toEqual(['Acme'])
  line.mend()
})

test('a job that is run again asks before it repeats a write', async (context) => {
  const [server, site, { client }] = await Promise.all([startServer(), serveOrders(), vaultEngine(context)])
  await client.call('fleet.connect', { url: server.url, token: server.token })
  await client.call('routines.create', site.taught)
  await startWorker(server)
  const { runId } = await client.call('routines.run', { routine: 'Order', values: { customer: 'Bolt' }, fleet: {} })
  expect(await server.reaches(runId, 'succeeded')).toMatchObject({ verified: true, writes: [{ outcome: 'accepted' }] })
  const again = await client.call('runs.again', { runId })
  expect(await questionOf(client, again.runId)).toMatchObject({ repeats: [{ values: [{ value: 'Bolt' }] }] })
  expect(site.orders).toEqual(['Bolt'])
})

test('a job whose write was only held goes to another worker', async () => {
  const [server, site] = await Promise.all([startServer(), serveOrders()])
  const id = await server.submit({ url: site.url, steps: orderSteps('Acme'), approve: 'ask' })
  const { worker, ended } = await startWorker(server)
  await server.reaches(id, 'waiting')
  worker.drain()
  await ended
  expect(await server.job(id)).toMatchObject({ status: 'queued' })
  expect(site.orders).toEqual([])
})

test('a job asks once it is signed in, unless it was sent with approvals off', async () => {
  const server = await startServer({ passphrase: 'a passphrase' })
  const { orders, routes } = orderRoutes()
  const { url, origin } = await serveAccountSite(ORDER_FORM, routes)
  const credentials = [{ name: 'shop', origins: [origin], ...ACCOUNT }]
  const job = (customer: string) => ({ url, credentials, steps: [...signInSteps('shop'), ...orderSteps(customer)] })
  const [asking, trusted] = [await server.submit(job('Acme')), await server.submit({ ...job('Bolt'), approve: 'all' })]
  await startWorker(server)
  await server.reaches(asking, 'waiting')
  expect(await server.reaches(trusted, 'succeeded')).toMatchObject({ writes: [{ status: 303, outcome: 'accepted' }] })
  expect(orders).toEqual(['Bolt'])
})

test('a rehearsal sends nothing, and is not given to a worker that would do it in earnest', async () => {
  const [server, site] = await Promise.all([startServer(), serveOrders()])
  const job = { routine: writeRoutineFile(site.routine), params: { customer: 'Acme' }, rehearse: true }
  await server.submit(job)
  const { body: claim } = await server.ask('POST /jobs/claim', { runner_id: 'another' })
  expect(claim).toMatchObject({ execution_mode: 'scenario', steps: [{ type: 'fail' }] })
  expect(claim).not.toHaveProperty('routine')

  const id = await server.submit(job)
  await startWorker(server)
  expect(await server.reaches(id, 'succeeded')).toMatchObject({ rehearse: true, writes: [{ outcome: 'not_sent' }] })
  expect(site.orders).toEqual([])
})

test('a file brings no record, a worker offers only what ends with its job, and what was allowed here holds there', async (context) => {
  const [server, site, { client, engine }] = await Promise.all([startServer(), serveOrders(), vaultEngine(context)])
  await client.call('fleet.connect', { url: server.url, token: server.token })
  await startWorker(server)
  const file = JSON.stringify({ format: 'wheelhouse-routine', version: 1, name: 'Order', ...site.taught.procedure })
  const id = await server.submit({ routine: file, params: { customer: 'Acme' }, approve: 'ask' })
  expect(await questionOf(client, id)).toMatchObject({ permits: ['run'], always: null })

  await client.call('routines.create', site.routine)
  const here = await client.call('routines.run', { routine: 'Order', values: { customer: 'Bolt' } })
  const run = operate(engine.runs.live(here.runId))
  await (await run.asked()).answer(true)
  await run.ending()
  const there = await client.call('routines.run', { routine: 'Order', values: { customer: 'Cogs' }, fleet: {} })
  await server.reaches(there.runId, 'succeeded')
  expect(site.orders).toEqual(['Bolt', 'Cogs'])

  // A routine that another runs goes along, with what was allowed for it.
  const steps = [{ kind: 'call', id: 'order', routine: 'Order', inputs: { customer: 'Dyno' } } as const]
  await client.call('routines.create', { name: 'Outer', procedure: { url: site.url, steps } })
  await server.reaches((await client.call('routines.run', { routine: 'Outer', fleet: {} })).runId, 'succeeded')
  expect(site.orders.at(-1)).toBe('Dyno')
})
