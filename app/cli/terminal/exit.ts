import { type ErrorKind, kindOf, messageOf } from '#shared/errors'
import { printable } from './terminal.ts'

export const EXIT_CODES: Record<ErrorKind, number> = { failed: 1, usage: 2, unavailable: 3 }

export function reportError(error: unknown): void {
  process.stderr.write(`error: ${printable(messageOf(error))}\n`)
  process.exitCode = EXIT_CODES[kindOf(error)]
}

/** Ctrl+C, a plain `kill`, or the terminal closing. The process no longer dies of these: `react` has to end it. */
export function onEndSignal(react: () => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, react)
}
