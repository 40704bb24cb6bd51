/** Has the built product write a data folder, and keeps it as the fixture of this version. */

import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { homedir, tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import type { Client } from '#shared/commands/client'
import type { Action } from '#shared/model/actions'
import type { Permit } from '#shared/model/approvals'
import type { Trigger } from '#shared/model/triggers'
import { serveBuilt } from '#test/support/serve-built'
import manifest from '../../package.json' with { type: 'json' }
import { listen } from '../bench/pages.ts'
import * as fixture from './data-folder.ts'
import { ACCOUNT, type Answers, type HandedOut, HOME, inJson, PASSPHRASE, type Question } from './data-folder.ts'
import { byHand, chase, fileLedger } from './procedures.ts'

const release = join(fixture.RELEASES, manifest.version)
assert.ok(!existsSync(release), `${release} is what that release wrote. Raise the version in package.json first.`)

/** They tell of this machine, and an engine does without them. */
const LEFT_OUT = ['engine.log', 'lock']

const site = fixture.billingSite([])
const { origin: url } = await listen((request, response) => void site(request, response))

interface Course {
  status?: string
  /** What each yes allows beyond itself. */
  allows?: Permit | 'always' | 'nothing'
}

async function approveToEnd(client: Client, runId: string, { status = 'succeeded', allows = 'always' }: Course = {}) {
  const beyond = allows === 'always' ? { always: true } : allows === 'nothing' ? {} : { permit: allows }
  for await (const events of client.watch('runs.events', { runId })) {
    for (const state of events.flatMap((event) => (event.type === 'state' ? event.state : []))) {
      if (state.phase === 'finished') assert.equal(state.status, status, state.error ?? runId)
      assert.notEqual(state.phase, 'needs_person', JSON.stringify(state))
      if (state.phase !== 'needs_approval') continue
      await client.call('runs.answerApproval', { runId, approvalId: state.id, approved: true, ...beyond })
    }
  }
}

async function runGoal(
  client: Client,
  goal: string,
  actions: Action[],
  { path = '', ...course }: Course & { path?: string } = {},
) {
  const left = [...actions]
  const { origin: baseUrl } = await listen((_, response) =>
    response
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify({ action: left.shift(), reasoning: goal })),
  )
  const decider = { kind: 'endpoint', baseUrl } as const
  const { runId } = await client.call('runs.start', { goal, url: url + path, decider, vision: 'off', login: 'Billing' })
  await approveToEnd(client, runId, course)
  return runId
}

async function record(client: Client) {
  const { runId } = await client.call('recordings.start', { url, login: 'Billing' })
  for await (const view of client.watch('view.state', { runId })) if (view.tabs[0]?.title === 'Billing') break
  // A move has a keyframe only once there is a frame.
  for await (const _ of client.watch('view.frames', { runId })) break
  for (const down of [true, false]) {
    const input = { kind: 'button', x: 20, y: 20, button: 'left', down, clicks: 1 } as const
    await client.call('view.input', { runId, input: { ...input, modifiers: [] } })
  }
  // Typing gives up a picture that is still being taken.
  for await (const view of client.watch('recordings.watch', { runId })) if (view?.moves[0]?.keyframe) break
  for (const key of '77')
    for (const down of [true, false])
      await client.call('view.input', { runId, input: { kind: 'key', key, code: '', keyCode: 0, down, modifiers: [] } })
  await client.call('recordings.stop', { runId })
  await client.call('recordings.setIntent', { recordingId: runId, intent: 'Look up an invoice' })
  await client.call('recordings.compile', { recordingId: runId })
}

async function runBatch(client: Client, fileName: string, rows: string) {
  const file = { routine: 'Remind', fileName, base64: btoa(`invoice\n${rows}\n`) }
  const options = { login: 'Billing', approve: 'all' } as const
  const batch = await client.call('batches.start', { ...file, options, skipsProblems: true })
  for await (const state of client.watch('batches.watch', batch)) if (state.batch.status !== 'running') break
  return batch
}

async function runChores(client: Client) {
  await client.call('routines.create', { name: 'By hand', procedure: byHand(url) })
  await client.call('routines.create', { name: 'Chase', procedure: chase(url) })
  await client.call('routines.create', { name: 'File the ledger', procedure: fileLedger(url) })
  const chasing = await client.call('routines.run', { routine: 'Chase', login: 'Billing' })
  await approveToEnd(client, chasing.runId, { allows: 'nothing' })
  const filing = await client.call('routines.run', { routine: 'File the ledger', login: 'Billing', approve: 'all' })
  await approveToEnd(client, filing.runId, { status: 'failed' })

  await runGoal(client, 'Look at the key', [{ type: 'complete' }], { path: '/key' })
  for (const [id, allows] of [
    ['rates', 'lookup'],
    ['star', 'site'],
  ] as const)
    await runGoal(client, `Press ${id}`, [{ type: 'click', selector: `#${id}` }, { type: 'complete' }], {
      path: '/ledger',
      allows,
    })
}

