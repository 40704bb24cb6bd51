import { expect, onTestFinished } from 'vitest'
import { openServer, type ServerOptions } from '#main/fleet/server/server'
import { workerSettings } from '#main/fleet/worker/settings'
import { Worker } from '#main/fleet/worker/worker'
import { needs } from '#test/support/needs'
import { type Postgres, startPostgres } from '#test/support/postgres'
import { testHost } from '../api/engine.ts'

let postgres: Postgres

export function needsPostgres() {
  needs('the fleet', async () => {
    postgres = await startPostgres()
    return () => postgres.close()
  })
  return () => postgres
}

/** Calls a route such as `POST /jobs`. */
export function caller(url: string, token: string) {
  return async (route: string, body?: object, headers = {}) => {
    const [method, path] = route.split(' ')
    const response = await fetch(url + path!, {
      method,
      headers: { authorization: `Bearer ${token}`, ...headers },
      body: body && JSON.stringify(body),
    })
    const text = await response.text()
    return { status: response.status, text, body: /^[[{]/.test(text) ? JSON.parse(text) : undefined }
  }
}

export async function startServer(options: Partial<ServerOptions> = {}) {
  const postgresUrl = options.postgresUrl ?? (await postgres.newDatabase())
  const log: string[] = []
  const logging = { level: 'info', stream: { write: (line: string) => log.push(line) } } as const
  const server = await openServer(await testHost(), { logging, ...options, postgresUrl })
  onTestFinished(() => server.close())
  const ask = caller(server.url, server.token)
  const job = async (id: string) => (await ask(`GET /jobs/${id}`)).body
  return {
    ...server,
    postgresUrl,
    log,
    ask,
    job,
    submit: async (request: object): Promise<string> => {
      const { status, body } = await ask('POST /jobs', request)
      expect(status, body.error).toBe(200)
      return body.id
    },
    reaches: async (id: string, status: string) => {
      await expect.poll(() => job(id)).toMatchObject({ status })
      return job(id)
    },
  }
}

export async function startWorker({ url, token }: { url: string; token: string }, variables = {}) {
  const log: string[] = []
  const settings = workerSettings({ API_BASE_URL: url, API_TOKEN: token, POLL_INTERVAL_MS: '20', ...variables })
  const host = await testHost()
  const worker = new Worker(host, settings, { write: (line) => log.push(line) })
  const ended = worker.work()
  onTestFinished(async () => {
    worker.drain()
    worker.drain()
    await ended.catch(() => {})
  })
  return { worker, host, ended, log, said: (words: string) => expect.poll(() => log.join()).toContain(words) }
}
