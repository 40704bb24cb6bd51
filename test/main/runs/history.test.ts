import { randomUUID } from 'node:crypto'
import { readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openEngine } from '#main/engine'
import type { Host } from '#main/host'
import type { InputOf, StreamName } from '#shared/commands'
import { Client } from '#shared/commands/client'
import { browsers } from '#test/support/browsers'
import { DAY_MS, type StoredRun, storeRuns } from '#test/support/stored-runs'
import { testHost, waitingRun } from '../api/engine.ts'
import { restartableEngine, serveChore } from '../automation/chore.ts'

async function open(host: Host) {
  const engine = await openEngine(host, { browsers })
  onTestFinished(() => engine.close())
  const client = new Client(engine.connect())
  async function first<Name extends StreamName>(name: Name, input: InputOf<Name>) {
    for await (const item of client.watch(name, input)) return item
    throw new Error('The stream ended')
  }
  const find = async (search: InputOf<'history.search'>) => goals((await first('history.search', search)).runs)
  return { engine, client, first, find }
}

async function openWith(runs: StoredRun[]) {
  const host = await testHost()
  const ids = await storeRuns(host.dataFolder, runs)
  return { host, ids, ...(await open(host)) }
}

const goals = (runs: { goal: string }[]) => runs.map(({ goal }) => goal)

/** Returns once the old runs have gone. */
async function keepFor(client: Client, keepRunsDays: number) {
  await client.call('settings.update', { keepRunsDays })
  return client.call('history.diskUse', {})
}

function letDaysPass(days: number) {
  const now = Date.now
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + days * DAY_MS)
  onTestFinished(() => clock.mockRestore())
}

test('runs are found by words, status, time, routine and downloads, in an index that has no digests yet', async () => {
  const routineId = randomUUID()
  const { find, first } = await openWith([
    { goal: 'Pay rent', daysAgo: 0, status: 'failed' },
    { goal: 'Fetch bills', daysAgo: 4, downloads: ['a.pdf', 'b.pdf', 'c.pdf', 'Março.pdf'], routineId },
    { goal: 'Fetch price', daysAgo: 9, result: 'LF_2044 costs $40 (net)' },
  ])

  expect(await find({ words: ' FETCH  billing.example' })).toEqual(['Fetch bills', 'Fetch price'])
  expect(await find({ words: '$40 (net' })).toEqual(['Fetch price'])
  expect(await find({ words: 'fetch rent' })).toEqual([])
  for (const words of ['prices', 'lf2044', 'LF-2044', '2044_lf']) expect(await find({ words })).toEqual(['Fetch price'])
  expect(await find({ statuses: ['failed', 'stopped'] })).toEqual(['Pay rent'])
  expect(await find({ since: Date.now() - 5 * DAY_MS, before: Date.now() - DAY_MS })).toEqual(['Fetch bills'])
  expect(await find({ routineId })).toEqual(['Fetch bills'])
  expect(await find({ hasDownloads: true })).toEqual(['Fetch bills'])
  expect((await first('history.search', { words: 'marco' })).runs).toMatchObject([
    { downloadCount: 4, downloads: [{ name: 'Março.pdf' }, { name: 'a.pdf' }, { name: 'b.pdf' }] },
  ])
})

test('a result that is a table is told by its cells', async () => {
  const rows = [
    { item: 'Lamp', price: 40 },
    { item: 'Desk', price: null },
  ]
  const { first } = await openWith([{ goal: 'List prices', daysAgo: 0, result: JSON.stringify(rows) }])
  expect((await first('history.search', { words: 'desk' })).runs).toMatchObject([{ outcome: '2 rows: Lamp, 40; Desk' }])
})

test('words are found anywhere in follow-ups, results and rows, whatever the punctuation', async () => {
  const rows = [{ customer: 'O’Brien & Söhne', total: '1,234.50', phone: '555 0199' }]
  const { find } = await openWith([
    { goal: 'Read the report', daysAgo: 0, result: `${'All is well. '.repeat(40)}Ticket INV-2041 is open.` },
    { goal: 'List customers', daysAgo: 1, events: [{ type: 'collected', rows }] },
    { goal: 'Find the total', daysAgo: 2, events: [{ type: 'follow_up', goal: 'And the tax?', earlier: '' }] },
  ])
  for (const words of ['"inv/2041",', 'INV2041', 'report: ticket!'])
    expect(await find({ words })).toEqual(['Read the report'])
  for (const words of ["o'brien", 'obrien sohne', '1234.50', '1.234,50', '555-0199'])
    expect(await find({ words })).toEqual(['List customers'])
  expect(await find({ words: '(tax)' })).toEqual(['Find the total'])
  for (const words of ['tax ticket', '12.50']) expect(await find({ words })).toEqual([])
})

