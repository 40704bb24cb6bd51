import { Counter, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client'
import { z } from 'zod'
import { definitionOf } from '#main/actions/parse'
import type { ReportedAction } from '../protocol.ts'
import type { Sql } from './database.ts'

const UNSETTLED = ['queued', 'running', 'waiting', 'interrupted']
const Depth = z.object({ status: z.string(), count: z.int(), seconds: z.coerce.number() })

/** The gauges are the database's, and so the same on every server. The rest count what this one has seen. */
export class Metrics {
  readonly #registry = new Registry()
  readonly #own = { registers: [this.#registry] }
  readonly contentType: string = this.#registry.contentType

  readonly #depth = new Gauge({ ...this.#own, name: 'wheelhouse_jobs', help: 'Jobs by status', labelNames: ['status'] })
  readonly #longestWait = new Gauge({
    ...this.#own,
    name: 'wheelhouse_oldest_job_seconds',
    help: 'How long the oldest job has had this status',
    labelNames: ['status'],
  })
  readonly queueWait = new Histogram({
    ...this.#own,
    name: 'wheelhouse_queue_wait_seconds',
    help: 'From being queued to being claimed',
    buckets: exponentialBuckets(0.1, 4, 10),
  })
  readonly #stepTime = new Histogram({
    ...this.#own,
    name: 'wheelhouse_step_seconds',
    help: "From an action's intent to its outcome",
    labelNames: ['action'],
    buckets: exponentialBuckets(0.025, 2, 12),
  })
  readonly #failedSteps = new Counter({
    ...this.#own,
    name: 'wheelhouse_failed_steps_total',
    help: 'Actions that failed',
    labelNames: ['action'],
  })
  readonly endings = new Counter({
    ...this.#own,
    name: 'wheelhouse_finished_jobs_total',
    help: 'Jobs that a worker has finished, failed ones too',
    labelNames: ['status'],
  })
  readonly lapses = new Counter({
    ...this.#own,
    name: 'wheelhouse_lost_leases_total',
    help: 'Jobs that were taken back from a worker, by what became of them',
    labelNames: ['outcome'],
  })

  noteStep({ action, ok, duration_ms: ms }: ReportedAction): void {
    const labels = { action: definitionOf(action.type)?.type ?? 'other' }
    if (ms !== undefined) this.#stepTime.observe(labels, ms / 1000)
    if (ok === false) this.#failedSteps.inc(labels)
  }

  async text(sql: Sql): Promise<string> {
    const rows = await sql.rows(
      Depth,
      `SELECT status, count(*)::int, extract(epoch FROM now() - min(status_since)) AS seconds
       FROM wheelhouse.jobs WHERE status = ANY ($1) GROUP BY status`,
      [UNSETTLED],
    )
    for (const status of UNSETTLED) {
      const { count = 0, seconds = 0 } = rows.find((row) => row.status === status) ?? {}
      this.#depth.set({ status }, count)
      this.#longestWait.set({ status }, seconds)
    }
    return this.#registry.metrics()
  }
}
