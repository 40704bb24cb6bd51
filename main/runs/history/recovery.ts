/** Puts right what an engine left behind when it died. The journals are the record, and the index only lists them. */

import type { FiledRun } from '#main/base/store/filed-run'
import { erase, hasCode } from '#main/base/store/files'
import type { Log } from '#main/base/store/log'
import type { Store } from '#main/base/store/store'
import { routineOf, type RunSpec, type RunSummary } from '#shared/model/runs'
import { ENGINE_GONE, type Finished, interrupted } from '#shared/model/runs/endings'
import type { RunEvent } from '#shared/model/runs/events'
import { clip } from '#shared/text/format'
import { extendJournal, readJournal, type StoredJournal } from './journal-file.ts'

const TORN = "The journal's last line was cut off as it was being written, and is left out."

/** As the index has a run until it ends. */
export function summaryOf(id: string, spec: RunSpec, createdAt: number): RunSummary {
  const { goal, url, client, retryOf } = spec
  const routine = routineOf(spec)
  return {
    id,
    status: 'queued',
    reason: null,
    goal: clip(goal, 199),
    url,
    createdAt: new Date(createdAt).toISOString(),
    routineId: routine?.id,
    startedBy: routine?.startedBy,
    retryOf,
    client: client?.name,
    isDemonstration: spec.kind === 'recording' || undefined,
  }
}

/** A run that was still going on when its engine died. */
export interface CutOffRun {
  runId: string
  spec: RunSpec
  events: RunEvent[]
  ending: Finished
}
type OnCutOff = (run: CutOffRun) => void

/** Reads a journal, and ends it as interrupted unless it has an ending. */
export async function sealJournal(folder: string): Promise<StoredJournal & { ending: Finished; wasOpen?: boolean }> {
  const journal = await readJournal(folder)
  const last = journal.events.at(-1)
  const ending = last?.type === 'state' && last.state.phase === 'finished' ? last.state : undefined
  if (ending && journal.tornAt === null) return { ...journal, ending }

  const at = last?.at ?? Date.now()
  const before = journal.events.findLast((event) => event.type === 'state')?.state
  const state: Finished =
    ending ?? (before?.phase === 'resting' ? { ...before, phase: 'finished' } : interrupted(ENGINE_GONE))
  const notices: RunEvent[] = journal.tornAt === null ? [] : [{ type: 'notice', text: TORN, at }]
  const closing: RunEvent[] = [...notices, { type: 'state', state, at }]
  await extendJournal(folder, journal, closing)
  return { ...journal, events: [...journal.events, ...closing], tornAt: null, ending: state, wasOpen: !ending }
}

/** Null for a run of which nothing was ever written, and which therefore did nothing. */
async function recover(
  store: Store,
  id: string,
  listed: RunSummary | undefined,
  onCutOff?: OnCutOff,
): Promise<RunSummary | null> {
  const folder = store.runFolder(id)
  try {
    const { events, ending, isDamaged, wasOpen } = await sealJournal(folder)
    const [first] = events
    if (wasOpen && first?.type === 'created') onCutOff?.({ runId: id, spec: first.spec, events, ending })
    const summary = listed ?? (first?.type === 'created' ? summaryOf(id, first.spec, first.at) : null)
    if (first?.type === 'created' || isDamaged) return summary && { ...summary, status: ending.status }
  } catch (error) {
    if (!(error instanceof Error && hasCode(error.cause, 'ENOENT'))) throw error
  }
  if (listed) await erase(folder)
  return null
}

/**
 * The index as the folders have it, newest first. The runs that it has as unfinished are ended, those that it lacks are
 * added, and those that are gone are left out. If there are none of these, it is the very list that was stored.
 */
export async function recoverRuns(store: Store, log: Log, onCutOff?: OnCutOff): Promise<FiledRun[]> {
  const ids = new Set(await store.runIdsOnDisk())
  const stored = store.runs.data
  const index = new Map(stored.filter(({ id }) => ids.has(id)).map((run) => [run.id, run]))
  const unsettled = [...ids].filter((id) => (index.get(id)?.status ?? 'queued') === 'queued')
  if (unsettled.length === 0 && index.size === stored.length) return stored
  for (const id of unsettled) {
    const listed = index.get(id)
    const summary = await recover(store, id, listed, onCutOff).catch((error: unknown) => {
      log.warn({ err: error, runId: id }, 'The journal of a run could not be recovered')
      return listed && { ...listed, status: 'interrupted' as const }
    })
    if (summary) index.set(id, summary)
    else index.delete(id)
  }
  return [...index.values()].sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt))
}
