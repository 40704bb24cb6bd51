import { expect, test } from 'vitest'
import { inTurn, runEngine } from '../runs/run-engine.ts'
import { click, FORM, json, page, redirect, serveShop, type } from './shop.ts'

const post = (url: string, body = `'x'`, more = '') => `fetch('${url}', { method: 'POST', body: ${body}${more} })`

test("the card has what is in the request, under the page's labels, with secrets and tokens hidden", async () => {
  const { startOn, written } = await runEngine()
  const shop = await serveShop(`<form method=post action="/save?csrf=marker-token" enctype=multipart/form-data>
    <input type=hidden name=authenticity_token value=marker-token><input type=hidden name=payee value=mallory>
    <label>Text <textarea name=body>${'x'.repeat(30_000)}</textarea></label><label>Bcc <input name=bcc value=eve@example.test></label>
    <label>Summary <input id=summary name=s value=Old></label><label>Note <input name=note></label>
    <label>PIN <input id=pin type=password name=k></label><label><input type=checkbox name=on checked> Active</label>
    <label>Role <select name=mode><option value=1>Reader<option value=3>Owner</select></label>
    <div><strong>Labels</strong><input type=hidden name=label_ids value=7><p hidden data-value=7>bug</p></div>
    <button>Tallenna</button></form>`)
  const steps = [
    type('', '#summary'),
    type('marker-pin', '#pin'),
    click('[name=on]'),
    { type: 'select', selector: 'select', option: 'Owner' },
    click(),
  ]
  const { asked, ending } = await startOn(shop, inTurn(...steps))
  const question = await asked()
  expect(question.values.map(({ label, value }) => `${label}: ${value.replace(/x{100,}/, 'x')}`)).toEqual([
    'Summary: (emptied)',
    'PIN: ••••••',
    'Role: Owner',
    'Labels: bug',
    'Active: No',
    'payee: mallory',
    'Text: x… (20,000 more characters)',
    'Bcc: eve@example.test',
  ])
  await question.answer(true)
  await ending()
  expect(shop.received[0]).toContain('marker-pin')
  expect(await written()).not.toContain('marker-')
})

test('one answer covers the follow-ups of a step, but nothing graver', async () => {
  const { startOn } = await runEngine()
  const code = `await ${post('/save', `'check'`)}; await ${post('/save', `'store'`)}; fetch('/save', { method: 'DELETE' })`
  const shop = await serveShop(`<button onclick="(async () => { ${code} })()">Go</button>`)
  const { asked, ending } = await startOn(shop, inTurn(click()))
  await (await asked()).answer(true)
  const graver = await asked()
  expect(graver.reason).toContain('delete')
  await graver.answer(false)
  await ending()
  expect(shop.received).toEqual(['check', 'store'])
})

test('a deletion that the site has confirmed on a second page is one question and one change', async () => {
  const { startOn } = await runEngine()
  const form = (more: string) => `<form method=post action=/save><input type=hidden name=action value=delete_selected>
    <input type=hidden name=id value=7>${more}<button>Go</button></form>`
  const shop = await serveShop(form(''))
  shop.answer = (...args) =>
    (args[1].includes('post=yes') ? redirect('/done') : page(form('<input type=hidden name=post value=yes>')))(...args)
  const { asked, ending, questions, changes } = await startOn(shop, inTurn(click(), click()))
  await (await asked()).answer(true)
  await ending()
  expect([shop.received.length, questions().length]).toEqual([2, 1])
  expect(changes()).toMatchObject([{ step: 2, outcome: 'accepted', stake: 'delete' }])
})

test("after Reject the page's retries are refused, and the decider is told whatever the page shows", async () => {
  const { startOn } = await runEngine()
  const shop =
    await serveShop(`<button onclick="this.textContent = 'Saved'; queue.push('x'); flush()">Save</button><script>
    const queue = []
    let tries = 0
    const flush = () => queue.length && ${post('/save')}.catch(() => ++tries == 5 && report('gave up'))
    setInterval(flush, 50)</script>`)
  const gaveUp = () =>
    expect
      .poll(() => shop.reports)
      .toEqual(['gave up'])
      .then(() => ({ type: 'complete' }))
  const { asked, ending, requests, questions } = await startOn(shop, inTurn(click(), gaveUp))
  await (await asked()).answer(false, { note: 'Not today' })
  await ending()
  expect(requests[1]!.error).toMatch(/rejected.*Nothing was sent.*Not today/)
  expect([shop.received, questions().length]).toEqual([[], 1])
})

