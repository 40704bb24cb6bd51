import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { Vault } from '#main/accounts/vault/vault'
import { Changes } from '#main/base/changes'
import { Document } from '#main/base/store/document'
import type { Environments } from '#main/routines/environments'
import { readParameter, resolveValues } from '#main/routines/inputs/parameters'
import { sealValues } from '#main/routines/inputs/sealed-inputs'
import { messageOf, WheelhouseError } from '#shared/errors'
import { renamed } from '#shared/model/dependents'
import type { Parameter } from '#shared/model/routines'
import { RunFacts } from '#shared/model/runs'
import {
  MAX_SCHEDULES,
  type Schedule,
  type ScheduleList,
  type ScheduleRequest,
  type ScheduleSettings,
  type Timing,
  type TimingPreview,
} from '#shared/model/schedules'
import { findNamed } from '#shared/text/names'
import { Scheduler, type SchedulerServices, SCHEDULES, type StoredSchedule } from './scheduler.ts'
import { Timetable } from './timetable.ts'

interface ScheduleServices extends SchedulerServices {
  environments: Environments
  vault: Vault
}

/** Every schedule of a data folder. None starts a run until `start` is called. */
export class Schedules {
  readonly #services: ScheduleServices
  readonly #document: Document<StoredSchedule[]>
  readonly #changes = new Changes()
  readonly #closing = new AbortController()
  #scheduler: Scheduler | undefined
  #version = 0

  private constructor(services: ScheduleServices, document: Document<StoredSchedule[]>) {
    this.#services = services
    this.#document = document
    services.library.onDeleted((id) => this.#update((all) => all.filter(({ routineId }) => routineId !== id)))
    services.library.onRenamed(async (id, renames) => {
      // Unreadable schedules cannot follow the rename. Once readable, each reports a value for an input that is gone.
      if (this.damage) return
      await this.#update((all) =>
        all.map((each) => (each.routineId === id ? { ...each, values: renamed(each.values, renames) } : each)),
      )
    })
    services.library.onSecretInputs(async (routine) => {
      const { parameters } = services.library.summary(routine)
      for (const { id, routineId, values } of document.data)
        if (routineId === routine)
          await this.#amend(id, { values: await sealValues(parameters, values, services.vault.values) })
    })
    void this.#follow(services.runs.changes(this.#closing.signal))
    void this.#follow(services.library.watch(this.#closing.signal))
  }

  static async open(services: ScheduleServices): Promise<Schedules> {
    return new Schedules(
      services,
      await Document.openAtStart(join(services.host.dataFolder, 'schedules.json'), SCHEDULES),
    )
  }

  get damage(): string | null {
    return this.#document.damage
  }

  start(): void {
    if (this.damage) return
    const store = { all: () => this.#document.data, amend: this.#amend.bind(this) }
    this.#scheduler = new Scheduler(store, this.#services)
  }

  preview(timing: Timing): TimingPreview {
    const now = this.#services.clock.now()
    return Timetable.read(timing, now).preview(now)
  }

  async add({ routine, ...settings }: ScheduleRequest): Promise<Schedule> {
    const { id: routineId } = await this.#services.library.get(routine)
    const schedule = {
      ...(await this.#checked(routineId, settings)),
      id: randomUUID(),
      routineId,
      isPaused: false,
      last: null,
      skipped: null,
    }
    await this.#update((all) => {
      if (all.length < MAX_SCHEDULES) return [...all, schedule]
      throw new WheelhouseError('usage', `There can be at most ${MAX_SCHEDULES} schedules. Remove one first.`)
    })
    return this.#shown(schedule)
  }

  async change(id: string, settings: ScheduleSettings): Promise<Schedule> {
    // JSON has no undefined, so a setting that was taken away arrives as one that is missing.
    await this.#amend(id, { fleet: undefined, ...(await this.#checked(this.#find(id).routineId, settings)) })
    return this.#shown(this.#find(id))
  }

