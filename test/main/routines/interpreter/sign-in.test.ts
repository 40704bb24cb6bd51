import { expect, test } from 'vitest'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { inTurn, runEngine, vaultEngine } from '../../runs/run-engine.ts'
import { signInByHand } from '../../runs/sign-in-by-hand.ts'
import { clickOn, procedureOf, withId } from '../procedures.ts'
import { click, routinesOf } from './routine-engine.ts'

const HOME = `<button onclick="fetch('/report', { method: 'POST', body: 'exported' })">Export</button>`

test('signing in is saved as a reference, done in an empty profile, skipped with a login, and tried only once', async (context) => {
  const running = await vaultEngine(context)
  const { client, written } = running
  const { save, replay } = routinesOf(running)
  const site = await serveAccountSite(HOME)
  await client.call('credentials.add', { name: 'site', origins: [site.origin], ...ACCOUNT })
  const { procedure } = await save(site, [...signInSteps('site'), click('button')])
  expect(procedure.steps).toMatchObject([{ kind: 'sign_in', credential: 'site' }, { kind: 'action' }])

  await (await replay({ login: 'work' })).ending()
  const signedIn = await replay({ login: 'work' })
  expect(await signedIn.ending()).toMatchObject({ status: 'succeeded' })
  expect(signedIn.outcomes()).toHaveLength(2)
  expect(site.reports).toEqual(['exported', 'exported'])
  expect(await written()).not.toContain(ACCOUNT.password)

  await client.call('credentials.change', { name: 'site', password: 'No-longer-right-1' })
  const refused = await replay()
  expect(await refused.ending()).toMatchObject({ status: 'failed', error: expect.stringContaining('did not accept') })
  expect(refused.outcomes()).toHaveLength(3)
})

test('sign-ins to two sites, one after the other, are two steps', async (context) => {
  const running = await vaultEngine(context)
  const { save, replay } = routinesOf(running)
  const [shop, tracker] = [await serveAccountSite(HOME), await serveAccountSite(HOME)]
  // Cookies go by the host's name, whatever the port.
  await running.client.call('credentials.add', { name: 'shop', origins: [shop.origin], ...ACCOUNT })
  await running.client.call('credentials.add', { name: 'tracker', origins: [tracker.otherOrigin], ...ACCOUNT })
  const open = (url: string) => ({ type: 'navigate', url })
  const both = [...signInSteps('shop'), open(tracker.otherOrigin), ...signInSteps('tracker')]
  const { procedure } = await save(shop, [...both, click('button'), open(shop.url), click('button')])
  expect(procedure.steps.slice(0, 3)).toMatchObject([
    { credential: 'shop' },
    { kind: 'action' },
    { credential: 'tracker' },
  ])

  // It was taught to go to the other site, so it does not ask.
  const { ending } = await replay({ approve: 'ask', asksBeforeLeaving: true })
  expect(await ending()).toEqual(expect.objectContaining({ status: 'succeeded' }))
  expect([shop.reports, tracker.reports]).toEqual([['exported'], ['exported', 'exported']])
})

test('a takeover becomes a step that asks the person, or signs in once there is a credential', async (context) => {
  const running = await vaultEngine(context)
  const { client, startOn } = running
  const { replay } = routinesOf(running)
  const site = await serveAccountSite(HOME)
  const first = await startOn(site, inTurn({ type: 'ask_person', reason: 'Sign in' }, click('button')), {
    approve: 'all',
  })
  await signInByHand(first, site)
  await first.ending()
  await client.call('routines.saveRun', { runId: first.run.id, name: 'Chore' })

  const byPerson = await replay()
  await signInByHand(byPerson, site)
  expect(await byPerson.ending()).toMatchObject({ status: 'succeeded' })
  await client.call('credentials.add', { name: 'site', origins: [site.origin], ...ACCOUNT })
  expect(await (await replay()).ending()).toMatchObject({ status: 'succeeded' })
  expect(site.reports).toHaveLength(3)
})

test('the person is asked to sign in also where the page belongs to no site', async () => {
  const running = await runEngine()
  const procedure = procedureOf([withId({ kind: 'sign_in' }), clickOn('Export')], { url: 'about:blank' })
  await running.client.call('routines.create', { name: 'Chore', procedure })
  const { run, reaches } = await routinesOf(running).replay()
  await reaches('needs_person')
  expect(run.state).toMatchObject({ reason: expect.stringMatching(/^Sign in\. /) })
})
