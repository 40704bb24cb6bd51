import { readFile, stat } from 'node:fs/promises'
import { basename, dirname, resolve } from 'node:path'
import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js'
import { valueNamed } from '#main/routines/templates'
import type { Client } from '#shared/commands/client'
import { messageOf, refuse, WheelhouseError } from '#shared/errors'
import { type BatchSource, type BatchSummary, type DateOrder, Encoding, MAX_BATCH_BYTES } from '#shared/model/batches'
import type { ReplayRequest } from '#shared/model/runs'
import { findNamed } from '#shared/text/names'
import { type ReplayFlags, withWholePaths } from '../routines/routine-run.ts'

export interface BatchFlags extends ReplayFlags {
  column?: Record<string, string>
  sheet?: string
  encoding?: string
  dateOrder?: DateOrder
  allowEmpty?: true
  skipProblems?: true
  preview?: true
  resume?: true
  retryFailed?: true
  restart?: true
  again?: number[]
  skipRows?: number[]
  rowsAtOnce?: number
  out?: string
  json?: true
}

export async function readSheet(file: string): Promise<Buffer> {
  try {
    if ((await stat(file)).size > MAX_BATCH_BYTES) throw new Error(`It is over ${MAX_BATCH_BYTES / 2 ** 20} MB.`)
    return await readFile(file)
  } catch (cause) {
    throw new WheelhouseError('usage', `Could not read ${file}: ${messageOf(cause)}`, { cause })
  }
}

/** Accepts any usual name of an encoding, such as `Shift-JIS` or `cp1251`. UTF-8 is detected without being named. */
export function encodingOf(label: string | undefined): Encoding | undefined {
  const name = normalizeEncoding(label ?? 'utf-8')
  if (name === 'utf-8') return undefined
  return Encoding.safeParse(name).data ?? refuse(`--encoding: Choose one of ${Encoding.options.join(', ')}`)
}

/** `earlier` is how the file was read before, which holds where no flag says otherwise. */
export async function sourceOf(
  client: Client,
  request: ReplayRequest,
  file: string,
  flags: BatchFlags,
  earlier?: BatchSummary['reading'],
): Promise<BatchSource> {
  const { id, version, procedure } = await client.call('routines.get', {
    routine: request.routine,
    version: request.version,
  })
  const { dateOrder } = flags
  const isUnchosen = (name: string): boolean =>
    findNamed(procedure.parameters, name) !== undefined &&
    valueNamed({ ...flags.column, ...request.values }, name) === undefined
  const columns = Object.entries(earlier?.columns ?? {}).filter(
    ([name, heading]) => heading !== null && isUnchosen(name),
  )
  return {
    routine: id,
    version,
    fileName: basename(file),
    base64: (await readSheet(file)).toString('base64'),
    folder: dirname(resolve(file)),
    sheet: flags.sheet ?? earlier?.sheet,
    encoding: encodingOf(flags.encoding),
    columns: { ...Object.fromEntries(columns), ...flags.column },
    dateOrders: dateOrder ? Object.fromEntries(procedure.parameters.map(({ name }) => [name, dateOrder])) : {},
    values: await withWholePaths(client, request),
    allowsEmpty: flags.allowEmpty ?? earlier?.allowsEmpty ?? false,
  }
}
