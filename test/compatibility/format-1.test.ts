/** Release 0.1.0 knew nothing of writes. */

import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { changesOf } from '#shared/model/runs/events'
import { reportOf } from '#shared/text/run-report'
import { inTurn, operate } from '#test/main/runs/run-engine'
import { serveDecider } from '#test/support/decide-endpoint'
import { openCopy, serveBilling } from './copy.ts'

const RELEASE = '0.1.0'

test('a step with no record asks the first time and remembers, in files that the release refuses', async () => {
  const [{ engine, client, host, eventsOf }, { url, reminders }] = await Promise.all([
    openCopy(RELEASE),
    serveBilling(),
  ])
  const replay = (invoice: string) =>
    client.call('routines.run', { routine: 'Remind', url, values: { invoice }, login: 'Billing' })
  const first = operate(engine.runs.live((await replay('1')).runId))
  const question = await first.asked()
  expect(question).toMatchObject({ writes: [{ method: 'POST' }], values: [{ label: 'Invoice', value: '1' }] })
  expect(reminders).toEqual([])
  await question.answer(true)
  expect(await first.ending()).toMatchObject({ status: 'succeeded', verified: true })

  const second = await eventsOf((await replay('2')).runId)
  expect(changesOf(second)).toMatchObject([{ outcome: 'accepted' }])
  expect(reminders).toEqual(['1', '2'])

  const { id } = await client.call('routines.rollBack', { routine: 'Remind', version: 1 })
  for (const file of ['approvals.json', `routines/${id}/version-3.json`])
    expect(JSON.parse(await readFile(join(host.dataFolder, file), 'utf8')).version, file).toBeGreaterThan(1)
})

test('the approval of a button holds for what that button sends, until it is revoked', async () => {
  const { url, origin, reminders } = await serveBilling()
  const { engine, client } = await openCopy(RELEASE, origin)
  async function remind(text: string) {
    const actions = [
      { type: 'type', selector: 'input', text },
      { type: 'click', selector: 'button' },
    ]
    const decider = { kind: 'endpoint', baseUrl: (await serveDecider(inTurn(...actions))).url } as const
    const { runId } = await client.call('runs.start', { goal: 'Remind', url, decider, login: 'Billing' })
    return operate(engine.runs.live(runId))
  }
  const approvals = await client.call('approvals.list', {})
  expect(approvals).toMatchObject([{ scope: 'button', origin, control: 'Send reminder' }])
  const allowed = await remind('1')
  await allowed.reaches('finished')
  expect(reminders).toEqual(['1'])

  await client.call('approvals.revoke', { id: approvals[0]!.id })
  await (await remind('2')).asked()
  expect(reminders).toEqual(['1'])
})

test('a run does not claim to have changed nothing, and can still be saved and replayed', async () => {
  const [{ engine, client }, { url, reminders }] = await Promise.all([openCopy(RELEASE), serveBilling()])
  const runs = await client.call('runs.list', {})
  expect(runs.find(({ startedBy }) => startedBy === 'batch')).toMatchObject({ verified: true, approvalsOff: 'always' })
  const { id: runId, verified } = runs.find(({ goal }) => goal.includes('invoice 2041'))!
  expect(verified).toBe(false)
  expect((await reportOf(client, runId)).text).toContain('kept no list of changes')

  const { procedure } = await client.call('routines.previewRun', { runId })
  expect(JSON.stringify(procedure)).not.toContain('"writes"')
  await client.call('routines.create', { name: 'Saved', procedure: { ...procedure, steps: procedure.steps.slice(1) } })
  const replay = await client.call('routines.run', { routine: 'Saved', url, login: 'Billing' })
  const run = operate(engine.runs.live(replay.runId))
  await (await run.asked()).answer(true)
  expect(await run.ending()).toMatchObject({ status: 'succeeded' })
  expect(reminders).toEqual(['2041'])
})
