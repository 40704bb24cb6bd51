import type { Engine } from '#main/engine'
import { onEndSignal, reportError } from '../terminal/exit.ts'

/**
 * Keeps this process alive for its engine. A signal, a crash or `ending` closes the engine and then ends the process.
 */
export async function supervise(engine: Engine, ending = new AbortController()): Promise<never> {
  onEndSignal(() => ending.abort())
  // One stray promise is no reason to end everybody's runs.
  process.on('unhandledRejection', (error) => engine.log.error({ err: error }, 'A promise was left rejected'))
  process.on('uncaughtException', (error) => {
    engine.log.fatal({ err: error }, 'The engine crashed')
    reportError(new Error('The engine crashed. engine.log, in the data folder, says why.'))
    ending.abort()
  })
  if (!ending.signal.aborted) await new Promise((resolve) => ending.signal.addEventListener('abort', resolve))
  await engine.close().catch(reportError)
  process.exit()
}
