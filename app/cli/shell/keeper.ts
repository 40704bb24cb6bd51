import { mkdir } from 'node:fs/promises'
import { resolve } from 'node:path'
import { z } from 'zod'
import { SerialQueue } from '#main/base/queues'
import { erase, replaceFile } from '#main/base/store/files'
import { withEngine } from '../engine/with-engine.ts'
import { onEndSignal } from '../terminal/exit.ts'
import { readArguments } from './arguments.ts'
import { notPossible, openRequestOf, ShellBrowser } from './browser.ts'
import { askKeeper } from './control-client.ts'
import { type Call, serveControl } from './control-server.ts'
import { ActFlags, checkFlags, StartFlags } from './flags.ts'
import { lastStep, logged, openLog } from './log.ts'
import { perform } from './perform.ts'
import { type Result, success } from './result.ts'
import { type SessionPaths, sessionPathsOf, readState, type State } from './state.ts'
import { readStep } from './step.ts'

const ActRequest = z.object({ argv: z.array(z.string()), cwd: z.string(), archive: z.string().optional() })

/** A named session's acts, one after the other, each with its line in the log. */
export class Acts {
  readonly #log: string
  readonly #timeoutMs: number | undefined
  readonly #browser: Promise<ShellBrowser>
  readonly #queue = new SerialQueue()

  constructor(log: string, timeoutMs: number | undefined, browser: Promise<ShellBrowser>) {
    this.#log = log
    this.#timeoutMs = timeoutMs
    this.#browser = browser
  }

  get settled(): Promise<unknown> {
    return this.#queue.settled
  }

  add({ body, remark, gone }: Call): Promise<Result> {
    const { argv, ...surroundings } = ActRequest.parse(body)
    const given = readArguments(argv)
    return this.#queue.add(() =>
      logged(this.#log, given, async () => {
        const { flags, step } = readStep(ActFlags, given, surroundings)
        const timeoutMs = flags['timeout-ms'] ?? this.#timeoutMs
        const browser = await this.#browser
        return browser.attend(remark, () => perform(browser, step, { timeoutMs, gone }))
      }),
    )
  }
}

const PING_MS = 10_000

const inUse = ({ name }: SessionPaths): Error =>
  new Error(`The session "${name}" is already running. Act on it, or end it with session-end.`)

/** The state of a dead session is replaced. */
async function claim(paths: SessionPaths, state: State): Promise<void> {
  await mkdir(paths.folder, { recursive: true })
  const earlier_steps = lastStep(openLog(state.log))
  const earlier = readState(paths)
  if (typeof earlier === 'object' && (await askKeeper(earlier, '/ping', {}, PING_MS))?.line.live) throw inUse(paths)
  await replaceFile(paths.stateFile, `${JSON.stringify({ ...state, earlier_steps }, null, 2)}\n`)
}

function isHeldBy(paths: SessionPaths, token: string): boolean {
  const state = readState(paths)
  return typeof state === 'object' && state.token === token
}

/** A promise, and the function that resolves it. */
function latch<Value = void>(): [Promise<Value>, (value: Value) => void] {
  let open!: (value: Value) => void
  return [new Promise((resolve) => (open = resolve)), open]
}

/**
 * The keeper: the background process that holds a named session until it is ended, left idle, or stopped by the
 * operator.
 */
export async function keepSession(argv: string[], onStarted: (result: Result) => Promise<unknown>): Promise<void> {
  const given = readArguments(argv)
  const flags = checkFlags(StartFlags, given)
  const paths = sessionPathsOf(given.flags)
  const { name: session, url, viewport } = flags
  const opening = { ...openRequestOf(`Shell: ${session}`, flags), idleMs: flags['idle-ttl-ms'] }
  const log = resolve(flags.log ?? paths.defaultLog)

  const [opened, onOpened] = latch<ShellBrowser>()
  const [askedToEnd, end] = latch()
  const [over, onOver] = latch()
  let live = true
  const acts = new Acts(log, flags['timeout-ms'], opened)
  const control = await serveControl({
    '/ping': () => Promise.resolve(success({ live })),
    '/act': (call) => acts.add(call),
    '/end': () => {
      end()
      return over.then(() => success({}))
    },
  })
  const { port, token } = control
  await claim(paths, { session, pid: process.pid, control_port: port, token, log, url, viewport })

  const hadName = await withEngine(async (client) => {
    const browser = await ShellBrowser.open(client, opening, viewport)
    // Of two that start at once, both find the name free, and the one that wrote last has it.
    if (!isHeldBy(paths, token)) return browser.close().then(() => false)
    onOpened(browser)
    onEndSignal(() => end())
    const { runId, watchEndpoint } = browser
    await onStarted(
      success({ session, session_dir: paths.folder, url, viewport, control_port: port, log, runId, watchEndpoint }),
    )
    await Promise.race([browser.ended, askedToEnd])
    live = false
    await browser.close()
    await acts.settled
    return true
  }).catch(async (error: unknown) => {
    if (isHeldBy(paths, token)) await erase(paths.stateFile)
    return notPossible(error)
  })
  if (!hadName) throw inUse(paths)
  onOver()
  await control.close()
}
