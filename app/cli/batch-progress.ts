import { type BatchSummary, type RowResult, type RowStatus, tallyOf } from '#shared/batches'
import type { Client } from '#shared/client'
import { WheelhouseError } from '#shared/errors'
import { oneLine, printJson, printText } from './terminal.ts'

const LONGEST_DETAIL = 200
const MARKS: Partial<Record<RowStatus, string>> = { succeeded: '✓', failed: '✗', stopped: '✗', skipped: '–' }

/** What `routine batch` prints. */
export type BatchLine =
  | { event: 'started'; batchId: string; counts: BatchSummary['counts'] }
  | ({ event: 'row' } & RowResult)
  | {
      event: 'needs_person'
      number: number
      runId: string | null
      reason: string | null
      liveViewEndpoint: string | null
    }
  | ({ event: 'finished'; batchId: string; error: string | null } & Pick<BatchSummary, 'status' | 'counts'>)

function readable(line: BatchLine): string {
  switch (line.event) {
    case 'started':
      return `Rows: ${tallyOf(line.counts)}.`
    case 'row': {
      const detail = oneLine(line.reason ?? line.result ?? '').slice(0, LONGEST_DETAIL)
      return `${MARKS[line.status]} Row ${line.number} ${line.status}${detail ? `: ${detail}` : '.'}`
    }
    case 'needs_person':
      return `● Row ${line.number} needs you: ${oneLine(line.reason ?? '')}\n    ${line.liveViewEndpoint}`
    case 'finished':
      if (line.status === 'finished') return `Finished: ${tallyOf(line.counts)}.`
      return `Stopped: ${tallyOf(line.counts)}. ${line.error ?? ''}\nTo go on, give the same command with --resume.`
  }
}

export function printLine(line: BatchLine, { json }: { json?: true }): void {
  if (json) printJson(line)
  else printText(readable(line))
}

/** Prints each row once it has ended, those of earlier too, until the batch is no longer running. */
export async function followBatch(client: Client, batchId: string, flags: { json?: true }): Promise<BatchSummary> {
  let hasStarted = false
  for await (const { batch, rows, liveViewEndpoint } of client.watch('batches.watch', { batchId })) {
    if (!hasStarted) printLine({ event: 'started', batchId, counts: batch.counts }, flags)
    hasStarted = true
    for (const row of rows) {
      const { number, runId, reason, status } = row
      if (status === 'waiting') printLine({ event: 'needs_person', number, runId, reason, liveViewEndpoint }, flags)
      else if (MARKS[status]) printLine({ event: 'row', ...row }, flags)
    }
    if (batch.status !== 'running') return batch
  }
  throw new WheelhouseError('failed', 'The engine stopped reporting before the batch had ended.')
}
