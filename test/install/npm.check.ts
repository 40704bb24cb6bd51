/** Installs `npm pack`'s file, or the git URL that WHEELHOUSE_TEST_FROM names, and uses it on the Node that runs npm. */

import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, readdir, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { promisify } from 'node:util'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { needsElectron } from '#test/e2e/electron'
import { refOf, serveDecider } from '#test/support/decide-endpoint'
import { needs } from '#test/support/needs'
import { type Postgres, startPostgres } from '#test/support/postgres'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'
import { openWindowWith, takeTheTour } from './window.ts'

const { npm_node_execpath: node, npm_execpath: npm } = z
  .object({ npm_node_execpath: z.string(), npm_execpath: z.string() })
  .parse(process.env)

const project = await mkdtemp(join(tmpdir(), 'wheelhouse-install-'))
const cli = join(project, 'node_modules/wheelhouse/out/main/cli.cjs')
const run = (args: string[], options = {}) => promisify(execFile)(node, args, options)

async function pack() {
  await run([npm, 'pack', '--pack-destination', project])
  return join(project, ...(await readdir(project)))
}

beforeAll(async () => {
  await run([npm, 'install', '--prefix', project, process.env.WHEELHOUSE_TEST_FROM ?? (await pack())], { cwd: project })
})
afterAll(() => rm(project, { recursive: true, force: true, maxRetries: 5 }))

test('it brings its licences, and neither sources nor the embedded model', async () => {
  const files = await readdir(join(project, 'node_modules/wheelhouse'))
  expect(files).toEqual(['CHANGELOG.md', 'LICENSE', 'README.md', 'out', 'package.json', 'resources'])
  expect(await readdir(join(cli, '..'))).toContain('third-party-licenses.md')
  expect(await readdir(join(project, 'node_modules'))).not.toContain('node-llama-cpp')
})

test('`wheelhouse run` reaches a goal', async () => {
  const cwd = await temporaryFolder()
  const site = await serveSite({ '/': `<button onclick="report('opened'); this.after('12 crates')">Open</button>` })
  const decider = await serveDecider((request, index) =>
    index === 0
      ? { type: 'click', ref: refOf(request, 'button "Open"') }
      : { type: 'complete', result: /\d+ crates/.exec(request.observation)?.[0] },
  )
  const flags = ['--json', '--goal', 'Count the crates', '--url', site.url, '--decider', decider.url]
  const { stdout } = await run([cli, 'run', ...flags], { cwd, env: { ...process.env, WHEELHOUSE_HOME: cwd } })
  expect(JSON.parse(stdout.trim().split('\n').at(-1)!)).toMatchObject({ status: 'succeeded', result: '12 crates' })
  expect(site.reports).toEqual(['opened'])
})

describe('with PostgreSQL', () => {
  let postgres: Postgres
  needs('the queue', async () => (postgres = await startPostgres()).close, 60_000)

  test('`wheelhouse serve --queue` takes a job', async () => {
    const cwd = await temporaryFolder()
    const env = { ...process.env, WHEELHOUSE_HOME: cwd, WHEELHOUSE_VAULT_KEY: 'a long passphrase', LOG_LEVEL: 'warn' }
    const args = [cli, 'serve', '--json', '--port', '0', '--queue', await postgres.newDatabase()]
    const server = spawn(node, args, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] })
    const exited = once(server, 'exit')
    onTestFinished(async () => {
      server.kill()
      await exited
    })
    const [line] = await once(createInterface(server.stdout), 'line')
    const { url, token } = JSON.parse(line)
    const body = JSON.stringify({ url: 'https://shop.example', steps: [{ type: 'read' }] })
    const headers = { authorization: `Bearer ${token}` }
    const { id } = await (await fetch(`${url}/jobs`, { method: 'POST', headers, body })).json()
    expect(await (await fetch(`${url}/jobs/${id}`, { headers })).json()).toMatchObject({ status: 'queued' })
  })
})

describe('with a desktop', () => {
  needsElectron()

  test('`wheelhouse app` opens the window, where the person takes over and hands back', async () => {
    await takeTheTour(await openWindowWith([node, cli, 'app'], await temporaryFolder()))
  })
})
