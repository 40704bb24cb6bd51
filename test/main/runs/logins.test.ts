import { expect, test } from 'vitest'
import type { Client } from '#shared/commands/client'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { serveSite } from '#test/support/site'
import { hang, inTurn, type Site, vaultEngine } from './run-engine.ts'
import { signInByHand } from './sign-in-by-hand.ts'

type Running = Awaited<ReturnType<typeof vaultEngine>>
const askPerson = { type: 'ask_person', reason: 'Sign in' }

async function firstSight({ startOn }: Running, site: Site, login: string | null, request = {}) {
  const { requests, ending } = await startOn(site, inTurn(), { login, ...request })
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  return requests[0]!.observation
}

async function offerOf(client: Client, runId: string) {
  for await (const offer of client.watch('runs.offer', { runId })) if (offer) return offer
  throw new Error('Nothing was offered')
}

test('a login holds session and partitioned cookies and every kind of storage, encrypted, for its own site', async (context) => {
  const running = await vaultEngine(context)
  const open = `new Promise((resolve) => Object.assign(indexedDB.open('auth'), {
    onupgradeneeded: ({ target }) => target.result.createObjectStore('tokens'),
    onsuccess: ({ target }) => resolve(target.result.transaction('tokens', 'readwrite').objectStore('tokens')) }))`
  const site = await serveSite({
    '/': `<p id=out></p><iframe src="{{other}}/frame"></iframe><script>${open}.then((store) => {
      store.get('token').onsuccess = ({ target }) => report([document.cookie, localStorage.token, sessionStorage.token, target.result]) })</script>`,
    '/sign-in': '<input type=password>',
    '/frame': `<script>report('frame ' + document.cookie)</script>`,
    '/enter': `<iframe src="{{other}}/enter-frame"></iframe><script>
      document.cookie = 'c=cookie-marker'; localStorage.token = 'local-marker'; sessionStorage.token = 'session-marker'
      ${open}.then((store) => { store.put('indexed-marker', 'token').onsuccess = () => document.body.append('Entered') })</script>`,
    '/enter-frame': `<script>document.cookie = 'p=partitioned-marker; Secure; SameSite=None; Partitioned'</script>`,
  })
  await firstSight(
    running,
    await serveSite({ '/': `<h1>Public</h1><script>document.cookie = 'visitor=1'</script>` }),
    'mistyped',
  )
  expect(await running.client.call('logins.list', {})).toEqual([])

  const signIn = { type: 'type', selector: '[type=password]', text: 'typed-password-1' }
  const visit = { type: 'navigate', url: `${site.otherOrigin}/enter` }
  const entered = { type: 'wait', text: 'Entered' }
  await (
    await running.startOn(
      site,
      inTurn(
        { ...visit, url: `${site.url}sign-in` },
        signIn,
        visit,
        entered,
        { ...visit, url: `${site.url}enter` },
        entered,
      ),
      {
        login: 'app',
      },
    )
  ).ending()
  expect(await running.written()).not.toContain('-marker')

  site.reports.length = 0
  const { requests, run } = await running.startOn(site, inTurn({ type: 'back' }, hang), { login: 'app' })
  await expect
    .poll(() => site.reports.toSorted())
    .toEqual(['c=cookie-marker,local-marker,session-marker,indexed-marker', 'frame p=partitioned-marker'])
  await expect.poll(() => requests[1]?.error).toContain('no earlier page')
  await run.stop()

  site.reports.length = 0
  await running.startOn(site, hang, { login: 'app', url: site.otherOrigin })
  await expect.poll(() => site.reports).toContain(',,,')
})

