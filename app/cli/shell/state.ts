import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Arguments } from './arguments.ts'

const NAME = /^[A-Za-z0-9][A-Za-z0-9_-]*$/

/** Where a named session keeps its files. */
export interface SessionPaths {
  name: string
  folder: string
  stateFile: string
  defaultLog: string
}

/** `session.json`. It outlives its keeper, so only an answer from the control port shows that a session is live. */
export interface State {
  session: string
  pid: number
  control_port: number
  token: string
  log: string
  /** The log's last step when the session began. */
  earlier_steps?: number
  url: string
  viewport: string
}

export function sessionPathsOf({ name, 'session-dir': given }: Arguments['flags']): SessionPaths {
  if (typeof name !== 'string') throw new Error('--name: It is required.')
  if (!NAME.test(name)) throw new Error('--name: Start with a letter or digit, and go on with those, _ or -.')
  if (given === true || given === '') throw new Error('--session-dir: It needs a value.')
  const parent = typeof given === 'string' ? given : process.env.SEE_ACT_SESSION_DIR || '.see-act-sessions'
  const folder = resolve(parent, name)
  return { name, folder, stateFile: join(folder, 'session.json'), defaultLog: join(folder, 'ooda-log.jsonl') }
}

/** Checked by hand, since loading zod would take longer than the rest of `session-act`. */
function isState(value: Partial<Record<keyof State, unknown>> | null): value is State {
  const { pid, control_port: port, token, log } = value ?? {}
  const isCount = (each: unknown, most: number): boolean =>
    typeof each === 'number' && Number.isInteger(each) && each > 0 && each <= most
  return (
    isCount(pid, 2 ** 31 - 1) &&
    isCount(port, 65_535) &&
    typeof log === 'string' &&
    typeof token === 'string' &&
    /^[\w-]+$/.test(token)
  )
}

export function readState({ stateFile }: SessionPaths): State | 'missing' | 'corrupt' {
  try {
    const value = JSON.parse(readFileSync(stateFile, 'utf8')) as Partial<State> | null
    return isState(value) ? value : 'corrupt'
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'missing' : 'corrupt'
  }
}

export const noSuchSession = ({ name, stateFile }: SessionPaths): Error =>
  new Error(`There is no session "${name}": ${stateFile} does not exist. Start one with session-start.`)
