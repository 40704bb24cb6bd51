import { readdir, readFile } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import type { InputOf } from '#shared/commands'
import { downloadsOf } from '#shared/model/runs/events'
import { filedInWords, pickedInWords } from '#shared/model/runs/filing'
import type { StepInput } from '#shared/model/steps'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { runEngine } from '../../runs/run-engine.ts'
import { sheetsOf } from '../../spreadsheets/sheets.ts'
import { changingSite, click, routinesOf, type } from '../interpreter/routine-engine.ts'
import { act, procedureOf, when, withId } from '../procedures.ts'

const ORDERS = [
  ['007', 'Paid', '1,200.50', 'Dec. 3, 2026, 4:05 p.m.'],
  ['008', 'Open', '15.00', 'Dec. 4, 2026, noon'],
  ['009', 'Paid', '7.00', 'Nov. 30, 2026, 9 a.m.'],
]

function pageOf(orders: string[][]) {
  const rows = orders.map((cells) => `<tr><td><a href="#">${cells.join('</a><td>')}`)
  return `<table><thead><tr><th>Number<th>Status<th>Total<th>Placed<tbody>${rows.join('')}</table>`
}

const readOrders = () => withId({ kind: 'extract', as: 'orders', format: 'table' })
const tell = (message: string) => withId({ kind: 'tell', message })
const is = (field: string, value: string) => ({ field, comparison: 'is' as const, value })
const failIf = (field: string, value: string) => when(is(field, value), [withId({ kind: 'stop', outcome: 'failed' })])

async function chore(steps: StepInput[], parameters: Parameters<typeof procedureOf>[1] = {}) {
  const running = await runEngine()
  const site = await changingSite(pageOf(ORDERS))
  const procedure = procedureOf(steps, { url: site.url, ...parameters })
  await running.client.call('routines.create', { name: 'Chore', procedure })
  async function run(request: Partial<InputOf<'routines.run'>> = {}) {
    const { ending, events } = await routinesOf(running).replay(request)
    const state = await ending()
    const said = events.flatMap((event) => {
      if (event.type === 'picked') return pickedInWords(event)
      return event.type === 'filed' ? filedInWords(event) : event.type === 'told' ? event.text : []
    })
    return { ...state, said, files: downloadsOf(events).map(({ path }) => path) }
  }
  return { ...running, procedure, run, show: (orders: string[][]) => site.change(pageOf(orders)) }
}

test('an export is replaced only by a real run that succeeds with rows', async () => {
  const folder = await temporaryFolder()
  const where = { tests: [is('{{row.Status}}', 'paid'), is('{{row.Placed}}', '{{month}}')] }
  const write = withId({ kind: 'write', mode: 'replace', rows: '{{orders}}', where, folder, file: '{{name}}.xlsx' })
  const parameters = [
    { name: 'month', default: '2026-12' },
    { name: 'name', default: '../orders' },
  ]
  const { run } = await chore([readOrders(), write, failIf('{{month}}', '2026-11')], { parameters })

  expect((await run({ rehearse: true })).said.at(-1)).toBe('A real run would write 1 row to _orders.xlsx.')
  expect(await readdir(folder)).toEqual([])
  const path = join(folder, '_orders.xlsx')
  expect(await run()).toMatchObject({ status: 'succeeded', verified: true, files: [path] })
  const bytes = await readFile(path)
  expect((await sheetsOf(bytes)).Results![1]).toEqual(['007', 'Paid', 1200.5, new Date('2026-12-03T16:05Z')])

  expect(await run({ values: { month: '2026-11' } })).toMatchObject({ status: 'failed' })
  expect((await run({ values: { month: '2026-10' } })).said).toEqual([
    expect.stringMatching(/^Nothing matches the filter: .* is "2026-10"/),
    'There are no rows, so _orders.xlsx is left as it is.',
  ])
  expect(await readFile(path)).toEqual(bytes)
})

