import { expect, test } from 'vitest'
import { runEngine } from '../../runs/run-engine.ts'
import { changingSite, click, routinesOf } from './routine-engine.ts'

const rowOf = (name: string) =>
  `<tr><td>${name}<td class=${name}>$${name.length}.00<td><button onclick=report(this.id) id=${name}>Open</button>`
const list = (...names: string[]) => `<table><tr><th>Name<th>Balance<th>Action${names.map(rowOf).join('')}</table>`

test.for([
  { what: 'button', step: click('#Acme'), reports: ['Acme'], result: null },
  {
    what: 'value',
    step: { type: 'extract', selector: '.Acme', as: 'balance', format: 'text' },
    reports: [],
    result: '$4.00',
  },
])(
  'a row with its $what is looked for on the other pages of a list that comes late',
  async ({ step, reports, result }) => {
    const { save, replay } = routinesOf(await runEngine())
    const site = await changingSite(list('Borealis', 'Acme'), { '/page/2': list('Echoes', 'Acme') })
    await save(site, [step])
    const late = JSON.stringify(`${list('Cobalt', 'Delta')}<a href=/page/2>Next</a>`)
    site.change(
      `<main></main><script>setTimeout(() => (document.querySelector('main').innerHTML = ${late}), 700)</script>`,
    )
    expect(await (await replay()).ending()).toMatchObject({ status: 'succeeded', result })
    expect(site.reports).toEqual(reports)
  },
)

test('a row that has only lost its button is not said to be missing', async () => {
  const { save, replay } = routinesOf(await runEngine())
  const site = await changingSite(list('Borealis', 'Acme', 'Cobalt'))
  await save(site, [click('#Acme')], { name: 'Acme' })
  site.change(list('Borealis', 'Acme', 'Cobalt').replace(/<button[^>]*Acme>Open<.button>/, ''))
  const { run, reaches } = await replay({ values: { name: 'Acme' }, whenLost: 'ask' })
  await reaches('needs_person')
  expect(run.state).toMatchObject({ reason: expect.stringContaining('Open') })
  expect(run.state).not.toHaveProperty('missingRow.row')
})

test('a link that led elsewhere when it was taught may lead to the page that is open', async () => {
  const { save, replay } = routinesOf(await runEngine())
  const page = '<a href=/orders>Orders</a> <button onclick="report(location.pathname)">Count</button>'
  const site = await changingSite(page, { '/orders': page })
  await save(site, [click('a'), click('button')])
  site.change(`<script>location.replace('/orders')</script>`)
  expect(await (await replay()).ending()).toMatchObject({ status: 'succeeded' })
  expect(site.reports).toEqual(['/orders'])
})
