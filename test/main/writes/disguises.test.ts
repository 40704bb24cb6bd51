import { expect, test } from 'vitest'
import { WriteRecord } from '#main/runs/writes/write-record'
import type { Action } from '#shared/model/actions'
import type { Route } from '#test/support/site'
import { routinesOf } from '../routines/interpreter/routine-engine.ts'
import { inTurn, runEngine } from '../runs/run-engine.ts'
import { type Answer, click, FORM, json, page, redirect, serveShop, serveSocket, type } from './shop.ts'

const post = (url: string, body: string) => `fetch('${url}', { method: 'POST', body: ${body} })`
const button = (id: string, code: string, words = id) => `<button id=${id} onclick="${code}">${words}</button>`
const form = (action: string, content: string) => `<form method=post action="${action}">${content}</form>`
const WITH_BO = { approve: 'ask', values: { name: 'Bo' } } as const
const IN_PLACE = `<label>Name <input></label><div id=out></div>
  ${button('Save', `${post('/save', `'name=' + document.querySelector('input').value`)}.then((r) => r.text()).then((text) => (out.innerHTML = text))`)}`

test.for<[string, Record<string, Route>, Action[]]>([
  [
    'an invitation just after signing in',
    {
      '/': form('/login', '<input name=u><input type=password name=p value=x><button>Sign in</button>'),
      '/login': (_, response) => response.writeHead(303, { location: '/team' }).end(),
      '/team': form('/invitations', '<input type=email name=email><button>Kutsu</button>'),
    },
    [click(), type('bo@example.test'), click()],
  ],
  [
    'a new password for somebody',
    { '/': form('/users/3/password', '<input type=password name=p value=x><button>OK</button>') },
    [click()],
  ],
  ['signing a record in', { '/': form('/visitors/7/sign_in', '<button>OK</button>') }, [click()]],
  [
    'a form on a page whose address reads',
    { '/': '<a href="/admin?action=list">Users</a>', '/admin': form('', '<button name=drop value=1>OK</button>') },
    [click('a'), click()],
  ],
  [
    'a link just after a search',
    { '/': '<form action=/found><button>Search</button></form>', '/found': '<a href=/users/7/delete>Poista</a>' },
    [click(), click('a')],
  ],
  ['publishing from a preview', { '/': form('/posts/7/preview', '<button>Publish</button>') }, [click()]],
  [
    'a choice in a search box',
    {
      '/': `<input type=search onkeydown="event.key == 'Enter' && ${post('/issues/7/assignees', `'user=' + value`)}">`,
    },
    [type('bo'), { type: 'press', key: 'Enter' }],
  ],
  ['typed text that sounds like a read', { '/': FORM.replace('name=name', 'name=task') }, [type('search'), click()]],
])('%s is a write', async ([, pages, steps]) => {
  const { start } = await runEngine()
  const { writes } = await (await start(pages, inTurn(...steps))).asked()
  expect(writes).toMatchObject([{ step: steps.length }])
})

test('a message on a socket that the click has opened is a write', async () => {
  const { start } = await runEngine()
  const socket = await serveSocket()
  const html = button('go', `const s = new WebSocket('${socket.url}'); s.onopen = () => s.send('drop 7')`)
  await (await start(html, inTurn(click(), { type: 'wait', text: 'Never' }))).asked()
  expect(socket.received).toEqual([])
})

test('the reads of common frameworks do not ask', async () => {
  const { start } = await runEngine()
  const requests = [
    post(
      '/graphql',
      `JSON.stringify({ operationName: 'OrdersQuery', extensions: { persistedQuery: { version: 1 } } })`,
    ),
    post('/Orders.aspx', `'__EVENTTARGET=grid&__EVENTARGUMENT=Page%242'`),
    post('/socket.io/?EIO=4', `'3'`),
    post('/api/getOrders', `'{}'`),
    post('/ajax', `'action=heartbeat'`),
    `location = '/list?s=lamp&_wpnonce=abc&action=-1'`,
  ]
  const pages = { '/': requests.map((code, index) => button(`b${index}`, code)).join(''), '/list': 'Lamps' }
  const { ending, questions, reaches } = await start(pages, inTurn(...requests.map((_, index) => click(`#b${index}`))))
  await reaches('finished')
  expect([await ending(), questions()]).toMatchObject([{ status: 'succeeded' }, []])
})

