import { type Logger, pino, stdTimeFunctions } from 'pino'
import { createStream } from 'rotating-file-stream'

export type Log = Logger

export interface LogFile {
  log: Log
  close(): Promise<void>
}

/** String by string, since a secret may look like a number, or like the punctuation between two fields. */
function redactLine(line: string, redact: (text: string) => string): string {
  const record: unknown = JSON.parse(line, (_, value: unknown) => (typeof value === 'string' ? redact(value) : value))
  return `${JSON.stringify(record)}\n`
}

/** Writes JSON lines to `engine.log`. At 2 MB that becomes `engine.log.1`, and the one before is dropped. */
export function openLog(dataFolder: string, redact: (text: string) => string): LogFile {
  const file = createStream('engine.log', { path: dataFolder, size: '2M', rotate: 1, mode: 0o600 })
  // A log that cannot be written has nowhere to say so, and is no reason to end a run.
  file.on('error', () => {})
  return {
    log: pino(
      {
        base: { pid: process.pid },
        timestamp: stdTimeFunctions.isoTime,
        hooks: { streamWrite: (line) => redactLine(line, redact) },
      },
      file,
    ),
    close: () => new Promise((resolve) => file.end(resolve)),
  }
}
