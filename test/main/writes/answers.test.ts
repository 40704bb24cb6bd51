import { expect, test } from 'vitest'
import type { WriteOutcome } from '#shared/model/runs/writes'
import { inTurn, runEngine } from '../runs/run-engine.ts'
import { type Answer, click, FORM, json, page, redirect, serveShop, serveSocket, type } from './shop.ts'

const SIGN_IN = '<form method=post><input name=user><input type=password name=p><button>Kirjaudu</button></form>'
const BANNER = '<p class=error>Your trial has ended</p>'
/** It shows whatever the answer's `show` holds. */
const SCRIPTED = `${BANNER}<input aria-label=Name><div id=tray></div><button onclick="fetch('/save', { method: 'POST', body: 'x' })
  .then((r) => r.json()).then(({ show }) => (tray.innerHTML = show ?? ''), () => {})">Save</button>`

const CASES: [name: string, html: string, answer: Answer, outcome: WriteOutcome, says?: string][] = [
  ['a redirect', BANNER + FORM, redirect('/banner'), 'accepted'],
  ['a page of thanks', FORM, page('<p role=alert class=alert-success>Kiitos</p>'), 'accepted'],
  ['403', FORM, page('<h1>Forbidden</h1>', 403), 'refused', 'Forbidden'],
  [
    'the form back with a complaint',
    FORM,
    page(`<ul class=errorlist><li>Nimi on varattu</ul>${FORM}`),
    'refused',
    'Nimi on varattu',
  ],
  [
    'the form back with a warning',
    FORM,
    page(`<div class="alert alert-warning">Kaksoiskappale</div>${FORM}`),
    'refused',
    'Kaksoiskappale',
  ],
  ['a sign-in page', FORM, redirect('/portti'), 'refused', 'signed this run out'],
  ['500', FORM, page('Oops', 500), 'unknown', 'answered with an error'],
  ['JSON', SCRIPTED, json({ id: 1, errors: [], show: '<p role=status>Tallennettu</p>' }), 'accepted'],
  ['errors in JSON', SCRIPTED, json({ errors: [{ message: 'Period is closed' }] }), 'refused', 'Period is closed'],
  [
    "a mutation's errors",
    SCRIPTED,
    json({ data: { add: { userErrors: [{ message: 'Taken' }] } } }),
    'refused',
    'Taken',
  ],
  [
    'a red toast',
    SCRIPTED,
    json({ show: '<p role=status style="background: #c00">Ei onnistu</p>' }),
    'refused',
    'Ei onnistu',
  ],
  ["a script's redirect to a sign-in page", SCRIPTED, redirect('/portti'), 'refused', 'signed this run out'],
  [
    'an answer that breaks off',
    SCRIPTED,
    (response) => response.writeHead(200, { 'content-type': 'application/json' }).write('{', () => response.destroy()),
    'unknown',
  ],
]

test.for(CASES)('a write that is answered by %s', async ([, html, answer, outcome, says = '']) => {
  const { startOn } = await runEngine()
  const shop = await serveShop(html, { '/portti': SIGN_IN, '/banner': BANNER })
  shop.answer = answer
  const { ending, changes, requests } = await startOn(shop, inTurn(type('Ada'), click()), { approve: 'all' })
  const state = await ending()
  expect(changes()).toMatchObject([{ outcome }])
  expect(state).toMatchObject({ status: outcome === 'accepted' ? 'succeeded' : 'failed', verified: false })
  expect(requests[2]!.error).toEqual(outcome === 'accepted' ? null : expect.stringContaining(says))
})

test.for([
  [{ error: 'Board is locked' }, 'refused'],
  [null, 'unknown'],
])('a message on a socket that is answered by %j', async ([reply, outcome]) => {
  const { start } = await runEngine()
  const socket = await serveSocket(() => reply)
  const html = `<script>const s = new WebSocket('${socket.url}'); s.onopen = () => document.body.append('Open')</script><button onclick="s.send('move')">Go</button>`
  const { ending, changes } = await start(html, inTurn({ type: 'wait', text: 'Open' }, click()), { approve: 'all' })
  expect(await ending()).toMatchObject({ status: 'failed' })
  expect(changes()).toMatchObject([{ outcome }])
})

test('an agent that mends what was refused can still succeed, and the same toast refuses again until then', async () => {
  const { startOn } = await runEngine()
  const shop = await serveShop(
    SCRIPTED.replace(`body: 'x'`, `body: document.querySelector('input').value`)
      .replace(`show ?? ''`, 'show ?? tray.innerHTML')
      .replace('tray.innerHTML =', 'show && (tray.innerHTML =')
      .replace('tray.innerHTML),', 'tray.innerHTML)),'),
  )
  shop.answer = (...args) => json(args[1] === 'Cy' ? {} : { show: '<p class="toast error">Taken</p>' })(...args)
  const steps = [type('Ada'), click(), click(), type('Bo'), click(), type('Cy'), click()]
  const { ending, changes } = await startOn(shop, inTurn(...steps), { approve: 'all' })
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(changes().map(({ outcome }) => outcome)).toEqual(['refused', 'refused', 'refused', 'accepted'])
})

test('an error page and a sign-in page are named to the decider', async () => {
  const { start } = await runEngine()
  const open = (url: string) => ({ type: 'navigate', url })
  const { ending, requests } = await start(
    { '/': 'Home', '/portti': SIGN_IN },
    inTurn(open('/missing'), open('/portti')),
  )
  await ending()
  expect(requests.map(({ observation }) => /^This is .*/m.exec(observation)?.[0])).toEqual([
    undefined,
    'This is an error page (HTTP 404).',
    'This is a sign-in page.',
  ])
})
