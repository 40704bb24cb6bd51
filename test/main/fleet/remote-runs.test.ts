import { readFile, writeFile } from 'node:fs/promises'
import { expect, test, vi } from 'vitest'
import { ServerApi } from '#main/fleet/client/server-api'
import { writeRoutineFile } from '#main/routines/export/routine-file'
import type { Client } from '#shared/commands/client'
import type { RunEvent } from '#shared/model/runs/events'
import { refOf, serveDecider } from '#test/support/decide-endpoint'
import { realKeychain } from '#test/support/keyring'
import { query } from '#test/support/postgres'
import { serveSite } from '#test/support/site'
import { restartableEngine, serveChore } from '../automation/chore.ts'
import { HandClock } from '../automation/hand-clock.ts'
import { vaultEngine } from '../runs/run-engine.ts'
import { needsPostgres, startServer, startWorker } from './fleet.ts'

needsPostgres()

function follow(client: Client, runId: string) {
  const events: RunEvent[] = []
  void (async () => {
    for await (const more of client.watch('runs.events', { runId })) events.push(...more)
  })().catch(() => {})
  const state = () => events.findLast((event) => event.type === 'state')?.state
  return async (expected: object) => {
    await expect.poll(state).toMatchObject(expected)
    return state() as { id: string }
  }
}