test('a search comes in pages, and the short list is not filled by one batch', async () => {
  const batch = { startedBy: 'batch', routineId: randomUUID() } as const
  const rows = Array.from({ length: 52 }, (_, index) => ({ goal: `Row ${index}`, daysAgo: 1, ...batch }))
  const { first } = await openWith([...rows, { goal: 'Older', daysAgo: 2 }, { goal: 'Oldest', daysAgo: 3 }])

  expect((await first('history.search', {})).runs).toHaveLength(50)
  expect(await first('history.search', { from: 500 })).toMatchObject({ total: 54, from: 50, runs: { length: 4 } })
  expect(goals(await first('runs.watchList', { newest: 2 }))).toEqual(['Row 0', 'Older'])
  expect(await first('runs.watchList', {})).toHaveLength(54)
})

test('an index that a crash left behind the folders is put right from them', async () => {
  const host = await testHost()
  const [, deleted] = await storeRuns(
    host.dataFolder,
    ['Kept', 'Deleted'].map((goal) => ({ goal, daysAgo: 2 })),
  )
  const path = join(host.dataFolder, 'runs.json')
  const stale = await readFile(path)
  await storeRuns(host.dataFolder, [{ goal: 'Unlisted', daysAgo: 1, downloads: ['a.pdf'] }])
  await rm(join(host.dataFolder, 'runs', deleted!), { recursive: true })
  await writeFile(path, stale)

  const { engine, find } = await open(host)
  expect(await find({})).toEqual(['Unlisted', 'Kept'])
  await engine.close()
  expect(JSON.parse(await readFile(path, 'utf8')).data).toMatchObject([
    { digest: { downloads: [{ name: 'a.pdf' }] } },
    {},
  ])
})

test('the last steps of a run come with the totals of all', async () => {
  const { ids, first } = await openWith([{ goal: 'Long', daysAgo: 0, steps: 10, downloads: ['a.pdf'] }])
  const events = await first('runs.events', { runId: ids[0]!, lastSteps: 2 })

  expect(events.flatMap((event) => ('step' in event ? [event.step] : []))).toEqual([9, 9, 10, 10])
  expect(events.filter(({ type }) => type === 'usage')).toMatchObject([{ usage: { modelCalls: 10, costUsd: 2.5 } }])
  expect(events.slice(-2).map(({ type }) => type)).toEqual(['download', 'state'])
})

test('retention is off at first, and then deletes only what is known to have ended long ago', async () => {
  const host = await testHost()
  const ids = await storeRuns(host.dataFolder, [
    { goal: 'Recent', daysAgo: 29 },
    { goal: 'Old', daysAgo: 31, downloads: ['a.pdf'] },
    { goal: 'Resumed', daysAgo: 40, endedDaysAgo: 2 },
    { goal: 'Interrupted', daysAgo: 50, status: 'interrupted' },
    { goal: 'Newer format', daysAgo: 9000 },
  ])
  await writeFile(join(host.dataFolder, 'runs', ids[4]!, 'journal.jsonl'), '{"type":"created","version":99}\n')
  const { client, find } = await open(host)
  const before = await client.call('history.diskUse', {})
  const expired = await client.call('history.previewRetention', { days: 30 })
  expect([before.runs, expired.runs]).toEqual([5, 1])
  expect(expired.bytes).toBeGreaterThan(50_000)
  await expect(keepFor(client, 0)).rejects.toThrow('keepRunsDays')

  expect(await keepFor(client, 30)).toMatchObject({ runs: 4, bytes: before.bytes - expired.bytes })
  expect(await find({})).toEqual(['Recent', 'Resumed', 'Interrupted', 'Newer format'])
  expect(await readdir(join(host.dataFolder, 'runs'))).not.toContain(ids[1])
})

test('retention leaves a live run and those of an unfinished batch, and goes on at the next start', async () => {
  const running = await restartableEngine()
  const { client } = running
  const { routine } = await serveChore({ asksPerson: true })
  await client.call('routines.create', routine)
  const source = { routine: 'Debts', fileName: 'rows.csv', base64: btoa('customer\nAcme\nGlobex') }
  const { batchId } = await client.call('batches.start', source)
  for await (const { batch, rows } of client.watch('batches.watch', { batchId })) {
    if (batch.status === 'stopped') break
    const runId = rows.find(({ status }) => status === 'waiting')?.runId
    if (runId) await client.call('runs.stop', { runId })
  }
  await waitingRun(client)
  const statuses = () =>
    running
      .runs()
      .history.list()
      .map(({ status }) => status)
  letDaysPass(10)

  await keepFor(client, 7)
  expect(statuses()).toEqual(['waiting', 'stopped'])

  await client.call('batches.delete', { batchId })
  await running.restart()
  await running.client.call('history.diskUse', {})
  expect(statuses()).toEqual(['interrupted'])
})
