import { expect, test } from 'vitest'
import { commands, streams } from '#shared/commands'
import { routinesOf } from '../routines/interpreter/routine-engine.ts'
import { clickOn, procedureOf } from '../routines/procedures.ts'
import { operate, runEngine } from '../runs/run-engine.ts'
import { FORM, serveShop } from '../writes/shop.ts'
import { viewClient } from './engine.ts'

test('the live view has only what stays within its run', () => {
  const names = Object.entries({ ...commands, ...streams }).flatMap(([name, each]) =>
    'inLiveView' in each ? name : [],
  )
  // Whoever adds one must see that it keeps nothing, opens nothing on the computer, and tells of no other run.
  expect(names.toSorted().join(' ')).toBe(
    'app.info recordings.stop recordings.watch runs.answerApproval runs.events runs.handBack runs.message runs.pause ' +
      'runs.picture runs.resume runs.settleDoubt runs.skipStep runs.stop runs.takeControl runs.useRealWindow ' +
      'view.copy view.frames view.input view.state',
  )
})

test("a yes from a run's own address holds for that run alone, and the address tells of no earlier run", async () => {
  const running = await runEngine()
  const { client, engine } = running
  const shop = await serveShop(FORM)
  await client.call('routines.create', { name: 'Chore', procedure: procedureOf([clickOn('Save')], { url: shop.url }) })
  const first = await routinesOf(running).replay({ approve: 'ask' })
  const runId = first.run.id
  const view = await viewClient((await client.call('runs.addresses', { runId })).liveViewEndpoint)
  const yes = { runId, approvalId: (await first.asked()).id, approved: true }
  for (const more of [{ always: true }, { permit: 'site' }, { permit: 'lookup' }] as const)
    await expect(view.call('runs.answerApproval', { ...yes, ...more })).rejects.toThrow('in the Wheelhouse window')
  await view.call('runs.answerApproval', { ...yes, permit: 'run' })
  expect(await first.ending()).toMatchObject({ status: 'succeeded' })
  expect(await client.call('approvals.list', {})).toEqual([])

  const earlierWrites = first.changes()
  const next = await client.call('routines.run', { routine: 'Chore', earlierWrites })
  await operate(engine.runs.live(next.runId)).asked()
  const specFor = async (asker: typeof client) => {
    const { value } = await asker.watch('runs.events', { runId: next.runId }).next()
    return value?.find((event) => event.type === 'created')?.spec
  }
  expect(await specFor(client)).toHaveProperty('earlierWrites')
  expect(await specFor(await viewClient(next.liveViewEndpoint))).not.toHaveProperty('earlierWrites')
})
