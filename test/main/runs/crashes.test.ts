import { appendFile, cp, readFile, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { expect, onTestFinished, test } from 'vitest'
import { openEngine } from '#main/engine'
import type { Host } from '#main/host'
import type { Run } from '#main/runs/core/run'
import { JOURNAL_VERSION } from '#shared/model/runs/events'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { browsers } from '#test/support/browsers'
import { temporaryFolder } from '#test/support/temporary-folder'
import { hang, inTurn, operate, runEngine, vaultEngine } from './run-engine.ts'

const pay = { type: 'click', selector: 'button' }
const PAY = `<form method=post action=/pay><label>Amount <input name=amount value=10></label><button>Pay now</button></form>`

/** The data folder as a crash at this very moment would leave it. */
async function snapshot(host: Host) {
  const dataFolder = await temporaryFolder()
  for (const name of ['runs', 'runs.json', 'vault'])
    await cp(join(host.dataFolder, name), join(dataFolder, name), { recursive: true })
  return {
    dataFolder,
    journalOf: ({ id }: Run) => join(dataFolder, 'runs', id, 'journal.jsonl'),
    open: async () => {
      const heir = await openEngine({ ...host, dataFolder }, { browsers })
      onTestFinished(() => heir.close())
      const eventsOf = async ({ id }: Run) =>
        (await Array.fromAsync(heir.runs.history.events(id, new AbortController().signal))).flat()
      return { ...heir, eventsOf, resume: async ({ id }: Run) => operate(await heir.runs.resumeInterrupted(id)) }
    },
  }
}

/** Returns the function that crashes the run's tab. */
async function saboteur(run: Run) {
  const [context] = (await chromium.connectOverCDP(await run.openAutomationEndpoint())).contexts()
  const cdp = await context!.newCDPSession(context!.pages()[0]!)
  return () => void cdp.send('Page.crash').catch(() => {})
}

test('resuming restores the page and the login, and an action with no outcome is put to the person', async (context) => {
  const { startOn, client, host, written } = await vaultEngine(context)
  let payments = 0
  const site = await serveAccountSite('<a href=/checkout>Checkout</a>', {
    '/checkout': (request, response) =>
      response.writeHead(200, { 'content-type': 'text/html' }).end(site.isSignedIn(request) ? PAY : 'Who?'),
    '/pay': () => payments++,
  })
  await client.call('credentials.add', { name: 'site', origins: [site.origin], ...ACCOUNT })
  // This decider pays again and again, whatever it is told.
  const script = inTurn(...signInSteps('site'), { type: 'click', selector: 'a' }, pay, pay, pay)
  const { run, requests } = await startOn(site, script, { approve: 'all' })
  await expect.poll(() => payments).toBe(1)
  await expect.poll(written).toContain('checkpoint.sealed')
  const heir = await (await snapshot(host)).open()
  await run.stop()
  expect(await written()).not.toContain('checkpoint')

  expect(heir.runs.history.list()).toMatchObject([{ status: 'interrupted' }])
  const resumed = await heir.resume(run)
  await resumed.reaches('needs_person')
  expect(resumed.run.state).toMatchObject({ cause: 'doubt', reason: expect.stringMatching(/Pay now.*Amount: 10/) })
  resumed.run.message('Just go on')
  await resumed.run.takeControl()
  await resumed.run.handBack()
  await resumed.reaches('needs_person')
  expect(requests).toHaveLength(5)

  resumed.run.settleDoubt(true)
  const again = await resumed.asked()
  expect(requests[5]).toMatchObject({
    current_url: `${site.url}checkout`,
    observation: expect.stringContaining('Pay now'),
  })
  expect(requests[5]!.previous_actions).toHaveLength(5)
  expect(again).toMatchObject({ step: 6, reason: expect.stringContaining('done twice') })
  await again.answer(false)
  await (await resumed.asked()).answer(false)
  expect(await resumed.ending()).toMatchObject({ status: 'succeeded' })
  expect(payments).toBe(1)
  await expect(heir.resume(run)).rejects.toThrow('Only an interrupted run')
})

test('resuming does not repeat a request by opening the address that it led to', async () => {
  const { start, engine } = await runEngine()
  const pages = {
    '/': '<a href=/list>List</a>',
    '/list': '<a href=/orders/7/delete>Delete order</a>',
    '/orders/7/delete': `<script>report('deleted')</script>`,
  }
  const link = { type: 'click', selector: 'a' }
  const { run, requests, reports, url } = await start(pages, inTurn(link, link, hang), { approve: 'all' })
  await expect.poll(() => requests).toHaveLength(3)
  await run.interrupt('Cut off')
  await (
    await engine.runs.resumeInterrupted(run.id)
  ).finished
  expect(requests[3]!.current_url).toBe(`${url}list`)
  expect(reports).toEqual(['deleted'])
})

test('a tab that crashes is reported, and what it was sending is put to the person', async () => {
  const { start } = await runEngine()
  const crash = Promise.withResolvers<() => void>()
  const { run, requests, reaches, ending, notices } = await start(
    {
      '/': `<button onclick="fetch('/pay', { method: 'POST' })">Pay now</button>`,
      '/pay': async () => (await crash.promise)(),
    },
    inTurn(() => crash.promise.then(() => pay), { type: 'navigate', url: '/' }),
    { approve: 'all' },
  )
  await expect.poll(() => requests).toHaveLength(1)
  crash.resolve(await saboteur(run))
  await reaches('needs_person')
  expect(run.state).toMatchObject({ cause: 'doubt' })
  expect(notices()).toEqual([expect.stringContaining('The tab has crashed')])

  run.settleDoubt(false)
  expect(await ending()).toMatchObject({ status: 'failed', error: expect.stringContaining('did not go through') })
  expect(requests[1]!.error).toContain('did not take effect')
  expect(requests[2]!.observation).toContain('Pay now')
})

test('a torn line, a damaged line, a damaged index and a newer journal are each named, and lose no run', async () => {
  const { start, host } = await runEngine()
  const runs: Run[] = []
  for (let count = 0; count < 4; count++) {
    const { run, requests } = await start(
      PAY,
      inTurn({ type: 'find', text: 'Pay' }, count === 0 ? { type: 'complete' } : hang),
    )
    await (count === 0 ? run.finished : expect.poll(() => requests).toHaveLength(2))
    runs.push(run)
  }
  const [finished, torn, damaged, newer] = runs as [Run, Run, Run, Run]
  const { dataFolder, journalOf, open } = await snapshot(host)
  const edit = async (path: string, from: string, to: string) =>
    writeFile(path, (await readFile(path, 'utf8')).replace(from, to))
  await appendFile(journalOf(torn), '{"type":"int')
  await edit(journalOf(damaged), '"outcome"', '\0\0')
  await edit(journalOf(newer), `"version":${JOURNAL_VERSION}`, '"version":99')
  const newerJournal = await readFile(journalOf(newer), 'utf8')

  const heir = await open()
  expect(await heir.eventsOf(torn)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ type: 'outcome', status: 'done' }),
      expect.objectContaining({ text: expect.stringContaining('last line was cut off') }),
    ]),
  )
  expect(await heir.eventsOf(damaged)).toContainEqual(
    expect.objectContaining({ text: expect.stringMatching(/Line \d+ .* is damaged/) }),
  )
  await expect(heir.resume(damaged)).rejects.toThrow('record is damaged')
  await expect(heir.resume(newer)).rejects.toThrow('newer Wheelhouse')
  expect(await readFile(journalOf(newer), 'utf8')).toBe(newerJournal)
  await heir.close()

  await writeFile(join(dataFolder, 'runs.json'), '{"version":1,"da')
  expect((await open()).runs.history.list()).toMatchObject([
    { id: damaged.id, status: 'interrupted' },
    { id: torn.id, status: 'interrupted' },
    { id: finished.id, status: 'succeeded', goal: 'Do it' },
  ])
})

