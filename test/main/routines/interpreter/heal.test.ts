import { expect, test } from 'vitest'
import { runEngine } from '../../runs/run-engine.ts'
import { changingSite, click, routinesOf, type } from './routine-engine.ts'

const field = (label: string, name: string) =>
  `<label>${label} <input name=${name} oninput="this.form.dataset.last = name + '=' + value"></label>`
const form = (fields: string, button = 'Send invoice') =>
  `<form onsubmit="store(dataset.last); return false">${fields}<button>${button}</button></form>`

test('a heal changes where a step acts and never what it types, asks before a consequence, and is kept only when accepted', async () => {
  const running = await runEngine()
  const { client } = running
  const { save, replay } = routinesOf(running)
  const site = await changingSite(form(field('Email', 'email')))
  await save(site, [type('input', 'ada@example.test'), click('button')])

  site.change(form(field('Where it goes', 'email'), 'Send the bill'))
  const { run, asked, ending } = await replay({ approve: 'ask' }, ({ goal }) =>
    goal.includes('Email') ? type('input', 'mallory@example.test') : { type: 'hover', selector: 'button' },
  )
  const question = await asked()
  expect(question).toMatchObject({ sentence: 'Click the button "Send the bill"', always: null })
  await question.answer(true)
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(site.reports).toEqual(['email=ada@example.test'])

  expect(await client.call('routines.get', { routine: 'Chore' })).toMatchObject({ version: 1 })
  expect(await client.call('routines.acceptFixes', { runId: run.id })).toMatchObject({ version: 2 })
  expect(await (await replay()).ending()).toMatchObject({ status: 'succeeded' })
})

test('a look-alike that the model proposes is put to the operator, or refused where nobody is asked', async () => {
  const running = await runEngine()
  const { save, replay } = routinesOf(running)
  const site = await changingSite(form(field('Email', 'email')))
  await save(site, [type('input', 'ada@example.test'), click('button')])

  site.change(form(field('Referrer email', 'referrer')))
  const proposesIt = () => type('input', 'ada@example.test')
  const [asking, unattended] = await Promise.all([replay({ approve: 'ask' }, proposesIt), replay({}, proposesIt)])
  const question = await asking.asked()
  expect(question.reason).toContain('Referrer email')
  await question.answer(false)
  for (const { ending } of [asking, unattended]) expect(await ending()).toMatchObject({ status: 'failed' })
  expect(site.reports).toEqual([])
})

test('the person can do a lost step, and keep that as the fix', async () => {
  const running = await runEngine()
  const { save, replay } = routinesOf(running)
  const button = (name: string) =>
    `<button style="width: 200px; height: 60px" onclick="report('${name}')">${name}</button>`
  const site = await changingSite(button('Refresh'))
  await save(site, [click('button')])

  site.change(button('Fetch news'))
  const { run, reaches, person, ending } = await replay({ whenLost: 'ask' })
  await reaches('needs_person')
  expect(run.state).toMatchObject({ cause: 'lost' })
  await run.takeControl({ teach: true })
  await person.click(50, 30)
  await run.handBack()
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  await running.client.call('routines.acceptFixes', { runId: run.id })
  expect(await (await replay()).ending()).toMatchObject({ status: 'succeeded' })
  expect(site.reports).toEqual(['Fetch news', 'Fetch news'])
})
