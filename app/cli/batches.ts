import { BatchId, type BatchSummary, tallyOf } from '#shared/batches'
import { APPROVALS_OFF } from '#shared/run-facts'
import { formatOf, writeResults } from './batch.ts'
import { columns } from './columns.ts'
import { parse } from './run-request.ts'
import { printJson, printText } from './terminal.ts'
import { callEngine, withEngine } from './with-engine.ts'

const rowOf = ({ id, status, createdAt, fileName, counts, options }: BatchSummary): string[] => [
  id,
  status,
  new Date(createdAt).toLocaleString(),
  fileName,
  tallyOf(counts),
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

export async function stop(id: string): Promise<void> {
  const batchId = parse('ID', BatchId, id)
  await callEngine('batches.stop', { batchId })
  printText('The batch is not running now.')
}

export async function remove(id: string): Promise<void> {
  const batchId = parse('ID', BatchId, id)
  await callEngine('batches.delete', { batchId })
  printText('Deleted the batch. The runs of its rows are kept.')
}
