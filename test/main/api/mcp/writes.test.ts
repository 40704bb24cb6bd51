import { expect, test } from 'vitest'
import { writeRoutineFile } from '#main/routines/export/routine-file'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { ORDER_FORM, orderRoutes, orderSteps, serveOrders } from '#test/support/order-site'
import { operate, runEngine, vaultEngine } from '../../runs/run-engine.ts'
import { agent, overHttp } from './agent.ts'

test('a client is asked about once it is signed in, and is told what is held and how each write went', async (context) => {
  const { engine, client } = await vaultEngine(context)
  const [open, { orders, routes }] = [await serveOrders(() => 422), orderRoutes()]
  const { url } = await serveAccountSite(ORDER_FORM, routes)
  await client.call('credentials.add', { name: 'shop', origins: [url], ...ACCOUNT })
  const { call } = await agent(overHttp(`${engine.url}/mcp`, engine.token))
  const { browser } = await call('open_browser', { url: open.url })
  async function act(...actions: object[]) {
    let last: unknown
    for (const action of actions) last = await call('act', { browser, action, waitMs: 0 })
    return last
  }
  expect(await act(...orderSteps('Acme'))).toMatchObject({ status: 'failed', writes: [{ outcome: 'refused' }] })

  const values = [{ label: 'Customer', value: 'Bolt' }]
  expect(await act({ type: 'navigate', url }, ...signInSteps('shop'), ...orderSteps('Bolt'))).toMatchObject({
    status: 'waiting',
    report: expect.stringContaining('asked to approve'),
    held: [{ method: 'POST', values }],
  })
  expect(await call('get_scenario_run', { runId: browser })).toMatchObject({ held: [{ values }] })
  expect(orders).toEqual([])
  await (await operate(engine.runs.live(browser)).asked()).answer(true)
  expect(await call('observe', { browser })).toMatchObject({ writes: [{ values, outcome: 'accepted' }] })
  expect(await call('observe', { browser })).not.toHaveProperty('writes')
  expect(orders).toEqual(['Bolt'])
})

test('no tool gives a step a record of writes, or keeps one from the first step that it changes', async () => {
  const { engine, client } = await runEngine()
  const { taught } = await serveOrders()
  const { url, parameters, steps } = taught.procedure
  const { call } = await agent(overHttp(`${engine.url}/mcp?tools=all`, engine.token))
  const hasRecord = async (routine: string) =>
    JSON.stringify(await client.call('routines.get', { routine })).includes('"writes"')

  const repeat = { kind: 'repeat', sample: { role: 'row', name: 'Acme' }, steps }
  const file = { format: 'wheelhouse-routine', version: 1, name: 'File', ...taught.procedure }
  for (const made of [
    await call('create_scenario', { name: 'Own', url, parameters, steps }),
    await call('create_scenario', { name: 'Nested', url, parameters, steps: [repeat] }),
    await call('import_scenario', { scenario: file }),
  ])
    expect(await hasRecord(made.id)).toBe(false)
  await call('update_scenario', { id: 'Own', steps })
  expect(await hasRecord('Own')).toBe(false)
  expect(writeRoutineFile(taught)).not.toContain('writes')

  const check = { kind: 'check', text: 'Orders' }
  const edits = [
    ['add_step', { step: check }, true],
    ['update_scenario', { description: 'Orders', steps }, true],
    ['add_step', { step: check, order: 0 }, false],
    ['update_step', { order: 1, step: { ...steps[1], target: { role: 'button', name: 'Delete' } } }, false],
    ['delete_step', { order: 0 }, false],
    ['update_scenario', { url: `${url}elsewhere` }, false],
  ] as const
  for (const [index, [tool, input, isKept]] of edits.entries()) {
    const { id } = await client.call('routines.create', { ...taught, name: `Order ${index}` })
    await call(tool, { id, ...input })
    expect(await hasRecord(id), `${tool} ${JSON.stringify(input)}`).toBe(isKept)
  }
})

test("a limited client's run can neither bring a record nor trust a step that has none", async () => {
  const { engine, client } = await runEngine()
  const { url, taught, routine, orders } = await serveOrders()
  await client.call('routines.create', routine)
  const limited = { client: { name: 'Coder', isLimited: true }, trustsUntaughtSteps: true }
  for (const { runId } of [
    await client.call('runs.start', { goal: 'Order', url, steps: taught.procedure.steps.slice(1), ...limited }),
    await client.call('routines.run', { routine: 'Order', values: { customer: 'Acme' }, ...limited }),
  ])
    expect(await operate(engine.runs.live(runId)).asked()).toMatchObject({ writes: [{ method: 'POST' }] })
  expect(orders).toEqual([])
})
