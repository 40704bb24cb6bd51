import { SerialQueue } from '#main/base/queues'
import { messageOf } from '#shared/errors'
import { isOver } from '#shared/model/runs'
import { changesOf, stateOf } from '#shared/model/runs/events'
import type { LastRun } from '#shared/model/triggers'
import { amount } from '#shared/text/format'
import { Timetable } from '../schedules/timetable.ts'
import type { FolderWatch } from './folder/folder-watch.ts'
import type { Arrival, Inbox } from './inbox.ts'
import { problemOf } from './problems.ts'
import type { TriggerServices } from './services.ts'
import { endingOf, type Started, startWork, UNKNOWN_ENDING } from './starter.ts'
import type { TriggerRecord } from './stored.ts'
import type { TriggerAlerts } from './trigger-alerts.ts'

/** A timer stops while the machine sleeps and ignores changes to the clock, so no single wait is longer than this. */
const LONGEST_WAIT_MS = 30_000
const LOOK_EVERY_MS = 2000
/** Whatever came longer ago than this, while nothing was looking, was missed. */
const GRACE_MS = 5 * 60_000
const NOTE_LOOK_EVERY_MS = 60_000
const MISSED = 'It came while Wheelhouse was closed or asleep, and this trigger does not catch up.'

export interface TriggerParts {
  record: TriggerRecord
  inbox: Inbox
  folder: FolderWatch
  alerts: TriggerAlerts
  onChange(): void
}

/** Applies the rules for overlap and catching up to one trigger, and starts its work, one piece at a time. */
export class Runner {
  readonly #parts: TriggerParts
  readonly #services: TriggerServices
  readonly #turns = new SerialQueue()
  #cancelWait = (): void => {}
  /** How many runs and batches have begun whose outcome is not stored yet. */
  #following = 0
  /** The file or the call that was started last. */
  #latestArrivalId: string | undefined
  /** The start that was given up because no worker took it. */
  #untaken: Pick<LastRun, 'at' | 'reason'> | undefined
  /** What keeps it from working, such as a full disk or a missing folder. Null until it has first looked. */
  #obstacle: string | undefined | null = null
  #isStopped = false

  constructor(parts: TriggerParts, services: TriggerServices) {
    this.#parts = parts
    this.#services = services
    const { last } = parts.record.now
    const begun = parts.inbox.underWay
    this.#latestArrivalId = begun.at(-1)?.id
    // Not waited for: a job of the fleet outlives the engine, and may be a long way from its end.
    for (const { outcome, id } of begun) if (outcome) void this.#noteCutOff(outcome, id)
    if (last && !isOver(last.status) && begun.length === 0) void this.#noteCutOff(last)
    this.reschedule()
  }

  /** Sets the timer again for whatever is due next. */
  reschedule(shortestMs = 0): void {
    const { clock } = this.#services
    const { start, isPaused, settledUntil } = this.#parts.record.now
    this.#cancelWait()
    if (this.#isStopped || (isPaused && this.#following === 0)) return
    const dueMs = start.kind === 'time' && !isPaused ? this.#dueAfter(settledUntil) - clock.now() : LOOK_EVERY_MS
    const waitMs = Math.min(Math.max(dueMs, shortestMs), LONGEST_WAIT_MS)
    this.#cancelWait = clock.after(waitMs, () => this.#tickAndReschedule())
  }

  /** Starts the file or the call whose turn it is, without waiting for the timer. */
  advance(): Promise<void> {
    return this.#turns.add(() => this.#takeNext()).catch((error: unknown) => this.#report(messageOf(error)))
  }

  /** Starts a run outside the timetable. False while the last one has not ended. */
  runNow(): Promise<boolean> {
    return this.#turns.add(async () => !this.#isBusy && this.#start().then(() => true))
  }

  inTurn(work: () => Promise<void>): Promise<void> {
    return this.#turns.add(work)
  }

  async stop(): Promise<void> {
    this.#isStopped = true
    this.#cancelWait()
    await this.#turns.settled
  }

  get #isActive(): boolean {
    return !this.#isStopped && !this.#parts.record.now.isPaused
  }