test('a goal is watched, taken over and approved through one server, while its worker is linked to another', async (context) => {
  const site = await serveSite({
    '/': `<input autofocus id=code><button onclick="report(code.value); file.click()">Pay now</button>
          <a id=file href="data:,Paid" download=receipt.txt></a>`,
  })
  const decider = await serveDecider(
    (request, index) =>
      [
        { type: 'ask_person', reason: 'Enter the code' },
        { type: 'click', ref: refOf(request, 'Pay now') },
      ][index] ?? { type: 'complete' },
  )
  const far = await startServer({ decider: { kind: 'endpoint', baseUrl: decider.url } })
  const near = await startServer({ postgresUrl: far.postgresUrl })
  const { client, host } = await vaultEngine(context)
  const goal = { goal: 'Pay', url: site.url, fleet: {} }
  await expect(client.call('runs.start', goal)).rejects.toThrow('No server is connected')
  await expect(client.call('fleet.connect', { url: 'http://example.com', token: 'x' })).rejects.toThrow('unencrypted')
  await expect(client.call('fleet.connect', { url: near.url, token: 'x' })).rejects.toThrow('does not take this token')
  await client.call('fleet.connect', { url: near.url, token: near.token })

  const { runId } = await client.call('runs.start', goal)
  const reaches = follow(client, runId)
  const frame = client.watch('view.frames', { runId }).next()
  expect(await client.call('runs.list', {})).toMatchObject([{ id: runId, status: 'queued', isRemote: true }])
  await startWorker(far)
  await reaches({ phase: 'needs_person' })
  expect((await frame).value).toMatchObject({ width: 1280 })
  await expect.poll(() => host.notify.mock.calls).toMatchObject([[{ runId, body: 'Enter the code' }]])

  await client.call('runs.takeControl', { runId })
  const keys = ['4', '7', '1', '1'].flatMap((key) =>
    [true, false].map((down) => ({ key, down, code: '', keyCode: 0, modifiers: [] })),
  )
  await Promise.all(keys.map((key) => client.call('view.input', { runId, input: { kind: 'key', ...key } })))
  await client.call('runs.handBack', { runId })
  const { id: approvalId } = await reaches({ phase: 'needs_approval', always: null })
  expect(site.reports).toEqual([])
  await client.call('runs.answerApproval', { runId, approvalId, approved: true })
  await reaches({ phase: 'finished', status: 'succeeded' })
  expect(site.reports).toEqual(['4711'])

  await client.call('runs.openDownload', { runId, path: 'receipt.txt', reveal: false })
  const [path] = vi.mocked(host.openFile).mock.calls[0] as unknown as [string]
  expect(await readFile(path, 'utf8')).toBe('Paid')
  await writeFile(path, 'Paid and filed')
  await client.call('runs.openDownload', { runId, path: 'receipt.txt', reveal: true })
  expect(await readFile(path, 'utf8')).toBe('Paid and filed')
  expect((await client.call('runs.picture', { runId, step: 2 })).base64).toMatch(/^\/9j\//)
  await client.call('runs.delete', { runId })
  expect((await near.ask('GET /jobs')).body.jobs).toEqual([])
})

test('a batch is a job for each row, and one that was interrupted is not sent again unasked', async (context) => {
  const server = await startServer()
  const { routine, reports } = await serveChore()
  const { client } = await vaultEngine(context)
  await client.call('fleet.connect', { url: server.url, token: server.token })
  await client.call('routines.import', { text: writeRoutineFile(routine) })
  const source = { routine: routine.name, fileName: 'rows.csv', base64: btoa('customer\nAcme\nBolt\nCogs\n') }
  const { batchId } = await client.call('batches.start', { ...source, options: { fleet: {}, approve: 'all' } })
  await expect.poll(async () => (await server.ask('GET /jobs')).body.jobs).toHaveLength(3)

  const { body: lost } = await server.ask('POST /jobs/claim', { runner_id: 'a' })
  const givenBack = { runner_id: 'a', status: 'interrupted', consequential: true, gives_back: true }
  await server.ask(`POST /jobs/${lost.id}/finish`, givenBack)
  await startWorker(server)
  const batch = async () => (await client.call('batches.list', { routine: routine.name }))[0]
  await expect.poll(batch).toMatchObject({ status: 'stopped', halt: null, counts: { succeeded: 2, left: 1 } })
  await client.call('batches.resume', { batchId })
  await expect.poll(batch).toMatchObject({ status: 'stopped' })
  expect(await server.job(lost.id)).toMatchObject({ status: 'interrupted' })

  await client.call('runs.resumeInterrupted', { runId: lost.id })
  await expect.poll(batch).toMatchObject({ status: 'finished', counts: { succeeded: 3 } })
  expect(reports.toSorted()).toEqual(['Acme', 'Bolt', 'Cogs'])
})

test('the schedules go on after a restart, while a scheduled job still waits for a worker', async (context) => {
  const [server, { routine }] = await Promise.all([startServer(), serveChore()])
  const clock = new HandClock('2026-06-01T08:59Z')
  const running = await restartableEngine(clock)
  await realKeychain(context, running.host.dataFolder)
  await running.client.call('fleet.connect', { url: server.url, token: server.token })
  await running.client.call('routines.create', routine)
  const timing = { when: 'every 5 minutes', timeZone: 'UTC' }
  await running.client.call('schedules.add', { routine: 'Debts', ...timing, values: { customer: 'Acme' }, fleet: {} })
  await clock.runTo('2026-06-01T09:00Z')

  await running.restart()
  await clock.runTo('2026-06-01T09:05Z')
  const { schedules } = await running.client.call('schedules.list', {})
  expect(schedules).toMatchObject([{ last: { status: 'queued' }, skipped: { cause: 'overlap' } }])
  await running.restart()
  expect(running.host.notify).not.toHaveBeenCalled()
})

test("a job looks live only while it is, and shows no picture of an earlier attempt's", async (context) => {
  const server = await startServer()
  const { client } = await vaultEngine(context)
  await client.call('fleet.connect', { url: server.url, token: server.token })
  const { runId } = await client.call('runs.start', { goal: 'Do it', url: 'https://shop.example/', fleet: {} })
  const listed = async () => (await client.call('runs.list', {}))[0]
  const worker = { runner_id: 'a' }
  await server.ask('POST /jobs/claim', worker)
  const link = await new ServerApi(server.url, server.token).openSocket('/link?runner_id=a')
  await expect.poll(() => query(server.postgresUrl, 'SELECT 1 FROM wheelhouse.links')).toHaveLength(1)
  link.terminate()
  await expect.poll(listed).toMatchObject({ status: 'waiting', reason: expect.stringContaining('out of touch') })

  const picture = { step: 1, base64: btoa('Of the first attempt') }
  await server.ask(`POST /jobs/${runId}/finish`, { ...worker, status: 'interrupted', picture })
  expect(await client.call('runs.picture', { runId, step: 1 })).toEqual({ base64: picture.base64 })
  await server.ask(`POST /jobs/${runId}/retry`)
  await expect(client.call('runs.picture', { runId, step: 1 })).rejects.toThrow('No worker has taken')

  await query(server.postgresUrl, 'DELETE FROM wheelhouse.jobs')
  await expect.poll(listed).toMatchObject({ status: 'interrupted', reason: expect.stringContaining('no longer has') })
})