test('a message in a takeover outlives a crash, and no password in it reaches the disk', async (context) => {
  const { start, host, written } = await vaultEngine(context)
  const keypad = `<button style="position: fixed; inset: 0" onclick="$('pin').value = 'otter' + 'paddles'">Key</button>`
  const script = inTurn({ type: 'ask_person', reason: 'Please sign in' })
  const { run, reaches, person, events, requests } = await start(`<input id=pin type=password>${keypad}`, script)
  const bytesSealed = async () => (await stat(join(host.dataFolder, 'runs', run.id, 'messages.sealed'))).size
  await reaches('needs_person')
  await run.takeControl()
  run.message('I will use otterpaddles')
  await expect.poll(() => events.at(-1)).toMatchObject({ text: 'I will use otterpaddles' })
  await expect.poll(bytesSealed).toBeGreaterThan(0)
  const ofOne = await bytesSealed()
  expect(await written()).not.toContain('otterpaddles')

  await person.click(5, 5)
  run.message('I used otterpaddles, now take the blue one')
  await expect.poll(() => events.at(-1)).toMatchObject({ text: 'I used [secret], now take the blue one' })
  await expect.poll(bytesSealed).toBeGreaterThan(ofOne)
  await run.journal.sync()

  const heir = await (await snapshot(host)).open()
  await (await heir.resume(run)).ending()
  expect(requests.at(-1)?.messages).toEqual(['I will use [secret]', 'I used [secret], now take the blue one'])

  await run.handBack()
  await run.journal.sync()
  expect(await written()).toContain('I will use [secret]')
})
