import { expect, test } from 'vitest'
import { serveModel } from '#test/support/model-server'
import { query } from '#test/support/postgres'
import { caller, needsPostgres, startServer } from './fleet.ts'

const postgres = needsPostgres()

const URL = 'https://shop.example.com/'
const STEPS = [{ type: 'click', selector: '#pay' }]
const JOB = { url: URL, steps: STEPS }
const A = { runner_id: 'a' }
const B = { runner_id: 'b' }
const intent = (action: object, step = 1) => ({ ...A, step, action, phase: 'intent' })

test('a job goes from the queue to its end, and only the holder of its lease is heard', async () => {
  const { ask, submit, job } = await startServer()
  expect((await ask('POST /jobs/claim', A)).status).toBe(204)
  const id = await submit(JOB)
  expect(await job(id)).toMatchObject({ status: 'queued' })

  const { body: claim } = await ask('POST /jobs/claim', A)
  expect(claim).toMatchObject({ id, task_id: id, execution_mode: 'scenario', ...JOB, approve: 'all', lease_ms: 15_000 })
  expect((await ask('POST /jobs/claim', B)).status).toBe(204)
  expect((await ask(`POST /jobs/${id}/heartbeat`, B)).status).toBe(409)
  expect((await ask(`POST /jobs/${id}/heartbeat`, { ...A, attempt: 2 })).status).toBe(409)
  expect((await ask(`DELETE /jobs/${id}`)).status).toBe(409)
  const outcome = { ...intent(STEPS[0]!), phase: 'outcome', ok: false, error: 'No \0 such', duration_ms: 30 }
  for (const report of [intent(STEPS[0]!), intent(STEPS[0]!), outcome]) await ask(`POST /jobs/${id}/actions`, report)
  expect((await ask(`GET /jobs/${id}/actions`)).body).toMatchObject([{ phase: 'intent' }, { error: 'No \0 such' }])

  await ask(`POST /jobs/${id}/finish`, { ...A, status: 'succeeded', result: { total: 3 } })
  expect(await job(id)).toMatchObject({ status: 'succeeded', result: '{"total":3}', runner_id: 'a', attempts: 1 })
  expect((await ask(`POST /jobs/${id}/finish`, { ...A, status: 'failed' })).status).toBe(409)
  const { text: metrics } = await ask('GET /metrics')
  for (const line of [
    'wheelhouse_jobs{status="queued"} 0',
    'wheelhouse_queue_wait_seconds_count 1',
    'wheelhouse_step_seconds_sum{action="click"} 0.03',
    'wheelhouse_failed_steps_total{action="click"} 1',
    'wheelhouse_finished_jobs_total{status="succeeded"} 1',
  ])
    expect(metrics).toContain(line)
  await ask(`DELETE /jobs/${id}`)
  expect((await ask(`GET /jobs/${id}`)).status).toBe(404)
})

test('priorities, idempotency keys, cancelling and pages', async () => {
  const { ask, submit, job } = await startServer()
  const low = await submit({ ...JOB, priority: -1 })
  const [first, second, cancelled] = [await submit(JOB), await submit(JOB), await submit({ ...JOB, priority: 9 })]
  const keyed = { url: URL, goal: 'Pay', priority: 5, idempotency_key: 'invoice 7' }
  const [high, ...twins] = await Promise.all([1, 2, 3].map(() => submit(keyed)))
  expect(twins).toEqual([high, high])
  expect((await ask('POST /jobs', JOB, { 'idempotency-key': 'invoice 7' })).status).toBe(422)
  await ask(`POST /jobs/${cancelled}/cancel`)

  const claimed = []
  for (const _ of Array(5)) claimed.push((await ask('POST /jobs/claim', A)).body)
  expect(claimed.map((claim) => claim?.id)).toEqual([high, first, second, low, undefined])
  expect(claimed[0]).toMatchObject({ execution_mode: 'autonomous', goal: 'Pay' })

  await ask(`POST /jobs/${first}/cancel`, { only_if_queued: true })
  expect(await job(first)).toMatchObject({ status: 'running' })
  await ask(`POST /jobs/${first}/cancel`)
  expect((await ask(`POST /jobs/${first}/actions`, intent(STEPS[0]!))).status).toBe(409)

  const { body: page } = await ask('GET /jobs?status=running&limit=2')
  const { body: rest } = await ask(`GET /jobs?status=running&limit=2&cursor=${page.next}`)
  expect([...page.jobs, ...rest.jobs].map(({ id }) => id)).toEqual([high, second, low])
  expect(rest.next).toBeNull()
})

