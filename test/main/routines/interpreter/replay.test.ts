import { expect, test } from 'vitest'
import type { ForEachStep, PageRows } from '#shared/model/steps/for-each'
import { runEngine } from '../../runs/run-engine.ts'
import { changingSite, click, routinesOf, type } from './routine-engine.ts'

const rows = (...names: string[]) =>
  `<table><tr><th>Customer<th>Action</tr>${names
    .map((name) => `<tr><td>${name}<td><button onclick="store('${name} ' + note.value)">Delete</button></tr>`)
    .join('')}</table>`
const NOTE = '<label>Note <input id=note></label>'

test('a saved run replays with no model and with new values, less its dead ends and failed steps', async () => {
  const running = await runEngine()
  const { save, replay } = routinesOf(running)
  const extras =
    '<a href=/help>Help</a><label><input type=checkbox id=urgent onchange="report(checked)"> Urgent</label>'
  const site = await changingSite(NOTE + extras + rows('Acme', 'Borealis'), { '/help': 'Nothing here' })
  const steps = [click('a'), { type: 'back' }, click('#nothing'), type('#note', 'typo'), type('#note', 'late')]
  const saved = await save(site, [...steps, click('#urgent'), click('tr:nth-child(2) button')], {
    who: 'Acme',
    why: 'late',
  })
  expect(saved.procedure.steps).toMatchObject([
    { action: { type: 'type', text: '{{why}}' } },
    { action: { type: 'click' }, expects: { on: true } },
    { action: { type: 'click' }, target: { row: ['{{who}}'] } },
  ])

  site.change(rows('Cobalt', 'Borealis', 'Acme') + extras.replace('id=urgent', 'checked') + NOTE)
  const { ending, events } = await replay({ values: { who: 'Borealis', why: '{{who}}' } })
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(site.reports).toEqual(['Borealis {{who}}'])
  expect(events.filter(({ type }) => type === 'usage')).toEqual([])
})

test('it stops at a missing row, at an error of the page, and at a page that does not go on', async () => {
  const running = await runEngine()
  const { save, replay } = routinesOf(running)
  const form = (script: string) => `<p class=error></p><button onclick="${script}">Next</button>`
  const site = await changingSite(form(`location = '/list'`), { '/list': NOTE + rows('Acme', 'Acme Ltd') })
  await save(site, [click('button'), click('tr:nth-child(2) button')], { who: 'Acme' })

  const missing = await replay({ values: { who: 'Acm' } })
  await expect.poll(() => missing.outcomes()).toHaveLength(1)
  site.change(form(`document.querySelector('p').textContent = 'The month is closed'`))
  expect(await (await replay()).ending()).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('The month is closed'),
  })
  site.change(form(''))
  expect(await (await replay()).ending()).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('stayed where it was'),
  })
  expect(await missing.ending()).toMatchObject({ status: 'failed', error: expect.stringContaining('Acm') })
  expect(site.reports).toEqual([])
})

test('a step that leads to the page that is open need not leave it', async () => {
  const running = await runEngine()
  const { save, replay } = routinesOf(running)
  const link = '<a href=/list>Orders</a>'
  const site = await changingSite(link, { '/list': link })
  const { procedure } = await save(site, [click('a')])
  const open = { kind: 'action', id: 'open', action: { type: 'navigate', url: `${site.origin}/list` } } as const
  const steps = [open, { ...open, id: 'again' }].map((step) => ({ ...step, expects: { leaves: true as const } }))
  await running.client.call('routines.create', {
    name: 'Twice',
    procedure: { ...procedure, steps: [...steps, ...procedure.steps] },
  })
  expect(await (await replay({ routine: 'Twice' })).ending()).toMatchObject({ status: 'succeeded' })
})

test('steps repeat over rows, extract, check, hand a goal to the agent and wait for the person', async () => {
  const running = await runEngine()
  const { client } = running
  const { save, replay } = routinesOf(running)
  const list = (...names: string[]) =>
    `<table><tr><th>Customer<th>State<th></tr>${names.map((name) => `<tr><td>${name}<td>${name === 'Cobalt' ? 'paid' : 'due'}<td><a href=/${name}>Open</a>`).join('')}</table>`
  const page = (name: string) => `<h1>Owes ${name.length}</h1><button onclick="report('${name}')">Remind</button>`
  const site = await changingSite(list('Acme', 'Cobalt'), { '/Acme': page('Acme'), '/Borealis': page('Borealis') })
  const { procedure: flat, version } = await save(site, [click('tr:nth-child(2) a'), click('button')])
  const [first, last] = flat.steps.map(({ id }) => id) as [string, string]
  const { steps } = await client.call('routines.repeatSteps', { procedure: flat, first, last })
  const loop = steps[0] as ForEachStep
  const procedure = {
    ...flat,
    steps: [
      { kind: 'extract', id: 'table', as: 'customers', format: 'table' },
      { ...loop, list: { ...(loop.list as PageRows), containing: 'due' } },
      { kind: 'goal', id: 'goal', goal: 'Remind once more' },
      { kind: 'person', id: 'person', reason: 'Look it over' },
      { kind: 'check', id: 'check', text: 'Owes 4' },
    ],
  } as typeof flat
  await client.call('routines.update', { routine: 'Chore', base: version, procedure })

  site.change(list('Borealis', 'Cobalt', 'Acme'))
  const { run, reaches, ending } = await replay({ heals: false }, ({ goal }, index) =>
    goal === 'Remind once more' && index === 0 ? click('button') : { type: 'complete' },
  )
  await reaches('needs_person')
  expect(run.state).toMatchObject({ reason: 'Look it over' })
  await run.takeControl()
  await run.handBack()
  const end = await ending()
  expect(end).toMatchObject({ status: 'succeeded', verified: true })
  expect(site.reports).toEqual(['Borealis', 'Acme', 'Acme'])
  expect(JSON.parse((end as { result: string }).result).customers[1]).toMatchObject({
    Customer: 'Cobalt',
    State: 'paid',
  })
})

test('a step that only the agent knew to have consequences asks in a replay too', async () => {
  const { save, replay } = routinesOf(await runEngine())
  const site = await changingSite(`<button onclick="report('next')">Next</button>`)
  await save(site, [{ ...click('button'), consequential: true }])
  await (await replay({ approve: 'ask' })).asked()
  expect(site.reports).toEqual([])
})

test('text that was added to a field is added at its end', async () => {
  const running = await runEngine()
  const site = await changingSite('<label>Note <input value="Dear Ada" oninput="report(value)"></label>')
  const target = { role: 'textbox', name: 'Note', nameFrom: 'label' } as const
  const steps = [{ kind: 'action', id: 'a', action: { type: 'type', text: '!', atCaret: true }, target } as const]
  await running.client.call('routines.create', { name: 'Chore', procedure: { url: site.url, steps } })
  expect(await (await routinesOf(running).replay()).ending()).toMatchObject({ status: 'succeeded' })
  expect(site.reports).toEqual(['Dear Ada!'])
})
