import { SerialQueue } from '#main/base/queues'
import { sealValues } from '#main/routines/inputs/sealed-inputs'
import { refuse, WheelhouseError } from '#shared/errors'
import { renamed, type Renames } from '#shared/model/dependents'
import { isOver } from '#shared/model/runs'
import type { FailedFile, Trigger as Shown } from '#shared/model/triggers'
import { Timetable } from '../schedules/timetable.ts'
import { type CallReport, reportOn, takeCall } from './calls.ts'
import { FolderWatch } from './folder/folder-watch.ts'
import type { Inbox } from './inbox.ts'
import { problemOf, withRenamedInputs } from './problems.ts'
import { Runner, type TriggerParts } from './runner.ts'
import type { TriggerServices } from './services.ts'
import { presentState } from './starter.ts'
import type { TriggerRecord } from './stored.ts'
import { TriggerAlerts } from './trigger-alerts.ts'

const MOST_FILES_SHOWN = 100
const NOT_RUNNING = 'Nothing runs triggers now. Open the Wheelhouse app, or start: wheelhouse serve'

interface Surroundings {
  record: TriggerRecord
  inbox: Inbox
  routinesOn(folder: string): string[]
  onChange(): void
}

/** One trigger: how it stands, and what you or a caller can ask of it. */
export class Trigger {
  readonly parts: TriggerParts
  readonly #services: TriggerServices
  readonly #requests = new SerialQueue()
  #runner: Runner | undefined

  constructor(surroundings: Surroundings, services: TriggerServices) {
    const alerts = new TriggerAlerts(services.alerts, () => {
      const { id: triggerId, routineId } = surroundings.record.now
      return { triggerId, routineId, routine: this.#routineName }
    })
    this.parts = { ...surroundings, alerts, folder: new FolderWatch({ ...surroundings, alerts }, services) }
    this.#services = services
  }

  start(): void {
    this.#runner ??= new Runner(this.parts, this.#services)
  }

  reschedule(): void {
    this.#runner?.reschedule()
  }

  async shown(): Promise<Shown> {
    const { record, inbox, folder } = this.parts
    const { clock, engineUrl } = this.#services
    const { timetable, settledUntil, tokenDigest: _, ...trigger } = record.now
    const { id, start, isPaused } = trigger
    // Read together, so that a file or a call is always either in the queue or the last run.
    const last = inbox.underWay.at(-1)?.outcome ?? trigger.last
    const queued = inbox.queue.length
    const timing = timetable && new Timetable(timetable).preview(Math.max(settledUntil, clock.now()))
    const file =
      start.kind === 'folder' && `When a file${start.pattern && ` (${start.pattern})`} lands in ${start.folder}`
    return {
      ...trigger,
      routineName: this.#routineName,
      words: timing?.words ?? (file || 'When a program calls its address'),
      next: isPaused ? [] : (timing?.next ?? []),
      url: start.kind === 'address' ? `${engineUrl}/triggers/${id}` : undefined,
      problem: inbox.damage ?? (await problemOf(record.now, this.#services)) ?? (isPaused ? undefined : folder.problem),
      last: last && (await presentState(last, this.#services)),
      queued,
      arriving: isPaused ? [] : folder.arriving.slice(0, MOST_FILES_SHOWN),
      failedFiles: await this.#failedFiles(),
    }
  }

  async runNow(): Promise<void> {
    if (this.parts.record.now.start.kind === 'folder') refuse('It needs a file. Put one into its folder.')
    if (!(await this.#running.runNow())) refuse('Its last run has not ended.')
  }

  async call(body: unknown, key: string | undefined): Promise<{ report: CallReport; isRepeat: boolean }> {
    const runner = this.#running
    const { arrival, isRepeat } = await this.#requests.add(() => takeCall(this.parts, { body, key }, this.#services))
    this.parts.onChange()
    void runner.advance()
    return { report: await reportOn(arrival, this.#services), isRepeat }
  }

  async reportOn(callId: string): Promise<CallReport | undefined> {
    const arrival = this.parts.inbox.arrivals.find(({ id }) => id === callId)
    return arrival && reportOn(arrival, this.#services)
  }

  async retryFile(name: string): Promise<void> {
    const { start } = this.parts.record.now
    if (start.kind !== 'folder') refuse('This trigger watches no folder.')
    await this.inTurn(() => this.parts.folder.retry(start, name, this.#services.clock.now()))
    void this.#runner?.advance()
  }

  dismissFile(name: string): Promise<void> {
    const { inbox, folder } = this.parts
    return this.inTurn(async () => {
      const failure =
        inbox.failures.find(({ file }) => file?.name === name) ?? refuse(`${name} is not listed as failed.`)
      await inbox.amend(
        ({ id }) => id === failure.id,
        () => ({ isDismissed: true }),
      )
      await folder.tidyCopies()
    })
  }

  /** Follows the routine's inputs to their new names, and seals those that have become secret. */
  async followInputs(renames: Renames = {}): Promise<void> {
    const { record, inbox } = this.parts
    const { library, vault } = this.#services
    const { routineId, start } = record.now
    const follow = (values: Record<string, string>): Promise<Record<string, string>> =>
      sealValues(library.summary(routineId).parameters, renamed(values, renames), vault.values)
    await record.amend({ start: withRenamedInputs(start, renames), values: await follow(record.now.values) })
    for (const { id, values } of inbox.queue) {
      const followed = values && (await follow(values))
      if (followed)
        await inbox.amend(
          (each) => each.id === id && !each.outcome,
          () => ({ values: followed }),
        )
    }
  }

  /** Does the work while it neither looks at its folder nor starts anything. */
  async inTurn(work: () => Promise<void>): Promise<void> {
    await this.#requests.add(() => (this.#runner ? this.#runner.inTurn(work) : work()))
    this.parts.onChange()
  }

  async close(): Promise<void> {
    await Promise.all([this.#runner?.stop(), this.#requests.settled])
    await this.parts.inbox.settled()
  }

  async erase(): Promise<void> {
    await this.close()
    await Promise.all([this.parts.inbox.erase(), this.parts.folder.eraseCopies()])
  }

  get #running(): Runner {
    if (!this.#runner) throw new WheelhouseError('unavailable', NOT_RUNNING)
    return this.#runner
  }

  get #routineName(): string {
    return this.#services.library.list().find(({ id }) => id === this.parts.record.now.routineId)?.name ?? ''
  }

  /** You may have finished its run or its batch since. */
  async #failedFiles(): Promise<FailedFile[]> {
    const failed: FailedFile[] = []
    for (const { file, outcome } of this.parts.inbox.failures.slice(-MOST_FILES_SHOWN).reverse()) {
      const present = outcome && (await presentState(outcome, this.#services))
      if (file && present && isOver(present.status) && present.status !== 'succeeded')
        failed.push({ ...present, file: file.name })
    }
    return failed
  }
}
