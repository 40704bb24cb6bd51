import { expect, test } from 'vitest'
import { hang, inTurn, operate, runEngine } from '../runs/run-engine.ts'
import { click, FORM, page, serveShop, type } from './shop.ts'

const home = { type: 'navigate', url: '/' }

test('an unknown write is put to the operator, and the run goes by their word', async () => {
  const { startOn, client } = await runEngine()
  const shop = await serveShop(FORM)
  shop.answer = page('Bad gateway', 502)
  const { run, asked, reaches, ending, changes } = await startOn(shop, inTurn(type('Ada'), click()))
  await (await asked()).answer(true)
  await reaches('needs_person')
  expect(run.state).toMatchObject({
    cause: 'doubt',
    writes: [{ status: 502 }],
    reason: expect.stringMatching(/^Did it go through.*Name: Ada/),
  })
  run.settleDoubt(true)
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(changes()).toMatchObject([{ outcome: 'accepted', isOperatorsWord: true }])
  const { procedure } = await client.call('routines.saveRun', { runId: run.id, name: 'Chore' })
  expect(procedure.steps).toMatchObject([{ writes: [] }, { writes: [{ path: '/save' }] }])
})

test('with approvals off, a write that may have gone through is still not sent again unasked', async () => {
  const { startOn } = await runEngine()
  const shop = await serveShop(FORM)
  shop.answer = page('Bad gateway', 502)
  const { asked, ending } = await startOn(shop, inTurn(click(), home, click()), { approve: 'all' })
  const question = await asked()
  expect(question).toMatchObject({ repeats: [{ step: 1, outcome: 'unknown' }], always: null })
  await question.answer(false)
  expect(await ending()).toMatchObject({ status: 'failed' })
  expect(shop.received).toHaveLength(1)
})

test('a resumed run and a run again ask before the same values, and not before others', async () => {
  const { startOn, engine } = await runEngine()
  const shop = await serveShop(FORM)
  const add = (name: string) => [home, type(name), click()]
  const script = inTurn(...add('Ada'), hang, ...add('Bo'), ...add('Ada'), { type: 'complete' }, ...add('Bo'))
  const { run, requests } = await startOn(shop, script, { approve: 'all' })
  await expect.poll(() => requests).toHaveLength(4)
  await run.interrupt('Cut off')
  const resumed = operate(await engine.runs.resumeInterrupted(run.id))
  await (await resumed.asked()).answer(false)
  await resumed.ending()
  const again = await operate(await engine.runs.again(run.id)).asked()
  expect(again.repeats).toMatchObject([{ values: [{ value: 'Bo' }] }])
  expect(shop.received).toEqual(['name=Ada', 'name=Bo'])
})

test('a second Run again of one run knows what the first has sent', async () => {
  const { startOn, client, engine } = await runEngine()
  const shop = await serveShop(FORM)
  const steps = () => [type('Ada'), click(), { type: 'complete' }]
  const script = [{ type: 'fail', reason: 'Not today' }, ...steps(), ...steps()]
  const first = await startOn(shop, () => script.shift()!, { approve: 'all' })
  await first.ending()
  const again = async () => operate(engine.runs.live((await client.call('runs.again', { runId: first.run.id })).runId))
  await (await again()).ending()
  expect((await (await again()).asked()).repeats).toMatchObject([{ outcome: 'accepted' }])
  expect(shop.received).toEqual(['name=Ada'])
})

test('a write that Pause cut short is waited for, and not sent again unasked', async () => {
  const { startOn } = await runEngine()
  const shop = await serveShop(
    `<form onsubmit="fetch('/save', { method: 'POST', body: 'x' }); return false"><input><button>Go</button></form>`,
  )
  const paused = Promise.withResolvers<void>()
  const { answer } = shop
  shop.answer = (...args) => paused.promise.then(() => answer(...args))
  const { run, asked, changes } = await startOn(
    shop,
    inTurn(click(), click('input'), { type: 'press', key: 'Enter' }),
    { approve: 'all' },
  )
  await expect.poll(() => shop.received).toHaveLength(1)
  await run.pause()
  paused.resolve()
  await run.resume()
  expect(await asked()).toMatchObject({ step: 3, reason: expect.stringContaining('may be done twice') })
  expect(changes()).toMatchObject([{ outcome: 'accepted' }])
})

test('going back to an address whose opening was a write asks again', async () => {
  const { startOn } = await runEngine()
  const shop = await serveShop('<a href=/save>Delete</a>')
  shop.answer = page('<a href=/done>Home</a>')
  const { asked } = await startOn(shop, inTurn(click('a'), click('a'), { type: 'navigate', url: '/save' }))
  await (await asked()).answer(true)
  expect(await asked()).toMatchObject({ step: 3, repeats: [{ step: 1 }] })
  expect(shop.received).toHaveLength(1)
})

test("a decider's failure leaves a run that has written resumable", async () => {
  const { startOn } = await runEngine()
  const shop = await serveShop(FORM)
  const { ending, changes } = await startOn(shop, (_, index) => (index === 0 ? click() : 'nonsense'), {
    approve: 'all',
  })
  expect(await ending()).toMatchObject({ status: 'interrupted' })
  expect(changes()).toMatchObject([{ outcome: 'accepted' }])
})
