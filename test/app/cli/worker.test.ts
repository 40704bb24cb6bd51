import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { type Route, serveSite } from '#test/support/site'
import { terminal } from './command.ts'

type Body = Record<string, unknown>

/** An API that knows the fixed routes and nothing else. `statusOf` answers the reports. */
async function serveApi(jobs: (Body & { id: string })[], statusOf: (id: string, report: Body) => number) {
  const heard: (Body & { route: string })[] = []
  const queue = [...jobs]
  const answer =
    (reply: (body: Body) => number | object | undefined): Route =>
    async (request, response) => {
      const body = (await json(request)) as Body
      heard.push({ ...body, route: request.url!, token: request.headers.authorization })
      const given = reply(body) ?? 204
      if (typeof given === 'number') response.writeHead(given).end()
      else response.end(JSON.stringify(given))
    }
  const reports = jobs.flatMap(({ id }) =>
    ['heartbeat', 'actions', 'finish'].map((kind) => [`/jobs/${id}/${kind}`, answer((body) => statusOf(id, body))]),
  )
  const { origin } = await serveSite({
    '/jobs/claim': answer(() => queue.shift()),
    '/agent-executor/decide': answer(() => ({ action: { type: 'complete', result: 'Seen' }, reasoning: '' })),
    ...Object.fromEntries(reports),
  })
  return { origin, heard, at: (route: string) => heard.filter((each) => each.route === route) }
}

test('a worker with a .env works for an API that is not ours, and drains at SIGTERM', async () => {
  const site = await serveSite({ '/': `<input id=n><button onclick="report(n.value)">Pay now</button>` })
  const pay = (text: string) => [
    { type: 'type', selector: 'input', text },
    { type: 'click', selector: 'button' },
  ]
  const common = { url: site.url, session_id: 'session', task_id: 'task', approve: 'all', lease_ms: 30_000 }
  const api = await serveApi(
    [
      { ...common, id: 'lost', execution_mode: 'scenario', steps: pay('lost') },
      { ...common, id: 'asks', steps: pay('asks'), approve: 'ask' },
      { ...common, id: 'broken', url: 'file:///etc/passwd', steps: [] },
      { ...common, id: 'fixed', execution_mode: 'scenario', steps: pay('fixed') },
      { ...common, id: 'goal', execution_mode: 'autonomous', goal: 'Look' },
    ],
    (id, { step }) => (id === 'lost' && step === 2 ? 409 : 200),
  )
  const { cwd, wheelhouse, survivors } = await terminal()
  const dotEnv = `# Rack 1\r\nAPI_BASE_URL=${api.origin}/\r\nAPI_TOKEN="a-token"\r\nRUNNER_ID=file\r\nHEADLESS=\r\nMAX_CONCURRENCY=1\r\n`
  await writeFile(join(cwd, '.env'), `\uFEFF${dotEnv}`, 'utf16le')
  const worker = wheelhouse(['worker'], { RUNNER_ID: 'rack-1', POLL_INTERVAL_MS: '50' })

  await expect
    .poll(() => api.at('/jobs/goal/finish'), { timeout: 50_000 })
    .toMatchObject([{ status: 'succeeded', result: 'Seen' }])
  expect(site.reports).toEqual(['fixed'])
  expect(api.at('/jobs/lost/finish')).toEqual([])
  expect(api.at('/jobs/asks/finish')).toMatchObject([
    { status: 'failed', error: expect.stringContaining('needs a person') },
  ])
  expect(api.at('/jobs/broken/finish')).toMatchObject([{ status: 'failed', error: expect.stringContaining('url') }])
  expect(api.at('/jobs/fixed/actions')).toMatchObject(
    pay('fixed').flatMap((action, index) => [
      { runner_id: 'rack-1', step: index + 1, action, phase: 'intent' },
      { runner_id: 'rack-1', step: index + 1, action, phase: 'outcome', ok: true },
    ]),
  )
  expect(api.at('/agent-executor/decide')).toMatchObject([
    { session_id: 'session', task_id: 'task', goal: 'Look', screenshot_base64: expect.any(String) },
  ])
  expect(new Set(api.heard.map(({ token }) => token))).toEqual(new Set(['Bearer a-token']))

  worker.child.kill()
  const { code } = await worker.exited
  // Windows has no SIGTERM to catch.
  if (process.platform === 'win32') return
  expect([code, worker.lines().at(-1)]).toMatchObject([0, { msg: 'The worker has stopped', runner: 'rack-1' }])
  expect(await survivors(worker.child.pid!)).toEqual([])
})

test('bad settings are named', async () => {
  const { wheelhouse } = await terminal()
  const [worker, server] = await Promise.all([
    wheelhouse(['worker'], { MAX_CONCURRENCY: 'many' }).exited,
    wheelhouse(['serve', '--model', 'openai:x']).exited,
  ])
  expect(worker).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/API_BASE_URL: Set it.*MAX_CONCURRENCY: Give a whole/),
  })
  expect(server).toMatchObject({ code: 2, stderr: expect.stringContaining('--model goes with --queue') })
})
