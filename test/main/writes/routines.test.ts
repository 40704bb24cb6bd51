import { expect, test } from 'vitest'
import { RoutineRun } from '#main/runs/kinds/routine/routine-run'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { routinesOf } from '../routines/interpreter/routine-engine.ts'
import { clickOn, procedureOf } from '../routines/procedures.ts'
import { demonstrate } from '../routines/record/capture/demonstrate.ts'
import { inTurn, operate, runEngine, vaultEngine } from '../runs/run-engine.ts'
import { click, FORM, json, page, redirect, serveShop, type } from './shop.ts'

const ASK = { approve: 'ask' } as const

async function taught(html = FORM) {
  const running = await runEngine()
  const shop = await serveShop(html)
  const routines = routinesOf(running)
  const routine = await routines.save(shop, [type('Ada'), click()], { name: 'Ada' })
  shop.received.length = 0
  return { ...running, ...routines, shop, routine }
}

test('what was taught goes ahead with other values, another kind is held, and a marked step asks', async () => {
  const { replay, shop, routine, client } = await taught()
  expect(routine.procedure.steps[1]).toMatchObject({
    writes: [{ method: 'POST', path: '/save', reply: { status: 303, landsOn: '/done' } }],
  })
  expect(await (await replay({ ...ASK, values: { name: 'Bo' } })).ending()).toMatchObject({
    status: 'succeeded',
    verified: true,
  })

  shop.pages['/'] = FORM.replace('<button', '<input type=hidden name=action value=merge><button')
  expect(await (await replay(ASK)).asked()).toMatchObject({
    reason: expect.stringContaining('did not send this when it was taught'),
  })

  shop.pages['/'] = FORM
  const steps = routine.procedure.steps.map((step, index) =>
    index === 1 && step.kind === 'action' ? { ...step, action: { ...step.action, consequential: true } } : step,
  )
  await client.call('routines.update', { routine: 'Chore', base: 1, procedure: { ...routine.procedure, steps } })
  expect(await (await replay(ASK)).asked()).toMatchObject({
    reason: expect.stringContaining('marked to ask'),
    values: [{ value: 'Ada' }],
  })
  expect(shop.received).toEqual(['name=Bo'])
})

test('a taught write that does not come, or is answered otherwise, is not Done', async () => {
  const scripted = `<label>Name <input></label><button onclick="fetch('/save', { method: 'POST', body: 'x' })">Save</button>`
  const { replay, shop } = await taught(scripted)
  shop.answer = json({ duplicateOf: 7 })
  const unlike = await replay()
  expect(await unlike.ending()).toMatchObject({ status: 'failed', error: expect.stringContaining('not like the one') })
  expect(unlike.changes()).toMatchObject([{ outcome: 'unknown' }])

  shop.pages['/'] = scripted.replace(/onclick=".*?"/, `onclick="outerHTML += '<p class=error>Closed</p>'"`)
  expect(await (await replay()).ending()).toMatchObject({
    status: 'failed',
    error: expect.stringMatching(/Nothing was saved.*Closed/),
  })
})

test('Try again does not turn a refusal into success, and goes back for a page that was lost', async () => {
  const { replay, shop } = await taught()
  const { answer } = shop
  shop.answer = page('<h1>Not now</h1>', 403)
  const { run, reaches, ending, changes } = await replay({ whenLost: 'ask' })
  for (const count of [1, 2]) {
    await expect.poll(() => changes()).toHaveLength(count)
    await reaches('needs_person')
    expect(run.state).toMatchObject({ cause: 'lost', reason: expect.stringContaining('Not now') })
    if (count === 2) shop.answer = answer
    await run.resume()
  }
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(shop.received).toEqual(['name=Ada', 'name=Ada', 'name=Ada'])
})

test('skipping a refused write does not make the run Done', async () => {
  const { replay, shop } = await taught()
  shop.answer = page(`<p class=error>Taken</p>${FORM}`)
  const { run, reaches, ending } = await replay({ whenLost: 'ask' })
  await reaches('needs_person')
  await RoutineRun.of(run).skipStep()
  expect(await ending()).toMatchObject({ status: 'failed', error: expect.stringContaining('Taken') })
})

