import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openEngine } from '#main/engine'
import { realKeychain } from '#test/support/keyring'
import { testHost, viewClient, waitingRun } from '../api/engine.ts'
import { restartableEngine, serveChore } from '../automation/chore.ts'
import { serveHook } from './hook.ts'

test('what was not started in the window reports its failure once, its recovery, and a batch its end', async (context) => {
  const [running, hook, { routine }] = await Promise.all([
    restartableEngine(),
    serveHook(),
    serveChore({ downAt: [1, 2, 3, 5] }),
  ])
  const { client, host } = running
  await realKeychain(context, host.dataFolder)
  await client.call('alerts.add', { name: 'hook', settings: hook.settings })
  await client.call('routines.create', routine)
  async function run(request = {}) {
    const { runId } = await client.call('routines.run', { routine: 'Debts', values: { customer: 'Acme' }, ...request })
    await running.runs().untilFiled(runId)
    return runId
  }

  await run({ isFromWindow: true })
  const [failed, , succeeded] = [await run(), await run(), await run()]
  await client.call('batches.start', { routine: 'Debts', fileName: 'rows.csv', base64: btoa('Customer\nAcme\nBolt') })
  await expect.poll(hook.titles).toEqual(['"Debts" failed', '"Debts" works again', 'A batch of "Debts" has finished'])
  expect(hook.posts).toMatchObject([
    { event: 'failed', runId: failed, routine: 'Debts' },
    { event: 'finished', runId: succeeded },
    { event: 'finished', text: expect.stringContaining('rows.csv: 1 unconfirmed, 1 failed') },
  ])
})

test('a question is sent, a crash is told at the next start, and a live view or MCP sees no destination', async (context) => {
  const [{ client, host }, hook, other] = await Promise.all([restartableEngine(), serveHook(), testHost()])
  await realKeychain(context, host.dataFolder)
  await client.call('alerts.add', { name: 'hook', settings: hook.settings })
  const { runId, liveViewEndpoint } = await waitingRun(client)
  await expect
    .poll(() => hook.posts)
    .toMatchObject([{ event: 'needs_person', runId, text: expect.stringContaining('at the computer') }])

  const viewer = await viewClient(liveViewEndpoint)
  await expect(viewer.call('alerts.list', {})).rejects.toThrow('live view of one run')
  await expect(viewer.watch('alerts.follow', {}).next()).rejects.toThrow('live view of one run')
  viewer.close()
  const headers = { authorization: `Bearer ${(await client.call('mcp.setup', {})).token}` }
  expect((await fetch(new URL('/api/alerts.list', liveViewEndpoint), { method: 'POST', headers })).status).toBe(401)

  // This is what a crash would leave, but for the pictures that are still being written.
  for (const name of ['vault', 'destinations.json', join('runs', runId, 'journal.jsonl')])
    await cp(join(host.dataFolder, name), join(other.dataFolder, name), { recursive: true })
  await client.call('runs.stop', { runId })
  for (const _ of [1, 2]) await (await openEngine(other)).close()
  expect(hook.posts.slice(1)).toMatchObject([
    { event: 'failed', runId, text: expect.stringContaining('Wheelhouse closed') },
  ])
})
