import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { appendFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { digestOfCell } from '#main/automation/batches/rows/row-identity'
import type { Client } from '#shared/commands/client'
import type { RowChoices, RowResult } from '#shared/model/batches'
import { serveOrders } from '#test/support/order-site'
import { restartableEngine, serveChore } from './chore.ts'

const sourceOf = (csv: string) => ({ routine: 'Debts', fileName: 'rows.csv', base64: btoa(csv) })

/** Follows a batch until it is no longer running. */
async function follow(client: Client, batchId: string, onWaiting?: (row: RowResult) => Promise<unknown>) {
  const statuses = new Map<number, string>()
  for await (const { batch, rows } of client.watch('batches.watch', { batchId })) {
    for (const row of rows) {
      statuses.set(row.number, row.status)
      if (row.status === 'waiting') await onWaiting?.(row)
    }
    if (batch.status !== 'running') return { ...batch, rows: [...statuses.values()] }
  }
  throw new Error('The stream ended')
}

test('each row has a run and a result, and only the failed one is run again', async () => {
  const { client, host } = await restartableEngine()
  const { routine, reports } = await serveChore({ downAt: [1] })
  await client.call('routines.create', routine)
  const source = sourceOf('Customer;Note\n007;=1+1\n;empty\nAcme;')
  await expect(client.call('batches.start', source)).rejects.toThrow('Row 3: Customer is empty.')

  const { batchId } = await client.call('batches.start', { ...source, skipsProblems: true })
  expect(await follow(client, batchId)).toMatchObject({ status: 'finished', rows: ['failed', 'skipped', 'succeeded'] })
  expect(host.notify.mock.lastCall?.[0].body).toContain(': 1 unconfirmed, 1 failed, 1 skipped')
  await client.call('batches.resume', { batchId })
  await follow(client, batchId)
  expect(reports).toEqual(['Acme'])

  await client.call('batches.resume', { batchId, retriesFailed: true })
  await follow(client, batchId)
  expect(reports).toEqual(['Acme', '007'])
  const { fileName, base64 } = await client.call('batches.export', { batchId, format: 'csv' })
  expect(fileName).toBe('rows results.csv')
  expect(atob(base64)).toContain(`"007","'=1+1","succeeded"`)

  await client.call('routines.delete', { routine: 'Debts' })
  await expect(client.call('batches.stop', { batchId })).rejects.toThrow('There is no batch')
})

test('a batch that is stopped, and then loses its engine in the middle of a write, repeats no finished row', async () => {
  const running = await restartableEngine()
  const { routine, reports } = await serveChore({ asksPerson: true })
  await running.client.call('routines.create', routine)
  const { batchId } = await running.client.call('batches.start', sourceOf('customer\nAcme\nGlobex'))
  async function help({ runId }: RowResult) {
    await running.client.call('runs.takeControl', { runId: runId! })
    await running.client.call('runs.handBack', { runId: runId! })
  }

  const stopped = await follow(running.client, batchId, (row) =>
    row.number === 2 ? help(row) : running.client.call('batches.stop', { batchId }),
  )
  expect(stopped).toMatchObject({ status: 'stopped', halt: null, rows: ['succeeded', 'interrupted'] })
  await appendFile(join(running.host.dataFolder, 'batches', batchId, 'ledger.jsonl'), '{"row":3,"ru')
  await running.restart()

  await running.client.call('batches.resume', { batchId })
  expect(await follow(running.client, batchId, help)).toMatchObject({ status: 'finished', counts: { succeeded: 2 } })
  expect(reports).toEqual(['Acme', 'Globex'])
  expect(running.runs().history.list()).toHaveLength(2)
})

/** An engine with the routine that orders for a customer, on a site that refuses those in `unknown`. */
async function ordering(unknown = ['Blot']) {
  const running = await restartableEngine()
  const { taught, orders } = await serveOrders((customer) => (unknown.includes(customer) ? 422 : 303))
  const { procedure } = await running.client.call('routines.create', { ...taught, name: 'Debts' })
  async function run(csv: string, choices: Partial<RowChoices> = {}) {
    const { batchId } = await running.client.call('batches.start', { ...sourceOf(csv), ...choices })
    return follow(running.client, batchId)
  }
  async function states(csv: string, environment?: string) {
    const { rows } = await running.client.call('batches.preview', { ...sourceOf(csv), environment })
    return rows.map(({ earlier }) => earlier?.state ?? 'new').join()
  }
  return { running, procedure, orders, run, states }
}

test('a row is done once, whichever file brings it, until it is to be done again', async () => {
  const unknown = ['Blot']
  const { running, procedure, orders, run, states } = await ordering(unknown)
  const first = await run('customer\nAcme\nBlot\nCogs', { leftOut: [4] })
  expect(first.rows).toEqual(['succeeded', 'failed', 'skipped'])
  const mended = await run('note,Customer\nx,Bolt\ny,Acme\nz,Acme')
  expect(mended.counts).toMatchObject({ succeeded: 2, doneBefore: 1 })
  expect(orders).toEqual(['Acme', 'Bolt', 'Acme'])

  // The first batch learns that the mended file has done the row which it is corrected to.
  await running.client.call('batches.correct', { batchId: first.id, row: 3, values: { customer: 'Bolt' } })
  await running.client.call('batches.resume', { batchId: first.id, retriesFailed: true })
  expect((await follow(running.client, first.id)).counts).toMatchObject({ doneBefore: 1, failed: 0 })
  const { base64 } = await running.client.call('batches.export', { batchId: first.id, format: 'csv' })
  expect(await states(atob(base64))).toBe('done,done,new')

  await running.client.call('environments.save', { name: 'Staging', urls: { base: 'http://127.0.0.1:1' } })
  expect(await states('customer\nAcme', 'Staging')).toBe('new')

  for (const { id: batchId } of [first, mended]) await running.client.call('batches.delete', { batchId })
  for (const { id: runId } of running.runs().history.list()) await running.client.call('runs.delete', { runId })
  const renamed = JSON.parse(JSON.stringify(procedure).replaceAll('{{customer}}', '{{client}}'))
  renamed.parameters[0].name = 'client'
  await running.client.call('routines.update', { routine: 'Debts', base: 1, procedure: renamed })
  await running.restart()
  expect(await states('client\nAcme\nAcme\nAcme\nBolt\nCogs')).toBe('done,done,new,done,new')

  // Last month's success does not stand for this month's failure.
  unknown.push('Bolt')
  expect((await run('client\nBolt', { again: 'all' })).rows).toEqual(['failed'])
  expect(await states('client\nBolt')).toBe('tried')
})

test('another spelling of a date or an amount is the same value, and a code or a name is not', () => {
  const isSame = ([one, other]: string[]) => digestOfCell(one!) === digestOfCell(other!)
  const same = [
    ['19,90', '19.9'],
    ['1 200,00', '1200'],
    ['25.03.2026', '2026-03-25'],
    ['é'.normalize('NFD'), 'é'],
  ]
  const other = [
    ['007', '7'],
    ['Acme', 'ACME'],
    ['100', '1'],
    ['$5.00', '€5.00'],
    ['01/02/2026', '02/01/2026'],
  ]
  expect([same.filter(isSame), other.filter(isSame)]).toEqual([same, []])
})

test('two batches of one file that start together do each row once', async () => {
  const { orders, run } = await ordering()
  const ends = await Promise.allSettled([run('customer\nAcme\nBolt'), run('customer\nBolt\nAcme')])
  expect(orders.toSorted()).toEqual(['Acme', 'Bolt'])
  // Either of them may be the first to have read its file.
  const refusals = ends.flatMap((end) => (end.status === 'rejected' ? [end.reason.message] : []))
  expect(refusals).toEqual([expect.stringContaining('is running')])
})

test('a failed row is corrected in place and run in the newer version, and its file is then done', async () => {
  const { running, procedure, orders, run, states } = await ordering()
  const { id: batchId } = await run('customer\nBlot')
  const { client } = running
  await expect(client.call('batches.correct', { batchId, row: 2, values: { customer: ' ' } })).rejects.toThrow(
    'is empty',
  )
  await client.call('batches.correct', { batchId, row: 2, values: { Customer: 'Bolt' } })
  const steps = JSON.parse(JSON.stringify(procedure.steps).replace('{{customer}}', '{{customer}} Ltd'))
  await client.call('routines.update', { routine: 'Debts', base: 1, procedure: { ...procedure, steps } })
  await client.call('batches.resume', { batchId, retriesFailed: true, version: 2 })
  expect(await follow(client, batchId)).toMatchObject({ version: 2, rows: ['succeeded'] })
  expect(orders).toEqual(['Bolt Ltd'])
  expect([await states('customer\nBlot'), await states('customer\nBolt')]).toEqual(['done', 'done'])
})

test('a failed row that is done with Run again is done for its batch too', async () => {
  const { running, run, states } = await ordering()
  const { id: batchId } = await run('customer\nBlot')
  const { runId } = await running.client.call('runs.again', {
    runId: running.runs().history.list()[0]!.id,
    values: { customer: 'Bolt' },
  })
  await running.runs().live(runId).finished
  expect((await follow(running.client, batchId)).rows).toEqual(['succeeded'])
  expect(await states('customer\nBolt')).toBe('done')
})

test('a row that failed after a write asks before it sends that again from a mended file', async () => {
  const running = await restartableEngine()
  const { taught, orders } = await serveOrders(() => 502)
  const parameters = [...taught.procedure.parameters, { name: 'note' }]
  await running.client.call('routines.create', { name: 'Debts', procedure: { ...taught.procedure, parameters } })
  const first = await running.client.call('batches.start', sourceOf('customer,note\nAcme,wrong'))
  await follow(running.client, first.batchId)
  await running.client.call('batches.delete', first)

  const mended = sourceOf('customer,note\nAcme,right\nBolt,right')
  const { rows } = await running.client.call('batches.preview', mended)
  expect(rows.map(({ earlierWrites }) => earlierWrites.length)).toEqual([1, 0])
  const second = await running.client.call('batches.start', mended)
  await follow(running.client, second.batchId, async ({ runId }) => {
    expect(running.runs().live(runId!).state).toMatchObject({ repeats: [{ outcome: 'unknown' }] })
    await running.client.call('batches.stop', second)
  })
  expect(orders).toEqual(['Acme'])
})

test("damage to a batch's own files is reported, and makes no finished row look new", async () => {
  const { running, run, states } = await ordering()
  const { id: batchId } = await run('customer\nAcme\nBolt')
  const folder = join(running.host.dataFolder, 'batches', batchId)
  const [index, ledger, rows] = [
    join(folder, '..', '..', 'batches.json'),
    join(folder, 'ledger.jsonl'),
    join(folder, 'rows.json'),
  ]
  const FILE = 'customer\nAcme\nBolt\nCogs'
  const zeros = (bytes: Buffer) => Buffer.alloc(bytes.length)
  const twoLines = (bytes: Buffer) => `${bytes.toString().split('\n', 2).join('\n')}\n`

  for (const [paths, damage, expected] of [
    [[ledger], zeros, 'unknown,unknown,new'],
    [[ledger], twoLines, 'done,unknown,new'],
    [[rows], zeros, 'done,done,new'],
    [[index], zeros, 'done,done,new'],
    [[index, ledger, rows], zeros, 'unknown,unknown,unknown'],
  ] as const) {
    const whole = new Map<string, Buffer>()
    await running.restart(() => {
      for (const path of paths) writeFileSync(path, damage(whole.set(path, readFileSync(path)).get(path)!))
    })
    expect(await states(FILE)).toBe(expected)
    expect((await running.client.call('batches.preview', sourceOf(FILE))).damage[0]).toContain(paths[0])
    if (expected.includes('unknown')) await expect(run(FILE)).rejects.toThrow('not known whether')
    await running.restart(() => whole.forEach((bytes, path) => writeFileSync(path, bytes)))
  }

  await running.restart(() => rmSync(ledger))
  expect(await running.client.call('batches.list', { routine: 'Debts' })).toMatchObject([{ status: 'damaged' }])
  await expect(running.client.call('batches.resume', { batchId })).rejects.toThrow('is damaged')
  await running.client.call('batches.delete', { batchId })
  expect([existsSync(folder), await states(FILE)]).toEqual([false, 'unknown,unknown,new'])
})

test('a row that was cut off after its write keeps that write when its run is deleted', async () => {
  const running = await restartableEngine()
  const { taught, orders } = await serveOrders()
  const steps = [...taught.procedure.steps, { kind: 'person', id: 'look', reason: 'Look at it' } as const]
  await running.client.call('routines.create', { name: 'Debts', procedure: { ...taught.procedure, steps } })
  const { batchId } = await running.client.call('batches.start', sourceOf('customer\nAcme'))
  await expect.poll(() => running.runs().history.list()).toMatchObject([{ status: 'waiting' }])
  // As after a crash, the ledger knows only that the row has begun.
  const paths = [join('batches', batchId, 'ledger.jsonl'), 'batches.json'].map((path) =>
    join(running.host.dataFolder, path),
  )
  const begun = paths.map((path) => readFileSync(path))
  await running.restart(() => paths.forEach((path, index) => writeFileSync(path, begun[index]!)))
  await running.client.call('runs.delete', { runId: running.runs().history.list()[0]!.id })

  await running.client.call('batches.resume', { batchId, retriesFailed: true })
  await follow(running.client, batchId, async ({ runId, writes }) => {
    expect(writes).toMatchObject([{ outcome: 'accepted' }])
    expect(running.runs().live(runId!).state).toMatchObject({ repeats: [{ values: [{ value: 'Acme' }] }] })
    await running.client.call('batches.stop', { batchId })
  })
  expect(orders).toEqual(['Acme'])
})
