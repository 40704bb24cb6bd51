import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { type Claim, JobSpec } from '../../protocol.ts'
import { type Database, jsonColumn, type Sql } from '../database.ts'
import type { Metrics } from '../metrics.ts'
import type { GrantSeal } from './grant-seal.ts'
import { readFiles } from './job-files.ts'
import type { Queue } from './queue.ts'
import { readSiteLimits } from './site-limits.ts'

const MOST_AT_ONCE = 100
/** For a worker that knows only goals and fixed steps. */
const NO_REPLAY = [{ type: 'fail', reason: 'This job is a routine, which this worker cannot replay.' }]
/** For a worker that would do a rehearsal in earnest. */
const NO_REHEARSAL = {
  goal: undefined,
  routine: undefined,
  steps: [{ type: 'fail', reason: 'This job is a rehearsal, which this worker cannot do.' }],
}

/** A worker, as a lease knows it. No token can speak for the runners of another. */
export interface Claimant {
  runnerId: string
  holder: string
}

export const claimantOf = (tokenId: string, runnerId: string): Claimant => ({
  runnerId,
  holder: `${tokenId} ${runnerId}`,
})

const Granted = z.object({
  id: z.uuid(),
  place: z.int(),
  job_order: jsonColumn(JobSpec),
  sealed_grants: z.string().nullable(),
  attempt: z.int(),
  has_files: z.boolean(),
  queued_seconds: z.coerce.number(),
})
type Granted = z.infer<typeof Granted>

interface Waiter extends Claimant {
  resolve(job: Granted | undefined): void
  reject(error: unknown): void
}

export interface ClaimServices {
  database: Database
  queue: Queue
  seal: GrantSeal
  metrics: Metrics
  leaseMs: number
  checksEndings: boolean
}

/** Hands out jobs. The claims that come in while one transaction is under way share the next. */
export class Claims {
  readonly #services: ClaimServices
  readonly #waiting: Waiter[] = []
  #isServing = false

  constructor(services: ClaimServices) {
    this.#services = services
  }

  async claim(claimant: Claimant, { rehearses }: { rehearses?: boolean }): Promise<Claim | undefined> {
    const { database, seal, metrics, leaseMs, checksEndings } = this.#services
    const job = await new Promise<Granted | undefined>((resolve, reject) => {
      this.#waiting.push({ ...claimant, resolve, reject })
      if (!this.#isServing) void this.#serve()
    })
    if (!job) return undefined
    const { id, job_order: shown } = job
    const { order: whole, ...grants } = seal.open(id, job.sealed_grants)
    // A retry adds the writes of the attempt before.
    const asked = whole ? { ...whole, earlier_writes: shown.earlier_writes } : shown
    const order = asked.rehearse && !rehearses ? { ...asked, ...NO_REHEARSAL } : asked
    metrics.queueWait.observe(job.queued_seconds)
    return {
      id,
      session_id: randomUUID(),
      task_id: id,
      execution_mode: order.goal ? 'autonomous' : 'scenario',
      ...order,
      ...(order.routine && { steps: NO_REPLAY }),
      lease_ms: leaseMs,
      attempt: job.attempt,
      server: { checks_endings: checksEndings },
      files: job.has_files ? await readFiles(database.sql, id, 'given') : [],
      ...grants,
    }
  }

  async #serve(): Promise<void> {
    this.#isServing = true
    while (this.#waiting.length > 0) {
      const waiters = this.#waiting.splice(0, MOST_AT_ONCE)
      try {
        const jobs = await this.#services.database.transaction((sql) => this.#grant(sql, waiters))
        for (const [index, waiter] of waiters.entries()) {
          const job = jobs?.find(({ place }) => place === index + 1)
          if (job || !jobs) waiter.resolve(job)
          else this.#waiting.push(waiter)
        }
      } catch (error) {
        for (const waiter of waiters) waiter.reject(error)
      }
    }
    this.#isServing = false
  }

  /** Undefined when the queue has nothing to give. */
  async #grant(sql: Sql, claimants: Claimant[]): Promise<Granted[] | undefined> {
    const { queue, leaseMs } = this.#services
    const ids = await queue.take(sql, claimants.length, await readSiteLimits(sql))
    if (ids.length === 0) return undefined
    // The `|| ''` keeps the planner off the index by status, which stale statistics can make look small.
    const jobs = await sql.rows(
      Granted,
      `UPDATE wheelhouse.jobs job
       SET status = 'running', status_since = now(), attempt = attempt + 1, holder = claim.holder,
         runner_id = claim.runner_id, lease_until = now() + $4 * interval '1 millisecond'
       FROM unnest($1::uuid[], $2::text[], $3::text[]) WITH ORDINALITY claim (id, holder, runner_id, place),
         LATERAL (SELECT status_since AS since FROM wheelhouse.jobs WHERE id = claim.id LIMIT 1) queued
       WHERE job.id = ANY ($1) AND job.id = claim.id AND job.status || '' = 'queued'
       RETURNING job.id, place::int, job_order, sealed_grants, attempt, extract(epoch FROM now() - since) AS queued_seconds,
         EXISTS (SELECT FROM wheelhouse.files WHERE job_id = job.id AND kind = 'given') AS has_files`,
      [ids, claimants.map(({ holder }) => holder), claimants.map(({ runnerId }) => runnerId), leaseMs],
    )
    // These were cancelled just now.
    await queue.remove(sql, ...ids.filter((id) => !jobs.some((job) => job.id === id)))
    return jobs
  }
}
