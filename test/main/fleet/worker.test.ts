import { readdir } from 'node:fs/promises'
import type { ServerResponse } from 'node:http'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ACCOUNT, serveAccountSite, signInSteps } from '#test/support/account-site'
import { serveModel } from '#test/support/model-server'
import { query } from '#test/support/postgres'
import { serveSite } from '#test/support/site'
import { lineTo } from '#test/support/line'
import { needsPostgres, startServer, startWorker } from './fleet.ts'

needsPostgres()

const click = (selector: string) => ({ type: 'click', selector })

/** A page whose step `wait` lasts until `open` is called. Its button reports that it has paid. */
async function serveGate() {
  const waiting: ServerResponse[] = []
  const site = await serveSite({
    '/': `<button onclick="report('paid')">Pay</button><script>fetch('/gate').then(() => document.body.append('Open'))</script>`,
    '/gate': (_, response) => waiting.push(response),
  })
  const steps = [{ type: 'wait', text: 'Open' }, click('button')]
  const visits = (count: number) => expect.poll(() => waiting.length).toBe(count)
  return { ...site, job: { url: site.url, steps }, visits, open: () => waiting.forEach((response) => response.end()) }
}

test('a job has its own context, secrets and files, and the next has none of them', async () => {
  const server = await startServer({ passphrase: 'a passphrase' })
  const site = await serveAccountSite(
    `<p>Welcome ${ACCOUNT.password}</p><a href=/invoice download>Invoice</a>
     <input type=file onchange="files[0].text().then((text) => document.body.append('Got ' + text))">`,
    {
      '/invoice': (_, response) => response.setHeader('content-disposition', 'attachment; filename=7.txt').end('Owed'),
    },
  )
  const granted = await server.submit({
    url: site.url,
    steps: [
      ...signInSteps('shop'),
      { type: 'upload', selector: 'input', files: ['list.txt'] },
      { type: 'wait', text: 'Got pears' },
      click('a'),
      { type: 'read' },
    ],
    credentials: [{ name: 'shop', origins: [site.origin], ...ACCOUNT }],
    files: [{ name: 'list.txt', base64: btoa('pears') }],
  })
  const next = await server.submit({ url: site.url, steps: signInSteps('shop') })
  const { log } = await startWorker(server, { MAX_CONCURRENCY: '1', JOBS_PER_BROWSER: '2' })

  const job = await server.reaches(granted, 'succeeded')
  expect(job).toMatchObject({ result: expect.stringContaining('Welcome [secret]'), downloads: ['7.txt'] })
  expect((await server.ask(`GET /jobs/${granted}/downloads/7.txt`)).body.base64).toBe(btoa('Owed'))
  expect((await server.ask(`GET /jobs/${granted}/actions`)).body).toHaveLength(14)
  expect((await server.reaches(next, 'failed')).error).toMatch(/^Step 1, type: .*no account "shop"/)
  await server.reaches(await server.submit({ url: site.url, steps: [click('[name=username]')] }), 'succeeded')

  const [{ text }] = await query(server.postgresUrl, `SELECT database_to_xml(true, false, '') AS text`)
  expect(text + log.join() + server.log.join()).not.toContain('marker-')
})

test("a goal gets the whole agent from the server's model, with the check of its ending", async () => {
  const site = await serveSite({ '/': `<input id=n><button onclick="report(n.value); this.append('!')">Save</button>` })
  const decisions = [
    [{ type: 'type', selector: 'input', text: 'Ada' }, click('button')],
    [{ type: 'complete', result: 'Saved' }],
  ]
  const { model, requests, checks } = await serveModel('openai-compatible', (index) => ({
    tool: 'act',
    args: JSON.stringify({ reasoning: 'So', note: 'The name is Ada', actions: decisions[index] }),
  }))
  const server = await startServer({ decider: { kind: 'model', model } })
  await startWorker(server)
  const job = await server.reaches(await server.submit({ url: site.url, goal: 'Save the name' }), 'succeeded')
  expect(job).toMatchObject({ result: 'Saved', verified: true })
  expect([site.reports, requests.length, checks.length]).toEqual([['Ada'], 2, 1])
  expect(JSON.stringify(requests[1])).toContain('The name is Ada')
})

