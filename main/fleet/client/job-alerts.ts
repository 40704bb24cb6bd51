import type { Alerts } from '#main/alerts/alerts'
import { digestOf } from '#main/base/digest'
import { type About, failureOf, isFailure, nameOf, questionOf, recoveryOf } from '#main/runs/core/occasions'
import { isOver, type RunStatus } from '#shared/model/runs'
import type { RunEvent } from '#shared/model/runs/events'
import type { Job } from './jobs.ts'

/** Of the jobs that wait. The next one is told of when one of these has its answer. */
const MOST_FOLLOWED = 5

export type EventsOf = (jobId: string, signal: AbortSignal) => AsyncIterable<RunEvent[]>

interface Waiting {
  stop: AbortController
  /** The key of its open question. */
  question?: string
}

function aboutJob({ id, title, url, routine_id: routineId }: Job): About {
  return { runId: id, routineId, routine: routineId && title, subject: routineId ?? digestOf([title, url]) }
}

const nameOfJob = (job: Job): string => nameOf(aboutJob(job), 'A run on a worker')

/** Raises the alerts of the fleet's jobs. Their keys hold over a restart, since a job outlives this engine. */
export class JobAlerts {
  readonly #alerts: Alerts
  readonly #eventsOf: EventsOf
  readonly #waiting = new Map<string, Waiting>()
  readonly #openedAt = new Date().toISOString()

  constructor(alerts: Alerts, eventsOf: EventsOf) {
    this.#alerts = alerts
    this.#eventsOf = eventsOf
  }

  /** Call it with each look at the server. `before` gives the status that a job had at the last one. */
  async follow(jobs: Job[], before: (id: string) => RunStatus | undefined): Promise<void> {
    for (const job of jobs) {
      const earlier = before(job.id)
      const isNews = earlier ? earlier !== job.status : job.created_at > this.#openedAt
      if (isNews && isOver(job.status)) await this.#reportEnding(job)
    }
    const waiting = jobs.filter(({ status, needs_person }) => status === 'waiting' && needs_person)
    for (const id of this.#waiting.keys()) if (!waiting.some((job) => job.id === id)) this.#forget(id)
    for (const job of waiting)
      if (!this.#waiting.has(job.id) && this.#waiting.size < MOST_FOLLOWED) void this.#hear(job)
  }

  close(): void {
    for (const { stop } of this.#waiting.values()) stop.abort()
  }

  /** Only its events tell one question from the next. */
  async #hear(job: Job): Promise<void> {
    const waiting: Waiting = { stop: new AbortController() }
    this.#waiting.set(job.id, waiting)
    try {
      for await (const events of this.#eventsOf(job.id, waiting.stop.signal)) {
        const latest = events.findLast((event) => event.type === 'state')
        if (!latest || latest.state.phase === 'finished') continue
        const asking = { at: latest.at, waitMinutes: job.wait_minutes, startedBy: job.started_by }
        const question = questionOf(latest.state, nameOfJob(job), asking)
        const key = question && `${job.id} ${latest.at}`
        if (waiting.question && waiting.question !== key) this.#alerts.withdraw(waiting.question)
        waiting.question = key
        if (question) await this.#alerts.raise({ ...aboutJob(job), ...question, key })
      }
    } catch {
      // The next look at the server tries again, if the job still waits.
      if (!waiting.stop.signal.aborted) this.#forget(job.id)
    }
  }

  #forget(id: string): void {
    const waiting = this.#waiting.get(id)
    this.#waiting.delete(id)
    waiting?.stop.abort()
    if (waiting?.question) this.#alerts.withdraw(waiting.question)
  }

  async #reportEnding(job: Job): Promise<void> {
    const { id, status, attempts, error, reason, writes, rehearse, started_by: startedBy } = job
    if (rehearse || !isOver(status) || (startedBy === 'batch' && status !== 'interrupted')) return
    const [about, name] = [aboutJob(job), nameOfJob(job)]
    if (status === 'succeeded') return this.#alerts.recover({ ...about, ...recoveryOf(name) })
    const ending = { status, error: error ?? reason }
    if (!isFailure(ending)) return
    const wording = failureOf(ending, name, writes)
    const failure = { ...about, ...wording, key: `${id} ${attempts} ${status}` }
    const { question } = this.#waiting.get(id) ?? {}
    if (question && status !== 'interrupted') this.#alerts.lapse(question, failure)
    else await this.#alerts.raise(failure)
  }
}