/** Sets off a trigger of each kind but time. That of the folder is then paused, since a copy's files look new. */
async function setOffTriggers(client: Client) {
  async function until({ id }: Trigger, holds: (trigger: Trigger) => boolean) {
    for await (const { triggers } of client.watch('triggers.watchList', {}))
      if (triggers.some((each) => each.id === id && holds(each))) return
  }
  const common = { routine: 'Remind', login: 'Billing', approve: 'all', timeZone: 'Europe/Berlin' } as const

  const folder = join(home, 'watched')
  await mkdir(folder)
  const watcher = await client.call('triggers.add', { ...common, start: { kind: 'folder', folder, quietSeconds: 1 } })
  await writeFile(join(folder, 'wrong.csv'), 'invoice\nno number\n')
  await until(watcher, ({ failedFiles }) => failedFiles.length > 0)
  await writeFile(join(folder, 'landed.csv'), 'invoice\n2047\n')
  await until(watcher, ({ last }) => last?.status === 'succeeded')
  await client.call('triggers.setPaused', { triggerId: watcher.id, isPaused: true })

  const address = await client.call('triggers.add', { ...common, start: { kind: 'address' } })
  const headers = {
    authorization: `Bearer ${address.token}`,
    'content-type': 'application/json',
    'idempotency-key': 'first',
  }
  const call = await fetch(address.url!, { method: 'POST', headers, body: '{"invoice": 2048}' })
  assert.equal(call.status, 202)
  await until(address, ({ last }) => last?.status === 'succeeded')
  return { triggerToken: address.token!, callPath: new URL(call.headers.get('location')!).pathname }
}

/** They come last, so that no alert waits for them. With `takesAnswers`, an engine would connect at its start. */
async function addDestinations(client: Client) {
  const { origin } = await listen((_, response) => response.end())
  const mail = { to: ['ada@billing.example'], from: 'wheelhouse@billing.example', password: 'not-a-real-password' }
  const { hostname: host, port } = new URL(origin)
  await client.call('alerts.add', { name: 'Mail', settings: { kind: 'email', ...mail, host, port: Number(port) } })
  await client.call('alerts.add', {
    name: 'Chat',
    settings: { kind: 'webhook', url: `${origin}/hook`, format: 'slack' },
  })
  await client.call('alerts.add', {
    name: 'Phone',
    settings: { kind: 'ntfy', server: origin, topic: 'not-a-real-topic' },
  })
  await client.call('alerts.test', { name: 'Chat' })
}

async function work(client: Client): Promise<HandedOut> {
  await client.call('settings.update', {
    theme: 'dark',
    maxSteps: 42,
    model: { provider: 'anthropic', name: 'a-model' },
  })
  await client.call('settings.setApiKey', { provider: 'anthropic', apiKey: 'not-a-real-key' })
  await client.call('credentials.add', { name: 'billing', origins: [url], ...ACCOUNT, totp: 'JBSWY3DPEHPK3PXP' })
  await client.call('environments.save', { name: 'Staging', urls: { billing: 'https://staging.billing.example/' } })
  await client.call('environments.save', { name: 'Keyed', urls: { billing: `${url}/?api_key=fixture-4Rt81xLq0Zb7` } })
  await client.call('accounts.store', {
    name: 'Old',
    origin: 'https://archive.example',
    username: 'grace',
    password: 'fixture-Vn73p?k',
  })
  await client.call('accounts.rename', { name: 'Old', to: 'Archive' })

  await runGoal(client, 'Sign in', [...fixture.signInSteps, { type: 'complete' }])
  await client.call('logins.setTerms', { name: 'Billing', terms: { approve: 'step', scripts: true } })
  await runGoal(client, 'Finde die Größe 📦', [{ type: 'fail', reason: 'There is none.' }], { status: 'failed' })
  const runId = await runGoal(client, 'Remind them of invoice 2041', [
    { type: 'click', selector: 'a' },
    { type: 'type', selector: 'input', text: '2041' },
    { type: 'click', selector: 'button' },
    { type: 'complete', result: 'Sent' },
  ])

  const routine = 'Remind'
  const parameters = [{ name: 'invoice', value: '2041', type: 'number' as const }]
  const { procedure } = await client.call('routines.saveRun', { runId, name: routine, parameters })
  const steps = [...procedure.steps.slice(1), { kind: 'check', id: 'sent', text: 'The reminder is sent.' } as const]
  await client.call('routines.update', { routine, base: 1, procedure: { ...procedure, steps } })
  const timing = { when: 'every 29 February at 9', timeZone: 'Europe/Berlin' }
  await client.call('schedules.add', { routine, ...timing, values: { invoice: '7' }, login: 'Billing' })

  await runBatch(client, 'due.csv', '2042\nno number')
  await client.call('batches.delete', await runBatch(client, 'deleted.csv', '2044'))
  const mistyped = await runBatch(client, 'mistyped.csv', '2045\n2o46')
  for await (const { rows } of client.watch('batches.watch', mistyped)) {
    await client.call('batches.correct', { ...mistyped, row: rows[1]!.number, values: { invoice: '2046' } })
    break
  }
  await record(client)
  await runChores(client)
  const trigger = await setOffTriggers(client)

  const tour = await client.call('runs.startTour', {})
  await client.call('runs.stop', { runId: tour.runId })
  await approveToEnd(client, tour.runId, { status: 'stopped' })

  await addDestinations(client)
  return { ...trigger, mcpToken: (await client.call('mcp.setup', {})).token }
}