test('an item is new until its steps have succeeded, and its row is added once', async () => {
  const rows = { Number: '{{order.Number}}', At: '{{now}}', Pin: 'is {{pin}}' }
  const steps = [withId({ kind: 'write', file: 'log.csv', rows }), failIf('{{order.Status}}', 'Open')]
  const copy = withId({ kind: 'write', mode: 'replace', file: 'all.csv', rows: '{{orders}}' })
  const each = withId({
    kind: 'for_each',
    list: '{{orders}}',
    as: 'order',
    onlyNew: { key: '{{order.Number}}' },
    steps,
  })
  const { run, show, host, client, procedure } = await chore([readOrders(), copy, each], {
    parameters: [{ name: 'pin', secret: true }],
  })
  const values = { pin: 'hunter2-4711' }
  const path = join(host.dataFolder, 'files', 'Chore', 'log.csv')

  expect(await run({ values })).toMatchObject({ status: 'failed' })
  show(ORDERS.map((order) => order.with(1, 'Paid')))
  const renewed = procedureOf([readOrders(), { ...each, id: 'another' }], {
    url: procedure.url,
    parameters: procedure.parameters,
  })
  await client.call('routines.update', { routine: 'Chore', base: 1, procedure: renewed })
  expect((await run({ values })).said.slice(0, 2)).toEqual([
    '1 item was done before.',
    expect.stringContaining('An earlier try had added 1 row already.'),
  ])
  expect((await run({ values })).said).toEqual(['Nothing is new. 3 items were done before.'])
  expect((await readFile(path, 'utf8')).match(/"00\d"|is .*/g)).toEqual(
    ['"007"', '"008"', '"009"'].flatMap((number) => [number, 'is [secret]']),
  )

  const [topic] = await client.call('memory.list', { routine: 'Chore', search: '008' })
  await client.call('memory.forget', { routine: 'Chore', topic: topic!.id, entry: topic!.entries[0]!.id })
  expect((await run({ values })).said).toEqual(['2 items were done before.', expect.stringMatching(/^Added 1 row/)])
  await client.call('environments.save', { name: 'staging', urls: { shop: procedure.url } })
  expect((await run({ values, environment: 'staging', rehearse: true })).said[0]).toBe('All 3 items are new.')
})

test('an item at which the routine stops is done only if it has had its row', async () => {
  const stop = () => withId({ kind: 'stop', outcome: 'succeeded' })
  const write = withId({ kind: 'write', file: 'log.csv', rows: { Number: '{{order.Number}}' } })
  const steps = [when(is('{{order.Status}}', 'Open'), [stop()]), write, stop()]
  const onlyNew = { key: '{{order.Number}}' }
  const each = withId({ kind: 'for_each', list: '{{orders}}', as: 'order', onlyNew, steps })
  const { run, client } = await chore([readOrders(), each])
  await run()
  await run()
  expect(await client.call('memory.list', { routine: 'Chore' })).toMatchObject([{ entries: [{ label: '007' }] }])
})

test('the run after one that broke off in an item asks before it repeats that change, until that is marked as done', async () => {
  const running = await runEngine()
  const ship = `<input id=n><button onclick="fetch('/ship', { method: 'POST', body: 'number=' + n.value })">Ship</button>`
  const shipped: string[] = []
  const site = await serveSite({
    '/': pageOf(ORDERS) + ship,
    '/ship': async (request, response) => response.writeHead(shipped.push(await text(request)) > 1 ? 200 : 500).end(),
  })
  const steps = [act(type('#n', '{{order.Number}}')), act(click('button'))]
  const onlyNew = { key: '{{order.Number}}' }
  const each = withId({ kind: 'for_each', list: '{{orders}}', as: 'order', onlyNew, steps })
  const procedure = procedureOf([readOrders(), each], { url: site.url })
  await running.client.call('routines.create', { name: 'Chore', procedure })
  const { replay } = routinesOf(running)
  expect(await (await replay()).ending()).toMatchObject({ error: expect.stringContaining('may have gone through') })

  const { run } = await replay()
  await expect.poll(() => run.state.phase).toMatch(/finished|needs_approval/)
  const approvalId = run.state.phase === 'needs_approval' ? run.state.id : 'It did not ask'
  await running.client.call('runs.answerApproval', { runId: run.id, approvalId, approved: false })
  await run.finished
  expect(run.state).toMatchObject({ error: expect.stringContaining('mark it as done') })

  const [undone] = await running.client.call('memory.listUndone', { routine: 'Chore' })
  expect(undone!.entries.map(({ label }) => label)).toEqual(['007', '008', '009'])
  await running.client.call('memory.markDone', { routine: 'Chore', topic: undone!.id, entry: undone!.entries[0]!.id })
  expect(await (await replay()).ending()).toMatchObject({ status: 'succeeded' })
  expect(shipped).toEqual(['number=007', 'number=008', 'number=009'])
})

