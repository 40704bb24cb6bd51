import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdir, readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { findOwner } from '#main/base/store/lock'
import { PROVIDERS } from '#main/models/providers'
import { type Script, serveDecider } from '#test/support/decide-endpoint'
import { serveSite } from '#test/support/site'
import { temporaryFolder } from '#test/support/temporary-folder'

const CLI = join(import.meta.dirname, '../../../out/main/cli.cjs')
const NO_KEYS = Object.fromEntries(Object.values(PROVIDERS).map(({ keyVariable }) => [keyVariable, undefined]))
const isLinux = process.platform === 'linux'

type Printed = { event: string } & Record<string, unknown>

/** A data folder of its own, and a way to run the built command in it. */
export async function terminal() {
  const cwd = await temporaryFolder()
  const home = join(cwd, 'home')
  const browserProfiles = join(cwd, 'tmp')
  await mkdir(browserProfiles)
  const owner = () => findOwner(home)
  onTestFinished(async () => {
    const left = await owner()
    if (left) process.kill(left.pid)
    await expect.poll(owner).toBeNull()
  })

  function wheelhouse(args: string[], env: NodeJS.ProcessEnv = {}) {
    const child = spawn(process.execPath, [CLI, ...args], {
      cwd,
      env: { ...process.env, ...NO_KEYS, WHEELHOUSE_HOME: home, ...(isLinux && { TMPDIR: browserProfiles }), ...env },
    })
    onTestFinished(() => void child.kill())
    const output = { stdout: '', stderr: '' }
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text))
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text))
    const lines = () =>
      output.stdout
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line) as Printed)
    async function printed(event: string) {
      await expect.poll(() => lines().map((line) => line.event)).toContain(event)
      return lines().find((line) => line.event === event)!
    }
    const exited = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }))
    return { child, lines, printed, exited }
  }

  /** `run` on a page, with a scripted decide endpoint. */
  async function run(script: Script, { page = '<h1>Start</h1>', flags = ['--json'], env = {} } = {}) {
    const site = await serveSite({ '/': page })
    const decider = await serveDecider(script)
    return {
      site,
      decider,
      ...wheelhouse(['run', '--goal', 'Do it', '--url', site.url, '--decider', decider.url, ...flags], env),
    }
  }

  async function statuses() {
    const { stdout } = await wheelhouse(['runs', 'list', '--json']).exited
    return (JSON.parse(stdout) as { status: string }[]).map(({ status }) => status)
  }

  /** The command lines of this engine and of its browsers, where they still run. Only Linux shows them. */
  async function survivors(enginePid: number) {
    const pids = isLinux ? (await readdir('/proc')).filter((name) => /^\d+$/.test(name)) : []
    const commands = await Promise.all(pids.map((pid) => readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')))
    return commands.filter(
      (line, index) => line.includes(browserProfiles) || (line && pids[index] === String(enginePid)),
    )
  }

  return { cwd, home, owner, wheelhouse, run, statuses, survivors }
}

/** A script that holds back its `complete` until `finish` is called. */
export function heldScript() {
  const asked = Promise.withResolvers<void>()
  const finished = Promise.withResolvers<void>()
  async function script() {
    asked.resolve()
    await finished.promise
    return { type: 'complete' }
  }
  return { script, asked: asked.promise, finish: finished.resolve }
}