test('ticks in a table are told by their rows, and many of them hide no other value', async () => {
  const { startOn } = await runEngine()
  const rows = ['Lamp', 'Desk', 'Chair', 'Tray'].map(
    (name) =>
      `<tr><td><input type=checkbox name=id value=${name}><td>${name}<td><input type=checkbox name=on${name} checked>`,
  )
  const shop = await serveShop(`<form method=post action=/save><table><tr><th><th>Name<th>Active${rows.join('')}</table>
    <input type=hidden name=everywhere value=1><button>Jatka</button></form>
    <script>document.getElementsByName('id').forEach((tick) => (tick.checked = true))</script>`)
  const { values } = await (await startOn(shop, inTurn(click('[name=onDesk]'), click()))).asked()
  const lines = values.map(({ label, value }) => `${label}: ${value}`)
  expect(lines.slice(0, 4)).toEqual(['Selected: Lamp', 'Selected: Desk', 'Selected: Chair', 'Active, Desk: No'])
  expect(lines.slice(-2)).toEqual(['everywhere: 1', 'Selected: Tray'])
})

test('a request that the page gave up while the operator thought is made again, and goes once', async () => {
  const { startOn } = await runEngine()
  const patience = Promise.withResolvers<void>()
  // The browser cancels a request a moment after the page has, and before it answers the next.
  const code = `const c = new AbortController(); fetch('/patience').then(() => c.abort()); ${post('/save', `'x'`, ', signal: c.signal')}.catch(() => fetch('/').then(() => report('gave up')))`
  let isFirst = true
  const shop = await serveShop(`<button onclick="${code}">Save</button>`, {
    '/patience': (_, response) => isFirst && ((isFirst = false), patience.promise.then(() => response.end())),
  })
  const { asked, ending, questions, changes } = await startOn(shop, inTurn(click()))
  const question = await asked()
  patience.resolve()
  await expect.poll(() => shop.reports).toEqual(['gave up'])
  await question.answer(true)
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect([shop.received, questions().length]).toEqual([['x'], 1])
  expect(changes()).toMatchObject([{ outcome: 'not_sent' }, { outcome: 'accepted' }])
})

test('a kind can be allowed for always or called a lookup, and a site opened to ordinary changes', async () => {
  const { startOn, client } = await runEngine()
  const rpc = (id: string, words = id) =>
    `<button id=${id} onclick="${post('/save', `'action=${id}&n=' + Math.random()`)}">${words}</button>`
  const shop = await serveShop(rpc('grid') + rpc('rename') + rpc('resize') + rpc('recolour') + rpc('zap', 'Delete all'))
  const first = await startOn(
    shop,
    inTurn(...['#grid', '#grid', '#rename', '#rename', '#resize', '#recolour', '#zap'].map(click)),
  )
  await (await first.asked()).answer(true, { permit: 'lookup' })
  await (await first.asked()).answer(true, { always: true })
  await (await first.asked()).answer(true, { permit: 'run' })
  const grave = await first.asked()
  expect(grave).toMatchObject({ step: 7, permits: [] })
  await expect(grave.answer(true, { permit: 'site' })).rejects.toThrow('cannot be allowed')
  expect(first.changes().map(({ step }) => step)).toEqual([3, 4, 5, 6])

  const second = await startOn(shop, inTurn(...['#grid', '#rename', '#resize'].map(click)))
  await (await second.asked()).answer(true, { permit: 'site' })
  await second.ending()
  expect(second.questions()).toMatchObject([{ state: { step: 3 } }])
  expect(await (await startOn(shop, inTurn(click('#recolour'), click('#zap')))).asked()).toMatchObject({ step: 2 })
  expect((await client.call('approvals.list', {})).map(({ scope }) => scope)).toEqual(['site', 'kind', 'lookup'])
})

test('a run that waits for a yes frees its place', async () => {
  const { startOn, client } = await runEngine()
  await client.call('settings.update', { concurrentRuns: 1 })
  const shop = await serveShop(FORM)
  const waiting = await startOn(shop, inTurn(click()))
  const question = await waiting.asked()
  expect(await (await startOn(shop, inTurn())).ending()).toMatchObject({ status: 'succeeded' })
  await question.answer(true)
  expect(await waiting.ending()).toMatchObject({ status: 'succeeded' })
})

test('a rehearsal ends at its first write, in any mode, and sends nothing', async () => {
  const { startOn, client } = await runEngine()
  const shop = await serveShop(FORM)
  shop.answer = json({})
  const { run, ending, changes, requests } = await startOn(shop, inTurn(type('Ada'), click(), click()), {
    rehearse: true,
    approve: 'all',
  })
  expect(await ending()).toMatchObject({ status: 'succeeded', verified: false })
  expect(changes()).toMatchObject([{ step: 2, outcome: 'not_sent', values: [{ label: 'Name', value: 'Ada' }] }])
  expect([shop.received, requests.length]).toEqual([[], 2])
  await expect(client.call('routines.saveRun', { runId: run.id, name: 'Half' })).rejects.toThrow('rehearsal')
})