test('a watch tells of a change once, and keeps its inputs apart', async () => {
  const total = '{{orders.1.Total}}'
  const tests = [
    { field: total, comparison: 'less_than', value: '100' },
    { field: total, comparison: 'has_changed' },
  ] as const
  const watch = withId({ kind: 'if', condition: { match: 'any', tests: [...tests] }, steps: [tell(`Now ${total}`)] })
  const { run, show, host } = await chore([readOrders(), watch], { parameters: [{ name: 'account', default: 'a' }] })
  async function told(balance: string, request = {}) {
    show([['007', 'Paid', balance, '']])
    return (await run(request)).said
  }

  expect(await told('500.00')).toEqual([])
  expect(await told('700.00', { values: { account: 'b' } })).toEqual([])
  expect(await told('40.00', { rehearse: true })).toEqual(['Now 40.00'])
  expect(await told('500.00')).toEqual([])
  expect(await told('40.00')).toEqual(['Now 40.00'])
  expect(await told('500.00')).toEqual(['Now 500.00'])
  expect(host.notify.mock.calls.map(([{ body }]) => body)).toEqual(['Now 40.00', 'Now 500.00'])
})

test('the rows of the page that hold a period are those with a date in it', async () => {
  const sample = { role: 'link', name: '007', row: ['007'], column: 'Number' }
  const each = withId({ kind: 'for_each', list: { sample, containing: '2026-12' }, steps: [tell('{{item}}')] })
  expect((await (await chore([each])).run()).said).toEqual(['2 of 3 items match the filter.', '007', '008'])
})

test('the rows of a batch share the workbook that they replace, and what either branch reads is a column of the results', async () => {
  const read = (row: string) =>
    withId({ kind: 'extract', as: 'number', format: 'text', target: { role: 'link', name: row } })
  const write = withId({ kind: 'write', mode: 'replace', file: 'log.xlsx', rows: { Name: '{{name}}' } })
  const steps = [when(is('{{name}}', 'Ada'), [read('007')], [read('009')]), write]
  const { client, host } = await chore(steps, { parameters: [{ name: 'name' }] })
  const source = { routine: 'Chore', fileName: 'rows.csv', base64: btoa('name\nAda\nBo\nCy') }
  const { batchId } = await client.call('batches.start', source)
  for await (const { batch } of client.watch('batches.watch', { batchId })) if (batch.status !== 'running') break

  const { base64 } = await client.call('batches.export', { batchId, format: 'xlsx' })
  const results = (await sheetsOf(Buffer.from(base64, 'base64'))).Results!
  expect(results.map((row) => row.at(-1))).toEqual(['number', '007', '009', '009'])
  const log = await sheetsOf(await readFile(join(host.dataFolder, 'files', 'Chore', 'log.xlsx')))
  expect(log.Results!.flat()).toEqual(['Name', 'Ada', 'Bo', 'Cy'])
})

test('neither an import nor a program chooses a folder, and a routine keeps its own through a rename', async () => {
  const folder = await temporaryFolder()
  const { client, procedure, run } = await chore([withId({ kind: 'write', file: 'a.csv', folder, rows: { A: '1' } })])
  const { text } = await client.call('routines.export', { routine: 'Chore', format: 'routine' })

  expect((await client.call('routines.import', { text, name: 'Theirs' })).notice).toContain(`not to ${folder}`)
  await run({ routine: 'Theirs' })
  await client.call('routines.rename', { routine: 'Theirs', name: 'Mine' })
  await client.call('routines.import', { text, name: 'Theirs' })
  const runs = await Promise.all(['Mine', 'Theirs'].map((routine) => run({ routine })))
  expect(runs.map(({ files }) => basename(dirname(files[0]!)))).toEqual(['Theirs', 'Theirs (2)'])
  await expect(client.call('routines.create', { name: 'Its', procedure, by: 'A program' })).rejects.toThrow(
    'Only the operator',
  )
  expect(await readdir(folder)).toEqual([])
})

test('a program cannot have a PDF of this computer read', async () => {
  const parameters = [{ name: 'file', type: 'file' as const }]
  const { run } = await chore([withId({ kind: 'read_pdf', as: 'text', file: '{{file}}' })], { parameters })
  const values = { file: resolve('test/main/pdf/samples/typst.pdf') }
  await expect(run({ values, client: { name: 'A program', isLimited: true } })).rejects.toThrow('only the operator')
})