  async setPaused(id: string, isPaused: boolean): Promise<void> {
    if (this.#find(id).isPaused !== isPaused)
      await this.#amend(id, { isPaused, settledUntil: this.#services.clock.now() })
  }

  async remove(id: string): Promise<void> {
    const removed = this.#find(id)
    await this.#update((all) => all.filter((schedule) => schedule.id !== removed.id))
  }

  async list(routine?: string): Promise<ScheduleList> {
    const wanted = routine === undefined ? undefined : this.#services.library.summary(routine).id
    const schedules = this.#document.data.filter(({ routineId }) => (wanted ?? routineId) === routineId)
    return { areRunning: this.#scheduler !== undefined, schedules: schedules.map((each) => this.#shown(each)) }
  }

  async *watchList(routine: string | undefined, signal: AbortSignal): AsyncGenerator<ScheduleList, void> {
    for await (const _ of this.#changes.follow(() => this.#version, signal)) yield await this.list(routine)
  }

  async close(): Promise<void> {
    this.#closing.abort()
    await this.#scheduler?.stop()
    await this.#document.settled()
  }

  /** Refuses now what would otherwise fail at the first run. */
  async #checked(
    routineId: string,
    settings: ScheduleSettings,
  ): Promise<ScheduleSettings & Pick<StoredSchedule, 'crons' | 'timeZone' | 'settledUntil'>> {
    const { library, environments, vault, clock } = this.#services
    const { procedure } = await library.get(routineId)
    const now = clock.now()
    const { stored, timeZone } = Timetable.read(settings, now)
    resolveValues(procedure.parameters, settings.values, { now: new Date(now), timeZone })
    environments.locate(procedure, settings)
    const values = await sealValues(procedure.parameters, settings.values, vault.values)
    return { ...settings, values, ...stored, settledUntil: now }
  }

  #shown({ crons, settledUntil, ...schedule }: StoredSchedule): Schedule {
    const { library, runs, clock } = this.#services
    const { last } = schedule
    const preview = new Timetable({ ...schedule, crons }).preview(Math.max(settledUntil, clock.now()))
    const run = last?.runId ? runs.summary(last.runId) : undefined
    return {
      ...schedule,
      ...preview,
      next: schedule.isPaused ? [] : preview.next,
      problem: this.#problemOf(schedule),
      routineName: library.list().find(({ id }) => id === schedule.routineId)?.name ?? '',
      // The run may wait for the person by now, or have been resumed or deleted.
      last: last && {
        ...last,
        ...(run && run.status !== last.status && { status: run.status, reason: run.reason }),
        runId: run?.id ?? null,
        facts: run && RunFacts.parse(run),
      },
    }
  }

  #problemOf(schedule: Omit<StoredSchedule, 'crons' | 'settledUntil'>): string | undefined {
    const { library, environments } = this.#services
    try {
      if (schedule.environment !== null) environments.get(schedule.environment)
      return problemOfValues(library.summary(schedule.routineId).parameters, schedule)
    } catch (error) {
      return messageOf(error)
    }
  }

  #find(id: string): StoredSchedule {
    const schedule = this.#document.data.find((each) => each.id === id)
    if (!schedule) throw new WheelhouseError('usage', `There is no schedule ${id}.`)
    return schedule
  }

  async #amend(id: string, changes: Partial<StoredSchedule>): Promise<void> {
    await this.#update((all) => all.map((schedule) => (schedule.id === id ? { ...schedule, ...changes } : schedule)))
  }

  async #update(change: (all: StoredSchedule[]) => StoredSchedule[]): Promise<void> {
    await this.#document.update(change)
    this.#scheduler?.reschedule()
    this.#changed()
  }

  async #follow(changes: AsyncIterable<unknown>): Promise<void> {
    for await (const _ of changes) this.#changed()
  }

  #changed(): void {
    this.#version++
    this.#changes.notify()
  }
}

/** Why a schedule's values do not fit these inputs, if they do not. */
export function problemOfValues(
  parameters: Parameter[],
  { values, timeZone }: Pick<Schedule, 'values' | 'timeZone'>,
): string | undefined {
  const lost = Object.keys(values).find((name) => !findNamed(parameters, name))
  if (lost !== undefined) return `It gives a value to “${lost}”, and the routine has no such input.`
  for (const parameter of parameters) {
    const reading = readParameter(parameter, values, { now: new Date(), timeZone })
    if ('problem' in reading) return `The input “${parameter.name}”: ${reading.problem}`
  }
  return undefined
}
