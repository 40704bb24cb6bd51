import { z } from 'zod'
import { SerialQueue } from '#main/base/queues'
import type { Format } from '#main/base/store/document'
import type { Log } from '#main/base/store/log'
import type { AllRuns } from '#main/fleet/client/all-runs'
import type { Host } from '#main/host'
import type { Library } from '#main/routines/library'
import type { Redactor } from '#main/secrets/redactor'
import { messageOf } from '#shared/errors'
import { isOver, ReplayRequest } from '#shared/model/runs'
import { type LastRun, Schedule } from '#shared/model/schedules'
import { outcomeOf } from '../batches/run-outcome.ts'
import { StoredTimetable, Timetable } from './timetable.ts'

export interface Clock {
  /** In milliseconds since 1970. */
  now(): number
  /** Calls back after this much time, not counting sleep. Returns the function that cancels the timer. */
  after(ms: number, callback: () => Promise<void>): () => void
}

export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  after(ms, callback) {
    const timer = setTimeout(() => void callback(), ms).unref()
    return () => clearTimeout(timer)
  },
}

const StoredSchedule = Schedule.omit({ routineName: true, words: true, next: true, problem: true }).extend({
  ...StoredTimetable.shape,
  /** Every time up to this one has been run or skipped, in milliseconds since 1970. */
  settledUntil: z.number(),
})
export type StoredSchedule = z.infer<typeof StoredSchedule>

export const SCHEDULES: Format<StoredSchedule[]> = { version: 1, schema: z.array(StoredSchedule), initial: [] }

/** A timer stops while the machine sleeps and ignores changes to the clock, so no single wait is longer than this. */
const LONGEST_WAIT_MS = 30_000
/** A time that is further back than this was missed. */
const GRACE_MS = 5 * 60_000
const UNKNOWN_ENDING = 'Wheelhouse closed before it could tell how this run went.'

export interface SchedulerServices {
  host: Host
  runs: AllRuns
  library: Library
  redactor: Redactor
  log: Log
  clock: Clock
}

interface ScheduleStore {
  all(): StoredSchedule[]
  amend(id: string, changes: Partial<StoredSchedule>): Promise<void>
}

const dueAfter = (schedule: StoredSchedule, time: number): number => new Timetable(schedule).after(time)

/** Starts the runs of schedules when they are due, until it is stopped. */
export class Scheduler {
  readonly #store: ScheduleStore
  readonly #services: SchedulerServices
  /** Each tick ends before the next begins. */
  readonly #ticks = new SerialQueue()
  #cancelWait = (): void => {}
  /**
   * True while the schedules cannot be saved, as on a full disk. The user is told once, and saving is tried again at
   * each tick.
   */
  #isFailing = false
  #isStopped = false

  constructor(store: ScheduleStore, services: SchedulerServices) {
    this.#store = store
    this.#services = services
    // Not waited for: a job of the fleet outlives the engine, and may be a long way from its end.
    for (const schedule of store.all()) void this.#noteCutOff(schedule)
    this.reschedule()
  }

  /** Sets the timer again for whatever is due next. */
  reschedule(shortestMs = 0): void {
    const { clock } = this.#services
    this.#cancelWait()
    if (this.#isStopped) return
    const due = Math.min(...this.#active().map((schedule) => dueAfter(schedule, schedule.settledUntil)))
    if (due === Infinity) return
    const waitMs = Math.min(Math.max(due - clock.now(), shortestMs), LONGEST_WAIT_MS)
    this.#cancelWait = clock.after(waitMs, () => this.#ticks.add(() => this.#tick()))
  }

  async stop(): Promise<void> {
    this.#isStopped = true
    this.#cancelWait()
    await this.#ticks.settled
  }

  #active(): StoredSchedule[] {
    return this.#isStopped ? [] : this.#store.all().filter(({ isPaused }) => !isPaused)
  }

  async #tick(): Promise<void> {
    const now = this.#services.clock.now()
    const attempts = this.#active().map((schedule) =>
      this.#settle(schedule, now).catch((error: unknown) => ({ schedule, error })),
    )
    const failure = (await Promise.all(attempts)).find((attempt) => attempt !== undefined)
    if (failure && !this.#isFailing) this.#notify(failure.schedule, 'could not start', messageOf(failure.error))
    this.#isFailing = failure !== undefined
    this.reschedule(failure && LONGEST_WAIT_MS)
  }

