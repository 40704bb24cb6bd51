import { execFileSync } from 'node:child_process'
import { readFile } from 'node:fs/promises'
import { isDeepStrictEqual } from 'node:util'
import { readTable } from '#main/automation/batches/files/table'
import type { Action } from '#shared/model/actions'
import type { RunEvent } from '#shared/model/runs/events'
import type { Turn } from '#test/support/suggesting-model'
import type { Wheelhouse } from '../../bench/wheelhouse.ts'

/** What a replay has left. Before it, there are only the files of earlier days. */
export interface Outcome {
  /** The routine's own. */
  folder: string
  events: RunEvent[]
  /** Of a batch: its file of results. */
  results?: Buffer
}

/** One changed set of data. */
export interface Day {
  change(): unknown
  /** The routine is run as a batch over these. */
  rows?: Record<string, string>[]
  /** Throws unless the server or the files are as the chore should leave them. */
  check(outcome: Outcome): unknown
}

export interface Stage {
  goal: string
  url: string
  /** What the scripted agent does. */
  actions: Action[]
  /** What the scripted model suggests on saving. */
  suggestions: Turn[]
  /** For a batch: the rows whose values the agent's run used. They tell which input is which column. */
  examples?: Record<string, string>[]
  days: Day[]
}

export interface Chore {
  name: string
  /** What it starts is added to `stack`. */
  setUp(wheelhouse: Wheelhouse, stack: AsyncDisposableStack): Promise<Stage>
}

export function assertSame(what: string, found: unknown, wanted: unknown) {
  if (!isDeepStrictEqual(found, wanted))
    throw new Error(`${what}: found ${JSON.stringify(found)}, and wanted ${JSON.stringify(wanted)}.`)
}

/** The rows of an app's own database, each as its values with `|` between them. */
export const sql = (file: string, query: string) =>
  execFileSync('sqlite3', ['-cmd', '.timeout 5000', file, query], { encoding: 'utf8' }).split('\n').filter(Boolean)

/** The rows of a workbook or a CSV file, by its headings. */
export async function rowsOf(file: string | Buffer) {
  const { columns, rows } = await readTable(typeof file === 'string' ? await readFile(file) : file, [])
  return rows.map(({ cells }) => Object.fromEntries(columns.map(({ heading }, at) => [heading, cells[at]?.text ?? ''])))
}

export const today = () => new Date().toLocaleDateString('sv')

export const click = (selector: string) => ({ type: 'click', selector })
export const type = (selector: string, text: string) => ({ type: 'type', selector, text })
export const ENTER = { type: 'press', key: 'Enter' }

export const signIn = (account: string, username: string, password: string) => [
  type(username, `{{secret:${account}.username}}`),
  type(password, `{{secret:${account}.password}}`),
  ENTER,
]
