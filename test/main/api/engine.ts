import { once } from 'node:events'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { WebSocket } from 'ws'
import { socketChannel } from '#main/base/loopback/sockets'
import { openEngine } from '#main/engine'
import type { Host } from '#main/host'
import { Client } from '#shared/commands/client'
import { browsers } from '#test/support/browsers'
import { serveDecider } from '#test/support/decide-endpoint'
import { startModelProcess, startPdfProcess, startScriptProcess } from '#test/support/script-process'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'

export async function testHost() {
  const root = await temporaryFolder()
  const rendererFolder = join(root, 'renderer')
  await mkdir(join(rendererFolder, 'assets'), { recursive: true })
  await writeFile(join(rendererFolder, 'index.html'), '<title>The UI</title>')
  await writeFile(join(rendererFolder, 'assets', 'ui.js'), '// The script')
  return {
    version: '1.2.3',
    dataFolder: join(root, 'data'),
    resourcesFolder: join(import.meta.dirname, '../../../resources'),
    rendererFolder,
    notify() {},
    keepAwake: () => () => {},
    startScriptProcess,
    startPdfProcess,
    startModelProcess,
    copySecret: vi.fn(async (_secret: string) => {}),
    openFile: vi.fn(async () => {}),
  } satisfies Host
}

export async function testEngine() {
  const host = await testHost()
  const engine = await openEngine(host, { browsers })
  onTestFinished(() => engine.close())
  return { host, engine, client: new Client(engine.connect()) }
}

/** Rejects with the status of a refusal. */
export async function openSocket(url: string, headers: Record<string, string> = {}) {
  const socket = new WebSocket(url.replace('http', 'ws'), { headers })
  await once(socket, 'open')
  return socket
}

export async function viewClient(viewUrl: string) {
  return new Client(socketChannel(await openSocket(`${viewUrl}ws`, { origin: new URL(viewUrl).origin })))
}

/** Starts a run on this page, and resolves when its agent has asked for the person. */
export async function waitingRun(client: Client, page = '<h1>Sign in</h1>') {
  const site = await serveSite({ '/': page })
  const decider = await serveDecider(() => ({ type: 'ask_person', reason: 'Please sign in' }))
  const started = await client.call('runs.start', {
    goal: 'Sign in',
    url: site.url,
    decider: { kind: 'endpoint', baseUrl: decider.url },
  })
  for await (const events of client.watch('runs.events', started)) {
    if (events.some((event) => event.type === 'state' && event.state.phase === 'needs_person'))
      return { ...started, site }
  }
  throw new Error('The run ended without asking for the person')
}
