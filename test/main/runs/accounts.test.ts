import type { IncomingMessage } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, test, type TestContext } from 'vitest'
import type { Action } from '#shared/model/actions'
import { signInSteps } from '#test/support/account-site'
import { serveSite } from '#test/support/site'
import { click, routinesOf } from '../routines/interpreter/routine-engine.ts'
import { hang, inTurn, operate, vaultEngine } from './run-engine.ts'

const FORM = `<style>input { position: fixed; left: 0; height: 30px }</style><form method=post action=/session>
  <input name=username aria-label=Username style="top: 5px"><input name=password type=password aria-label=Password style="top: 45px">
  <button style="margin-top: 100px">Sign in</button></form>`
const HOME = `<button onclick="fetch('/export', { method: 'POST' })">Export</button>`
const passwordOf = (user: string) => `marker-${user}-Tk52`

/** A site with two users, which notes who exports, and an engine that has the accounts of both. */
async function twoUsers(context: TestContext) {
  const running = await vaultEngine(context)
  const sessions = new Map<string, string>()
  const seen = { exports: [] as (string | undefined)[], tries: 0, expiresAtOnce: false }
  const userOf = ({ headers }: IncomingMessage) => sessions.get(/session=(\d+)/.exec(headers.cookie ?? '')?.[1] ?? '')
  const html = { 'content-type': 'text/html' }
  const site = await serveSite({
    '/': (request, response) => response.writeHead(200, html).end(userOf(request) ? HOME : FORM),
    '/form': FORM,
    '/session': async (request, response) => {
      const form = new URLSearchParams(await text(request))
      const user = form.get('username')!
      const id = String(++seen.tries)
      const isRight = form.get('password') === passwordOf(user)
      if (isRight && !seen.expiresAtOnce) sessions.set(id, user)
      seen.expiresAtOnce = false
      response.writeHead(303, { location: '/', ...(isRight && { 'set-cookie': `session=${id}; HttpOnly` }) }).end()
    },
    '/link': (_, response) => {
      sessions.set('0', 'alice')
      response.writeHead(303, { location: '/', 'set-cookie': 'session=0; HttpOnly' }).end()
    },
    '/export': (request, response) => {
      seen.exports.push(userOf(request))
      response.end()
    },
    '/basic': (request, response) => {
      const [user] = atob(request.headers.authorization?.slice('Basic '.length) ?? '').split(':')
      if (user) seen.exports.push(user)
      response.writeHead(user ? 200 : 401, { ...html, 'www-authenticate': 'Basic' }).end(user && '<button>Go</button>')
    },
  })
  const { client, startOn, engine } = running
  const add = (name: string, origin = site.origin) =>
    client.call('credentials.add', { name, origins: [origin], username: name, password: passwordOf(name) })
  await Promise.all([add('alice'), add('admin')])

  async function goal(actions: Action[], request = {}) {
    const run = await startOn(site, inTurn(...actions), { approve: 'all', ...request })
    await run.ending()
    return run
  }
  async function byHand({ run, reaches, person }: ReturnType<typeof operate>, user: string) {
    await reaches('needs_person')
    const { tries } = seen
    await run.takeControl()
    await person.click(50, 20)
    await person.type(user)
    await person.click(50, 60)
    await person.type(passwordOf(user))
    await person.type(['Enter'])
    await expect.poll(() => seen.tries).toBe(tries + 1)
    await run.handBack()
  }
  const again = async (runId: string) => operate(engine.runs.live((await client.call('runs.again', { runId })).runId))
  const signedIn = async () => (await client.call('logins.list', {})).map(({ name }) => name)
  return { ...running, ...routinesOf(running), site, sessions, seen, add, goal, byHand, again, signedIn }
}

test('a routine acts as its account after a rename, and asks once that is removed or somebody else signs in', async (context) => {
  const { client, site, seen, save, replay, goal, byHand } = await twoUsers(context)
  await save(site, [...signInSteps('alice'), click('button')])
  await goal(signInSteps('admin'), { login: 'admin' })
  await client.call('accounts.rename', { name: 'alice', to: 'Alice at work' })
  await client.call('schedules.add', { routine: 'Chore', when: 'every day at 9:00', timeZone: 'UTC' })
  expect(await client.call('accounts.uses', {})).toMatchObject([
    { account: 'Alice at work', kind: 'routine', name: 'Chore' },
    { account: 'Alice at work', kind: 'schedule' },
  ])
  seen.expiresAtOnce = true
  expect(await (await replay()).ending()).toMatchObject({ status: 'succeeded' })
  await expect(replay({ login: 'admin' })).rejects.toThrow('"admin" is somebody else')

  await client.call('accounts.remove', { name: 'alice' })
  expect((await client.call('triggers.list', {})).triggers[0]?.problem).toContain('has been removed')
  await expect(replay({ login: 'admin' })).rejects.toThrow('"admin" is somebody else')
  const asking = await replay()
  await byHand(asking, 'admin')
  await expect.poll(() => asking.run.state).toMatchObject({ cause: 'account' })
  await asking.run.takeControl()
  await asking.run.handBack()
  await expect.poll(() => asking.run.state).toMatchObject({ cause: 'account' })
  expect(seen.exports).toEqual(['alice', 'alice'])
  await asking.run.resume()
  await asking.ending()
  expect(seen.exports).toEqual(['alice', 'alice', 'admin'])
})

