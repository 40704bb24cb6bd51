import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { freePort } from '#test/support/free-port'

const START_MS = 120_000
const POLL_MS = 100
const KEPT_OUTPUT = 4000

type Options = Pick<SpawnOptions, 'env' | 'uid' | 'gid'>

/** A port, a password and an empty folder for one start of an app, and the processes that it runs there. */
export async function createInstance(installation: string, signInPath: string, stopped: AbortSignal) {
  const port = await freePort()
  const origin = `http://127.0.0.1:${port}`
  const url = origin + signInPath
  const folder = await mkdtemp(join(tmpdir(), 'wheelhouse-site-'))
  const running = new Map<ChildProcess, Promise<unknown>>()

  // Each command leads a process group, so that this also ends the workers that it has forked.
  function killAll() {
    for (const { pid } of running.keys()) {
      try {
        if (pid) process.kill(-pid, 'SIGKILL')
      } catch {
        // The group has just ended by itself.
      }
    }
  }
  stopped.addEventListener('abort', killAll)

  /** Resolves to the end of the command's output. */
  function run(program: string, args: string[], { env, ...user }: Options = {}) {
    stopped.throwIfAborted()
    const child = spawn(program, args, {
      ...user,
      cwd: folder,
      env: { PATH: process.env.PATH, LANG: 'C.UTF-8', HOME: folder, TMPDIR: folder, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    })
    let output = ''
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (chunk) => (output = (output + chunk).slice(-KEPT_OUTPUT)))
    const ended = new Promise<string>((resolve, reject) => {
      child.on('error', reject).on('close', (code, signal) => {
        running.delete(child)
        if (code === 0) resolve(output)
        else reject(new Error(`${program} ended with ${signal ?? `code ${code}`}.\n${output}`))
      })
    })
    running.set(child, ended)
    return ended
  }

  async function write(path: string, text: string) {
    await mkdir(dirname(join(folder, path)), { recursive: true })
    await writeFile(join(folder, path), text)
  }

  async function untilAnswering() {
    const signal = AbortSignal.any([stopped, AbortSignal.timeout(START_MS)])
    while (!(await fetch(url, { signal }).catch(() => undefined))?.ok) {
      if (signal.aborted) throw new Error(`${url} did not answer within ${START_MS / 1000} seconds.`)
      await delay(POLL_MS)
    }
  }

  return {
    /** The folder that the app's `install` filled. */
    installation,
    folder,
    port,
    origin,
    url,
    password: `Pw-${randomBytes(8).toString('hex')}`,
    run,
    /** Starts the server, and resolves once it shows the sign-in page. */
    serve: (...command: Parameters<typeof run>) => Promise.race([run(...command), untilAnswering()]),
    /** Rejects with the server's last output if that fails. */
    untilServerEnds: () => Promise.all(running.values()),
    write,
    async [Symbol.asyncDispose]() {
      killAll()
      await Promise.allSettled(running.values())
      await rm(folder, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}

export type Instance = Awaited<ReturnType<typeof createInstance>>
