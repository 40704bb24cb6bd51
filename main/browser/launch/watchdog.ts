import { ChildProcess, spawn } from 'node:child_process'
import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import { z } from 'zod'

const Started = z.object({ process: z.instanceof(ChildProcess) })

/** `read` returns when the engine has gone. The browser leads a process group. */
const KILL_WHEN_ORPHANED = 'read line; kill -s KILL -- "-$0"'

function watch(browser: ChildProcess): void {
  const [, , , commands, events] = browser.stdio
  const watchdog = spawn('/bin/sh', ['-c', KILL_WHEN_ORPHANED, String(browser.pid)], {
    stdio: ['pipe', 'ignore', 'ignore', commands, events],
    detached: true,
  })
  // Node pauses a stream that it gives to a child.
  for (const pipe of [commands, events]) if (pipe && 'resume' in pipe) pipe.resume()
  watchdog.on('error', () => {}).unref()
  browser.once('exit', () => watchdog.kill('SIGKILL'))
}

/**
 * When its DevTools pipe closes, Chromium sends the requests that were held, and only then quits. So a second process
 * keeps the pipe open, and kills the browser if the engine dies. Windows kills a process's children by itself.
 * `argument` tells the browser that `launch` starts from other child processes.
 */
export async function withWatchdog<Launched>(argument: string, launch: () => Promise<Launched>): Promise<Launched> {
  if (process.platform === 'win32') return launch()
  // Playwright does not give out the process.
  const children: ChildProcess[] = []
  const note = (message: unknown): void => void children.push(Started.parse(message).process)
  subscribe('child_process', note)
  const launched = await launch().finally(() => unsubscribe('child_process', note))
  const browser = children.findLast(({ spawnargs }) => spawnargs.includes(argument))
  if (browser && browser.exitCode === null && browser.signalCode === null) watch(browser)
  return launched
}
