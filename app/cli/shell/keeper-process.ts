import { keepSession } from './keeper.ts'
import { failure, type Result } from './result.ts'

// The process that `session-start` leaves behind. It ends with its session.

function report(result: Result): Promise<unknown> {
  return new Promise((resolve) => (process.connected ? process.send?.(result, resolve) : resolve(null)))
}

void keepSession(process.argv.slice(2), report)
  .catch((error: unknown) => report(failure(error)))
  .then(() => process.exit())
