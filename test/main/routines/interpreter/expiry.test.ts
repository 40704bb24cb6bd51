import type { IncomingMessage, ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { vaultEngine } from '../../runs/run-engine.ts'
import { type Answer, click, FORM, json, page, redirect, type } from '../../writes/shop.ts'
import { routinesOf } from './routine-engine.ts'

const SCRIPTED = `<label>Name <input></label><button onclick="
  fetch('/save', { method: 'POST', body: 'name=' + document.querySelector('input').value })">Save</button>`
const DENIED = `<form role=search><input name=q aria-label=Search></form><h1>Permission denied</h1>
  <form method=post action=/session><input name=username aria-label=Username>
  <input name=password type=password aria-label=Password><button>Go</button></form>`

/** The address at which the session ends, the form, and how the site then answers there. */
const CASES: Record<string, [string, string, Answer]> = {
  'a page, when the page before is open to anybody': ['/form', FORM, redirect('/')],
  'a page that shows a sign-in form beside a search box': ['/form', FORM, page(DENIED)],
  'a write that is refused for its token': ['/save', SCRIPTED, json({ message: 'Invalid CSRF token.' }, 400)],
}

test.for(Object.entries(CASES))('a replay goes on by itself when signed out at %s', async ([, given], context) => {
  const [path, form, turnAway] = given
  const running = await vaultEngine(context)
  const stored: string[] = []
  let expiresAt: string | undefined
  const guarded = (answer: Answer) => async (request: IncomingMessage, response: ServerResponse) => {
    if (request.url === expiresAt) {
      site.sessions.clear()
      expiresAt = undefined
    }
    const refusal = request.url === path ? turnAway : redirect('/')
    ;(site.isSignedIn(request) ? answer : refusal)(response, await text(request), request)
  }
  const site = await serveAccountSite('<a href=/news>News</a>', {
    '/news': '<a href=/form>New</a>',
    '/form': guarded(page(form)),
    '/save': guarded((response, body, request) => {
      stored.push(body)
      ;(form === FORM ? redirect('/news') : json({ id: 1 }))(response, body, request)
    }),
  })
  await running.client.call('credentials.add', { name: 'site', origins: [site.origin], ...ACCOUNT })
  const { save, replay } = routinesOf(running)
  await save(site, [...signInSteps('site'), click('a'), click('a'), type('Ada'), click()], { name: 'Ada' })

  expiresAt = path
  const { ending } = await replay({ approve: 'ask', values: { name: 'Bo' } })
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  expect(stored).toEqual(['name=Ada', 'name=Bo'])
})

test('signed out just after a write, a replay goes on at the page that the reply named', async (context) => {
  const running = await vaultEngine(context)
  const stored: string[] = []
  let expires = false
  const guarded = (html: string) => (request: IncomingMessage, response: ServerResponse) =>
    (site.isSignedIn(request) ? page(html) : redirect('/'))(response, '', request)
  const button = (then = '') =>
    `<button onclick="fetch('/save', { method: 'POST', body: location.pathname }).then(${then})">Save</button>`
  const site = await serveAccountSite('<a href=/new>New</a>', {
    '/new': guarded(button('async (reply) => location.assign((await reply.json()).redirect)')),
    '/record': guarded(button()),
    '/save': async (request, response) => {
      stored.push(await text(request))
      if (expires && stored.length === 1) site.sessions.clear()
      json({ redirect: '/record' })(response, '', request)
    },
  })
  await running.client.call('credentials.add', { name: 'site', origins: [site.origin], ...ACCOUNT })
  const { save, replay } = routinesOf(running)
  await save(site, [...signInSteps('site'), click('a'), click(), click()])

  ;[stored.length, expires] = [0, true]
  expect(await (await replay({ approve: 'ask' })).ending()).toMatchObject({ status: 'succeeded' })
  expect(stored).toEqual(['/new', '/record'])
})
