import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { Changes } from '#main/base/changes'
import { SerialQueue } from '#main/base/queues'
import { Document, type Format } from '#main/base/store/document'
import type { Host } from '#main/host'
import { messageOf } from '#shared/errors'
import type { FleetStatus } from '#shared/model/fleet'
import { isOver, RunSummary } from '#shared/model/runs'
import { factsOfChanges } from '#shared/model/runs/run-facts'
import type { Connection } from './connection.ts'
import type { JobAlerts } from './job-alerts.ts'
import { type Job, JobPage, LARGEST_PAGE } from './jobs.ts'
import type { ServerApi } from './server-api.ts'

const BUSY_MS = 1000
const IDLE_MS = 4000

/** It is still asked after, in case another server was connected meanwhile. */
const UNKNOWN_THERE = {
  status: 'interrupted',
  reason: 'The server no longer has this job. Look on the site for what it did.',
} as const

const SENT: Format<RunSummary[]> = { version: 2, schema: z.array(RunSummary), initial: [], standIn: [] }

function summaryOf(job: Job): RunSummary {
  const { id, status, reason, title, url, verified, skips, writes } = job
  const summary: RunSummary = {
    id,
    // Only one whose worker is out of touch has a reason.
    status: status === 'running' && reason ? 'waiting' : status,
    reason,
    goal: title,
    url,
    createdAt: job.created_at,
    isRemote: true,
    routineId: job.routine_id,
    startedBy: job.started_by,
    verified,
    skips,
    ...factsOfChanges(writes),
    isRehearsal: job.rehearse || undefined,
    approvalsOff: job.approvals_off,
  }
  // It is compared with what was read from the disk, which holds no field that is undefined.
  return RunSummary.parse(JSON.parse(JSON.stringify(summary)))
}

const mayChange = ({ status }: RunSummary): boolean => !isOver(status) || status === 'interrupted'

/**
 * The jobs that are listed beside the local runs: all that were sent from here, and of the server's others the newest
 * and those that wait. The first are kept on disk, so that a batch never takes a row for undone while it is offline.
 */
export class JobList {
  readonly changes = new Changes()
  status: FleetStatus = null
  all: RunSummary[]
  readonly #alerts: JobAlerts
  readonly #connection: Connection
  readonly #sent: Document<RunSummary[]>
  #others: RunSummary[] = []
  readonly #line = new SerialQueue()
  #timer: NodeJS.Timeout | undefined
  #isClosed = false

  private constructor(alerts: JobAlerts, connection: Connection, sent: Document<RunSummary[]>) {
    this.#alerts = alerts
    this.#connection = connection
    this.#sent = sent
    this.all = sent.data
  }

  static async open(host: Host, connection: Connection, alerts: JobAlerts): Promise<JobList> {
    const list = new JobList(
      alerts,
      connection,
      await Document.openAtStart(join(host.dataFolder, 'sent-jobs.json'), SENT),
    )
    void list.refresh()
    return list
  }

  get damage(): string | null {
    return this.#sent.damage
  }

  /** Never rejects: what went wrong is in `status`. */
  refresh(): Promise<void> {
    return this.#line.add(async () => {
      clearTimeout(this.#timer)
      if (this.#isClosed) return
      let api: ServerApi | null = null
      try {
        api = await this.#connection.find()
        if (api) await this.#look(api)
        else this.#others = []
        this.#publish(api && { url: api.baseUrl, problem: null })
      } catch (error) {
        this.#publish({ url: api?.baseUrl ?? null, problem: messageOf(error) })
      }
      const pauseMs = this.#sent.data.some(({ status }) => !isOver(status)) ? BUSY_MS : IDLE_MS
      if (this.status) this.#timer = setTimeout(() => void this.refresh(), pauseMs).unref()
    })
  }

  async add(summary: RunSummary): Promise<void> {
    await this.#sent.update((all) => (all.some(({ id }) => id === summary.id) ? all : [summary, ...all]))
    this.#publish()
  }

  async remove(id: string): Promise<void> {
    this.#others = this.#others.filter((job) => job.id !== id)
    await this.#sent.update((all) => all.filter((job) => job.id !== id))
    this.#publish()
  }

  async close(): Promise<void> {
    this.#isClosed = true
    this.#alerts.close()
    clearTimeout(this.#timer)
    await this.#sent.settled()
  }

  async #look(api: ServerApi): Promise<void> {
    const page = async (query: string): Promise<Job[]> => (await api.ask(`GET /jobs?${query}`, JobPage)).jobs
    const jobs = (await Promise.all(['', 'status=waiting', 'status=interrupted'].map(page))).flat()
    const unseen = this.#sent.data.filter((own) => mayChange(own) && !jobs.some(({ id }) => id === own.id))
    for (let start = 0; start < unseen.length; start += LARGEST_PAGE / 2) {
      const ids = unseen.slice(start, start + LARGEST_PAGE / 2).map(({ id }) => id)
      jobs.push(...(await page(`limit=${ids.length}&id=${ids.join()}`)))
    }
    if (this.#isClosed) return
    // Told before it is noted, so that a crash in between loses no alert.
    const before = new Map(this.all.map(({ id, status }) => [id, status]))
    await this.#alerts.follow(jobs, (id) => before.get(id))
    const latest = new Map(jobs.map((job) => [job.id, summaryOf(job)]))
    const renewed = (all: RunSummary[]): RunSummary[] =>
      all.map(
        (own) => latest.get(own.id) ?? (unseen.some(({ id }) => id === own.id) ? { ...own, ...UNKNOWN_THERE } : own),
      )
    if (!isDeepStrictEqual(renewed(this.#sent.data), this.#sent.data)) await this.#sent.update(renewed)
    this.#others = [...latest.values()]
  }

  #publish(status = this.status): void {
    const own = new Set(this.#sent.data.map(({ id }) => id))
    const all = [...this.#sent.data, ...this.#others.filter(({ id }) => !own.has(id))]
    if (!isDeepStrictEqual(all, this.all)) this.all = all
    if (!isDeepStrictEqual(status, this.status)) this.status = status
    this.changes.notify()
  }
}
