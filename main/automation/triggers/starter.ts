/** The one way in which a trigger starts its work, and learns what became of it. */

import { readFile, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { refuse } from '#shared/errors'
import { BatchOptions, type BatchSource, MAX_BATCH_BYTES, tallyOf } from '#shared/model/batches'
import type { ParameterValues } from '#shared/model/routines'
import { isOver, ReplayRequest, RunFacts, type RunStatus } from '#shared/model/runs'
import { factsOfChanges } from '#shared/model/runs/run-facts'
import { writesOfAllTries } from '#shared/model/runs/tries'
import type { FolderStart, LastRun } from '#shared/model/triggers'
import type { Batch } from '../batches/batch.ts'
import { outcomeOf } from '../batches/run-outcome.ts'
import { pathOfFolder } from './folder/names.ts'
import type { TriggerServices } from './services.ts'
import type { StoredTrigger } from './stored.ts'

export const UNKNOWN_ENDING = 'Wheelhouse closed before it could tell how this run went.'

/** What comes with one start. */
export interface Given {
  path?: string
  values?: ParameterValues
  retryOf?: string
}

export interface Started {
  ids: Pick<LastRun, 'runId' | 'batch'>
  /** Resolves when a batch has finished or stopped. */
  done?: Promise<void>
}

export async function batchSourceOf(trigger: StoredTrigger, start: FolderStart, path: string): Promise<BatchSource> {
  if ((await stat(path)).size > MAX_BATCH_BYTES) refuse('The file is over 5 MB, which is too large for a batch.')
  const { routineId: routine, values } = trigger
  const file = { fileName: basename(path), base64: await readFile(path, 'base64'), folder: pathOfFolder(start) }
  return { ...start.reading, ...file, routine, values }
}

export async function startWork(
  trigger: StoredTrigger,
  { path, values, retryOf }: Given,
  { runs, batches }: TriggerServices,
): Promise<Started> {
  const { start, routineId, environment, login, approve, heals, fleet, timeZone, waitMinutes } = trigger
  const options = { environment, login, approve, heals, fleet, timeZone, waitMinutes, atLimit: 'ask', whenLost: 'ask' }
  if (start.kind === 'folder' && start.input === null && path) {
    const choices = { skipsProblems: start.reading.skipsProblems, leftOut: [], again: [] }
    const source = await batchSourceOf(trigger, start, path)
    const { batch, done } = await batches.start(source, BatchOptions.parse(options), choices, {})
    return { ids: { runId: null, batch: { id: batch.record.id } }, done }
  }
  const earlier = retryOf &&
    runs.summary(retryOf) && { retryOf, earlierWrites: writesOfAllTries(await runs.eventsSoFar(retryOf)) }
  const run = await runs.replay(
    ReplayRequest.parse({
      ...options,
      ...earlier,
      routine: routineId,
      triggerId: trigger.id,
      values: { ...trigger.values, ...values, ...(start.kind === 'folder' && start.input && { [start.input]: path }) },
      startedBy: start.kind === 'time' ? 'schedule' : start.kind,
    }),
  )
  return { ids: { runId: run.id } }
}

function stateOfBatch(batch: Batch): Omit<LastRun, 'at'> {
  const rows = batch.results()
  const { id, status: progress, halt, counts } = batch.summary(rows)
  const own = rows.filter(({ doneBefore }) => !doneBefore)
  const current = progress === 'running' ? own.find(({ status }) => status === 'waiting' || status === 'running') : null
  const statuses: Record<typeof progress, RunStatus> = {
    running: current?.status === 'waiting' ? 'waiting' : 'running',
    finished: counts.failed > 0 ? 'failed' : 'succeeded',
    stopped: halt ? 'failed' : 'interrupted',
    damaged: 'failed',
  }
  const status = statuses[progress]
  const hasFallenShort = isOver(status) && (status !== 'succeeded' || counts.skipped > counts.doneBefore)
  return {
    runId: current?.runId ?? null,
    status,
    reason: hasFallenShort ? `${halt?.message ?? ''} Rows: ${tallyOf(counts)}.`.trim() : (current?.reason ?? null),
    facts: { ...factsOfChanges(own.flatMap(({ writes }) => writes)), verified: counts.unconfirmed === 0 },
    batch: { id, counts },
  }
}

/** How it stands now. Its run may wait for you, or have been resumed or deleted since this was stored. */
export async function presentState(last: LastRun, { runs, batches, redactor }: TriggerServices): Promise<LastRun> {
  const batch = last.batch && (await batches.get(last.batch.id).catch(() => undefined))
  if (batch) {
    const state = redactor.json(stateOfBatch(batch))
    // After a restart a batch no longer knows why it stopped, so what was stored stands until a row changes.
    const isAsStored = isOver(last.status) && isOver(state.status) && isDeepStrictEqual(state.batch, last.batch)
    return isAsStored ? last : { ...last, ...state }
  }
  const run = last.runId ? runs.summary(last.runId) : undefined
  if (!run) return { ...last, runId: null }
  const facts = RunFacts.parse(run)
  if (run.status === last.status) return { ...last, facts }
  const ending = isOver(run.status) ? await outcomeOf(runs, run.id).catch(() => null) : null
  return { ...last, facts, status: run.status, reason: ending ? ending.error : run.reason }
}

/** Waits for the end of a run. A batch must have ended already. */
export async function endingOf(last: LastRun, services: TriggerServices): Promise<LastRun> {
  const ending = last.runId ? await outcomeOf(services.runs, last.runId).catch(() => null) : null
  const present = await presentState(
    { ...last, ...(ending && { status: ending.status, reason: ending.error }) },
    services,
  )
  return isOver(present.status) ? present : { ...present, status: 'interrupted', reason: UNKNOWN_ENDING }
}
