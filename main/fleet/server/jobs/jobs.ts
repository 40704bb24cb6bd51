import { createHash, randomUUID } from 'node:crypto'
import { EventEmitter } from 'node:events'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { siteOf } from '#main/accounts/sites'
import type { JobPage, JobQuery, JobRequest } from '#main/fleet/client/jobs'
import { type Ending, isOver } from '#shared/model/runs'
import { mayHaveGoneThrough } from '#shared/model/runs/writes'
import { ReportedAction } from '../../protocol.ts'
import { type Database, jsonColumn, type Sql } from '../database.ts'
import type { GrantSeal } from './grant-seal.ts'
import { storeFiles } from './job-files.ts'
import { JobEnding, jobOf, JobRow, noSuchJob, Rejection } from './job-rows.ts'
import { withoutSecrets } from './job-secrets.ts'
import { jobSpecOf } from './job-specs.ts'
import { journalledWrites } from './job-writes.ts'
import type { Queue } from './queue.ts'

export const RecordedAction = ReportedAction.extend({ attempt: z.int() })

const Earlier = z.object({ id: z.uuid(), request_digest: z.string() })

/** Leaves out the secrets, which could otherwise be guessed against it. */
function digestOfJob({ credentials: _credentials, login: _login, ...request }: JobRequest): string {
  return createHash('sha256').update(JSON.stringify(request)).digest('hex')
}

/** The record of every job, and the moves from one status to another. Each moves its ticket in the same transaction. */
export class Jobs {
  /** Emits a job's id when this server has changed it. */
  readonly changes = new EventEmitter().setMaxListeners(0)
  readonly #database: Database
  readonly #queue: Queue
  readonly #seal: GrantSeal

  constructor(database: Database, queue: Queue, seal: GrantSeal) {
    this.#database = database
    this.#queue = queue
    this.#seal = seal
  }

