import { randomUUID } from 'node:crypto'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Action } from '#shared/model/actions'
import { serveBuilt } from '#test/support/serve-built'
import { startSite } from '../../sites/site.ts'
import { runSteps } from '../routines/runs.ts'
import type { Chore } from './campaign-chores.ts'
import { type Passage, serveProxy } from './proxy.ts'

/** Undefined lets the request through. */
type Interference = (passage: Passage, kind: 'write' | 'page') => Promise<void> | undefined

/** An app, a proxy and an engine that serve one chore alone, with that chore saved as a routine. */
export async function setStage(chore: Chore, cli: string | undefined) {
  const { app, startsSignedInAt, inputs } = chore
  await using owned = new AsyncDisposableStack()
  const home = owned.adopt(await mkdtemp(join(tmpdir(), 'wheelhouse-campaign-')), (folder) =>
    rm(folder, { recursive: true, force: true, maxRetries: 5 }),
  )
  const site = owned.adopt(await startSite(app.name), (each) => each.stop())

  let values = inputs.map((name) => `taught-${name}`)
  let interfere: Interference | undefined
  const proxy = await serveProxy(new URL(site.url).origin, app.sessionCookie, async (passage) => {
    const { method, path, body, isPage, forward, relay } = passage
    const isWrite = method === 'POST' && app.saves.test(path) && values.some((value) => body.includes(value))
    await ((isWrite || isPage ? interfere?.(passage, isWrite ? 'write' : 'page') : undefined) ?? forward().then(relay))
  })
  owned.defer(proxy.close)

  const passphrase = randomUUID()
  let engine = await serveBuilt(home, passphrase, cli)
  owned.defer(() => engine.close())

  const { username, password } = site
  await engine.client.call('credentials.add', { name: 'site', origins: [proxy.origin], username, password })
  const signInPage = site.url.replace(new URL(site.url).origin, proxy.origin)
  const login = startsSignedInAt ? 'site' : null
  const teach = (url: string, actions: Action[]) =>
    runSteps(engine, { goal: chore.name, url, login, steps: actions.map((action) => ({ action })) })
  if (login) await teach(signInPage, app.signIn)
  let pages = 0
  interfere = (_, kind) => void (pages += Number(kind === 'page'))
  const { runId } = await (startsSignedInAt
    ? teach(proxy.origin + startsSignedInAt, chore.steps(values))
    : teach(signInPage, [...app.signIn, ...chore.steps(values)]))
  const parameters = inputs.map((name, index) => ({ name, value: values[index] ?? '' }))
  const routine = await engine.client.call('routines.saveRun', { runId, name: chore.name, parameters })

  const cleanup = owned.move()
  return {
    chore,
    routine,
    login,
    proxy,
    /** How many documents the routine loads. */
    pages,
    records: () => app.records(site.data),
    /** Starts the engine again if it has been killed. */
    async client() {
      if (engine.isKilled()) {
        await engine.close()
        engine = await serveBuilt(home, passphrase, cli)
      }
      return engine.client
    },
    killEngine: () => engine.kill(),
    isKilled: () => engine.isKilled(),
    /** For the next replay. */
    prepare(next: string[], interference: Interference) {
      app.tidy?.(site.data)
      ;[values, interfere] = [next, interference]
    },
    [Symbol.asyncDispose]: () => cleanup.disposeAsync(),
  }
}

export type Stage = Awaited<ReturnType<typeof setStage>>
