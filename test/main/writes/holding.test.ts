import { expect, onTestFinished, test, vi } from 'vitest'
import type { Action } from '#shared/model/actions'
import { serveSite } from '#test/support/site'
import { hang, inTurn, runEngine } from '../runs/run-engine.ts'
import { click, json, serveShop, serveSocket, type } from './shop.ts'

const button = (code: string) => `<button onclick="${code}">Tee se</button>`
const POST = `fetch('/save', { method: 'POST', body: 'x' })`
const script = (code: string) => (_: unknown, response: import('node:http').ServerResponse) =>
  response.writeHead(200, { 'content-type': 'text/javascript' }).end(code)
const ROUTES = {
  '/frame':
    '<form method=post action=/save><input type=hidden name=a value=1></form><script>onmessage = () => document.forms[0].submit()</script>',
  '/worker.js': script(`onmessage = () => ${POST}`),
  '/shared.js': script(`onconnect = ({ ports }) => ports[0].onmessage = () => ${POST}`),
  '/service.js': script(`onmessage = () => ${POST}`),
}

const WAYS: Record<string, [html: string, action?: Action]> = {
  'a form': ['<form method=post action=/save><input type=hidden name=a value=1><button>Tallenna</button></form>'],
  'a form into a new tab': [
    '<form method=post action=/save target=_blank><button name=a value=1>Tallenna</button></form>',
  ],
  fetch: [button(`fetch('/save', { method: 'PUT', body: new Blob(['x']) })`)],
  'a synchronous XHR': [button(`const r = new XMLHttpRequest(); r.open('POST', '/save', false); r.send('x')`)],
  'a beacon': [button(`navigator.sendBeacon('/save', 'x')`)],
  'a fetch just before the page is left': [button(`${POST}; location = '/done'`)],
  'a timer that the click set': [button(`setTimeout(() => ${POST}, 1200)`)],
  'a choice in a list': [
    `<select onchange="${POST}"><option>a<option>b</select>`,
    { type: 'select', selector: 'select', option: 'b' },
  ],
  'a clock that sends what was typed': [
    `<input id=i><script>const t = setInterval(() => i.value == 'Oslo' && (clearInterval(t), fetch('/save', { method: 'POST', body: i.value })), 20)</script>`,
    type('Oslo'),
  ],
  'a clock that sends a tick': [
    `<input type=checkbox name=paid id=i><script>const t = setInterval(() => i.checked && (clearInterval(t), fetch('/save', { method: 'POST', body: '{"paid":true}' })), 20)</script>`,
    click('input'),
  ],
  'a link with a token': ['<a href="/save?page=7&sectok=abc">Palauta</a>', click('a')],
  'a link with a command': ['<a href="/save?do=archive&id=7">Arkistoi</a>', click('a')],
  'a link that only its words give away': ['<a href="/save?n=7">Löschen</a>', click('a')],
  'a frame of another site': [`<iframe src="{{other}}/frame"></iframe>${button(`frames[0].postMessage(1, '*')`)}`],
  'a worker': [`<script>const w = new Worker('/worker.js')</script>${button('w.postMessage(1)')}`],
  'a shared worker': [`<script>const w = new SharedWorker('/shared.js')</script>${button('w.port.postMessage(1)')}`],
  'a service worker': [
    `<script>navigator.serviceWorker.register('/service.js')</script>${button('navigator.serviceWorker.ready.then((r) => r.active.postMessage(1))')}`,
  ],
}

test.for(Object.entries(WAYS))('a write by %s leaves only after a yes', async ([, [html, action = click()]]) => {
  const { startOn } = await runEngine()
  const shop = await serveShop(html, ROUTES)
  const seen = Promise.withResolvers<Action>()
  // The run stays open until the question has come, however late the page sends.
  const steps = inTurn(action, () => seen.promise)
  const { asked, ending, changes, questions } = await startOn(shop, steps)
  const question = await asked()
  expect(question.writes).toMatchObject([{ step: 1 }])
  expect(shop.received).toEqual([])
  await question.answer(true)
  seen.resolve({ type: 'complete' })
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(shop.received).toHaveLength(1)
  expect(changes()).toMatchObject([{ outcome: 'accepted' }])
  expect(questions()).toHaveLength(1)
})