test('two servers hand each job out once, and hold a site to its limit', async () => {
  const one = await startServer()
  const other = await startServer({ postgresUrl: one.postgresUrl })
  await one.ask('PUT /limits', { site: 'https://www.example.com/x', limit: 3 })
  for (const url of [URL, 'https://example.org/']) for (const _ of Array(10)) await one.submit({ ...JOB, url })
  const claimAll = async () =>
    (await Promise.all(Array.from({ length: 30 }, (_, n) => [one, other][n % 2]!.ask('POST /jobs/claim', A)))).flatMap(
      ({ body }) => body ?? [],
    )

  const claims = await claimAll()
  expect(new Set(claims.map(({ id }) => id)).size).toBe(13)
  expect(claims.filter(({ url }) => url === URL)).toHaveLength(3)
  const statuses = await Promise.all(
    [one, other].map(({ url }) => caller(url, one.token)('GET /health').then(({ status }) => status)),
  )
  expect(statuses).toEqual([200, 200])
  await other.ask(`POST /jobs/${claims.find(({ url }) => url === URL).id}/cancel`)
  expect(await claimAll()).toMatchObject([{ url: URL }])
})

test('a lapsed job goes to another worker only if nothing with consequences had begun', async () => {
  const { ask, submit, reaches, postgresUrl } = await startServer({ leaseMs: 6000 })
  async function lapsing(action: object, more = {}) {
    const id = await submit(JOB)
    await ask('POST /jobs/claim', A)
    await ask(`POST /jobs/${id}/actions`, { ...intent(action), ...more })
    return id
  }
  const typed = await lapsing({ type: 'type', text: 'Ada' })
  const linked = await lapsing(STEPS[0]!, { consequential: false })
  const clicked = await lapsing(STEPS[0]!)
  const entered = await lapsing({ type: 'type', text: 'Ada\n' })
  await query(postgresUrl, 'UPDATE wheelhouse.jobs SET lease_until = now()')

  for (const id of [clicked, entered]) expect(await reaches(id, 'interrupted')).toMatchObject({ needs_person: true })
  for (const id of [typed, linked]) await reaches(id, 'queued')
  expect((await ask(`POST /jobs/${typed}/actions`, intent(STEPS[0]!, 2))).status).toBe(409)
  const next = async () => (await ask('POST /jobs/claim', B)).body?.id
  expect(new Set([await next(), await next(), await next()])).toEqual(new Set([typed, linked, undefined]))

  await ask(`POST /jobs/${clicked}/retry`)
  await ask(`POST /jobs/${entered}/cancel`)
  expect((await ask(`POST /jobs/${entered}/retry`)).status).toBe(409)
  expect((await ask(`GET /jobs/${clicked}`)).body).toMatchObject({ status: 'queued', error: null })
})

test('a token opens only the routes of its role, until it is revoked', async () => {
  const { ask, url, submit } = await startServer()
  const [{ body: made }, { body: second }] = [
    await ask('POST /tokens', { name: 'a' }),
    await ask('POST /tokens', { name: 'b' }),
  ]
  const asWorker = caller(url, made.token)
  const id = await submit(JOB)
  const { body: document } = await ask('GET /openapi.json')
  const open = []
  for (const [path, methods] of Object.entries(document.paths))
    for (const method of Object.keys(methods as object)) {
      const route = `${method.toUpperCase()} ${path.replace(/\{\w+\}/g, id)}`
      expect((await caller(url, 'wrong')(route)).status).toBe(401)
      if ((await asWorker(route)).status !== 403) open.push(path)
    }
  expect(open).toEqual([
    '/jobs/claim',
    '/jobs/{id}/heartbeat',
    '/jobs/{id}/actions',
    '/jobs/{id}/finish',
    '/agent-executor/decide',
  ])
  for (const [, name] of JSON.stringify(document).matchAll(/"\$ref":"([^"]*)"/g))
    expect(document.components.schemas).toHaveProperty([name!.replace('#/components/schemas/', '')])

  await asWorker('POST /jobs/claim', A)
  expect((await caller(url, second.token)(`POST /jobs/${id}/heartbeat`, A)).status).toBe(409)
  expect((await ask('GET /jobs', undefined, { origin: 'https://evil.example' })).status).toBe(403)
  await ask(`DELETE /tokens/${made.id}`)
  expect((await asWorker(`POST /jobs/${id}/heartbeat`, A)).status).toBe(401)
})

