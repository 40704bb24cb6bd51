import { readFile, stat } from 'node:fs/promises'
import { basename, dirname, resolve } from 'node:path'
import { type BatchSource, type DateOrder, MAX_BATCH_BYTES } from '#shared/batches'
import type { Client } from '#shared/client'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { ReplayRequest } from '#shared/runs'
import { type ReplayFlags, withWholePaths } from './routine-run.ts'

export interface BatchFlags extends ReplayFlags {
  column?: Record<string, string>
  sheet?: string
  dateOrder?: DateOrder
  allowEmpty?: true
  skipProblems?: true
  preview?: true
  resume?: true
  retryFailed?: true
  restart?: true
  out?: string
  json?: true
}

async function readSheet(file: string): Promise<Buffer> {
  try {
    if ((await stat(file)).size > MAX_BATCH_BYTES) throw new Error(`It is over ${MAX_BATCH_BYTES / 2 ** 20} MB.`)
    return await readFile(file)
  } catch (cause) {
    throw new WheelhouseError('usage', `Could not read ${file}: ${messageOf(cause)}`, { cause })
  }
}

export async function sourceOf(
  client: Client,
  request: ReplayRequest,
  file: string,
  flags: BatchFlags,
): Promise<BatchSource> {
  const { id, version, procedure } = await client.call('routines.get', {
    routine: request.routine,
    version: request.version,
  })
  const { dateOrder } = flags
  return {
    routine: id,
    version,
    fileName: basename(file),
    base64: (await readSheet(file)).toString('base64'),
    folder: dirname(resolve(file)),
    sheet: flags.sheet,
    columns: flags.column ?? {},
    dateOrders: dateOrder ? Object.fromEntries(procedure.parameters.map(({ name }) => [name, dateOrder])) : {},
    values: await withWholePaths(client, request),
    allowsEmpty: flags.allowEmpty ?? false,
  }
}
