import { mayWrite } from '#main/actions/traits'
import type { Log } from '#main/base/store/log'
import { mayHaveGoneThrough, type Write } from '#shared/model/runs/writes'
import { clip } from '#shared/text/format'
import { type ActionReport, type Finish, type Heartbeat, ReportedAction } from '../../protocol.ts'
import type { Database, Sql } from '../database.ts'
import type { Metrics } from '../metrics.ts'
import type { Claimant } from './claims.ts'
import { storeFiles } from './job-files.ts'
import { type JobEnding, JobRow, Rejection } from './job-rows.ts'
import { scrubJob } from './job-secrets.ts'
import { journalledWrites } from './job-writes.ts'
import type { Jobs } from './jobs.ts'

/** A job that has outlived this many workers may be what kills them. */
const MOST_LAPSES = 5
const MOST_SWEPT = 200
const LONGEST_LIST = 500

export interface LeaseServices {
  database: Database
  jobs: Jobs
  metrics: Metrics
  log: Log
  leaseMs: number
}

function whatMayBeDone(writes: Write[] = []): string {
  const steps = new Set(writes.filter(mayHaveGoneThrough).map(({ sentence }) => sentence))
  if (steps.size === 0) return 'Something with consequences may have been done.'
  return `This may have gone through: ${clip([...steps].join('; '), LONGEST_LIST)}.`
}

function lostLease(): never {
  throw new Rejection(409, 'This worker does not hold the lease of that job.')
}

/**
 * What workers report, and what becomes of a job whose worker has gone quiet. A report and a lapse both lock the job's
 * row, so an intent or a write that was accepted is known to whoever finds the lease run out, and a later one is refused.
 */
export class Leases {
  readonly #services: LeaseServices

  constructor(services: LeaseServices) {
    this.#services = services
  }

  async heartbeat(id: string, claimant: Claimant, report: Heartbeat): Promise<void> {
    await this.#renew(this.#services.database.sql, id, claimant, report)
    if (report.journal) this.#services.jobs.changes.emit(id)
  }

  async noteAction(id: string, claimant: Claimant, report: ActionReport): Promise<void> {
    const { database, jobs, metrics } = this.#services
    const consequential = report.consequential ?? mayWrite(report.action)
    await this.#renew(database.sql, id, claimant, { ...report, consequential }, ReportedAction.parse(report))
    if (report.phase === 'outcome') metrics.noteStep(report)
    jobs.changes.emit(id)
  }

  async finish(id: string, claimant: Claimant, report: Finish): Promise<void> {
    const { database, jobs, metrics, log } = this.#services
    const { status, verified, skips, error = null, result = null, downloads = [], picture } = report
    const told = {
      verified,
      skips,
      error,
      result: typeof result === 'string' || result === null ? result : JSON.stringify(result),
      downloads: downloads.map(({ name }) => name),
    }
    await database.transaction(async (sql) => {
      const job = JobRow.parse(await this.#renew(sql, id, claimant, report))
      const ending = { ...told, writes: report.writes ?? (await journalledWrites(sql, job)) }
      await storeFiles(sql, id, 'download', downloads)
      if (picture) await storeFiles(sql, id, 'picture', [{ name: String(picture.step), base64: picture.base64 }])
      await (report.gives_back ? this.#takeBack(sql, job, ending) : jobs.end(sql, job, status, ending))
      if (report.secrets?.length) await scrubJob(sql, id, report.secrets, { isFinal: status !== 'interrupted' })
    })
    jobs.changes.emit(id)
    if (report.gives_back) return
    metrics.endings.inc({ status })
    log.info({ job: id, runner: claimant.runnerId, status }, 'A job has ended')
  }

  /** Any server may do this, at any time. */
  async takeBackLapsed(): Promise<void> {
    const { database, jobs } = this.#services
    const lapsed = await database.transaction(async (sql) => {
      const rows = await sql.rows(
        JobRow,
        `SELECT * FROM wheelhouse.jobs WHERE status IN ('running', 'waiting') AND lease_until < now()
         LIMIT ${MOST_SWEPT} FOR UPDATE SKIP LOCKED`,
      )
      for (const job of rows) {
        const writes = await journalledWrites(sql, job)
        await this.#takeBack(sql, job, { error: `The worker ${job.runner_id} stopped answering.`, writes })
      }
      return rows
    })
    for (const { id } of lapsed) jobs.changes.emit(id)
  }

  async #takeBack(sql: Sql, job: JobRow, ending: Partial<JobEnding>): Promise<void> {
    const { jobs, metrics, log } = this.#services
    const objection = job.is_committed
      ? `${whatMayBeDone(ending.writes)} Look at the site before it is run again.`
      : job.lapses + 1 >= MOST_LAPSES && `That has happened to this job ${MOST_LAPSES} times.`
    if (objection)
      await jobs.end(sql, job, 'interrupted', { ...ending, error: `${ending.error ?? ''} ${objection}`.trim() })
    else await jobs.requeue(sql, job, job.lapses + 1)
    const outcome = objection ? 'interrupted' : 'queued'
    metrics.lapses.inc({ outcome })
    log.warn({ job: job.id, runner: job.runner_id, outcome }, 'A job was taken back from its worker')
  }

  /** One statement, so that a report is kept whole or not at all. One that is sent twice counts once. */
  async #renew(
    sql: Sql,
    id: string,
    { holder }: Claimant,
    report: Heartbeat,
    action?: ReportedAction,
  ): Promise<unknown> {
    const { attempt, consequential = false, waits, journal } = report
    const { rows } = await sql.executeSql(
      `WITH held AS (
         UPDATE wheelhouse.jobs
         SET lease_until = now() + $4 * interval '1 millisecond', is_committed = is_committed OR $5, waits = $7,
           status = $6, status_since = CASE WHEN status = $6 THEN status_since ELSE now() END
         WHERE id = $1 AND holder = $2 AND attempt = coalesce($3, attempt) RETURNING *
       ), action AS (
         INSERT INTO wheelhouse.actions SELECT id, attempt, $8, $9, $10 FROM held WHERE $10::text IS NOT NULL
         ON CONFLICT DO NOTHING
       ), journal AS (
         INSERT INTO wheelhouse.journals SELECT id, attempt, $11, $12 FROM held WHERE $12::text IS NOT NULL
         ON CONFLICT DO NOTHING
       )
       SELECT * FROM held`,
      [
        id,
        holder,
        attempt,
        this.#services.leaseMs,
        consequential,
        ...(waits ? ['waiting', JSON.stringify(waits)] : ['running', null]),
        action?.step,
        action?.phase,
        action && JSON.stringify(action),
        journal?.from,
        journal && JSON.stringify(journal.events),
      ],
    )
    return rows[0] ?? lostLease()
  }
}
