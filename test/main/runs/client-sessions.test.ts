import { expect, test } from 'vitest'
import type { InputOf } from '#shared/commands'
import type { Action } from '#shared/model/actions'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { serveSite } from '#test/support/site'
import { inTurn, operate, runEngine, vaultEngine } from './run-engine.ts'

const SHOP = `<button id=more onclick="this.textContent++">0</button>
  <button id=pay onclick="fetch('/report', { method: 'POST', body: 'paid' })">Pay now</button>`
const click = (selector: string) => ({ type: 'click', selector })

async function lent(
  { client, engine }: Awaited<ReturnType<typeof runEngine>>,
  request: Omit<InputOf<'sessions.open'>, 'client'>,
) {
  const opened = await client.call('sessions.open', { client: { name: 'Coder', isLimited: true }, ...request })
  const { runId } = opened
  return {
    ...opened,
    ...operate(engine.runs.live(runId)),
    act: (action: Action, waitMs: number | null = 0) => client.call('sessions.act', { runId, action, waitMs }),
    observe: (waitMs: number | null = 0) => client.call('sessions.observe', { runId, waitMs }),
  }
}

test('a program takes steps in order, and none that it chose before or during a takeover', async () => {
  const running = await runEngine()
  const site = await serveSite({ '/': SHOP })
  const { answer, act, observe, run, runId, ending } = await lent(running, { url: site.url, approve: 'all' })
  expect(answer.page?.observation).toContain('button "0"')
  const answers = await Promise.all([act(click('#more')), act(click('#none')), act(click('#more'))])
  expect(answers.map(({ status }) => status)).toEqual(['done', 'failed', 'done'])
  expect(answers[2].page?.observation).toContain('button "2"')

  await run.takeControl()
  expect(await act(click('#more'))).toMatchObject({ report: 'The person is driving. Nothing was done.', page: null })
  const [stale, look] = [act(click('#more'), null), observe(null)]
  await running.client.call('runs.handBack', { runId, note: 'All yours' })
  expect(await stale).toMatchObject({ status: 'failed', report: expect.stringContaining('stepped in') })
  expect((await look).page?.observation).toContain('button "2"')
  expect([...(await stale).news, ...(await look).news]).toEqual([
    'The person took control, and has handed back.',
    'The operator says: All yours',
  ])

  await running.client.call('sessions.close', { runId })
  expect(await ending()).toMatchObject({ status: 'succeeded' })
  await expect(act(click('#more'))).rejects.toThrow('That browser was closed')
  await expect(lent(running, { url: 'http://127.0.0.1:1/' })).rejects.toThrow('127.0.0.1:1')
  expect(await (await lent(running, { url: site.url, idleMs: 300 })).ending()).toMatchObject({ status: 'succeeded' })
})

test('a step that waits for approval is taken once after a yes, and never after it is withdrawn', async () => {
  const running = await runEngine()
  const site = await serveSite({ '/': SHOP })
  const { act, observe, asked, runId } = await lent(running, { url: site.url, approve: 'ask' })
  expect(await act(click('#pay'))).toMatchObject({ status: 'waiting', report: expect.stringContaining('is pending') })
  const withdrawn = await asked()
  await running.client.call('sessions.withdraw', { runId })
  await expect(withdrawn.answer(true)).rejects.toThrow('no longer waits')
  expect((await observe()).news).toEqual([expect.stringContaining('withdrawn')])

  await act(click('#pay'))
  await (await asked()).answer(true)
  expect((await observe(null)).news).toEqual([expect.stringContaining('is done')])
  expect(site.reports).toEqual(['paid'])
})

test('a limited client gets no fewer approvals than the login allows, even if it signs in afresh', async (context) => {
  const running = await vaultEngine(context)
  const { client } = running
  const site = await serveAccountSite(SHOP)
  await client.call('credentials.add', { name: 'shop', origins: [site.origin], ...ACCOUNT })
  const afresh = await lent(running, { url: site.url, approve: 'all' })
  for (const step of signInSteps('shop')) await afresh.act(step)
  await client.call('sessions.saveLogin', { runId: afresh.runId, name: 'shop' })
  expect(await afresh.act(click('#pay'))).toMatchObject({ status: 'waiting' })

  const saved = await lent(running, { url: site.url, approve: 'all', login: 'shop' })
  await client.call('logins.setTerms', { name: 'shop', terms: { approve: 'all', scripts: false } })
  expect(await saved.act(click('#pay'))).toMatchObject({ status: 'done' })
  await client.call('logins.setTerms', { name: 'shop', terms: { approve: 'step', scripts: false } })
  expect(await saved.act(click('#more'))).toMatchObject({ status: 'waiting' })
  expect(site.reports).toEqual(['paid'])
})

test('a goal that failed goes on after a takeover, and hears a correction that comes as it ends', async () => {
  const { start } = await runEngine()
  const script = inTurn({ type: 'fail', reason: 'No way in' })
  const { run, reaches, requests } = await start(SHOP, script, { restMinutes: 5 })
  await reaches('resting')
  expect(run.state).toMatchObject({ status: 'failed' })
  expect(() => run.message('Too late')).toThrow('The run ended')

  await run.takeControl()
  const { journal } = run
  const append = journal.append.bind(journal)
  journal.append = (happening) => {
    append(happening)
    if (happening.type === 'outcome' && requests.length === 2) run.message('The blue one')
  }
  await run.handBack()
  await expect.poll(() => run.state).toMatchObject({ phase: 'resting', status: 'succeeded' })
  expect(requests.map(({ messages }) => messages)).toEqual([[], [], ['The blue one']])
})

test('a follow-up goal goes on in the same page, with steps of its own', async () => {
  const { start, client } = await runEngine()
  const script = inTurn(click('#more'), { type: 'complete', result: 'one' }, click('#more'), { type: 'complete' })
  const { run, reaches, requests, ending } = await start(SHOP, script, { restMinutes: 5, maxSteps: 2 })
  await reaches('resting')
  expect(await client.call('runs.list', {})).toMatchObject([{ status: 'succeeded' }])
  await run.takeControl()
  await run.handBack()
  expect(run.state).toMatchObject({ phase: 'resting', result: 'one' })

  await client.call('runs.followUp', { runId: run.id, goal: 'Once more' })
  await expect.poll(() => run.state).toMatchObject({ phase: 'resting', status: 'succeeded', result: null })
  expect(requests[3]).toMatchObject({ goal: 'Once more', observation: expect.stringContaining('button "2"') })
  await run.stop()
  expect(await ending()).toMatchObject({ phase: 'finished', status: 'succeeded' })
})