  /** All the times that have come are settled at once, by one run or by none. */
  async #settle(schedule: StoredSchedule, now: number): Promise<void> {
    const { id, settledUntil, last, missed } = schedule
    const due = dueAfter(schedule, settledUntil)
    if (due > now) return
    const isMissed = dueAfter(schedule, Math.max(settledUntil, now - GRACE_MS)) > now
    const lastRun = last?.runId ? this.#services.runs.summary(last.runId) : undefined
    const overlaps = lastRun !== undefined && !isOver(lastRun.status)
    if (!overlaps && !(isMissed && missed === 'skip')) return this.#startRun(schedule, now)
    const skipped = { at: new Date(due).toISOString(), cause: overlaps ? ('overlap' as const) : ('missed' as const) }
    await this.#store.amend(id, { settledUntil: now, skipped })
  }

  async #startRun(schedule: StoredSchedule, now: number): Promise<void> {
    const { id, routineId: routine, values, environment, login, approve, heals, fleet, timeZone } = schedule
    const starting: LastRun = { at: new Date(now).toISOString(), runId: null, status: 'running', reason: null }
    const request = { routine, values, environment, login, approve, heals, fleet, timeZone, atLimit: 'ask' }
    // The start is saved first, so that a crash cannot make one due time run twice.
    await this.#store.amend(id, { settledUntil: now, last: starting, skipped: null })
    let runId: string
    try {
      runId = (
        await this.#services.runs.replay(ReplayRequest.parse({ ...request, startedBy: 'schedule', whenLost: 'ask' }))
      ).id
    } catch (error) {
      const reason = this.#services.redactor.text(messageOf(error))
      this.#notify(schedule, 'could not start', reason)
      return this.#store.amend(id, { last: { ...starting, status: 'failed', reason } })
    }
    await this.#store.amend(id, { last: { ...starting, runId } })
    void this.#noteEnding(id, { ...starting, runId })
  }

  async #noteEnding(id: string, last: LastRun): Promise<LastRun> {
    const { runs, log } = this.#services
    const ending = last.runId ? await outcomeOf(runs, last.runId).catch(() => null) : null
    const ended: LastRun = {
      ...last,
      status: ending?.status ?? 'interrupted',
      reason: ending ? ending.error : UNKNOWN_ENDING,
    }
    const isLatest = this.#store.all().some((each) => each.id === id && each.last?.at === last.at)
    if (isLatest && !this.#isStopped)
      await this.#store
        .amend(id, { last: ended })
        .catch((error: unknown) => log.error({ err: error }, 'The end of a scheduled run could not be saved'))
    return ended
  }

  /** Notifies of a run that was cut off when the engine died. Any other run reports its own failure. */
  async #noteCutOff(schedule: StoredSchedule): Promise<void> {
    if (schedule.last?.status !== 'running') return
    const { status, reason } = await this.#noteEnding(schedule.id, schedule.last)
    if (status === 'interrupted' && !this.#isStopped) this.#notify(schedule, 'did not finish', reason ?? UNKNOWN_ENDING)
  }

  #notify({ routineId }: StoredSchedule, what: string, body: string): void {
    const { host, library } = this.#services
    const name = library.list().find(({ id }) => id === routineId)?.name
    host.notify({ routineId, title: `${name ? `"${name}"` : 'A scheduled routine'} ${what}`, body })
  }
}