  async submit(request: JobRequest): Promise<string> {
    const { idempotency_key: key, priority, credentials, login } = request
    const whole = await jobSpecOf(request)
    const order = withoutSecrets(whole)
    const ticket = { id: randomUUID(), site: siteOf(order.url) || order.url, priority }
    const grants = this.#seal.close(ticket.id, {
      credentials,
      login,
      order: isDeepStrictEqual(order, whole) ? undefined : whole,
    })
    const digest = key && digestOfJob(request)
    return this.#database.transaction(async (sql) => {
      const { rows } = await sql.executeSql(
        `INSERT INTO wheelhouse.jobs (id, idempotency_key, request_digest, job_order, sealed_grants, site, priority)
         VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (idempotency_key) DO NOTHING RETURNING id`,
        [ticket.id, key, digest, JSON.stringify(order), grants, ticket.site, priority],
      )
      if (rows.length === 0) {
        const [earlier] = await sql.rows(Earlier, 'SELECT * FROM wheelhouse.jobs WHERE idempotency_key = $1', [key])
        if (earlier && earlier.request_digest === digest) return earlier.id
        throw new Rejection(422, 'That idempotency key belongs to a job that was asked for in other words.')
      }
      await storeFiles(sql, ticket.id, 'given', request.files)
      await this.#queue.add(sql, ticket)
      return ticket.id
    })
  }

  async get(id: string): Promise<JobRow> {
    const [row] = await this.#database.sql.rows(JobRow, 'SELECT * FROM wheelhouse.jobs WHERE id = $1', [id])
    return row ?? noSuchJob(id)
  }

  async list({ status, id, limit, cursor }: JobQuery): Promise<JobPage> {
    const rows = await this.#database.sql.rows(
      JobRow,
      `SELECT * FROM wheelhouse.jobs
       WHERE ($1::text[] IS NULL OR status = ANY ($1)) AND ($2::uuid[] IS NULL OR id = ANY ($2))
         AND ($3::bigint IS NULL OR number < $3)
       ORDER BY number DESC LIMIT $4`,
      [status, id, cursor, limit + 1],
    )
    const page = rows.slice(0, limit)
    return { jobs: page.map(jobOf), next: rows.length > limit ? (page.at(-1)?.number ?? null) : null }
  }

  async actions(id: string): Promise<z.infer<typeof RecordedAction>[]> {
    await this.get(id)
    const rows = await this.#database.sql.rows(
      z.object({ attempt: z.int(), report: jsonColumn(ReportedAction) }),
      'SELECT attempt, report FROM wheelhouse.actions WHERE job_id = $1 ORDER BY attempt, step, phase',
      [id],
    )
    return rows.map(({ attempt, report }) => ({ attempt, ...report }))
  }

  /** Its worker is refused from now on, and so begins no further action. */
  async cancel(id: string, onlyIfQueued: boolean): Promise<void> {
    const wasQueued = await this.#change(id, async (sql, job) => {
      const isQueued = job.status === 'queued'
      const isOpen = !isOver(job.status) || job.status === 'interrupted'
      if (isQueued || (isOpen && !onlyIfQueued))
        await this.end(sql, job, 'stopped', job.ending ?? { writes: await journalledWrites(sql, job) })
      return isQueued
    })
    if (wasQueued) await this.#queue.remove(this.#database.sql, id)
  }

  /** A person has looked at the site, and wants it done again from the start. Its worker is told what it wrote. */
  retry(id: string): Promise<void> {
    return this.#change(id, async (sql, job) => {
      if (job.status !== 'interrupted')
        throw new Rejection(409, `Only an interrupted job can be retried. This one is ${job.status}.`)
      const order = { ...job.job_order, earlier_writes: job.ending?.writes.filter(mayHaveGoneThrough) }
      await sql.executeSql('UPDATE wheelhouse.jobs SET job_order = $2 WHERE id = $1', [id, JSON.stringify(order)])
      await this.requeue(sql, job, 0)
    })
  }

  delete(id: string): Promise<void> {
    return this.#change(id, async (sql, { status }) => {
      if (!isOver(status)) throw new Rejection(409, 'Stop the job before deleting it.')
      await sql.executeSql('DELETE FROM wheelhouse.jobs WHERE id = $1', [id])
    })
  }

  /** One that was interrupted still waits for a person, and stays. */
  async deleteOlderThan(days: number): Promise<void> {
    await this.#database.sql.executeSql(
      `DELETE FROM wheelhouse.jobs WHERE id IN (
         SELECT id FROM (SELECT id, status_since FROM wheelhouse.jobs WHERE status IN ('succeeded', 'failed', 'stopped')
                         ORDER BY number LIMIT 1000) oldest
         WHERE status_since < now() - $1 * interval '1 day')`,
      [days],
    )
  }

  /** For a row that `sql` has locked. The secrets go, unless it may yet be retried. */
  async end(sql: Sql, job: JobRow, status: Ending['status'], ending: Partial<JobEnding>): Promise<void> {
    await sql.executeSql(
      `UPDATE wheelhouse.jobs SET status = $2, status_since = now(), ending = $3, waits = NULL, holder = NULL,
         sealed_grants = CASE WHEN $2 = 'interrupted' THEN sealed_grants END
       WHERE id = $1`,
      [job.id, status, JSON.stringify(JobEnding.parse(ending))],
    )
    // A claim locks the ticket of a queued job before its row, so the other order here could deadlock with it.
    if (job.holder !== null) await this.#queue.remove(sql, job.id)
  }

  /** For a row that `sql` has locked. */
  async requeue(sql: Sql, job: JobRow, lapses: number): Promise<void> {
    await sql.executeSql(
      `UPDATE wheelhouse.jobs SET status = 'queued', status_since = now(), ending = NULL, waits = NULL, holder = NULL,
         is_committed = false, lapses = $2
       WHERE id = $1`,
      [job.id, lapses],
    )
    // The next attempt numbers its steps afresh.
    await sql.executeSql("DELETE FROM wheelhouse.files WHERE job_id = $1 AND kind = 'picture'", [job.id])
    await this.#queue.remove(sql, job.id)
    await this.#queue.add(sql, job, { comesBack: true })
  }

  async #change<Result>(id: string, change: (sql: Sql, job: JobRow) => Promise<Result>): Promise<Result> {
    const result = await this.#database.transaction(async (sql) => {
      const [job] = await sql.rows(JobRow, 'SELECT * FROM wheelhouse.jobs WHERE id = $1 FOR UPDATE', [id])
      return change(sql, job ?? noSuchJob(id))
    })
    this.changes.emit(id)
    return result
  }
}