test('a step with no record asks the first time and remembers, for that version', async () => {
  const running = await runEngine()
  const shop = await serveShop(FORM)
  const { replay } = routinesOf(running)
  const procedure = procedureOf([clickOn('Save')], { url: shop.url })
  await running.client.call('routines.create', { name: 'Chore', procedure })
  const first = await replay(ASK)
  await (await first.asked()).answer(true)
  await first.ending()
  expect(await (await replay(ASK)).ending()).toMatchObject({ status: 'succeeded' })
  await running.client.call('routines.update', {
    routine: 'Chore',
    base: 1,
    procedure: { ...procedure, intent: 'New' },
  })
  await (await replay(ASK)).asked()
  expect(shop.received).toHaveLength(2)
})

test('a resumed replay fills its page in again, and repeats no write', async () => {
  const running = await runEngine()
  const row = (id: string) => `<button id=${id} onclick="store('${id} ' + note.value)">Send ${id}</button>`
  const shop = await serveShop(`<label>Note <input id=note></label>${row('first')}${row('second')}`)
  const { save, replay } = routinesOf(running)
  await save(shop, [click('#first'), type('again'), click('#second')])
  const { run, asked } = await replay({ approve: 'step' })
  for (const _ of ['click', 'type']) await (await asked()).answer(true)
  await asked()
  await run.interrupt('Cut off')

  const resumed = operate(await running.engine.runs.resumeInterrupted(run.id))
  for (const _ of ['type', 'click']) await (await resumed.asked()).answer(true)
  expect(await resumed.ending()).toMatchObject({ status: 'succeeded' })
  expect(shop.reports).toEqual(['first ', 'second again'])
})

test('a routine made from a saved login signs in again, and an approval that came too late is not asked for twice', async (context) => {
  const running = await vaultEngine(context)
  const { client, startOn } = running
  const stored: string[] = []
  const site = await serveAccountSite('<a href=/new>New</a>', {
    '/new': (request, response) => (site.isSignedIn(request) ? page(FORM) : redirect('/'))(response, '', request),
    '/save': async (request, response) => {
      if (site.isSignedIn(request)) stored.push((await request.toArray()).join(''))
      redirect(site.isSignedIn(request) ? '/done' : '/')(response, '', request)
    },
    '/done': 'Saved',
  })
  await client.call('credentials.add', { name: 'site', origins: [site.origin], ...ACCOUNT })
  await (await startOn(site, inTurn(...signInSteps('site')), { login: 'work' })).ending()
  const steps = [
    { ...clickOn('New'), target: { role: 'link', name: 'New' } },
    { kind: 'action', id: 'name', action: { type: 'type', text: 'Ada' }, target: { role: 'textbox', name: 'Name' } },
    clickOn('Save'),
  ]
  await client.call('routines.create', { name: 'Chore', procedure: procedureOf(steps as never, { url: site.url }) })

  const { asked, ending, questions, changes } = await routinesOf(running).replay({ ...ASK, login: 'work' })
  const question = await asked()
  site.sessions.clear()
  await question.answer(true)
  expect(await ending()).toMatchObject({ status: 'succeeded', verified: true })
  expect([stored, questions().length]).toEqual([['name=Ada'], 1])
  expect(changes()).toMatchObject([{ outcome: 'refused', isSignedOut: true }, { outcome: 'accepted' }])
})

test('an error page is named, and is neither read as data nor blamed on a missing field', async () => {
  const { replay, shop, client } = await taught()
  shop.pages['/'] = (request, response) => page('<h1>Back soon</h1>', 503)(response, '', request)
  const named = { status: 'failed', result: null, error: expect.stringMatching(/error page \(HTTP 503\).*Back soon/) }
  expect(await (await replay()).ending()).toMatchObject(named)
  const reading = procedureOf([{ kind: 'extract', id: 'a', as: 'page', format: 'text' }], { url: shop.url })
  await client.call('routines.create', { name: 'Read', procedure: reading })
  expect(await (await replay({ routine: 'Read' })).ending()).toMatchObject(named)
})

test('a recording teaches its writes, also one that follows a dialog', async () => {
  const { person, finish, replaysAlike, reports } = await demonstrate({
    '/': `<button id=a onclick="store('a')">Save</button><button id=b onclick="confirm('Sure?') && fetch('/report', { method: 'PUT', body: 'b' })">Archive</button>`,
  })
  await person.click('#a')
  await expect.poll(() => reports).toEqual(['a'])
  await person.click('#b')
  await person.answer({ kind: 'dialog' })
  await expect.poll(() => reports).toEqual(['a', 'b'])
  expect((await finish()).map(({ writes }) => writes)).toMatchObject([
    [{ method: 'POST', reply: { status: 204 } }],
    [],
    [{ method: 'PUT' }],
  ])
  await replaysAlike(ASK)
})
