import { fork } from 'node:child_process'
import { join } from 'node:path'
import { NotPossible, type Result } from './result.ts'

/** Forks the keeper, the background process that holds the session, and returns its report of how the start went. */
export function start(argv: string[]): Promise<Result> {
  const keeper = fork(join(import.meta.dirname, 'keeper-process.cjs'), argv, {
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    execArgv: [],
  })
  return new Promise((resolve, reject) => {
    let result: Result | undefined
    keeper.on('error', reject)
    keeper.once('message', (message) => {
      result = message as Result
      if (result.exit !== 0) return
      keeper.disconnect()
      keeper.unref()
      resolve(result)
    })
    keeper.once('close', (code, signal) => {
      if (result) resolve(result)
      else reject(new NotPossible(`The session's process ended as it started (${signal ?? code}).`))
    })
  })
}
