import type { Batches } from '#main/automation/batches/batches'
import type { Store } from '#main/base/store/store'
import type { AllRuns } from '#main/fleet/client/all-runs'
import type { Library } from '#main/routines/library'
import type { ResumedWork } from '#shared/model/upkeep'

interface Sources {
  store: Store
  allRuns: AllRuns
  library: Library
  batches: Batches
}

/**
 * When the work began. A routine's batches count as one piece of work, until a new batch is started after the restore.
 */
async function beginningOf(work: ResumedWork, { allRuns, library, batches }: Sources): Promise<string | undefined> {
  if ('runId' in work) return allRuns.summary(work.runId)?.createdAt
  if ('batchId' in work) return (await batches.get(work.batchId)).record.createdAt
  const times = (await batches.list(work.routine)).map(({ createdAt }) => createdAt)
  return times.toSorted().at(-1) ?? (await library.get(work.routine)).versions.at(-1)?.createdAt
}

/** The warning to show before resuming work whose progress a restore may have lost. */
export async function cautionAbout(work: ResumedWork, sources: Sources): Promise<string | null> {
  const backupAt = sources.store.lastRestore.data?.writtenAt
  const begunAt = backupAt && (await beginningOf(work, sources))
  if (!begunAt || begunAt > backupAt) return null
  const what = 'runId' in work ? 'What this run did after that is' : 'Rows that were done after that are'
  const when = new Date(backupAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })
  return `This was restored from a backup of ${when}. ${what} not known, and would be done again. Check the site first.`
}
