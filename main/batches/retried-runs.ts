/** A failed row can also be done with Run again, on its run. Its batch must then know that it is done. */

import type { AllRuns } from '#main/remote/all-runs'
import { specOf } from '#main/runs/runs'
import type { ParameterValues } from '#shared/routines'
import type { RunSummary } from '#shared/runs'
import type { Batch } from './batch.ts'
import { corrected } from './revisions.ts'

export const isDoneRetry = ({ retryOf, status, isRehearsal }: RunSummary): boolean =>
  retryOf !== undefined && status === 'succeeded' && !isRehearsal

async function valuesOf(runs: AllRuns, runId: string): Promise<ParameterValues> {
  return specOf(await runs.eventsSoFar(runId)).routine?.values ?? {}
}

export async function adoptRetries(batch: Batch, retries: RunSummary[], runs: AllRuns): Promise<void> {
  for (const entry of batch.failedTries()) {
    const failed = runs.summary(entry.runId)
    const retry = retries.find(
      ({ retryOf, createdAt }) => failed && retryOf === (failed.retryOf ?? failed.id) && createdAt > failed.createdAt,
    )
    const row = retry && batch.rows.find(({ number }) => number === entry.row)
    if (!retry || !row || batch.resultOf(row).runId !== entry.runId) continue
    const [before, after] = [await valuesOf(runs, entry.runId), await valuesOf(runs, retry.id)]
    const changed = Object.entries(after).filter(([name, value]) => name in row.values && value !== before[name])
    if (changed.length > 0) {
      const mended = corrected(batch, row, { ...row.values, ...Object.fromEntries(changed) })
      await batch.revise(batch.rows.map((each) => (each === row ? mended : each)))
    }
    await batch.adopt(entry, retry.id)
  }
}
