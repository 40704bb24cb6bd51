import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { get, type IncomingMessage } from 'node:http'
import { delimiter, join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import which from 'which'
import { needs } from './needs.ts'

/** Where `.ci/run` installs them. */
const INSTALLED = join(import.meta.dirname, '../../node_modules/.cache/servers/bin')

async function findServerProgram(name: string) {
  const program = await which(name, { path: [INSTALLED, process.env.PATH].join(delimiter), nothrow: true })
  if (!program) throw new Error(`${name} is not installed. Debian or conda-forge has it.`)
  return program
}

export function needsServerProgram(name: string) {
  needs(name, async () => {
    await findServerProgram(name)
  })
}

/** Runs a server until the test ends. In between, it can be stopped and started again. */
export async function runServerProgram(name: string, args: string[], healthUrl: string) {
  const program = await findServerProgram(name)
  let end: (() => Promise<unknown>) | undefined

  async function start() {
    // Without the developer's variables, which could make it relay what it gets.
    const child = spawn(program, args, { env: {} })
    const closed = once(child, 'close')
    let log = ''
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk))
    end = () => (child.kill('SIGKILL'), closed)
    const answers = async () => ((await once(get(healthUrl), 'response'))[0] as IncomingMessage).destroy()
    await vi.waitFor(async () => child.exitCode !== null || answers(), { timeout: 30_000 })
    if (child.exitCode !== null) throw new Error(`${name} did not start: ${log}`)
  }

  async function stop() {
    await end?.()
  }

  onTestFinished(stop)
  await start()
  return { start, stop }
}
