import { expect, test } from 'vitest'
import { changeableScenario } from '#main/api/mcp/operators-own'
import type { StepInput } from '#shared/model/steps'
import { ACCOUNT, serveAccountSite } from '#test/support/account-site'
import { operate, runEngine, vaultEngine } from '../../runs/run-engine.ts'
import { FORM, page, serveShop } from '../../writes/shop.ts'
import { act, call, clickOn, forEach, procedureOf, set, typeInto, when, withId } from '../procedures.ts'
import { routinesOf } from './routine-engine.ts'

const table = (...rows: string[][]) =>
  `<table><tr><th>Product<th>Unit price<th>Due${rows.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table>`
const readTable = () => withId({ kind: 'extract', as: 'products', format: 'table' })
const saving = (text: string) => [
  typeInto('Name', text),
  act({ type: 'click' }, { role: 'button', name: 'Save' }, { writes: [{ method: 'POST', path: '/save' }] }),
]

async function withRoutines(running: Awaited<ReturnType<typeof runEngine>>, url: string) {
  const create = (name: string, steps: StepInput[], more: Parameters<typeof procedureOf>[1] = {}) =>
    running.client.call('routines.create', { name, procedure: procedureOf(steps, { url, ...more }) })
  return { ...running, ...routinesOf(running), create }
}

test('a routine reads a list, decides for each item, runs another routine, and says what it left out', async () => {
  const shop = await serveShop(
    table(
      ['Bolts', '9,50 €', '01.03.2026'],
      ['{{limit}} & co', '1.200,00 €', '15.03.2026'],
      ['Nails', '30 €', '20.03.2026'],
      ['Tape', '40 €', '01.04.2026'],
      ['Wire', '50 €', '02.03.2026'],
    ),
    { '/new': `<ul><li><a href=/1>Nails</a> open<li><a href=/2>Bolts and more</a> open</ul>${FORM}` },
  )
  const { create, replay } = await withRoutines(await runEngine(), shop.url)
  const heading = withId({ kind: 'extract', as: 'answer', format: 'text' })
  await create(
    'File',
    [
      when(
        { comparison: 'row_exists', value: '{{what}}' },
        [set('answer', 'Known')],
        [...saving('{{what}}: {{price}}'), heading],
      ),
    ],
    {
      url: `${shop.url}new?for={{what}}`,
      parameters: [{ name: 'what' }, { name: 'price', type: 'number', decimal: '.' }],
    },
  )
  await create(
    'Chore',
    [
      readTable(),
      set('log', ''),
      forEach('product', '{{products}}', [
        when({ field: '{{product.Unit price}}', comparison: 'less_than', value: '{{limit}}' }, [
          withId({ kind: 'skip' }),
        ]),
        when({ field: '{{product.Due}}', comparison: 'within', value: '2026-03', not: true }, [
          withId({ kind: 'stop', outcome: 'succeeded', message: '{{log}}' }),
        ]),
        call('File', { what: '{{product.Product}}', price: '{{product.Unit price}}' }, 'filed'),
        set('log', '{{log}}{{filed.answer}}.'),
      ]),
    ],
    { parameters: [{ name: 'limit', type: 'number', default: '10' }] },
  )

  // The called routine's own record lets its write go unasked.
  const { ending, notices } = await replay({ approve: 'ask' })
  expect(await ending()).toMatchObject({ status: 'succeeded', verified: false })
  expect(shop.received.map((body) => new URLSearchParams(body).get('name'))).toEqual(['{{limit}} & co: 1200.00'])
  expect(notices()).toEqual(['Thank you.Known. It stopped with 1 item not done. It skipped 1 item.'])
})

test('a script’s output is a value, which cannot call up a secret, and is no number just because one is wanted', async () => {
  const shop = await serveShop(FORM)
  const { create, replay } = await withRoutines(await runEngine(), shop.url)
  const code = `return { start: '{{sec', end: 'ret:shop.password}}', count: helpers.values.n + 1 }`
  const first = [set('n', '2', { type: 'number' }), withId({ kind: 'script', code, as: 'out' })]
  await create('Chore', [...first, ...saving('{{out.count}}'), ...saving('{{out.start}}{{out.end}}')])
  expect(await (await replay()).ending()).toMatchObject({
    error: expect.stringContaining('Only a step can refer to a secret'),
  })
  expect(shop.received).toEqual(['name=3'])

  await create('Other', [set('n', 'n/a'), when({ field: '{{n}}', comparison: 'more_than', value: '1' }, saving('x'))])
  expect(await (await replay({ routine: 'Other' })).ending()).toMatchObject({
    error: expect.stringContaining('"n/a" is not a number'),
  })
})