test('is refreshed after each run, and a slower run beside it does not put the old cookie back', async (context) => {
  const running = await vaultEngine(context)
  const { startOn, client } = running
  const site = await serveAccountSite()
  await client.call('credentials.add', { name: 'site', origins: [site.origin], ...ACCOUNT })
  await (await startOn(site, inTurn(...signInSteps('site')), { login: 'work' })).ending()

  const slow = await startOn(site, hang, { login: 'work' })
  await expect.poll(() => slow.requests[0]?.observation).toContain('Welcome')
  await (await startOn(site, inTurn({ type: 'navigate', url: '/rotate' }), { login: 'work' })).ending()
  await slow.run.stop()
  expect(await firstSight(running, site, 'work')).toContain('Welcome')
  expect(await firstSight(running, site, null)).toContain('Sign in')

  const elsewhere = { url: site.otherOrigin, allowOrigins: [site.otherOrigin] }
  await expect(firstSight(running, site, 'work', elsewhere)).rejects.toThrow('which this run may not visit')
})

test('an expired login leads to the stored credential, or else to the person, and is then good again', async (context) => {
  const running = await vaultEngine(context)
  const { startOn, client } = running
  const site = await serveAccountSite()
  await client.call('credentials.add', { name: 'site', origins: [site.origin], ...ACCOUNT })
  const signIn = () => startOn(site, inTurn(...signInSteps('site')), { login: 'work' })
  await (await signIn()).ending()

  site.sessions.clear()
  const byCredential = await signIn()
  await byCredential.ending()
  expect(byCredential.notices()).toEqual([expect.stringMatching(/has expired.*password of "site"/)])
  expect(await firstSight(running, site, 'work')).toContain('Welcome')

  site.sessions.clear()
  await client.call('credentials.remove', { name: 'site' })
  const byPerson = await startOn(site, inTurn(), { login: 'work' })
  await signInByHand(byPerson, site)
  await byPerson.ending()
  expect(byPerson.events).toContainEqual(
    expect.objectContaining({ state: { phase: 'needs_person', reason: expect.stringContaining('has expired') } }),
  )
  expect(await offerOf(client, byPerson.run.id)).toMatchObject({ loginName: null, credential: { username: 'ada' } })
  expect(await firstSight(running, site, 'work')).toContain('Welcome')
})

test("nothing of the person's sign-in is kept without a yes, and both parts are with one", async (context) => {
  const running = await vaultEngine(context)
  const { startOn, client, written } = running
  const site = await serveAccountSite()
  await client.call('credentials.add', {
    name: 'other',
    origins: ['https://other.test'],
    username: '',
    password: 'Other-pw-1',
  })

  const declined = await startOn(site, inTurn(askPerson, { type: 'navigate', url: '/' }, hang))
  await signInByHand(declined, site)
  await offerOf(client, declined.run.id)
  await expect.poll(() => declined.requests[2]?.observation).toContain('Welcome')
  await declined.run.interrupt('Cut off')
  await client.call('runs.answerOffer', { runId: declined.run.id })
  expect(await written()).not.toMatch(/checkpoint|\.login|marker/)
  expect(await client.call('logins.list', {})).toEqual([])
  expect(await client.call('credentials.list', {})).toHaveLength(1)

  const unfinished = await startOn(site, inTurn(askPerson))
  site.sessions.clear()
  await signInByHand(unfinished, site, { handsBack: false })
  await unfinished.run.interrupt('Cut off')
  expect(await written()).not.toMatch(/checkpoint/)

  site.sessions.clear()
  const accepted = await startOn(site, inTurn(askPerson))
  await signInByHand(accepted, site)
  await accepted.ending()
  const runId = accepted.run.id
  expect(await offerOf(client, runId)).toMatchObject({
    origin: site.origin,
    credential: { username: 'ada', replaces: false },
  })
  await client.call('runs.answerOffer', { runId, loginName: 'work', credentialName: 'site' })
  expect(await firstSight(running, site, 'work')).toContain('Welcome')
  const byCredential = await startOn(site, inTurn(...signInSteps('site')))
  await byCredential.ending()
  expect(byCredential.requests[3]!.observation).toContain('Welcome')
})
