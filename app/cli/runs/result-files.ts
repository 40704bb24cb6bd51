import { accessSync, constants, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { Row } from '#shared/model/results'
import { csvOf } from '#shared/text/tables'

const LARGEST_SCHEMA_FILE = 1_000_000

export function schemaText(path: string): string {
  try {
    if (statSync(path).size > LARGEST_SCHEMA_FILE) throw new Error('It is over 1 MB.')
    return readFileSync(path, 'utf8')
  } catch (error) {
    throw new WheelhouseError('usage', `--result-schema: ${resolve(path)} cannot be read. ${messageOf(error)}`)
  }
}

const unwritable = (path: string, error: unknown): string =>
  `--csv: ${resolve(path)} cannot be written. ${messageOf(error)}`

/** A mistyped folder should be found out before the run, and not after it. */
export function checkCsvPath(path: string): void {
  try {
    const existing = statSync(resolve(path), { throwIfNoEntry: false })
    if (existing?.isDirectory()) throw new Error('It is a folder.')
    accessSync(existing ? path : dirname(path), constants.W_OK)
  } catch (error) {
    throw new WheelhouseError('usage', unwritable(path, error))
  }
}

/** A run that came to nothing leaves an earlier file alone. */
export function writeCsv(path: string, rows: Row[], hasSucceeded: boolean): { remark?: string; problem?: string } {
  if (rows.length === 0 && existsSync(path)) return { remark: `There were no rows, so ${path} is as it was.` }
  if (rows.length === 0 && !hasSucceeded) return {}
  try {
    writeFileSync(path, csvOf(rows))
    return { remark: `Rows written to ${path}: ${rows.length}` }
  } catch (error) {
    return { problem: unwritable(path, error) }
  }
}
