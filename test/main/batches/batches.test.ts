import { writeFileSync } from 'node:fs'
import { appendFile, readdir, readFile, rename } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { RowResult } from '#shared/batches'
import type { Client } from '#shared/client'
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
  expect(host.notify.mock.lastCall?.[0].body).toBe('1 unconfirmed, 1 failed, 1 skipped')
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
  expect(running.runs().list()).toHaveLength(2)
})

test('a batch that cannot be read opens once its file is back, and can be deleted without it', async () => {
  const running = await restartableEngine()
  await running.client.call('routines.create', (await serveChore()).routine)
  const id = await running.client.call('batches.start', sourceOf('customer\nAcme'))
  const batches = join(running.host.dataFolder, 'batches')
  const [ledger, away] = [join(batches, id.batchId, 'ledger.jsonl'), join(running.host.dataFolder, 'away')]
  const loseLedger = async () => {
    await running.restart()
    await rename(ledger, away)
  }

  await loseLedger()
  await expect(running.client.call('batches.stop', id)).rejects.toThrow('is damaged')
  await rename(away, ledger)
  await running.client.call('batches.stop', id)

  await loseLedger()
  await running.client.call('batches.delete', id)
  expect(await readdir(batches)).toEqual([])
})

test('a row that was cut off after its write keeps that write when its run is deleted', async () => {
  const running = await restartableEngine()
  const { taught, orders } = await serveOrders()
  const steps = [...taught.procedure.steps, { kind: 'person', id: 'look', reason: 'Look at it' } as const]
  await running.client.call('routines.create', { name: 'Debts', procedure: { ...taught.procedure, steps } })
  const { batchId } = await running.client.call('batches.start', sourceOf('customer\nAcme'))
  await expect.poll(() => running.runs().list()).toMatchObject([{ status: 'waiting' }])
  // As after a crash, the ledger knows only that the row has begun.
  const ledger = join(running.host.dataFolder, 'batches', batchId, 'ledger.jsonl')
  const begun = await readFile(ledger)
  await running.restart(() => writeFileSync(ledger, begun))
  await running.client.call('runs.delete', { runId: running.runs().list()[0]!.id })

  await running.client.call('batches.resume', { batchId, retriesFailed: true })
  await follow(running.client, batchId, async ({ runId, writes }) => {
    expect(writes).toMatchObject([{ outcome: 'accepted' }])
    expect(running.runs().live(runId!).state).toMatchObject({ repeats: [{ values: [{ value: 'Acme' }] }] })
    await running.client.call('batches.stop', { batchId })
  })
  expect(orders).toEqual(['Acme'])
})