test('a routine that was made by hand, from a saved sign-in or by HTTP authentication is still that user’s', async (context) => {
  const { client, site, sessions, seen, startOn, replay, goal, byHand } = await twoUsers(context)
  const manual = await startOn(site, inTurn({ type: 'ask_person', reason: 'Sign in' }, click('button')), {
    approve: 'all',
  })
  await byHand(manual, 'alice')
  await manual.ending()
  await goal(signInSteps('alice'), { login: 'alice' })
  const runs = {
    manual,
    saved: await goal([click('button')], { login: 'alice' }),
    basic: await goal([click('button')], { login: 'alice', url: `${site.url}basic` }),
  }
  sessions.clear()
  for (const [name, { run }] of Object.entries(runs)) {
    await client.call('routines.saveRun', { runId: run.id, name })
    expect(await (await replay({ routine: name })).ending(), name).toMatchObject({ status: 'succeeded' })
  }

  await client.call('accounts.remove', { name: 'alice' })
  for (const routine of Object.keys(runs)) {
    const { run, reaches } = await replay({ routine })
    await reaches('needs_person')
    await run.stop()
  }
  expect(seen.exports).toEqual(Array(6).fill('alice'))
})

test('a routine asks once about a saved sign-in of which nobody knows the user', async (context) => {
  const { client, site, seen, save, replay } = await twoUsers(context)
  await save(site, [...signInSteps('alice'), click('button')])
  const { runId } = await client.call('sessions.open', { url: site.url, client: { name: 'Test' } })
  await client.call('sessions.act', { runId, action: { type: 'navigate', url: '/link' } })
  await client.call('sessions.saveLogin', { runId, name: 'linked' })
  await client.call('sessions.close', { runId })

  const first = await replay({ login: 'linked' })
  await expect.poll(() => first.run.state).toMatchObject({ cause: 'account' })
  expect(seen.exports).toHaveLength(1)
  await first.run.resume()
  await first.ending()
  expect(await (await replay({ login: 'linked' })).ending()).toMatchObject({ status: 'succeeded' })
})

test('a sign-in is kept only if there was one, never over somebody else’s, and not again once it is forgotten', async (context) => {
  const { client, site, seen, startOn, goal, again, replay, signedIn } = await twoUsers(context)
  const [username, password, enter] = signInSteps('alice') as [Action, Action, Action]
  await goal([username, { ...password, text: 'not-the-password' }, enter], { login: 'refused' })
  const first = await goal(signInSteps('alice'), { login: 'work' })
  const other = await goal([{ type: 'navigate', url: '/form' }, ...signInSteps('admin')], { login: 'work' })
  expect(other.notices()).toEqual([expect.stringContaining('somebody else')])
  await goal([click('button')], { login: 'work' })
  expect(seen.exports).toEqual(['alice'])
  expect(await signedIn()).toEqual(['work'])

  const going = await startOn(site, hang, { login: 'work' })
  await client.call('logins.forget', { name: 'work' })
  await going.run.stop()
  // The decider of the first run goes on counting its steps.
  first.requests.length = 0
  const { tries } = seen
  await (await again(first.run.id)).ending()
  expect(seen.tries).toBe(tries + 1)
  await client.call('routines.saveRun', { runId: first.run.id, name: 'Chore' })
  expect(await (await replay({ login: 'work', startedBy: 'schedule' })).ending()).toMatchObject({ status: 'succeeded' })
  expect(await signedIn()).toEqual([])
})

test('another address of the site is offered to the operator, and the password goes there only after their yes', async (context) => {
  const { client, site, seen, add, startOn } = await twoUsers(context)
  const [bare, www] = ['shop.localhost', 'www.shop.localhost'].map((host) => site.origin.replace('127.0.0.1', host))
  await add('bo', bare)
  const start = () => startOn(site, inTurn(...signInSteps('bo').slice(1, 2)), { url: www })
  const refused = await start()
  await refused.ending()
  expect(refused.outcomes()[0]).toMatchObject({ status: 'failed' })
  const runId = refused.run.id
  const { value: offer } = await client.watch('runs.addressOffer', { runId }).next()
  expect(offer).toEqual({ origin: www, accounts: [{ name: 'bo', username: 'bo', origins: [bare] }] })

  await client.call('runs.answerAddressOffer', { runId, origin: www!, account: 'bo' })
  const allowed = await start()
  await allowed.ending()
  expect(allowed.outcomes()[0]).toMatchObject({ status: 'done' })
  expect(seen.tries).toBe(0)
})

test('the name of an account that a routine still uses goes to nobody else once it is removed', async (context) => {
  const { client } = await vaultEngine(context)
  const add = (name: string, username: string) =>
    client.call('credentials.add', { name, origins: ['https://shop.example'], username, password: 'A-password-1' })
  const steps = [{ id: '1', kind: 'sign_in' as const, credential: 'used' }]
  await client.call('routines.create', { name: 'Chore', procedure: { url: 'https://shop.example/', steps } })
  for (const name of ['used', 'unused'])
    await add(name, `${name}-user`).then(() => client.call('accounts.remove', { name }))
  await expect(add('used', 'admin')).rejects.toThrow('another username')
  await add('used', 'used-user')
  await add('unused', 'admin')
})
