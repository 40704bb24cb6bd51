import { type DestinationStream, type Logger, pino, stdTimeFunctions } from 'pino'
import { createStream } from 'rotating-file-stream'
import { z } from 'zod'

export type Log = Logger

export const LogLevel = z
  .string()
  .toLowerCase()
  .pipe(z.enum(['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent']))
  .default('info')

export interface LogOptions {
  level: z.infer<typeof LogLevel>
  stream: DestinationStream
}

export interface LogFile {
  log: Log
  close(): Promise<void>
}

/** String by string, since a secret may look like a number, or like the punctuation between two fields. */
function redactLine(line: string, redact: (text: string) => string): string {
  const record: unknown = JSON.parse(line, (_, value: unknown) => (typeof value === 'string' ? redact(value) : value))
  return `${JSON.stringify(record)}\n`
}

export function streamLog({ level, stream }: LogOptions, redact: (text: string) => string): Log {
  const hooks = { streamWrite: (line: string) => redactLine(line, redact) }
  return pino({ level, base: { pid: process.pid }, timestamp: stdTimeFunctions.isoTime, hooks }, stream)
}

/** Writes JSON lines to `engine.log`. At 2 MB that becomes `engine.log.1`, and the one before is dropped. */
export function openLog(dataFolder: string, redact: (text: string) => string): LogFile {
  const file = createStream('engine.log', { path: dataFolder, size: '2M', rotate: 1, mode: 0o600 })
  // A log that cannot be written has nowhere to say so, and is no reason to end a run.
  file.on('error', () => {})
  return {
    log: streamLog({ level: 'info', stream: file }, redact),
    close: () => new Promise((resolve) => file.end(resolve)),
  }
}
