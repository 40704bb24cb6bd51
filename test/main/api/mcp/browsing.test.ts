import { expect, test } from 'vitest'
import { serveAgent, toolCall } from '#test/e2e/operator'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { refOf } from '#test/support/decide-endpoint'
import { serveSite } from '#test/support/site'
import { operate, runEngine, vaultEngine } from '../../runs/run-engine.ts'
import { waitingRun } from '../engine.ts'
import { agent, overHttp, REVISIONS } from './agent.ts'

const SHOP = `<title>Shop</title><h1>Shop</h1><button onclick="this.textContent++">0</button>
  <button id=pay onclick="fetch('/report?what=paid', { method: 'POST' })">Pay now</button>`
const PAY = { type: 'click', selector: '#pay' }
const script = (code: string) => ({ kind: 'script', code })

test('clients of both revisions have browsers of their own, which the operator approves in and takes over', async () => {
  const { engine, client } = await runEngine()
  const site = await serveSite({ '/': SHOP })
  await Promise.all(
    REVISIONS.map(async (revision) => {
      const name = `Coder of ${revision} ✓`
      const { call, heard, client: mcp } = await agent(overHttp(`${engine.url}/mcp`, engine.token), revision, name)
      const opened = await call('open_browser', { url: site.url, approve: 'ask' })
      const { browser } = opened
      const { run, asked, reaches, events } = operate(engine.runs.live(browser))
      expect(events[0]).toMatchObject({ spec: { client: { name, isLimited: true } } })
      const clicked = await call('act', { browser, action: { type: 'click', ref: refOf(opened, 'button "0"') } })
      expect(clicked).toMatchObject({
        observation: expect.stringContaining('button "1"'),
        untrusted: expect.any(String),
      })

      const cancel = new AbortController()
      const paying = call('act', { browser, action: PAY }, { signal: cancel.signal })
      const { id: approvalId } = await asked()
      expect(await call('observe', { browser, waitMs: 0 })).toMatchObject({ status: 'waiting' })
      expect(await call('get_scenario_run', { runId: browser })).toMatchObject({ status: 'waiting' })
      cancel.abort()
      await expect(paying).rejects.toThrow()
      await reaches('running')

      expect(await call('ask_person', { browser, reason: 'Pass the check' })).toMatchObject({ status: 'waiting' })
      await reaches('needs_person')
      await run.takeControl()
      expect((await call('act', { browser, action: PAY, waitMs: 0 })).report).toContain('The person is driving')
      const looking = call('observe', { browser })
      await run.handBack('Passed')
      expect((await looking).news).toContain('The operator says: Passed')
      const { content } = await mcp.callTool({ name: 'act', arguments: { browser, action: { type: 'screenshot' } } })
      expect(content.map(({ type }) => type)).toEqual(['text', 'image'])
      const picture = await mcp.callTool({ name: 'screenshot', arguments: { browser } })
      expect(picture.content).toMatchObject([
        { type: 'text' },
        { type: 'image', data: expect.stringMatching(/^\/9j\//) },
      ])
      expect(picture.structuredContent).toBeUndefined()

      const { liveViewEndpoint, watchEndpoint } = await client.call('runs.addresses', { runId: browser })
      expect(opened.watchEndpoint).toBe(watchEndpoint)
      for (const power of [liveViewEndpoint, approvalId]) expect(heard.join()).not.toContain(power)
      await call('close_browser', { browser })
      await expect(call('observe', { browser })).rejects.toThrow('Open another')
    }),
  )
  expect(site.reports).toEqual([])

  const { call } = await agent(overHttp(`${engine.url}/mcp`, engine.token))
  const { runId } = await waitingRun(client)
  await expect(call('stop_run', { runId })).rejects.toThrow('not started over MCP')
  await expect(call('run_goal', { goal: 'Pay', url: site.url })).rejects.toThrow('has no model')

  const rows = [{ item: 'Lamp' }]
  const { model } = await serveAgent(() => toolCall('act', { rows, actions: [{ type: 'complete' }] }))
  await client.call('settings.update', { model })
  const goal = { goal: 'List the stock', url: site.url }
  await expect(call('run_goal', { ...goal, resultSchema: { type: 'table' } })).rejects.toThrow('no JSON Schema')
  const listing = await call('run_goal', { ...goal, resultSchema: { properties: { stock: { type: 'array' } } } })
  expect(await call('wait_for_scenario_run', { runId: listing.runId })).toMatchObject({
    result: JSON.stringify({ stock: rows }),
    rows,
  })
})

test('a client runs code, and builds, exports, imports and runs a scenario', async () => {
  const { engine, client } = await runEngine()
  const site = await serveSite({ '/': SHOP })
  const { call, run } = await agent(overHttp(`${engine.url}/mcp`, engine.token))
  expect(await call('exec_code', { code: 'console.log("hi"); return [page.url()]' })).toMatchObject({
    output: ['about:blank'],
    logs: ['log: hi'],
  })
  await expect(call('exec_code', { code: 'throw new Error("No luck")' })).rejects.toThrow('No luck')

  const steps = [
    script(`await page.goto('${site.url}'); return { title: await page.title() }`),
    { type: 'click', target: { role: 'button', name: 'Pay now' } },
    { kind: 'extract', as: 'heading', format: 'text', target: { role: 'heading', name: 'Shop' } },
    script('return helpers.getStepOutput(0).title + "!"'),
    { kind: 'check', text: '{{word}}', shown: false },
    script('throw new Error("Too far")'),
    script('return 6'),
  ]
  const { id } = await call('create_scenario', { name: 'Pay', steps, parameters: [{ name: 'word' }] })
  const imported = await call('import_scenario', await call('export_scenario', { id }))
  expect(imported).toMatchObject({ name: 'Pay 2', hasScripts: true })
  expect(await run({ id: imported.id, params: { word: 404 } })).toMatchObject({
    status: 'failed',
    error: expect.stringContaining('Too far'),
    steps: [
      ...[{ title: 'Shop' }, null, '# Shop', 'Shop!', null].map((output, order) => ({
        order,
        status: 'succeeded',
        output,
      })),
      { order: 5, status: 'failed' },
      { order: 6, status: 'skipped' },
    ],
  })
  expect(site.reports).toEqual(['paid'])
  expect((await client.call('routines.get', { routine: id })).notice).toContain('Coder wrote')
  expect((await client.call('routines.get', { routine: imported.id })).notice).toContain('imported with')

  const cancel = new AbortController()
  const slow = { code: 'await page.waitForTimeout(30000)' }
  await expect(call('exec_code', slow, { signal: cancel.signal, onprogress: () => cancel.abort() })).rejects.toThrow()
  await expect.poll(() => engine.runs.history.list()[0]?.status).toBe('stopped')
})

test('a client signs in with a stored credential, and is held to the terms of the session', async (context) => {
  const { engine, client } = await vaultEngine(context)
  const site = await serveAccountSite(SHOP, { '/about': 'About us' })
  const { url } = site
  await client.call('credentials.add', { name: 'Shop', origins: [url], ...ACCOUNT })
  const { call, run, heard } = await agent(overHttp(`${engine.url}/mcp?tools=all`, engine.token))
  const signIn = { credential: 'shop', session: 'Mine', url }
  await expect(call('log_in', { ...signIn, url: `${url}about` })).rejects.toThrow('no password field')
  expect(await call('list_sessions')).toMatchObject({ sessions: [], credentials: [{ name: 'Shop' }] })
  expect(await call('log_in', signIn)).toEqual({ status: 'succeeded', session: 'Mine' })
  expect(await call('open_url', { url, session: 'mine' })).toMatchObject({ title: 'Shop' })
  await expect(call('open_url', { url, session: 'Yours' })).rejects.toThrow('There are: "Mine"')

  const { id } = await call('create_scenario', { name: 'Pay', url, steps: [PAY] })
  const { runId, ...waiting } = await run({ id, session: 'Mine', approve: 'all' })
  expect(waiting).toMatchObject({ status: 'waiting', steps: [{ status: 'waiting' }] })
  const patiently = { runId, waitForPerson: true }
  expect(await call('wait_for_scenario_run', { ...patiently, timeoutMs: 0 })).toMatchObject({ status: 'waiting' })
  await (await operate(engine.runs.live(runId)).asked()).answer(true, { always: true })
  expect(await call('wait_for_scenario_run', patiently)).toMatchObject({ status: 'succeeded' })
  await expect(call('update_scenario', { id, url })).rejects.toThrow('approved for good')

  const { browser } = await call('open_browser', { url })
  await expect(call('save_session', { browser, session: 'Second' })).rejects.toThrow('Nobody has signed in')
  for (const action of signInSteps('shop')) await call('act', { browser, action })
  await client.call('logins.setTerms', { name: 'Mine', terms: { approve: 'step', scripts: false } })
  await expect(call('delete_session', { session: 'Mine' })).rejects.toThrow('only they can delete it')
  await call('save_session', { browser, session: 'Second' })
  expect(await call('get_session', { session: 'Second' })).toMatchObject({ terms: { approve: 'step' } })
  await client.call('logins.setTerms', { name: 'Second', terms: { approve: 'ask', scripts: false } })
  await client.call('routines.create', {
    name: 'Kept',
    procedure: { url, account: 'Second', steps: [{ id: 'a', kind: 'check', text: 'Shop' }] },
  })
  expect(await call('delete_session', { session: 'Second' })).toMatchObject({
    affects: [expect.stringContaining('Kept')],
  })
  for (const secret of [ACCOUNT.password, ...site.sessions]) expect(heard.join()).not.toContain(secret)
})
