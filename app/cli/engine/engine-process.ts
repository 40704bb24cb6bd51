import { Lifetime } from '#main/api/lifetime'
import { FolderInUse, openEngine } from '#main/engine'
import { kindOf, messageOf } from '#shared/errors'
import { nodeHost } from './node-host.ts'
import type { StartReport } from './start-engine.ts'
import { supervise } from './supervise.ts'

// The engine that a command starts when no other owns the folder. It ends when no run and no command needs it.

function report(message: StartReport): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve))
}

async function main(): Promise<void> {
  const ending = new AbortController()
  const lifetime = new Lifetime(() => ending.abort())
  const supervision = supervise(await openEngine(nodeHost(), { lifetime }), ending)
  // The command lets go of this process once it holds the engine. It may also die before that.
  process.once('disconnect', () => lifetime.endIfIdle())
  if (process.connected) await report({ kind: 'ready' })
  else lifetime.endIfIdle()
  await supervision
}

main().catch(async (error: unknown) => {
  if (error instanceof FolderInUse) process.exit()
  await report({ kind: 'error', errorKind: kindOf(error), message: messageOf(error) })
  process.exit(1)
})