test('a run does not end before a write that its last step has put off', async () => {
  const { startOn } = await runEngine()
  const shop = await serveShop(button(`setTimeout(() => ${POST}, 1500)`))
  await (await startOn(shop, inTurn(click()), { approve: 'all' })).ending()
  expect(shop.received).toEqual(['x'])
})

test('what typing has put off is judged by the field that was typed into, whatever was used since', async () => {
  const { startOn } = await runEngine()
  // Each field sends only once the next control has been used.
  const when = (next: string, code: string) =>
    `oninput="this.oninput = null; const t = setInterval(() => document.activeElement.matches('${next}') && (clearInterval(t), ${code}), 400)"`
  const looked = Promise.withResolvers<Action>()
  const shop = await serveShop(
    `<textarea ${when('input', POST)}></textarea><button>Edit</button>
    <search><input ${when('button', `fetch('/ajax', { method: 'POST', body: this.value })`)}></search>`,
    { '/ajax': (_, response) => (response.end(), looked.resolve({ type: 'complete' })) },
  )
  const asking = Promise.withResolvers<Action>()
  const steps = inTurn(
    type('Call back', 'textarea'),
    type('lamp'),
    () => asking.promise,
    () => looked.promise,
  )
  const { asked, ending, questions } = await startOn(shop, steps)
  const question = await asked()
  expect(question.writes).toMatchObject([{ step: 1 }])
  await question.answer(true)
  asking.resolve(click())
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect([questions().length, shop.received]).toEqual([1, ['x']])
})

test.for([
  ['the same as', 0],
  ['ahead of', 3_600_000],
  ['behind', -3_600_000],
] as const)("a write that is heard of late keeps its step, with our clock %s the browser's", async ([, aheadMs]) => {
  const { now } = Date
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + aheadMs)
  onTestFinished(() => clock.mockRestore())
  const { startOn } = await runEngine()
  const later = `const t = setInterval(() => i.value && (clearInterval(t), setTimeout(() => ${POST}, 500)), 400)`
  const shop = await serveShop(`<input id=i><textarea></textarea>${button(later)}`)
  const stall = () => {
    // The engine shares this thread, and is stopped as a busy machine would stop it.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2000)
    return hang()
  }
  const { asked } = await startOn(shop, inTurn(type('Call back', 'textarea'), click(), type('lamp'), stall))
  expect((await asked()).writes).toMatchObject([{ step: 2 }])
})

test('a page is not left before it has saved what was typed', async () => {
  const { startOn } = await runEngine()
  const save = `clearTimeout(this.t); this.t = setTimeout(() => fetch('/save', { method: 'POST', body: this.value }), 1200)`
  const shop = await serveShop(`<input oninput="${save}"><a href=/done>Home</a>`)
  const { ending } = await startOn(shop, inTurn(type('Oslo'), click('a')), { approve: 'all' })
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(shop.received).toEqual(['Oslo'])
})

test('a message on a socket is held, while the page goes on pinging', async () => {
  const { start } = await runEngine()
  const socket = await serveSocket()
  const html = `<script>const s = new WebSocket('${socket.url}'); s.onopen = () => setInterval(() => s.send('tick'), 20)</script>
    <input aria-label=Card>${button(`s.send(JSON.stringify({ type: 'move', card: document.querySelector('input').value }))`)}`
  const connected = () =>
    expect
      .poll(() => socket.pings)
      .toBeGreaterThan(0)
      .then(() => type('Roof'))
  const { asked, ending, changes } = await start(html, inTurn(connected, click(), click()))
  const first = await asked()
  expect(first.writes).toMatchObject([{ method: 'WS', kind: { operation: 'move' } }])
  expect(first.values[0]).toMatchObject({ label: 'Card', value: 'Roof' })
  const { pings } = socket
  await expect.poll(() => socket.pings).toBeGreaterThan(pings + 2)
  await first.answer(false)
  await (await asked()).answer(true)
  await ending()
  expect(socket.received).toEqual(['{"type":"move","card":"Roof"}'])
  expect(changes()).toMatchObject([{ outcome: 'not_sent' }, { outcome: 'accepted' }])
})

