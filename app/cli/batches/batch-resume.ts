import { createHash } from 'node:crypto'
import { basename } from 'node:path'
import type { Client } from '#shared/commands/client'
import { refuse, WheelhouseError } from '#shared/errors'
import type { BatchSummary, RowResult } from '#shared/model/batches'
import { apiKeyFor } from '../runs/run.ts'
import { warnOfRestore } from '../terminal/ask.ts'
import { printNote } from '../terminal/terminal.ts'
import type { BatchStart, BatchState } from './batch-progress.ts'
import { type BatchFlags, readSheet } from './batch-source.ts'

export async function stateOf(client: Client, batchId: string): Promise<BatchState> {
  for await (const state of client.watch('batches.watch', { batchId })) return state
  throw new WheelhouseError('failed', 'The engine stopped reporting.')
}

/** The latest batch of a file with this content, or else with this name. A rehearsal has nothing to go on with. */
export async function batchToResume(
  client: Client,
  routine: string,
  file: string | undefined,
): Promise<{ batch: BatchSummary; isSameFile: boolean }> {
  const batches = (await client.call('batches.list', { routine })).filter(({ options }) => !options.rehearse)
  // A batch has its own copy of the rows, so its file may be gone.
  const bytes = file === undefined ? null : await readSheet(file).catch(() => null)
  const digest = bytes && createHash('sha256').update(bytes).digest('hex')
  const same = batches.find(({ fileDigest }) => fileDigest === digest)
  const batch = same ?? batches.find(({ fileName }) => file === undefined || fileName === basename(file))
  if (batch) return { batch, isSameFile: same !== undefined || !bytes }
  const remedy =
    file === undefined ? '' : ' Without --resume or --retry-failed, the command runs the rows of it that are not done.'
  return refuse(`There is no batch of ${file ?? `"${routine}"`} to resume.${remedy}`)
}

/** `only` are the numbers of the rows to run, if not all that are left. */
export async function resumeBatch(
  client: Client,
  batchId: string,
  flags: BatchFlags,
  only?: number[],
): Promise<BatchStart> {
  const { batch, rows } = await stateOf(client, batchId)
  const { retryFailed: retriesFailed, atVersion: version, skipRows } = flags
  const latest = (await client.call('routines.list', {})).find(({ id }) => id === batch.routineId)?.version ?? 0
  if (version === undefined && latest > batch.version)
    printNote(
      `This batch runs version ${batch.version} of the routine. For its newer version, add --at-version ${latest}.`,
    )

  const wanted = only ?? (skipRows && rows.map(({ number }) => number).filter((number) => !skipRows.includes(number)))
  const goesOn = ({ number, status }: RowResult): boolean =>
    (wanted?.includes(number) ?? true) &&
    (status === 'interrupted' ||
      status === 'pending' ||
      (retriesFailed === true && (status === 'failed' || status === 'stopped')))
  if (!batch.options.rehearse) await warnOfRestore(client, { batchId })
  const apiKey = await apiKeyFor(client, batch.options.decider)
  await client.call('batches.resume', { batchId, retriesFailed, rows: wanted, version, apiKey, endsWithClient: true })
  return { batchId, begunBefore: rows.filter(goesOn), only: wanted }
}
