import { PgBoss } from 'pg-boss'
import type { Log } from '#main/base/store/log'
import { explainOutage, type Sql } from '../database.ts'
import type { SiteLimits } from './site-limits.ts'

export const QUEUE = 'wheelhouse-jobs'
const DAY_SECONDS = 86_400
const NO_LIMIT = 2 ** 30

export interface QueuedJob {
  id: string
  site: string
  priority: number
}

/**
 * pg-boss holds a ticket for each job that is queued or held, and chooses which comes next. It is never left to retry
 * one: whether that is safe depends on what the worker had begun, which only the job's own row knows.
 */
export class Queue {
  readonly #boss: PgBoss

  private constructor(boss: PgBoss) {
    this.#boss = boss
  }

  static async open(connectionString: string, log: Log): Promise<Queue> {
    const boss = new PgBoss({ connectionString, schema: 'wheelhouse_queue', max: 2, schedule: false })
    boss.on('error', (error) => log.warn({ err: error }, 'pg-boss could not do its upkeep'))
    await boss.start().catch(explainOutage)
    await boss.createQueue(QUEUE, {
      retryLimit: 0,
      expireInSeconds: 14 * DAY_SECONDS,
      retentionSeconds: 3650 * DAY_SECONDS,
    })
    return new Queue(boss)
  }

  /** One that comes back goes ahead of the others of its priority. */
  async add(db: Sql, { id, site, priority }: QueuedJob, { comesBack = false } = {}): Promise<void> {
    const options = { db, id, priority: 2 * priority + Number(comesBack), group: { id: site, tier: site } }
    await this.#boss.send(QUEUE, null, options)
  }

  /** The ids of at most `count` jobs. Where sites have limits, there may be more to be had by asking again. */
  async take(db: Sql, count: number, limits: SiteLimits): Promise<string[]> {
    const { '*': others = NO_LIMIT, ...tiers } = limits
    const hasLimits = Object.keys(limits).length > 0
    // pg-boss counts the tickets that are out, and cannot see those of a transaction that is still open.
    if (hasLimits) await db.executeSql(`SELECT pg_advisory_xact_lock(hashtext('wheelhouse.claims'))`)
    const groupConcurrency = hasLimits ? { default: others, tiers } : undefined
    return (await this.#boss.fetch(QUEUE, { db, batchSize: count, groupConcurrency })).map(({ id }) => id)
  }

  async remove(db: Sql, ...ids: string[]): Promise<void> {
    if (ids.length > 0) await this.#boss.deleteJob(QUEUE, ids, { db })
  }

  close(): Promise<void> {
    return this.#boss.stop({ graceful: false })
  }
}