test('secrets are sealed in the database, go only with their own job, and are erased at its end', async () => {
  const credentials = [{ name: 'shop', origins: [URL], username: 'marker-user', password: 'marker-password' }]
  const plain = await startServer()
  expect((await plain.ask('POST /jobs', { ...JOB, credentials })).body.error).toContain('WHEELHOUSE_VAULT_KEY')
  const { postgresUrl } = plain
  const { ask, submit } = await startServer({ postgresUrl, passphrase: 'one' })
  await expect(startServer({ postgresUrl, passphrase: 'two' })).rejects.toThrow('as on the other servers')

  const id = await submit({ ...JOB, credentials, idempotency_key: 'k' })
  await submit(JOB)
  const dump = `SELECT database_to_xml(true, false, '') AS text`
  const [{ text }] = await query(postgresUrl, dump)
  expect(text).toContain('#pay')
  expect(text + (await ask(`GET /jobs/${id}`)).text).not.toMatch(/marker-|bWFya2Vy/)
  expect((await ask('POST /jobs/claim', A)).body.credentials).toMatchObject([{ password: 'marker-password' }])
  expect((await ask('POST /jobs/claim', A)).body.credentials).toEqual([])
  await ask(`POST /jobs/${id}/finish`, { ...A, status: 'failed' })
  expect(await query(postgresUrl, 'SELECT FROM wheelhouse.jobs WHERE sealed_grants IS NOT NULL')).toEqual([])
})

test('what is wrong with a job is said when it is sent', async () => {
  const { ask } = await startServer()
  const routine =
    'format: wheelhouse-routine\nversion: 1\nname: R\nurl: https://example.com\nsteps: [{kind: check, text: "{{n}}"}]\n'
  const withFile = `${routine}parameters: [{name: n, type: file}]`
  for (const [request, words] of [
    [{ url: URL }, 'Give one of goal, steps and routine'],
    [{ steps: STEPS }, 'url: Give the start page'],
    [{ ...JOB, url: 'file:///etc/passwd' }, 'url'],
    [{ ...JOB, priorty: 1 }, 'priorty'],
    [{ url: URL, steps: [{ type: 'wait', ms: 1 }, { type: 'click' }] }, 'steps.1: The click action needs a target'],
    [{ ...JOB, files: [{ name: '../x', base64: '' }] }, 'not a path'],
    [{ routine: `${routine}parameters: [{name: n}]` }, 'needs a value'],
    [{ routine: withFile, params: { n: import.meta.filename } }, "one of the job's files"],
  ] as const)
    expect(await ask('POST /jobs', request)).toMatchObject({ status: 400, text: expect.stringContaining(words) })
  expect((await ask('POST /jobs/claim', { ...A, more: 'x'.repeat(2 ** 21) })).status).toBe(413)
  expect((await ask('GET /jobs/7')).status).toBe(404)
})

test('its model decides for a worker that knows only the decide endpoint', async () => {
  const args = JSON.stringify({ shortExplanation: 'It is there', actions: [{ type: 'click', ref: 'e2' }] })
  const { model, requests } = await serveModel('openai-compatible', () => ({ tool: 'act', args }))
  const { ask, postgresUrl } = await startServer({ decider: { kind: 'model', model } })
  const request = {
    session_id: 's',
    task_id: 't',
    goal: 'Pay',
    current_url: URL,
    previous_actions: STEPS,
    error: 'Gone',
  }
  const { body } = await ask('POST /agent-executor/decide', { ...request, observation: '- button "Pay" [ref=e2]' })
  expect(body).toMatchObject({ action: { type: 'click', ref: 'e2' }, reasoning: 'It is there', goal_achieved: false })
  expect(JSON.stringify(requests[0])).toMatch(/#pay.*FAILED.*Error: Gone/)
  const without = await startServer({ postgresUrl })
  expect((await without.ask('POST /agent-executor/decide', request)).body.error).toContain('no model')
})

test('a crash of PostgreSQL is a 503, and costs no job and no lease', async () => {
  const { ask, submit, log, postgresUrl } = await startServer()
  const [held, queued] = [await submit(JOB), await submit(JOB)]
  await ask('POST /jobs/claim', A)
  await postgres().kill()
  for (const route of ['GET /health', `GET /jobs/${held}`]) expect((await ask(route)).status).toBe(503)
  expect((await ask(`POST /jobs/${held}/actions`, intent(STEPS[0]!))).status).toBe(503)
  await expect.poll(() => log.join()).toContain('The leases cannot be checked')
  await postgres().start()
  await expect.poll(async () => (await ask(`POST /jobs/${held}/heartbeat`, A)).status).toBe(200)
  expect((await ask('POST /jobs/claim', B)).body).toMatchObject({ id: queued })

  await query(postgresUrl, 'INSERT INTO wheelhouse.migrations VALUES (99)')
  await expect(startServer({ postgresUrl })).rejects.toThrow('newer Wheelhouse')
})
