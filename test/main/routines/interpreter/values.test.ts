import { expect, test } from 'vitest'
import { runEngine } from '../../runs/run-engine.ts'
import { demonstrate } from '../record/capture/demonstrate.ts'
import { changingSite, click, routinesOf, type } from './routine-engine.ts'

const form = (field = '') =>
  `<form action=/saved><label>Entry <input id=f name=f ${field}></label><button>Save</button></form>`
const SAVED = { '/saved': `<script>report(new URLSearchParams(location.search).get('f'))</script>Saved` }
const UPPER = 'oninput="value = value.toUpperCase()"'
const CENTS = 'onblur="value = Number(value).toFixed(2)"'
const failure = (error: string) => ({ status: 'failed', error: expect.stringContaining(error) })

async function taught(field: string, text: string) {
  const running = await runEngine()
  const { save, replay } = routinesOf(running)
  const site = await changingSite(form(field), SAVED)
  const routine = await save(site, [type('#f', text), click('button')], { entry: text })
  const run = async (entry: string) => (await replay({ values: { entry } })).ending()
  const update = (procedure: typeof routine.procedure) =>
    running.client.call('routines.update', { routine: 'Chore', base: routine.version, procedure })
  return { site, run, replay, update, ...routine.procedure, procedure: routine.procedure }
}

test.for([
  ['type=number step=any', '19,90', ['1234.50', '1.234']],
  ['', '19,90', ['1234,50', '1,234']],
  ['', '19.90', ['1234.50', '1.234']],
] as const)('a number gets the decimal sign of its field (%s, taught with %s)', async ([field, text, arrived]) => {
  const { site, run } = await taught(field, text)
  for (const entry of ['1.234,50', '1.2340']) expect(await run(entry)).toMatchObject({ status: 'succeeded' })
  for (const entry of ['1,234', '1.234']) await expect(run(entry)).rejects.toThrow('three decimals')
  expect(site.reports).toEqual(arrived)
})

test('a text parameter is safe in a number field', async () => {
  const { site, run, update, procedure } = await taught('type=number step=any', '5')
  await update({ ...procedure, parameters: [{ name: 'entry', type: 'text', default: '5' }] })
  expect(await run('1.234')).toMatchObject(failure('three decimals'))
  expect(await run('12,50')).toMatchObject({ status: 'succeeded' })
  expect(site.reports).toEqual(['12.50'])
})

test('a date field gets its day, however it was given when taught', async () => {
  const { site, run } = await taught('type=date', '03/25/2026')
  expect(await run('4 March 2026')).toMatchObject({ status: 'succeeded' })
  await expect(run('03/04/2026')).rejects.toThrow('can mean')
  expect(site.reports).toEqual(['2026-03-04'])
})

test('a recording keeps the value that a field rounded to', async () => {
  const { person, finish, replaysAlike } = await demonstrate({ '/': form(CENTS), ...SAVED })
  await person.click('#f')
  await person.type('0.999')
  await person.click('button')
  expect((await finish())[0]?.action.text).toBe('1.00')
  await replaysAlike()
})

test('a reformat stops a replay unless it was taught, or the step has no record', async () => {
  const { site, run, update, procedure } = await taught(UPPER, 'ab-1')
  expect(await run('cd-2')).toMatchObject({ status: 'succeeded' })
  site.change(form(`oninput="value = value.replace('-', '')"`))
  expect(await run('ef-3')).toMatchObject(failure('"ef-3" became "ef3". It did not do that when the step was taught'))
  await update({ ...procedure, steps: procedure.steps.map((step) => ({ ...step, expects: {} })) })
  expect(await run('gh-4')).toMatchObject({ status: 'succeeded' })
  expect(site.reports).toEqual(['CD-2', 'gh4'])
})

test('a reformat on leaving is taught too, but never covers rounding, not even at a second try', async () => {
  const { site, run, replay, steps } = await taught(CENTS, '5')
  expect(steps[0]).toMatchObject({ expects: { reformats: ['format'] } })
  expect(await run('7.5')).toMatchObject({ status: 'succeeded' })
  const asking = await replay({ values: { entry: '0.999' }, whenLost: 'ask' })
  const stop = { phase: 'needs_person', reason: expect.stringContaining('"0.999" became "1.00"') }
  await expect.poll(() => asking.run.state).toMatchObject(stop)
  await asking.run.resume()
  await expect
    .poll(() => asking.events.filter((each) => each.type === 'state' && each.state.phase === stop.phase))
    .toHaveLength(2)
  expect(site.reports).toEqual(['7.50'])
})

test('a recording learns what each field does, and stores a choice so that it means one option', async () => {
  const { person, finish, replaysAlike } = await demonstrate({
    '/': `<form onsubmit="report([...new FormData(this).values()].join('|')); return false">
      <p><label>Plain <input name=plain></label> <label>Code <input name=code ${UPPER}></label>
      <p><label>Postcode <input name=post oninput="value = value.replace(/^(\\d\\d)(\\d)/, '$1-$2')"></label>
      <p><label>City <select name=city><option value=1>Paris<optgroup label=Texas><option value=2>Paris</select></label>
      <p><label>Price <input name=price ${CENTS}></label> <button>Save</button></form>`,
  })
  for (const [name, text] of Object.entries({ plain: 'Ada', code: 'ab', post: '12345' })) {
    await person.click(`[name=${name}]`)
    await person.type(text)
  }
  await person.click('select')
  await person.answer({ kind: 'select', index: 1 })
  await person.click('[name=price]')
  await person.type('5')
  await person.click('button')
  const moves = await finish()
  expect(moves.map(({ action, expects }) => action.option ?? expects.reformats)).toEqual([
    [],
    ['case'],
    ['format'],
    'Texas > Paris',
    ['format'],
    undefined,
  ])
  await replaysAlike()
})
