import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as delay } from 'node:timers/promises'
import { Pool } from 'undici'
import { freePort } from '#test/support/free-port'
import { query, startPostgres } from '#test/support/postgres'

const TOKEN = 'the-token-of-the-benchmark-and-of-nothing-else'

export async function end(child: ChildProcess, signal: NodeJS.Signals = 'SIGTERM') {
  if (child.kill(signal)) await once(child, 'exit')
}

export async function until(holds: () => boolean | Promise<boolean>, everyMs = 20) {
  while (!(await holds())) await delay(everyMs)
}

/** Calls a route such as `POST /jobs`. */
function caller(url: string) {
  const pool = new Pool(url)
  const headers = { authorization: `Bearer ${TOKEN}` }
  return async (route: string, body?: object) => {
    const [method, path] = route.split(' ') as ['GET' | 'POST', string]
    const reply = await pool.request({ method, path, headers, body: body && JSON.stringify(body) })
    const text = await reply.body.text()
    if (reply.statusCode >= 300) throw new Error(`${route}: ${reply.statusCode} ${text}`)
    return text && JSON.parse(text)
  }
}

/** A PostgreSQL that syncs its writes, and servers and workers of the built product, each in a process of its own. */
export async function openFleet() {
  const postgres = await startPostgres({ syncs: true })
  const home = await mkdtemp(join(tmpdir(), 'wheelhouse-bench-'))
  const children: ChildProcess[] = []

  function wheelhouse(args: string[], variables: object) {
    const env = { ...process.env, WHEELHOUSE_HOME: home, ...variables }
    const child = spawn(process.execPath, ['out/main/cli.cjs', ...args], { env, stdio: ['ignore', 'pipe', 'ignore'] })
    children.push(child)
    return child
  }

  async function startServer(database: string, { leaseMs = 15_000, port = 0 } = {}) {
    port ||= await freePort()
    const args = ['serve', '--json', '--queue', database, '--port', String(port), '--lease-ms', String(leaseMs)]
    const child = wheelhouse(args, { SERVER_TOKEN: TOKEN })
    const { url } = JSON.parse((await once(createInterface(child.stdout), 'line'))[0])
    return { child, port, url: url as string, ask: caller(url) }
  }

  function startWorker(url: string, concurrency: number) {
    const variables = { API_BASE_URL: url, API_TOKEN: TOKEN, POLL_INTERVAL_MS: 50, MAX_CONCURRENCY: concurrency }
    const child = wheelhouse(['worker'], variables)
    child.stdout.resume()
    return child
  }

  async function close() {
    await Promise.all(children.map((child) => end(child, 'SIGKILL')))
    await Promise.all([postgres.close(), rm(home, { recursive: true, force: true })])
  }

  return { postgres, startServer, startWorker, close }
}

export type Fleet = Awaited<ReturnType<typeof openFleet>>
export type Server = Awaited<ReturnType<Fleet['startServer']>>

export async function countOpenJobs(database: string): Promise<number> {
  const sql = `SELECT count(*)::int FROM wheelhouse.jobs WHERE status IN ('queued', 'running', 'waiting')`
  return (await query(database, sql))[0].count
}

/** Does `work` for 0 to `count` - 1, so many at once. */
export async function inLanes(count: number, lanes: number, work: (index: number, lane: number) => Promise<unknown>) {
  let next = 0
  await Promise.all(
    Array.from({ length: lanes }, async (_, lane) => {
      while (next < count) await work(next++, lane)
    }),
  )
}
