import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { connectToOwner } from '#main/api/transport/remote'
import { writeRoutineFile } from '#main/routines/export/routine-file'
import { Client } from '#shared/commands/client'
import { inTurn } from '#test/main/runs/run-engine'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { serveDecider } from '#test/support/decide-endpoint'
import { ORDER_FORM, orderRoutes, orderSteps, serveOrders } from '#test/support/order-site'
import { terminal } from './command.ts'

const env = { WHEELHOUSE_VAULT_KEY: 'a passphrase for the test' }

/** With `serve` running, and a client of it for the operator. */
async function served() {
  const shell = await terminal()
  await shell.wheelhouse(['serve', '--json'], env).printed('listening')
  const client = new Client((await connectToOwner(shell.home))!.channel)
  const does = (...args: string[]) => shell.wheelhouse(args, env).exited

  /** Answers the question of the run that waits next. */
  async function answer(approved: boolean) {
    const waiting = async () => (await client.call('runs.list', {})).find(({ status }) => status === 'waiting')?.id
    await expect.poll(waiting).toBeDefined()
    const runId = (await waiting())!
    for await (const events of client.watch('runs.events', { runId })) {
      const state = events.findLast((event) => event.type === 'state')?.state
      if (state?.phase !== 'needs_approval') throw new Error(`It waits for no approval: ${JSON.stringify(state)}`)
      await client.call('runs.answerApproval', { runId, approvalId: state.id, approved })
      return state
    }
    throw new Error('The run has no events')
  }
  return { ...shell, client, does, answer }
}

test('a run shows what is held, lists what changed, and is unconfirmed without evidence', async () => {
  const [{ wheelhouse, does, answer }, site] = await Promise.all([served(), serveOrders()])
  const long = 'Acme '.repeat(100).trim()
  const decider = await serveDecider(inTurn(...orderSteps(long), { type: 'complete' }, ...orderSteps('Bolt')))
  const goal = ['run', '--goal', 'Order', '--url', site.url, '--decider', decider.url]
  const running = does(...goal)
  await answer(true)
  const { code, stdout } = await running
  expect([code, site.orders]).toEqual([0, [long]])
  expect(stdout).toMatch(/Needs your approval: .*\n.*\n +POST http:.*\/orders\n +Customer: Acme .*… \(499 characters\)/)
  expect(stdout).toMatch(/What changed:\n +Accepted by the site: Click the button "Save"\n/)
  expect(stdout).toMatch(/^Unconfirmed/m)

  const rehearsal = wheelhouse([...goal, '--rehearse', '--json'])
  expect(await rehearsal.exited).toMatchObject({ code: 0 })
  const values = [{ label: 'Customer', value: 'Bolt' }]
  expect(rehearsal.lines().at(-1)).toMatchObject({
    rehearsed: true,
    writes: [{ step: 2, method: 'POST', url: `${site.url}orders`, values, status: null, outcome: 'not_sent' }],
  })
  expect(site.orders).toEqual([long])
  expect((await does('runs', 'list')).stdout).toMatch(/ rehearsed .*\n.* unconfirmed .*\(1 change was made\)\n$/)
})

test('a run that wrote and then failed says so, and its follow-up has its own outcome and writes', async () => {
  const [{ wheelhouse, does, client }, site] = await Promise.all([served(), serveOrders()])
  const script = inTurn(
    ...orderSteps('Acme'),
    { type: 'fail', reason: 'No receipt' },
    { type: 'navigate', url: site.url },
    ...orderSteps('Bolt'),
  )
  const flags = ['--decider', (await serveDecider(script)).url, '--approve', 'all', '--keep-open']
  const { code, stdout } = await does('run', '--goal', 'Order', '--url', site.url, ...flags)
  expect(code).toBe(1)
  expect(stdout).toContain('Approvals off.')
  expect(stdout).toContain('Failed: No receipt\n1 change was made. Look at the site')

  const [{ id } = { id: '' }] = await client.call('runs.list', {})
  const next = wheelhouse(['runs', 'follow-up', id, '--goal', 'Another', '--json'])
  expect(await next.exited).toMatchObject({ code: 0 })
  expect(next.lines().at(-1)).toMatchObject({
    status: 'succeeded',
    writes: [{ values: [{ value: 'Bolt' }], status: 303, outcome: 'accepted' }],
  })
  expect((await does('runs', 'list')).stdout).toMatch(/ failed .*Follow-up unconfirmed.*Approvals off/)
})