test('a worker that is cut off begins nothing, and its job is done once, by another', async () => {
  const server = await startServer({ leaseMs: 2000 })
  const [site, line] = [await serveGate(), await lineTo(server)]
  const id = await server.submit(site.job)
  const first = await startWorker({ ...server, url: line.url }, { RUNNER_ID: 'first', MAX_CONCURRENCY: '1' })
  await site.visits(1)
  await expect.poll(async () => (await server.ask(`GET /jobs/${id}/actions`)).body).toHaveLength(1)
  line.cut()
  site.open()
  await server.reaches(id, 'queued')

  await startWorker(server, { RUNNER_ID: 'second' })
  await site.visits(2)
  line.mend()
  await first.said('A job has lost its lease')
  site.open()
  expect(await server.reaches(id, 'succeeded')).toMatchObject({ runner_id: 'second', attempts: 2 })
  expect(site.reports).toEqual(['paid'])
})

test('draining sees a job through, gives back one that waits for a person, and takes no other', async () => {
  const server = await startServer()
  const site = await serveGate()
  const person = { type: 'ask_person', reason: 'Sign in' }
  const working = await server.submit(site.job)
  const untouched = await server.submit({ url: site.url, steps: [person] })
  const paid = await server.submit({ url: site.url, steps: [click('button'), person] })
  const beyond = await server.submit(site.job)
  const { worker, ended } = await startWorker(server)
  for (const id of [untouched, paid])
    expect(await server.reaches(id, 'waiting')).toMatchObject({ reason: 'Sign in', needs_person: true })

  worker.drain()
  await server.reaches(untouched, 'queued')
  await server.reaches(paid, 'interrupted')
  site.open()
  await ended
  expect(await server.job(working)).toMatchObject({ status: 'succeeded' })
  expect(await server.job(beyond)).toMatchObject({ status: 'queued', attempts: 0 })
})

test('a cancelled job stops, and a worker whose token is revoked ends, keeping what it had downloaded', async () => {
  const server = await startServer({ leaseMs: 3000 })
  const site = await serveGate()
  const { body: made } = await server.ask('POST /tokens', { name: 'rack' })
  const { said, ended, host } = await startWorker({ url: server.url, token: made.token })
  const cancelled = await server.submit(site.job)
  await site.visits(1)
  await server.ask(`POST /jobs/${cancelled}/cancel`)
  site.open()
  await said('A job has lost its lease')
  expect(site.reports).toEqual([])

  const { url } = await serveSite({ '/': '<a href="data:,Owed" download=7.txt>Invoice</a>' })
  const id = await server.submit({ url, steps: [click('a'), { type: 'ask_person', reason: 'Look' }] })
  await server.reaches(id, 'waiting')
  await server.ask(`DELETE /tokens/${made.id}`)
  await expect(ended).rejects.toThrow('Check API_TOKEN')
  expect(await readdir(join(host.dataFolder, 'job-downloads', id))).toEqual(['7.txt'])
})

test('the database keeps no secret of a job: not one that is plain to see, nor one that only its run shows', async () => {
  const server = await startServer({ passphrase: 'a passphrase' })
  const site = await serveSite({
    '/': '<input id=a><input id=p type=password><button onclick="report(p.value + location.search)">Add</button>',
  })
  const steps = ['#a', '#p'].map((selector) => ({ type: 'type', selector, text: 'marker-typed-1' }))
  const id = await server.submit({ url: `${site.url}?api_key=marker-key-2`, steps: [...steps, click('button')] })
  const stored = async () =>
    (await query(server.postgresUrl, `SELECT database_to_xml(true, false, '') AS text`))[0].text
  expect(await stored()).not.toContain('marker-key')
  await startWorker(server)
  await server.reaches(id, 'succeeded')
  expect(site.reports).toEqual(['marker-typed-1?api_key=marker-key-2'])
  expect(await stored()).not.toContain('marker-')
})
