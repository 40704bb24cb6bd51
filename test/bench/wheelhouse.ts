import { randomUUID } from 'node:crypto'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import type { Action } from '#shared/model/actions'
import { serveBuilt } from '#test/support/serve-built'
import { listen } from './pages.ts'

/** The built product, as `wheelhouse serve` in a process of its own, with journals and history pictures on. */
export async function startWheelhouse(cli?: string) {
  const home = await mkdtemp(join(tmpdir(), 'wheelhouse-bench-'))
  const { client, pid, close: stop } = await serveBuilt(home, randomUUID(), cli)
  await client.call('settings.update', { decisionTimeoutSeconds: 3600, maxSteps: 10_000, concurrentRuns: 20 })

  /** Starts a run whose decide endpoint is the benchmark, and resolves at its first observation. */
  async function open(pageUrl: string) {
    let asked = Promise.withResolvers<string>()
    let reply: ((action: Action) => void) | undefined
    const { server, origin: baseUrl } = await listen((request, response) => {
      reply = (action) => response.setHeader('content-type', 'application/json').end(JSON.stringify({ action }))
      void json(request).then((body) => asked.resolve((body as { observation: string }).observation))
    })
    const request = { goal: 'Bench', url: pageUrl, vision: 'off', approve: 'all' } as const
    const started = await client.call('runs.start', { ...request, decider: { kind: 'endpoint', baseUrl } })
    return {
      ...started,
      first: await asked.promise,
      /** Without an action, waits for the next request. */
      act(action?: Action) {
        asked = Promise.withResolvers()
        if (action) reply?.(action)
        return asked.promise
      },
      async close() {
        await client.call('runs.stop', started)
        server.close()
      },
    }
  }

  async function close() {
    await stop()
    await rm(home, { recursive: true, force: true })
  }

  return { home, client, pid, open, close }
}

export type Wheelhouse = Awaited<ReturnType<typeof startWheelhouse>>
