import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { openEngine } from '#main/engine'
import { GoalRun } from '#main/runs/kinds/goal/goal-run'
import type { InputOf } from '#shared/commands'
import { Client } from '#shared/commands/client'
import { reportOf } from '#shared/text/run-report'
import { browsers } from '#test/support/browsers'
import { storeRuns } from '#test/support/stored-runs'
import { testHost } from '../api/engine.ts'
import { inTurn, operate, runEngine } from './run-engine.ts'

async function search(client: Client, wanted: InputOf<'history.search'>) {
  for await (const found of client.watch('history.search', wanted)) return found
  throw new Error('The search gave nothing.')
}

test('a follow-up that fails leaves the first goal its outcome, in the list, in History and in the report', async () => {
  const { client, start } = await runEngine()
  const script = inTurn({ type: 'complete', result: '12 crates' }, { type: 'fail', reason: 'No such page' })
  const { run, reaches } = await start('<h1>Crates</h1>', script, { restMinutes: 5 })
  await reaches('resting')
  await GoalRun.of(run).followUp('Order more')
  await expect.poll(() => run.state).toMatchObject({ status: 'failed' })
  const listed = { status: 'succeeded', verified: false, goals: [{ status: 'succeeded' }, { status: 'failed' }] }
  expect(await client.call('runs.list', {})).toMatchObject([listed])

  await run.stop()
  expect((await search(client, { verdict: 'unconfirmed' })).runs).toMatchObject([{ ...listed, outcome: '12 crates' }])
  expect((await search(client, { verdict: 'done' })).total).toBe(0)
  expect((await reportOf(client, run.id)).text).toMatch(/Unconfirmed · .*12 crates.*Follow-up: Order more.*Failed/s)
})

test('runs that were filed without their facts get them: the newest at the start, and the rest in a search', async () => {
  const host = await testHost()
  await storeRuns(
    host.dataFolder,
    Array.from({ length: 60 }, (_, daysAgo) => ({ goal: 'Check', daysAgo })),
  )
  const path = join(host.dataFolder, 'runs.json')
  const { data } = JSON.parse(await readFile(path, 'utf8')) as { data: object[] }
  const digest = { outcome: null, downloads: [], lastAt: 1, bytes: 1 }
  await writeFile(path, JSON.stringify({ version: 1, data: data.map((run) => ({ ...run, digest })) }))
  const engine = await openEngine(host, { browsers })
  onTestFinished(() => engine.close())

  expect(engine.runs.history.list()[0]).toMatchObject({ status: 'succeeded', verified: false })
  expect((await search(new Client(engine.connect()), { verdict: 'unconfirmed' })).total).toBe(60)
})

test('a run that wrote and then failed says so, and Run again asks before it sends the same', async () => {
  const { engine, client, start } = await runEngine()
  let saves = 0
  const { run, ending } = await start(
    {
      '/': '<form method="post" action="/save"><label>Price <input name="p" value="39"></label><button>Save</button></form>',
      '/save': (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(`Saved ${++saves}`),
    },
    (request) =>
      request.previous_actions.length === 0 ? { type: 'click', selector: 'button' } : { type: 'fail', reason: 'Lost' },
    { approve: 'all' },
  )
  await ending()
  expect(await client.call('runs.list', {})).toMatchObject([{ status: 'failed', accepted: 1, approvalsOff: 'always' }])
  expect((await reportOf(client, run.id)).text).toMatch(
    /1 change was made.*What changed.*Accepted by the site.*Price: 39/s,
  )

  await expect(client.call('runs.again', { runId: run.id, values: {} })).rejects.toThrow('Only the run of a routine')
  const { runId } = await client.call('runs.again', { runId: run.id, goal: 'Save it' })
  expect(engine.runs.history.summary(runId)?.goal).toBe('Save it')
  expect((await operate(engine.runs.live(runId)).asked()).repeats).toMatchObject([{ outcome: 'accepted' }])
  expect(saves).toBe(1)
})
