import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { on, once } from 'node:events'
import { createRequire } from 'node:module'
import { createInterface } from 'node:readline'
import { setTimeout as delay } from 'node:timers/promises'
import { WebSocket } from 'ws'
import { connectToOwner } from '#main/api/transport/remote'
import { Client } from '#shared/commands/client'

const VAULT_KEY = randomUUID()

/** Playwright's launcher holds the app's start up until it has attached, so this one only opens a DevTools port. */
export function launchElectron(args: string[], home: string) {
  const { ELECTRON_RUN_AS_NODE: _, ...inherited } = process.env
  const switches = ['--remote-debugging-port=0', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])]
  const electron: string = createRequire(import.meta.url)('electron')
  const startedAt = Date.now()
  const child = spawn(electron, [...args, ...switches], {
    env: { ...inherited, WHEELHOUSE_HOME: home, WHEELHOUSE_VAULT_KEY: VAULT_KEY },
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  const exited = once(child, 'exit')
  const port = new Promise<string>((resolve, reject) => {
    createInterface(child.stderr).on('line', (line) => {
      const found = /^DevTools listening on ws:\/\/[\d.]+:(\d+)/.exec(line)?.[1]
      if (found) resolve(found)
    })
    exited.then(() => reject(new Error('Electron ended as it started. Is there a display?')), reject)
  })

  async function pageAddress(): Promise<string> {
    const response = await fetch(`http://127.0.0.1:${await port}/json/list`)
    const targets = (await response.json()) as { type: string; url: string; webSocketDebuggerUrl: string }[]
    const page = targets.find(({ type, url }) => type === 'page' && /^(wheelhouse|file):/.test(url))
    return page?.webSocketDebuggerUrl ?? delay(200).then(pageAddress)
  }

  /** Runs a function in the window. */
  async function evaluate<Args extends unknown[], Result>(
    work: (...args: Args) => Result,
    ...values: Args
  ): Promise<Awaited<Result>> {
    const socket = new WebSocket(await pageAddress())
    await once(socket, 'open')
    const params = {
      expression: `(${String(work)})(...${JSON.stringify(values)})`,
      awaitPromise: true,
      returnByValue: true,
    }
    socket.send(JSON.stringify({ id: 1, method: 'Runtime.evaluate', params }))
    const { value: [message] = [] } = await on(socket, 'message', { signal: AbortSignal.timeout(60_000) }).next()
    socket.close()
    const { result, error } = JSON.parse(String(message))
    // The page is listed a moment before its document is there.
    if (/execution context/i.test(error?.message ?? '')) return delay(200).then(() => evaluate(work, ...values))
    if (error || result.exceptionDetails) throw new Error(JSON.stringify(error ?? result.exceptionDetails))
    return result.result.value
  }

  async function close() {
    // Asked to quit, the app might ask back. Its browser ends when their pipe closes.
    child.kill('SIGKILL')
    await exited
  }

  return { pid: child.pid!, startedAt, evaluate, close }
}

/** The built desktop app, with a client of its engine. */
export async function openApp(home: string, args: string[] = []) {
  const app = launchElectron(['.', ...args], home)
  const connect = async (): Promise<Client> => {
    const link = await connectToOwner(home)
    return link ? new Client(link.channel) : delay(200).then(connect)
  }
  const client = await connect()
  await client.call('settings.update', { decisionTimeoutSeconds: 3600, maxSteps: 10_000, concurrentRuns: 10 })
  const show = (fragment: string) => app.evaluate((hash) => void (location.hash = hash), fragment)
  return { ...app, client, show }
}

export type App = Awaited<ReturnType<typeof openApp>>

export async function withApp<Result>(home: string, work: (app: App) => Promise<Result>, args: string[] = []) {
  const app = await openApp(home, args)
  try {
    return await work(app)
  } finally {
    await app.close()
  }
}
