import { expect, test } from 'vitest'
import { totpCode } from '#main/accounts/totp'
import { changesOf } from '#shared/model/runs/events'
import type { DecideRequest } from '#test/support/decide-endpoint'
import { INK, inkIn } from '#test/support/ink'
import { leaksIn } from '#test/support/leaks'
import { serveSite } from '#test/support/site'
import { click, routinesOf, type } from '../routines/interpreter/routine-engine.ts'
import { procedureOf, withId } from '../routines/procedures.ts'
import { inTurn, operate, runEngine, vaultEngine } from './run-engine.ts'

const PASSWORD = 'Zq7k-given-41'
const KEY = 'Vx9j-feed-key-77'
const NEW_USER = `<input type=password id=p aria-label=Password><input type=password id=again aria-label="Password again">
  <button id=add onclick="store(p.value + ' ' + again.value + location.search)">Add</button>`
const fillIn = (text: string) => [type('#p', text), type('#again', text), click('#add')]
const placeholderIn = (text: string) => /\{\{secret:[^{}]*\.(given|shown)\}\}/.exec(text)![0]

test('what a goal, an address and a message hold reaches the site and no decider, and is there to run again and to save', async (context) => {
  const running = await vaultEngine(context)
  const { client, engine, written } = running
  const site = await serveSite({ '/': NEW_USER })
  const actions = (request: DecideRequest) => [
    { type: 'navigate', url: request.current_url },
    ...fillIn(placeholderIn(request.goal)),
    { type: 'complete' },
  ]
  const { run, requests, ending } = await running.startOn(site, (request, index) => actions(request)[index % 5]!, {
    goal: `Add a user with password ${PASSWORD}.`,
    url: `${site.url}?key=${KEY}`,
    approve: 'all',
  })
  run.message('The API key is Jq4w-in-a-message-9x')
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  requests.length = 0
  const { runId } = await client.call('runs.again', { runId: run.id })
  const again = operate(engine.runs.live(runId))
  await (await again.asked()).answer(true)
  await again.ending()

  const { procedure } = await client.call('routines.saveRun', { runId: run.id, name: 'Chore' })
  expect(procedure.parameters).toMatchObject([
    { name: 'key', secret: true, default: expect.stringMatching(/^\{\{sealed:/) },
    { name: 'password', secret: true, default: null },
  ])
  await (await routinesOf(running).replay({ values: { password: 'Wk3x-another-52' } })).ending()
  const first = `${PASSWORD} ${PASSWORD}?key=${KEY}`
  expect(site.reports).toEqual([first, first, `Wk3x-another-52 Wk3x-another-52?key=${KEY}`])

  const exported = await client.call('routines.export', { routine: 'Chore', format: 'routine' })
  expect(exported.text).not.toContain('sealed')
  const everything = JSON.stringify([requests, exported, await client.call('runs.list', {})]) + (await written())
  for (const secret of [PASSWORD, KEY, 'Jq4w-in-a-message', 'Wk3x-another-52'])
    expect(leaksIn(everything, secret)).toEqual([])
})

test('a password that shows itself only when it is typed leaves what this run and an earlier one wrote, pictures too', async () => {
  const { start, client, written } = await runEngine()
  const goal = `Use ${PASSWORD} to get in`
  const earlier = await start('Down for repairs', inTurn({ type: 'fail', reason: `I could not try ${PASSWORD}` }), {
    goal,
  })
  await earlier.ending()
  const pages = { '/': `<p style="${INK}">Try ${PASSWORD}</p><a href=/in>On</a>`, '/in': NEW_USER }
  const { run, events, requests, ending } = await start(pages, inTurn(click('a'), ...fillIn(PASSWORD)), {
    goal,
    approve: 'all',
    vision: 'always',
  })
  await ending()

  expect(events[0]).toMatchObject({ spec: { goal: 'Use [secret] to get in' } })
  await expect.poll(async () => leaksIn(await written(), PASSWORD)).toEqual([])
  expect(await client.call('runs.list', {})).toMatchObject([
    { goal: 'Use [secret] to get in' },
    { goal: 'Use [secret] to get in' },
  ])
  expect(inkIn(requests[0]!.screenshot_base64!)).toBeGreaterThan(500)
  expect(inkIn((await client.call('runs.picture', { runId: run.id, step: 0 })).base64)).toBe(0)
})

test('an ordinary word as a password leaves the start address whole', async () => {
  const { start } = await runEngine()
  const site = await serveSite({ '/admin/': NEW_USER })
  const url = `${site.url}admin/`
  const { events, ending } = await start({}, inTurn(type('#p', 'admin')), { goal: 'Try admin', url })
  await ending()
  expect(events[0]).toMatchObject({ spec: { goal: 'Try [secret]', url } })
})

test('a token that one site shows goes into a field of another unseen, after a question, and a replay takes the new one', async (context) => {
  const running = await vaultEngine(context)
  const tokens = ['zq7k41c09e5b3d8a6f20', 'wk3x88d17a6c2e9b5f41']
  let visits = 0
  const site = await serveSite({
    '/': (_, response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(`<p>Your new token:</p><p style="${INK}">${tokens[visits++]}</p>`),
    '/ci': '<textarea id=t aria-label=Value></textarea><button onclick="store(t.value)">Save</button>',
  })
  const { run, requests, asked, ending } = await running.startOn(
    site,
    inTurn(
      { type: 'navigate', url: `${site.otherOrigin}/ci` },
      () => type('#t', placeholderIn(requests[0]!.observation)),
      click('button'),
    ),
    { vision: 'always' },
  )
  const moving = await asked()
  expect(moving.reason).toBe(`It puts a secret that ${site.origin} showed into a field of ${site.otherOrigin}.`)
  await moving.answer(true)
  await (await asked()).answer(true)
  await ending()
  expect(inkIn(requests[0]!.screenshot_base64!)).toBe(0)

  await running.client.call('routines.saveRun', { runId: run.id, name: 'Chore' })
  await (await routinesOf(running).replay()).ending()
  expect(site.reports).toEqual(tokens)
  const everything =
    JSON.stringify(requests.map((each) => ({ ...each, screenshot_base64: null }))) + (await running.written())
  for (const token of tokens) expect(leaksIn(everything, token)).toEqual([])
})

test('the agent sets up two-factor and changes a password, and sees neither the key, its picture nor the password', async (context) => {
  const running = await vaultEngine(context)
  const { client, written } = running
  const seed = 'ZQ7KJBSWY3DPEHPK3PXPJBSW'
  const site = await serveSite({
    '/': `<p>Scan this with your authenticator app</p><svg width=150 height=150><rect width=150 height=150 fill=#f0f /></svg>
      <p>Or enter the secret: ${seed}</p><input id=c autocomplete=one-time-code aria-label=Code><button onclick="store(c.value)">Enroll</button>`,
    '/settings': `${NEW_USER}<button id=no onclick="fetch('/missing', { method: 'POST', body: p.value })">Change</button>
      <button id=other onclick="fetch('/news', { method: 'POST', body: 'subscribe' })">Subscribe</button>`,
    '/news': 'Thanks',
    '/in': `<input type=password oninput="report(value)">`,
  })
  await client.call('credentials.add', { name: 'Shop', origins: [site.origin], username: 'ada', password: PASSWORD })
  const showPassword = [{ type: 'navigate', url: '/in' }, type('input', '{{secret:Shop.password}}')]
  const change = [
    { type: 'navigate', url: '/settings' },
    { type: 'make_password', account: 'Shop', length: 12, symbols: '' },
  ]
  const { requests, events, ending } = await running.startOn(
    site,
    inTurn(
      ({ observation }) => ({ type: 'keep_secret', text: placeholderIn(observation), account: 'Shop', as: 'totp' }),
      type('#c', '{{secret:Shop.totp}}'),
      click('button'),
      ...change,
      type('#p', '{{secret:Shop.new_password}}'),
      click('#other'),
      click('#no'),
      ...showPassword,
      ...change,
      ...fillIn('{{secret:Shop.new_password}}'),
      ...showPassword,
    ),
    { approve: 'all', vision: 'always' },
  )
  await ending()

  const [code, afterRefusal, sent = '', afterAcceptance = ''] = site.reports
  expect(changesOf(events).map(({ outcome }) => outcome)).toEqual(['accepted', 'accepted', 'refused', 'accepted'])
  const times = events.flatMap(({ at }) => [at - 1000, at])
  expect(times.map((at) => totpCode(seed, at).code)).toContain(code)
  expect(afterRefusal).toBe(PASSWORD)
  expect(afterAcceptance).toMatch(/^[a-z\d]{12}$/i)
  expect(sent).toBe(`${afterAcceptance} ${afterAcceptance}`)
  const runId = requests[0]!.task_id
  await client.call('runs.copySecret', { runId, index: 0 })
  await client.call('accounts.copyPassword', { name: 'Shop' })
  expect(running.host.copySecret.mock.calls).toEqual([[seed], [afterAcceptance]])
  expect(inkIn(requests[0]!.screenshot_base64!)).toBe(0)
  const everything = JSON.stringify(requests.map((each) => ({ ...each, screenshot_base64: null }))) + (await written())
  for (const secret of [seed, afterAcceptance]) expect(everything).not.toContain(secret)
})

test('a password that the site may have taken is made again as it was, and not lost', async (context) => {
  const { client, startOn } = await vaultEngine(context)
  const site = await serveSite({ '/': '<input type=password oninput="report(value)">' })
  await client.call('credentials.add', { name: 'Shop', origins: [site.origin], username: 'ada', password: PASSWORD })
  const script = inTurn({ type: 'make_password', account: 'Shop' }, type('input', '{{secret:Shop.new_password}}'))
  for (let count = 0; count < 2; count++) await (await startOn(site, script)).ending()
  expect(site.reports).toEqual([expect.stringMatching(/^.{20}$/), site.reports[0]])
})

test('a script passes on a code and a signed link that it reads, and never the word for them', async () => {
  const running = await runEngine()
  const site = await serveSite({
    '/': '<p>Verification code: <b id=c>48213377</b></p><a href="/next?sig=a1b2c3d4e5f6g7h8">On</a>',
    '/next': '<input oninput="report(value + location.search)">',
  })
  const code = `const [code, href] = [await page.textContent('#c'), await page.getAttribute('a', 'href')]
    await page.goto('${site.origin}' + href)
    await page.fill('input', code)
    await page.fill('input', '[secret]')`
  await running.client.call('routines.create', {
    name: 'Chore',
    procedure: procedureOf([withId({ kind: 'script', code })], { url: site.url }),
  })
  const { ending } = await routinesOf(running).replay()
  expect(await ending()).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('stands for something hidden'),
  })
  expect(site.reports).toEqual(['48213377?sig=a1b2c3d4e5f6g7h8'])
})
