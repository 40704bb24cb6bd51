import { mkdir } from 'node:fs/promises'
import { resolve } from 'node:path'
import { erase, replaceFile } from '#main/base/store/files'
import { withEngine } from '../engine/with-engine.ts'
import { onEndSignal } from '../terminal/exit.ts'
import { Acts } from './acts.ts'
import { readArguments } from './arguments.ts'
import { notPossible, openingOf, ShellBrowser } from './browser.ts'
import { askKeeper } from './control-client.ts'
import { serveControl } from './control-server.ts'
import { checkFlags, StartFlags } from './flags.ts'
import { lastStep, openLog } from './log.ts'
import { type Result, success } from './result.ts'
import { type Place, placeOf, readState, type State } from './state.ts'

const PING_MS = 10_000

const inUse = ({ name }: Place): Error =>
  new Error(`The session "${name}" is already running. Act on it, or end it with session-end.`)

/** The state of a dead session is replaced. */
async function claim(place: Place, state: State): Promise<void> {
  await mkdir(place.folder, { recursive: true })
  const earlier_steps = lastStep(openLog(state.log))
  const earlier = readState(place)
  if (typeof earlier === 'object' && (await askKeeper(earlier, '/ping', {}, PING_MS))?.line.live) throw inUse(place)
  await replaceFile(place.stateFile, `${JSON.stringify({ ...state, earlier_steps }, null, 2)}\n`)
}

function isHeldBy(place: Place, token: string): boolean {
  const state = readState(place)
  return typeof state === 'object' && state.token === token
}

/** A promise, and the function that resolves it. */
function latch<Value = void>(): [Promise<Value>, (value: Value) => void] {
  let open!: (value: Value) => void
  return [new Promise((resolve) => (open = resolve)), open]
}

/** Holds a named session until it is ended, is left idle, or is stopped by the operator. */
export async function keepSession(argv: string[], onStarted: (result: Result) => Promise<unknown>): Promise<void> {
  const given = readArguments(argv)
  const flags = checkFlags(StartFlags, given)
  const place = placeOf(given.flags)
  const { name: session, url, viewport } = flags
  const opening = { ...openingOf(`Shell: ${session}`, flags), idleMs: flags['idle-ttl-ms'] }
  const log = resolve(flags.log ?? place.defaultLog)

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
  await claim(place, { session, pid: process.pid, control_port: port, token, log, url, viewport })

  const hadName = await withEngine(async (client) => {
    const browser = await ShellBrowser.open(client, opening, viewport)
    // Of two that start at once, both find the name free, and the one that wrote last has it.
    if (!isHeldBy(place, token)) return browser.close().then(() => false)
    onOpened(browser)
    onEndSignal(() => end())
    const { runId, watchEndpoint } = browser
    await onStarted(
      success({ session, session_dir: place.folder, url, viewport, control_port: port, log, runId, watchEndpoint }),
    )
    await Promise.race([browser.ended, askedToEnd])
    live = false
    await browser.close()
    await acts.settled
    return true
  }).catch(async (error: unknown) => {
    if (isHeldBy(place, token)) await erase(place.stateFile)
    return notPossible(error)
  })
  if (!hadName) throw inUse(place)
  onOver()
  await control.close()
}
