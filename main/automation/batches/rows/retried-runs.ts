/** A failed row can also be done with Run again, on its run. Its batch must then know that it is done. */

import type { AllRuns } from '#main/fleet/client/all-runs'
import { specOf } from '#main/runs/history/kept-request'
import { Parameter, type ParameterValues } from '#shared/model/routines'
import { routineOf, type RunSummary } from '#shared/model/runs'
import type { Batch, BatchSurroundings } from '../batch.ts'
import { withCorrection } from './revisions.ts'

export const isDoneRetry = ({ retryOf, status, isRehearsal }: RunSummary): boolean =>
  retryOf !== undefined && status === 'succeeded' && !isRehearsal

async function valuesOf(runs: AllRuns, runId: string): Promise<ParameterValues> {
  return routineOf(specOf(await runs.eventsSoFar(runId)))?.values ?? {}
}

export async function adoptRetries(
  batch: Batch,
  retries: RunSummary[],
  { runs, history }: BatchSurroundings,
): Promise<void> {
  for (const entry of batch.failedTries()) {
    const failed = runs.summary(entry.runId)
    const retry = retries.find(
      ({ retryOf, createdAt }) => failed && retryOf === (failed.retryOf ?? failed.id) && createdAt > failed.createdAt,
    )
    const row = retry && batch.rows.find(({ number }) => number === entry.row)
    if (!retry || !row || batch.resultOf(row).runId !== entry.runId) continue
    const [before, after] = [await valuesOf(runs, entry.runId), await valuesOf(runs, retry.id)]
    const changed = Object.entries(after).filter(([name, value]) => name in row.values && value !== before[name])
    // They have run, so they are taken as they are, as text.
    const parameters = Object.keys(row.values).map((name) => Parameter.parse({ name, default: '' }))
    const correction = { number: row.number, values: Object.fromEntries(changed), parameters }
    await batch.revise(withCorrection(batch, correction, [], history))
    await batch.adopt(entry, retry.id)
  }
}
