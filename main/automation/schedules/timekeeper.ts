import { SerialQueue } from '#main/base/queues'
import type { Log } from '#main/base/store/log'
import type { AllRuns } from '#main/fleet/client/all-runs'
import type { Host } from '#main/host'
import type { Library } from '#main/routines/library'
import type { Redactor } from '#main/secrets/redactor'
import { messageOf } from '#shared/errors'
import { isOver, ReplayRequest } from '#shared/model/runs'
import type { LastRun } from '#shared/model/schedules'
import { outcomeOf } from '../batches/run-outcome.ts'
import type { Clock } from './clock.ts'
import type { StoredSchedule } from './stored.ts'
import { Timetable } from './timetable.ts'

/** A timer stands still while the machine sleeps and knows nothing of a clock that is set, so none is trusted for longer. */
const LONGEST_WAIT_MS = 30_000
/** A time that is further back than this was missed. */
const GRACE_MS = 5 * 60_000
const UNKNOWN_ENDING = 'Wheelhouse closed before it could tell how this run went.'

export interface TimekeeperServices {
  host: Host
  runs: AllRuns
  library: Library
  redactor: Redactor
  log: Log
  clock: Clock
}

interface Book {
  all(): StoredSchedule[]
  amend(id: string, changes: Partial<StoredSchedule>): Promise<void>
}

const dueAfter = ({ crons, timeZone }: StoredSchedule, time: number): number =>
  new Timetable(crons, timeZone).after(time)

/** Starts the runs of schedules when they are due, until it is stopped. */
export class Timekeeper {
  readonly #book: Book
  readonly #services: TimekeeperServices
  /** One look at the clock ends before the next begins. */
  readonly #looks = new SerialQueue()
  #cancelWait = (): void => {}
  /** The schedules cannot be saved, as on a full disk. That is told once, and tried again and again. */
  #isFailing = false
  #isStopped = false

  constructor(book: Book, services: TimekeeperServices) {
    this.#book = book
    this.#services = services
    // Not waited for: a job of the fleet outlives the engine, and may be a long way from its end.
    for (const schedule of book.all()) void this.#noteCutOff(schedule)
    this.rewind()
  }

  /** Waits afresh for whatever is due next. */
  rewind(shortestMs = 0): void {
    const { clock } = this.#services
    this.#cancelWait()
    if (this.#isStopped) return
    const due = Math.min(...this.#active().map((schedule) => dueAfter(schedule, schedule.settledUntil)))
    if (due === Infinity) return
    const waitMs = Math.min(Math.max(due - clock.now(), shortestMs), LONGEST_WAIT_MS)
    this.#cancelWait = clock.after(waitMs, () => this.#looks.add(() => this.#look()))
  }

  async stop(): Promise<void> {
    this.#isStopped = true
    this.#cancelWait()
    await this.#looks.settled
  }

  #active(): StoredSchedule[] {
    return this.#isStopped ? [] : this.#book.all().filter(({ isPaused }) => !isPaused)
  }

  async #look(): Promise<void> {
    const now = this.#services.clock.now()
    const attempts = this.#active().map((schedule) =>
      this.#settle(schedule, now).catch((error: unknown) => ({ schedule, error })),
    )
    const failure = (await Promise.all(attempts)).find((attempt) => attempt !== undefined)
    if (failure && !this.#isFailing) this.#notify(failure.schedule, 'could not start', messageOf(failure.error))
    this.#isFailing = failure !== undefined
    this.rewind(failure && LONGEST_WAIT_MS)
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
    await this.#book.amend(id, { settledUntil: now, skipped })
  }

  async #startRun(schedule: StoredSchedule, now: number): Promise<void> {
    const { id, routineId: routine, values, environment, login, approve, heals, fleet, timeZone } = schedule
    const starting: LastRun = { at: new Date(now).toISOString(), runId: null, status: 'running', reason: null }
    const request = { routine, values, environment, login, approve, heals, fleet, timeZone, atLimit: 'ask' }
    // On the disk first, so that no crash can make one time run twice.
    await this.#book.amend(id, { settledUntil: now, last: starting, skipped: null })
    let runId: string
    try {
      runId = (
        await this.#services.runs.replay(ReplayRequest.parse({ ...request, startedBy: 'schedule', whenLost: 'ask' }))
      ).id
    } catch (error) {
      const reason = this.#services.redactor.text(messageOf(error))
      this.#notify(schedule, 'could not start', reason)
      return this.#book.amend(id, { last: { ...starting, status: 'failed', reason } })
    }
    await this.#book.amend(id, { last: { ...starting, runId } })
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
    const isLatest = this.#book.all().some((each) => each.id === id && each.last?.at === last.at)
    if (isLatest && !this.#isStopped)
      await this.#book
        .amend(id, { last: ended })
        .catch((error: unknown) => log.error({ err: error }, 'The end of a scheduled run could not be saved'))
    return ended
  }

  /** A run tells of its own failure, but not when the engine has died under it. */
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