/** Everything that can be asked about what is stored. */
async function questionsFor(client: Client) {
  const questions: Question[] = []
  const add = (name: Question['name'], input = {}) => questions.push({ name, input })
  for (const kind of ['runs', 'routines', 'schedules', 'environments', 'approvals', 'credentials', 'logins'] as const)
    add(`${kind}.list`)
  for (const kind of ['accounts', 'triggers', 'alerts'] as const) add(`${kind}.list`)
  add('accounts.uses')
  add('alerts.topic', { name: 'Phone' })
  add('batches.preview', { routine: 'Remind', fileName: 'again.csv', base64: btoa('invoice\n2044') })
  add('settings.get')
  add('settings.hasApiKey', { provider: 'anthropic' })
  add('credentials.username', { name: 'billing' })
  add('recordings.watchList')

  for (const { id: runId, isDemonstration } of await client.call('runs.list', {})) {
    add('runs.events', { runId })
    for await (const events of client.watch('runs.events', { runId }))
      for (const event of events) if (event.type === 'picture') add('runs.picture', { runId, step: event.step })
    if (!isDemonstration) continue
    add('recordings.watch', { runId })
    for await (const view of client.watch('recordings.watch', { runId })) {
      for (const { keyframe } of view!.moves)
        if (keyframe !== null) add('recordings.keyframe', { recordingId: runId, keyframe })
      break
    }
  }
  for (const { name: routine, version: latest } of await client.call('routines.list', {})) {
    for (let version = 1; version <= latest; version++) add('routines.get', { routine, version })
    add('memory.list', { routine })
    add('memory.listUndone', { routine })
    add('batches.list', { routine })
    for (const { id: batchId } of await client.call('batches.list', { routine })) add('batches.watch', { batchId })
  }
  return questions
}

async function withEngine<Result>(home: string, task: (client: Client) => Promise<Result>) {
  const { client, close } = await serveBuilt(home, PASSPHRASE)
  return task(client).finally(close)
}

const home = await realpath(await mkdtemp(join(tmpdir(), 'wheelhouse-fixture-')))
try {
  const handedOut = await withEngine(home, work)
  // A second engine answers, so that the answers are of what is on the disk.
  const kept = await withEngine(home, async (client) => {
    const answers: Answers['answers'] = []
    for (const question of await questionsFor(client))
      answers.push({ ...question, answer: await fixture.ask(client, question) })
    return { writtenAt: Date.now(), answers, handedOut } satisfies Answers
  })
  for (const name of LEFT_OUT) await rm(join(home, name), { recursive: true, force: true })
  await fixture.copyData(home, join(release, 'data'), [home, HOME])
  await writeFile(join(release, 'answers.json'), `${JSON.stringify(kept, null, 1).replaceAll(inJson(home), HOME)}\n`)
} finally {
  await rm(home, { recursive: true, force: true })
}

const files = (await readdir(release, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile())
for (const { parentPath, name } of files) {
  const text = await readFile(join(parentPath, name), 'utf8')
  for (const path of [basename(home), homedir(), process.cwd()])
    assert.ok(!text.includes(inJson(path)), `${name} names ${path}`)
}
console.log(`Wrote ${files.length} files into ${release}`)