  /** You may have resumed a run that had ended. */
  get #isBusy(): boolean {
    const runId = this.#parts.record.now.last?.runId
    const run = runId ? this.#services.runs.summary(runId) : undefined
    return run ? !isOver(run.status) : this.#following > 0
  }

  #dueAfter(time: number): number {
    const { timetable } = this.#parts.record.now
    return timetable ? new Timetable(timetable).after(time) : Infinity
  }

  #tickAndReschedule(): Promise<void> {
    return this.inTurn(() => this.#tick()).then(
      () => this.reschedule(),
      (error: unknown) => {
        this.#report(messageOf(error))
        this.reschedule(LONGEST_WAIT_MS)
      },
    )
  }

  #report(obstacle: string | undefined): void {
    if (obstacle !== this.#obstacle && !this.#isStopped) this.#parts.alerts.obstacle(obstacle)
    this.#obstacle = obstacle
  }

  async #tick(): Promise<void> {
    const { record, inbox, folder } = this.#parts
    const now = this.#services.clock.now()
    if (!this.#isStopped) await this.#giveUpOnWorkers(now)
    if (!this.#isActive) return
    const { start, missed, settledUntil } = record.now
    if (start.kind === 'time') return this.#settleTimes(now)
    const unwatchedMs = missed === 'skip' ? now - settledUntil : 0
    const skipsMissed = unwatchedMs > GRACE_MS
    if (skipsMissed) await inbox.dropQueue(MISSED, now - GRACE_MS)
    if (unwatchedMs > NOTE_LOOK_EVERY_MS) await record.amend({ settledUntil: now })
    if (start.kind === 'folder') await folder.look(start, now, skipsMissed ? MISSED : undefined)
    await this.#takeNext()
  }

  /** All the times that have come are settled at once, by one run or by none. */
  async #settleTimes(now: number): Promise<void> {
    const { record } = this.#parts
    const { settledUntil, missed } = record.now
    const due = this.#dueAfter(settledUntil)
    if (due > now) return
    const isSkipped = missed === 'skip' && this.#dueAfter(Math.max(settledUntil, now - GRACE_MS)) > now
    if (!isSkipped) await this.#endTrippedWatch()
    const cause = this.#isBusy ? 'overlap' : isSkipped ? 'missed' : null
    if (cause) await record.amend({ settledUntil: now, skipped: { at: new Date(due).toISOString(), cause } })
    else await this.#start(undefined, { settledUntil: now })
    this.#report(undefined)
  }

  /** A run that has changed nothing, and waits only because a condition told it to ask you, gives way to the next. */
  async #endTrippedWatch(): Promise<void> {
    const { runs } = this.#services
    const runId = this.#parts.record.now.last?.runId
    if (!runId || runs.summary(runId)?.status !== 'waiting') return
    const events = await runs.eventsSoFar(runId).catch(() => [])
    const state = stateOf(events)
    const hasTripped =
      state.phase === 'needs_person' && state.cause === 'step' && events.some(({ type }) => type === 'branch')
    if (!hasTripped || changesOf(events).length > 0) return
    const run = runs.live(runId)
    await run.stop()
    await run.finished
    await runs.untilFiled(runId)
  }

  /** A run that has begun ends its own wait, but a job that no worker takes has nobody to do that. */
  async #giveUpOnWorkers(now: number): Promise<void> {
    const { runs, batches } = this.#services
    const { last, fleet, waitMinutes } = this.#parts.record.now
    if (!fleet || !last || this.#following === 0 || now - Date.parse(last.at) < waitMinutes * 60_000) return
    const batch = last.batch && (await batches.get(last.batch.id))
    const isUntaken = batch
      ? batch.results().every(({ status }) => ['queued', 'pending', 'skipped'].includes(status))
      : runs.summary(last.runId ?? '')?.status === 'queued'
    if (!isUntaken) return
    const reason = `No worker took it within ${amount(waitMinutes, 'minute')}.`
    this.#untaken = { at: last.at, reason }
    this.#parts.alerts.failed('could not start', reason)
    await (batch ? batch.stop() : runs.live(last.runId ?? '').interrupt(reason))
  }

  async #takeNext(): Promise<void> {
    const { record, inbox, folder } = this.#parts
    if (!this.#isActive || record.now.start.kind === 'time') return
    // What has come keeps its place until the problem is mended.
    const hasQueue = inbox.queue.length > 0
    const problem =
      inbox.damage ?? folder.problem ?? (hasQueue ? await problemOf(record.now, this.#services) : undefined)
    this.#report(problem)
    const [next] = inbox.queue
    if (next && !problem && !this.#isBusy && this.#isActive) await this.#start(next)
  }

  async #start(arrival?: Arrival, settled: { settledUntil?: number } = {}): Promise<void> {
    const { record, inbox, folder } = this.#parts
    const at = new Date(this.#services.clock.now()).toISOString()
    const starting: LastRun = { at, runId: null, status: 'running', reason: null, file: arrival?.file?.name }
    this.#latestArrivalId = arrival?.id
    // The start is saved first, so that a crash cannot make anything run twice.
    if (arrival)
      await inbox.amend(
        ({ id }) => id === arrival.id,
        () => ({ outcome: starting, values: undefined }),
      )
    await record.amend({ ...settled, last: starting, skipped: null })
    let started: Started
    try {
      const path = arrival?.file && (await folder.pathOf(arrival))
      started = await startWork(record.now, { ...arrival, path }, this.#services)
    } catch (error) {
      const reason = this.#services.redactor.text(messageOf(error))
      this.#parts.alerts.failed('could not start', starting.file ? `${starting.file}: ${reason}` : reason)
      return this.#store({ ...starting, status: 'failed', reason }, arrival?.id).finally(() => void this.advance())
    }
    const begun = { ...starting, ...started.ids }
    await this.#store(begun, arrival?.id).finally(() => void this.#follow(begun, arrival?.id, started.done))
  }

  async #follow(begun: LastRun, arrivalId?: string, done?: Promise<void>): Promise<LastRun> {
    this.#following++
    await done
    const ending = await endingOf(begun, this.#services)
    const isUntaken = ending.status === 'stopped' && this.#untaken?.at === begun.at
    const ended = isUntaken ? { ...ending, ...this.#untaken } : ending
    // Stored in turn, since the next start may have come first.
    await this.#turns
      .add(async () => (this.#isStopped ? undefined : this.#store(ended, arrivalId)))
      .catch((error: unknown) => this.#services.log.error({ err: error }, 'The outcome of a trigger was not saved'))
    this.#following--
    void this.advance()
    return ended
  }

  /** A run that was cut off raises its own alert. This is for an engine that died while no run was under way. */
  async #noteCutOff(begun: LastRun, arrivalId?: string): Promise<void> {
    const { status, reason, runId, batch: ran } = await this.#follow(begun, arrivalId)
    const batch = ran && (await this.#services.batches.get(ran.id).catch(() => undefined))
    const isTold = runId !== null || batch?.results().some((row) => row.status === 'interrupted')
    if (status === 'interrupted' && !isTold && !this.#isStopped)
      this.#parts.alerts.failed('did not finish', [begun.file, reason ?? UNKNOWN_ENDING].filter(Boolean).join(': '))
  }

  async #store(outcome: LastRun, arrivalId?: string): Promise<void> {
    const { record, inbox, folder } = this.#parts
    if (arrivalId) {
      await inbox.amend(
        ({ id }) => id === arrivalId,
        () => ({ outcome }),
      )
      await folder.tidyCopies()
    }
    if (record.now.last?.at === outcome.at && arrivalId === this.#latestArrivalId) await record.amend({ last: outcome })
    this.#parts.onChange()
  }
}
