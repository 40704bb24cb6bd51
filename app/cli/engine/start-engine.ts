import { fork } from 'node:child_process'
import { join } from 'node:path'
import { z } from 'zod'
import { PROVIDERS } from '#main/models/providers'
import { ErrorKind, WheelhouseError } from '#shared/errors'

const StartReport = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('ready') }),
  z.object({ kind: z.literal('error'), errorKind: ErrorKind, message: z.string() }),
])
export type StartReport = z.infer<typeof StartReport>

/** The engine also serves later commands, which must not inherit this one's keys. Each run brings its own. */
function withoutApiKeys(): NodeJS.ProcessEnv {
  const unset = Object.values(PROVIDERS).map(({ keyVariable }) => [keyVariable, undefined] as const)
  return { ...process.env, ...Object.fromEntries(unset) }
}

/**
 * Starts an engine in a process that can outlive this one, and resolves when it or a quicker one owns the folder.
 * The engine waits for its first command until the returned function is called.
 */
export async function startEngine(): Promise<() => void> {
  const child = fork(join(import.meta.dirname, 'engine-process.cjs'), {
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    env: withoutApiKeys(),
    execArgv: [],
  })
  await new Promise<void>((resolve, reject) => {
    let failure: WheelhouseError | undefined
    child.on('error', reject)
    child.once('message', (message) => {
      const report = StartReport.parse(message)
      if (report.kind === 'ready') resolve()
      else failure = new WheelhouseError(report.errorKind, report.message)
    })
    child.once('close', (code, signal) => {
      if (code === 0) resolve()
      else reject(failure ?? new Error(`The engine ended as it started (${signal ?? code}). Try: wheelhouse serve`))
    })
  })
  return () => {
    if (child.connected) child.disconnect()
    child.unref()
  }
}
