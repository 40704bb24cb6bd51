import { appendFileSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Arguments } from './arguments.ts'
import { failure, type Result } from './result.ts'

/** A result, with the details that go only into the log. */
export interface LoggedResult extends Result {
  summary?: string
  /** What was to be typed or done, with its secrets hidden. Without it, the log keeps none of that. */
  entered?: { text: unknown } | { json: unknown }
}

const LOGGED_FLAGS = ['selector', 'y', 'full', 'out', 'timeout-ms']

function stepOf(line: string): number | undefined {
  try {
    const { step } = JSON.parse(line) as { step?: unknown }
    return typeof step === 'number' && Number.isSafeInteger(step) && step >= 0 ? step : undefined
  } catch {
    return undefined
  }
}

/** Reads the log, creating it if need be, which also proves that it can be written. */
export function openLog(file: string): string {
  mkdirSync(dirname(file), { recursive: true })
  return readFileSync(file, { encoding: 'utf8', flag: 'a+' })
}

/** The step of the last line that can be read. */
export function lastStep(log: string): number {
  return stepOf(log.split('\n').findLast((line) => stepOf(line) !== undefined) ?? '') ?? 0
}

function nextStep(file: string, log: string): number {
  const text = log.trimEnd()
  const last = text === '' ? 0 : stepOf(text.slice(text.lastIndexOf('\n') + 1))
  if (last !== undefined) return last + 1
  throw new Error(`Nothing was done: the last line of the log ${file} is corrupt. Mend it or remove it.`)
}

/** Does the work unless the log is corrupt, and appends how it went. */
export async function logged(
  file: string,
  { flags, words }: Arguments,
  work: () => Promise<LoggedResult>,
): Promise<Result> {
  const log = openLog(file)
  const step = nextStep(file, log)
  const { exit, line, summary, entered }: LoggedResult = await work().catch(failure)
  const entry = {
    step,
    attempt: typeof flags.attempt === 'string' ? flags.attempt : null,
    action: words[0] ?? null,
    args: { ...Object.fromEntries(LOGGED_FLAGS.map((flag) => [flag, flags[flag]])), ...entered },
    exit,
    screenshot: line.screenshot ?? null,
    observation: line.error ?? summary,
  }
  appendFileSync(file, `${log === '' || log.endsWith('\n') ? '' : '\n'}${JSON.stringify(entry)}\n`)
  return { exit, line }
}