test("a message on a worker's socket is held too", async () => {
  const { start } = await runEngine()
  const socket = await serveSocket()
  const pages = {
    '/': `<script>const w = new Worker('/worker.js')</script>${button("w.postMessage('archive')")}`,
    '/worker.js':
      script(`const s = new WebSocket('${socket.url}'); s.onopen = () => setInterval(() => s.send('tick'), 20)
      onmessage = ({ data }) => s.send(JSON.stringify({ type: data }))`),
  }
  const connected = async () => (await expect.poll(() => socket.pings).toBeGreaterThan(2), click())
  const { asked } = await start(pages, inTurn(connected, hang))
  const question = await asked()
  expect(question.writes).toMatchObject([{ method: 'WS', kind: { operation: 'archive' } }])
  expect(socket.received).toEqual([])
  await question.answer(true)
  await expect.poll(() => socket.received).toEqual(['{"type":"archive"}'])
})

test('reading never asks', async () => {
  const { start } = await runEngine()
  const heard: string[] = []
  const hear = (request: { url?: string }, response: never) => (
    heard.push(request.url!),
    json({ data: {} })(response, '', request as never)
  )
  const other = await serveSite({ '/collect': hear })
  const post = (url: string, body: string) => `fetch('${url}', { method: 'POST', mode: 'no-cors', body: ${body} })`
  const { ending, questions, changes } = await start(
    {
      '/': `<script>${post('/load', '1')}; setInterval(() => ${post('/beat', '1')}, 50); onpagehide = () => navigator.sendBeacon('/beat')</script>
        <form method=post action=/results role=search><input name=term></form>
        <button id=graph onclick="${post('/graphql', `JSON.stringify({ query: 'query Orders { orders { id } }' })`)}">Send orders</button>
        <button id=rpc onclick="${post('/rpc', `JSON.stringify({ method: 'getOrders' })`)}">More</button>
        <button id=track onclick="${post(`${other.otherOrigin}/collect`, '1')}">Tab</button>`,
      '/results': '<a href="/blog/how-to-delete-an-account">Delete an account safely</a>',
      '/blog/how-to-delete-an-account': `<form method=post action=/login><input name=u><input type=password name=p><button>Kirjaudu</button></form>`,
      '/login': 'Hello',
      ...Object.fromEntries(['/load', '/beat', '/graphql', '/rpc'].map((path) => [path, hear])),
    },
    inTurn(
      ...['#graph', '#rpc', '#track'].map(click),
      type('lamp'),
      { type: 'press', key: 'Enter' },
      click('a'),
      type('ada', '[name=u]'),
      type('marker-4711', '[name=p]'),
      click(),
    ),
  )
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect([questions(), changes()]).toEqual([[], []])
  expect([...new Set(heard)].sort()).toEqual(['/beat', '/collect', '/graphql', '/load', '/rpc'])
})

test.for([
  ['a password that confirms a change', '<input name=email><input type=password name=p value=x>'],
  ['a code that confirms a change', '<input name=code autocomplete=one-time-code>'],
  ['a list that has a search box', '<input type=search name=q><input type=checkbox name=row checked>'],
])('%s is no sign-in and no search', async ([, fields]) => {
  const { startOn } = await runEngine()
  const shop = await serveShop(`<form method=post action=/save>${fields}<button>Jatka</button></form>`)
  await (await startOn(shop, inTurn(type('123456', 'input:first-child'), click()))).asked()
  expect(shop.received).toEqual([])
})

test('a code that turns on a second factor is no sign-in', async () => {
  const { start } = await runEngine()
  const form = '<form method=post><input name=code autocomplete=one-time-code><button>Jatka</button></form>'
  const pages = { '/': '<a href=/settings/two-factor>2FA</a>', '/settings/two-factor': form }
  const { asked } = await start(pages, inTurn(click('a'), type('123456'), click()))
  expect((await asked()).writes).toMatchObject([{ kind: { path: '/settings/two-factor' } }])
})

test('nothing is held or kept while the person drives', async () => {
  const { startOn, written } = await runEngine()
  const shop = await serveShop(
    `<button style="position: fixed; inset: 0" onclick="fetch('/save', { method: 'POST', body: 'mark' + 'er' })">Go</button>`,
  )
  const { run, person, reaches, ending, changes } = await startOn(shop, inTurn({ type: 'ask_person', reason: 'Do it' }))
  await reaches('needs_person')
  await run.takeControl()
  await person.click(20, 20)
  await expect.poll(() => shop.received).toEqual(['marker'])
  await run.handBack()
  await ending()
  expect(changes()).toEqual([])
  expect(await written()).not.toContain('marker')
})
