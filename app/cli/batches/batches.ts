import { BatchId, type BatchSummary, tallyOf } from '#shared/model/batches'
import { APPROVALS_OFF } from '#shared/model/runs/run-facts'
import { callEngine, withEngine } from '../engine/with-engine.ts'
import { withWholePaths } from '../routines/routine-run.ts'
import { parse } from '../runs/run-request.ts'
import { columns, printJson, printText } from '../terminal/terminal.ts'
import { followToEnd, formatOf, writeResults } from './batch.ts'
import { resumeBatch, stateOf } from './batch-resume.ts'
import type { BatchFlags } from './batch-source.ts'

const rowOf = ({ id, status, createdAt, fileName, counts, halt, options }: BatchSummary): string[] => [
  id,
  status,
  new Date(createdAt).toLocaleString(),
  fileName,
  status === 'damaged' ? (halt?.message ?? '') : tallyOf(counts),
  options.rehearse ? 'Rehearsal' : options.approve === 'all' ? APPROVALS_OFF.always : '',
]

export async function list(routine: string, { json }: { json?: true }): Promise<void> {
  const batches = await callEngine('batches.list', { routine })
  if (json) printJson(batches)
  else printText(columns(batches.map(rowOf)) || 'There are no batches yet. Start one with: wheelhouse routine batch')
}

export async function results(id: string, { out }: { out: string }): Promise<void> {
  const [batchId, format] = [parse('ID', BatchId, id), formatOf(out, undefined)]
  await withEngine((client) => writeResults(client, batchId, out, format))
  printText(`Wrote ${out}.`)
}

/** Corrects the row, and runs it. */
export async function correct(id: string, row: number, flags: BatchFlags): Promise<void> {
  const batchId = parse('ID', BatchId, id)
  await withEngine(async (client) => {
    const { batch } = await stateOf(client, batchId)
    const values = await withWholePaths(client, {
      routine: batch.routineId,
      version: batch.version,
      values: flags.param ?? {},
    })
    await client.call('batches.correct', { batchId, row, values })
    await followToEnd(client, await resumeBatch(client, batchId, { ...flags, retryFailed: true }, [row]), flags)
  })
}

export async function stop(id: string): Promise<void> {
  const batchId = parse('ID', BatchId, id)
  await callEngine('batches.stop', { batchId })
  printText('The batch is not running now.')
}

export async function remove(id: string): Promise<void> {
  const batchId = parse('ID', BatchId, id)
  await callEngine('batches.delete', { batchId })
  printText('Deleted the batch. The runs of its rows are kept, and rows that are done stay done.')
}
