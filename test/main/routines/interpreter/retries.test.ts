import { expect, test } from 'vitest'
import type { Action } from '#shared/model/actions'
import { inTurn, operate, runEngine } from '../../runs/run-engine.ts'
import { click, FORM, json, page, redirect, serveShop, type } from '../../writes/shop.ts'
import { routinesOf } from './routine-engine.ts'

const ATTENDED = { approve: 'ask', whenLost: 'ask' } as const

async function taught(html: string, actions: Action[] = [type('Ada'), click()]) {
  const running = await runEngine()
  const shop = await serveShop(html)
  const { save, replay } = routinesOf(running)
  await save(shop, actions, { name: 'Ada' })
  shop.received.length = 0
  return { ...running, shop, replay }
}

test.for([
  ['a refusal', `<p class=error>Not now</p>${FORM}`, 'lost'],
  ['a doubt', FORM, 'doubt'],
] as const)('trying again after %s fills in a form that has come back empty', async ([, html, cause]) => {
  const { shop, replay } = await taught(FORM)
  const { answer } = shop
  shop.answer = page(html)
  const { run, reaches, ending } = await replay(ATTENDED)
  await reaches('needs_person')
  expect(run.state).toMatchObject({ cause })
  shop.answer = answer
  if (cause === 'doubt') run.settleDoubt(false)
  else await run.resume()
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(shop.received).toEqual(['name=Ada', 'name=Ada'])
})

test('trying again keeps what the person has mended in the form', async () => {
  const { shop, replay } = await taught(FORM)
  const { answer } = shop
  shop.answer = page(`<p class=error>Taken</p>${FORM.replace('<input', '<input autofocus')}`)
  const { run, reaches, ending, person } = await replay(ATTENDED)
  await reaches('needs_person')
  shop.answer = answer
  await run.takeControl()
  await person.type('Bo')
  await run.handBack()
  await reaches('needs_person')
  await run.resume()
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(shop.received).toEqual(['name=Ada', 'name=Bo'])
})

test('a yes for the write of an earlier step does not pass for the step that the run is at', async () => {
  // The draft leaves while the run waits for the button.
  const html = (ms: number) => `<label>Name <input oninput="oninput = null;
      setTimeout(async () => { await fetch('/draft', { method: 'POST', body: value }); $('save').hidden = false }, ${ms})"></label>
    <button id=save hidden onclick="fetch('/save', { method: 'POST', body: 'final' })">Save</button>`
  const running = await runEngine()
  let draftStatus = 200
  const shop = await serveShop(html(0), {
    '/draft': (request, response) => json({}, draftStatus)(response, '', request),
  })
  const { save, replay } = routinesOf(running)
  await save(shop, [type('Ada'), click()])
  shop.received.length = 0

  shop.pages['/'] = html(3000)
  draftStatus = 502
  const { run, reaches, ending } = await replay(ATTENDED)
  await reaches('needs_person')
  expect(run.state).toMatchObject({ cause: 'doubt' })
  run.settleDoubt(true)
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(shop.received).toEqual(['final'])
})

test('after a yes, the next steps are not taken on the page that the write should have left', async () => {
  const running = await runEngine()
  const form = (then: string) =>
    `<label>Name <input></label><button onclick="fetch('/save', { method: 'POST', body: location.pathname }).then(${then})">Save</button>`
  const shop = await serveShop(form(`({ ok }) => ok && location.assign('/record')`), { '/record': form('') })
  const { save, replay } = routinesOf(running)
  await save(shop, [click(), type('Ada'), click()])
  shop.received.length = 0
  const { answer } = shop
  shop.answer = json({}, 502)
  const { run, reaches } = await replay(ATTENDED)
  await reaches('needs_person')
  shop.answer = answer
  run.settleDoubt(true)
  await expect.poll(() => run.state).toMatchObject({ cause: 'lost', reason: expect.stringContaining('never came') })
  expect(shop.received).toEqual(['/'])
})

test('Run again knows a line that was added to a text, though the text has grown by it', async () => {
  const editor = (text: string) =>
    `<form method=post action=/save><label>Text <textarea name=text>${text}</textarea></label><button>Save</button></form>`
  const append = [click('textarea'), { type: 'press', key: 'Control+End' }, { type: 'type', text: ' and Ada' }, click()]
  const { shop, replay, engine } = await taught(editor('Guests'), append)
  shop.answer = (response, body, request) => {
    shop.pages['/'] = editor(new URLSearchParams(body).get('text') ?? '')
    redirect('/done')(response, body, request)
  }
  const first = await replay(ATTENDED)
  await first.ending()
  const other = operate(await engine.runs.again(first.run.id, { values: { name: 'Bo' } }))
  expect(await other.ending()).toMatchObject({ status: 'succeeded' })
  const same = operate(await engine.runs.again(first.run.id))
  expect(await same.asked()).toMatchObject({ repeats: [{ outcome: 'accepted' }] })
  expect(shop.received).toEqual(['text=Guests+and+Ada', 'text=Guests+and+Ada+and+Bo'])
})

test('a step is not done again for a request that its page gave up, once another has gone through', async () => {
  const shop = await serveShop(
    `<button onclick="fetch('/save', { method: 'POST', body: 'note' }).then(async () => {
      await fetch('/save', { method: 'DELETE', signal: AbortSignal.timeout(1000) }).catch(() => fetch('/').then(() => report('gave up')))
    })">Save</button>`,
  )
  const { asked, reaches, changes } = await (await runEngine()).startOn(shop, inTurn(click()))
  await (await asked()).answer(true, { permit: 'run' })
  const { answer } = await asked()
  await expect.poll(() => shop.reports).toEqual(['gave up'])
  await answer(true)
  await reaches('finished')
  expect(changes().map(({ outcome }) => outcome)).toEqual(['accepted', 'not_sent'])
  expect(shop.received).toEqual(['note'])
})

test('what a page sends as it is unloaded is never taken for the write of the step that left it', async () => {
  const parting = `<script>onpagehide = () => { for (let n = 0; n < 20; n++) navigator.sendBeacon('/beat', n) }</script>`
  const { replay } = await taught(FORM + parting)
  const { ending, changes } = await replay(ATTENDED)
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(changes()).toMatchObject([{ kind: { path: '/save' } }])
})