test('a batch is rehearsed, run and retried, and sends no row twice unasked', async () => {
  const site = await serveOrders((customer) => (customer === 'Bolt' ? 502 : 303))
  const { cwd, wheelhouse, does, answer, client } = await served()
  await writeFile(join(cwd, 'order.yaml'), writeRoutineFile(site.routine))
  await writeFile(join(cwd, 'rows.csv'), 'customer\nAcme\nBolt\n')
  await does('routine', 'import', 'order.yaml')
  const batch = (...flags: string[]) => does('routine', 'batch', 'Order', 'rows.csv', ...flags)

  const rehearsal = await batch('--rehearse', '--out', 'rehearsal.csv')
  expect(rehearsal.stdout).toMatch(/Row 3 rehearsed.*\n +Not sent: .*(\n.*)+Customer: Bolt\nFinished: 2 rehearsed\./)
  expect(rehearsal.stdout.match(/Row \d/g)).toEqual(['Row 2', 'Row 3'])
  expect(await readFile(join(cwd, 'rehearsal.csv'), 'utf8')).toMatch(/"Acme","rehearsed",.*Not sent: .*Customer: Acme/)
  expect(await batch('--resume')).toMatchObject({ code: 2, stderr: expect.stringContaining('There is no batch') })
  expect(await batch('--retry-failed', '--rehearse')).toMatchObject({ code: 2 })
  expect(site.orders).toEqual([])

  expect(await batch()).toMatchObject({ code: 1, stdout: expect.stringContaining('Finished: 1 succeeded, 1 failed.') })
  expect(site.orders).toEqual(['Acme', 'Bolt'])

  for (const _ of ['the first retry', 'the second']) {
    for (const { id: runId } of await client.call('runs.list', {})) await client.call('runs.delete', { runId })
    const retry = batch('--retry-failed', '--out', 'results.csv')
    expect(await answer(false)).toMatchObject({ repeats: [{ outcome: 'unknown', status: 502 }] })
    expect((await retry).stdout).toMatch(/Rows: .*\nRow 3 has sent this already.*\n +May have gone through: /)
  }
  expect(site.orders).toEqual(['Acme', 'Bolt'])
  expect(await readFile(join(cwd, 'results.csv'), 'utf8')).toMatch(
    /"Acme","succeeded",.*Accepted by the site: .*Acme.*\r\n"Bolt","failed",.*May have gone through: .*Bolt/,
  )

  await writeFile(join(cwd, 'rows.csv'), 'customer\nCogs\n')
  const asking = wheelhouse(['routine', 'batch', 'Order', 'rows.csv', '--approve', 'ask', '--json'])
  expect(await asking.printed('needs_person')).toMatchObject({ writes: [{ values: [{ value: 'Cogs' }] }] })
  await answer(false)
  expect(await asking.exited).toMatchObject({ code: 1 })
  expect(site.orders).toEqual(['Acme', 'Bolt'])
})

test('an edited file keeps the records of the steps before its first edit', async () => {
  const [{ cwd, does, client }, { taught }] = await Promise.all([served(), serveOrders()])
  await client.call('routines.create', taught)
  const { stdout: text } = await does('routine', 'export', 'Order')
  expect(text).not.toContain('writes')
  async function recordAfter(edited: string) {
    await writeFile(join(cwd, 'order.yaml'), edited)
    const { stdout } = await does('routine', 'update', 'Order', 'order.yaml', '--json')
    return JSON.parse(stdout).procedure.steps[1].writes
  }
  expect(await recordAfter(text.replace('is saved', 'is kept'))).toMatchObject([{ path: '/orders' }])
  expect(await recordAfter(text.replace('name: Customer', 'name: Payee'))).toBeUndefined()
})

test('the shell asks from the moment that it is signed in, and tells the outcome of each write', async () => {
  const { wheelhouse, does, answer, client } = await served()
  const [open, { orders, routes }] = [await serveOrders(), orderRoutes((customer) => (customer ? 303 : 422))]
  const site = await serveAccountSite(ORDER_FORM, routes)
  await client.call('credentials.add', { name: 'shop', origins: [site.url], ...ACCOUNT })
  const acting = (action: object) => ['session-act', '--name', 'qa', '--attempt', '1', 'do', JSON.stringify(action)]
  async function act(...actions: object[]) {
    let line: Record<string, unknown> = {}
    for (const action of actions) line = JSON.parse((await does(...acting(action))).stdout)
    return line
  }
  await does('session-start', '--name', 'qa', '--url', open.url)
  expect(await act(...orderSteps('Acme'))).toMatchObject({ ok: true, writes: [{ outcome: 'accepted' }] })
  expect(await act({ type: 'navigate', url: site.url }, ...signInSteps('shop'))).not.toHaveProperty('writes')

  const saving = wheelhouse(acting({ type: 'click', selector: 'button' }))
  await new Promise((resolve) => saving.child.stderr.once('data', resolve))
  await answer(true)
  expect(await saving.exited).toMatchObject({ code: 2, stderr: expect.stringContaining(`POST ${site.url}orders`) })
  expect(saving.lines()).toMatchObject([{ ok: false, writes: [{ status: 422, outcome: 'refused' }] }])
  expect([open.orders, orders]).toEqual([['Acme'], []])
  await does('session-end', '--name', 'qa')
})