test('a run that halts in a list names the item, the field and what is still to come', async () => {
  const shop = await serveShop(table(['Bolts', '9', ''], ['Nails', '', ''], ['Tape', '4', ''], ['Wire', '5', '']))
  const { create, replay } = await withRoutines(await runEngine(), shop.url)
  const isCheap = { field: '{{product.Unit price}}', comparison: 'less_than', value: '10' }
  await create('Chore', [readTable(), forEach('product', '{{products}}', [when(isCheap, [withId({ kind: 'skip' })])])])
  const { error } = await (await replay()).ending()
  expect(error).toMatch(/^If \(empty\) is less than .* \{\{product.Unit price\}\} cannot be compared/)
  expect(error).toContain('That was for "Nails", with 2 items still to come.')

  const stop = withId({ kind: 'stop', outcome: 'failed', message: 'Left: {{names}}' })
  await create('Other', [set('names', 'Alpha\nBeta', { type: 'list' }), stop])
  expect(await (await replay({ routine: 'Other' })).ending()).toMatchObject({ error: 'Left: Alpha, Beta' })
})

test.for([
  ['ends an item', [], { phase: 'finished' }, ['name=Bolts', 'name=Nails']],
  ['guards a later step', saving('more'), { cause: 'lost' }, ['name=Bolts']],
] as const)('after “it went through”, a check that %s', async ([, later, state, received]) => {
  const shop = await serveShop(FORM)
  const { create, replay } = await withRoutines(await runEngine(), shop.url)
  const body = [...saving('{{name}}'), withId({ kind: 'check', text: 'Thank you' }), ...later]
  await create('Chore', [set('names', 'Bolts\nNails', { type: 'list' }), forEach('name', '{{names}}', body)])
  const { answer } = shop
  shop.answer = page('<h1>Bad Gateway</h1>', 502)
  const { run, reaches } = await replay({ approve: 'ask', whenLost: 'ask' })
  await reaches('needs_person')
  expect(run.state).toMatchObject({ cause: 'doubt' })
  shop.answer = answer
  run.settleDoubt(true)
  await expect.poll(() => run.state, { timeout: 30_000 }).toMatchObject(state)
  expect(shop.received).toEqual(received)
})

test('a resumed run keeps to the version that it called, whose secret stays its own', async (context) => {
  const shop = await serveShop(FORM)
  const { create, replay, client, engine, written } = await withRoutines(await vaultEngine(context), shop.url)
  const wait = withId({ kind: 'person', reason: 'Look' })
  const parameters = [{ name: 'key', secret: true, default: 'marker-Zq81x' }]
  await create('Inner', [...saving('first'), wait, act({ type: 'navigate', url: shop.url }), ...saving('{{key}}')], {
    parameters,
  })
  await create('Chore', [call('Inner')])
  const { run, reaches } = await replay()
  await reaches('needs_person')
  await run.interrupt('Cut off')
  await client.call('routines.update', {
    routine: 'Inner',
    base: 1,
    procedure: procedureOf(saving('edited'), { url: shop.url }),
  })
  await client.call('routines.rename', { routine: 'Inner', name: 'Renamed' })

  const resumed = operate(await engine.runs.resumeInterrupted(run.id))
  await resumed.reaches('needs_person')
  await client.call('runs.skipStep', { runId: run.id })
  expect(await resumed.ending()).toMatchObject({ status: 'succeeded' })
  expect(shop.received).toEqual(['name=first', 'name=marker-Zq81x'])
  expect(await written()).not.toContain('marker-Zq81x')
  expect(await client.call('routines.dependents', { routine: 'Renamed' })).toMatchObject([
    { kind: 'routine', name: 'Chore' },
  ])

  // A program can neither change it under the operator's routine, nor get at its secret by running it from one of its own.
  await expect(changeableScenario('Renamed', client)).rejects.toThrow('routine "Chore" runs "Renamed"')
  await client.call('routines.rollBack', { routine: 'Renamed', version: 1 })
  await client.call('routines.create', {
    name: 'Its',
    procedure: procedureOf([call('Renamed')], { url: shop.url }),
    by: 'Program',
  })
  await expect(replay({ routine: 'Its', client: { name: 'Program', isLimited: true } })).rejects.toThrow(
    'Give a value for "key"',
  )
})

test('a called routine signs in as its own account, and never acts as its caller’s', async (context) => {
  const [shop, desk] = await Promise.all([serveShop(FORM), serveAccountSite('<button>Go</button>')])
  const { create, replay, client } = await withRoutines(await vaultEngine(context), shop.url)
  await client.call('credentials.add', { name: 'ada', origins: [desk.origin], ...ACCOUNT })
  await client.call('credentials.add', {
    name: 'bob',
    origins: [desk.origin],
    username: 'bob',
    password: 'marker-other',
  })
  await create('Inner', [clickOn('Go')], { url: desk.url, account: 'ada' })
  await create('Chore', [call('Inner')])
  expect(await (await replay()).ending()).toMatchObject({ status: 'succeeded' })
  expect(desk.sessions.size).toBe(1)

  await create('As Bob', [withId({ kind: 'sign_in', credential: 'bob' }), call('Inner')], { url: desk.url })
  await expect(replay({ routine: 'As Bob' })).rejects.toThrow('One run cannot be both')
})