test('where one address takes every deed, a lookup is only that of its control', async () => {
  const { startOn } = await runEngine()
  const shop = await serveShop(['Next', 'Ship'].map((id) => button(id, post('/save', `'n=' + Math.random()`))).join(''))
  const { asked } = await startOn(shop, inTurn(click('#Next'), click('#Next'), click('#Ship')))
  await (await asked()).answer(true, { permit: 'lookup' })
  expect(await asked()).toMatchObject({ step: 3 })
  expect(shop.received).toHaveLength(2)
})

test('a refused operation is not mended by another at its address', async () => {
  const { startOn } = await runEngine()
  const shop = await serveShop(['bill', 'dismiss'].map((id) => button(id, post('/save', `'action=${id}'`))).join(''))
  shop.answer = (response, body, request) => json({ ok: body.includes('dismiss') })(response, body, request)
  const { ending, run } = await startOn(shop, inTurn(click('#bill'), click('#dismiss')), { approve: 'all' })
  await ending()
  const done = {
    phase: 'finished',
    status: 'succeeded',
    verified: true,
    result: null,
    error: null,
    errorKind: null,
  } as const
  expect(new WriteRecord(run.journal).qualify(done, { hasAgent: true })).toMatchObject({ verified: false })
})

test('tokens and passwords inside a value, or in the address of the answer, are not kept', async () => {
  const { startOn, written } = await runEngine()
  const body = `JSON.stringify({ session_id: m, snapshot: JSON.stringify({ data: { smtp_password: m } }), value: '_csrf=' + m + '&name=Oslo' })`
  const shop = await serveShop(
    `<script>const m = 'mark' + 'er'</script>${button('go', post(`/save?sid=' + m + '`, body))}`,
  )
  shop.answer = redirect('/done?access_token=marker')
  const { ending, changes } = await startOn(shop, inTurn(click()), { approve: 'all' })
  await ending()
  expect(changes()[0]?.values).toContainEqual({ label: 'value.name', value: 'Oslo' })
  expect(await written()).not.toContain('marker')
})

const raw =
  (type: string, body: string): Answer =>
  (response) =>
    response.writeHead(200, { 'content-type': type }).end(body)

test('a refusal with status 200 is not Done, however it is put, and a save with a remark is not called refused', async () => {
  const running = await runEngine()
  const shop = await serveShop(IN_PLACE)
  const saved = '<p role=status>Saved</p>'
  shop.answer = page(saved)
  const { save, replay } = routinesOf(running)
  await save(shop, [type('Ada'), click()], { name: 'Ada' })
  const cases: [Answer, string][] = [
    [page('<p class="text-sm text-red-600">Nimi on varattu</p>'), 'refused'],
    [page('<span class=field-validation-error>Nimi on varattu</span>'), 'refused'],
    [page('<p aria-live=polite>Nimi on varattu</p>'), 'unknown'],
    [raw('text/x-component', '0:{"a":"$@1"}\n1:{"success":false}\n'), 'refused'],
    [json([{ result: { data: { json: { success: false } } } }]), 'refused'],
    [page(`${saved}<p class=warning>Stock is low</p>`), 'unknown'],
    [page(`${saved}<label>Webhook secret <input type=password></label>`), 'accepted'],
  ]
  const outcomes = []
  for (const [answer] of cases) {
    shop.answer = answer
    const { ending, changes } = await replay({ ...WITH_BO, whenLost: 'fail' })
    await ending()
    outcomes.push(changes().map(({ outcome }) => outcome))
  }
  expect(outcomes).toEqual(cases.map(([, outcome]) => [outcome]))
})

test("a socket's answer is the message that quotes ours, and not the first", async () => {
  const { start } = await runEngine()
  const socket = await serveSocket(() => ({ id: 4, error: 'Locked' }), { preface: { online: 2 } })
  const html = `<script>const s = new WebSocket('${socket.url}'); s.onopen = () => document.body.append('Online')</script>
    ${button('go', `s.send(JSON.stringify({ id: 4, method: 'move' }))`)}`
  const { ending, changes } = await start(html, inTurn({ type: 'wait', text: 'Online' }, click()), { approve: 'all' })
  await ending()
  expect(changes()).toMatchObject([{ outcome: 'refused', reason: expect.stringContaining('Locked') }])
})
