import { setTimeout as sleep } from 'node:timers/promises'
import type { Log } from '#main/base/store/log'
import type { Database } from './database.ts'
import type { Jobs } from './jobs/jobs.ts'
import type { Leases } from './jobs/leases.ts'

interface UpkeepServices {
  database: Database
  jobs: Jobs
  leases: Leases
  log: Log
  leaseMs: number
  keepDays: number | undefined
}

const LONGEST_PAUSE_MS = 500

/** Takes back lapsed jobs and deletes old ones, until the signal aborts. */
export async function runUpkeep(services: UpkeepServices, signal: AbortSignal): Promise<void> {
  const { database, jobs, leases, log, leaseMs, keepDays } = services
  // While there was no server or no database, no worker could renew. The living get one lease's time to do so.
  let reachableSince: number | undefined = performance.now()
  while (await sleep(Math.min(LONGEST_PAUSE_MS, leaseMs / 4), true, { signal }).catch(() => false)) {
    try {
      await database.sql.executeSql('SELECT')
      if (reachableSince === undefined) log.info('PostgreSQL is back')
      reachableSince ??= performance.now()
      if (performance.now() - reachableSince > leaseMs) await leases.takeBackLapsed()
      if (keepDays !== undefined) await jobs.deleteOlderThan(keepDays)
    } catch (error) {
      if (reachableSince !== undefined) log.error({ err: error }, 'The leases cannot be checked')
      reachableSince = undefined
    }
  }
}
