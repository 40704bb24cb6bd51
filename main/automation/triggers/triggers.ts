import { randomUUID } from 'node:crypto'
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { Changes } from '#main/base/changes'
import { isSameToken, newToken } from '#main/base/loopback/guard'
import { Document } from '#main/base/store/document'
import { resolveValues } from '#main/routines/inputs/parameters'
import { sealValues } from '#main/routines/inputs/sealed-inputs'
import { refuse } from '#shared/errors'
import type { Timing, TimingPreview } from '#shared/model/schedules'
import {
  MAX_TRIGGERS,
  type Trigger as Shown,
  type TriggerList,
  type TriggerRequest,
  type TriggerSettings,
} from '#shared/model/triggers'
import { localZone, zoneOf } from '../schedules/time-zones.ts'
import { Timetable } from '../schedules/timetable.ts'
import { digestOfToken } from './calls.ts'
import { checkPattern, pathOfFolder } from './folder/names.ts'
import { Inbox, INBOXES } from './inbox.ts'
import { comesWithStart, problemOfInputs } from './problems.ts'
import type { TriggerServices } from './services.ts'
import { type StoredTrigger, type TriggerRecord, TRIGGERS, TRIGGERS_FILE } from './stored.ts'
import { Trigger } from './trigger.ts'

/** Every trigger of a data folder. None starts anything until `start` is called. */
export class Triggers {
  readonly #services: TriggerServices
  readonly #document: Document<StoredTrigger[]>
  readonly #byId = new Map<string, Trigger>()
  readonly #changes = new Changes()
  readonly #closing = new AbortController()
  #areRunning = false
  #version = 0

  private constructor(services: TriggerServices, document: Document<StoredTrigger[]>) {
    this.#services = services
    this.#document = document
    const { library, runs } = services
    library.onDeleted((routineId) => Promise.all(this.#idsOf(routineId).map((id) => this.remove(id))))
    // Unreadable triggers cannot follow a rename. Once readable, each reports a value for an input that is gone.
    library.onRenamed((routineId, renames) =>
      Promise.all(this.#idsOf(routineId).map((id) => this.get(id).followInputs(renames))),
    )
    library.onSecretInputs((routineId) => Promise.all(this.#idsOf(routineId).map((id) => this.get(id).followInputs())))
    for (const changes of [runs.changes(this.#closing.signal), library.watch(this.#closing.signal)])
      void this.#follow(changes)
  }

  static async open(services: TriggerServices): Promise<Triggers> {
    const document = await Document.openAtStart(join(services.host.dataFolder, TRIGGERS_FILE), TRIGGERS)
    const triggers = new Triggers(services, document)
    for (const stored of document.damage ? [] : document.data)
      triggers.#byId.set(stored.id, await triggers.#open(stored))
    return triggers
  }

  get damage(): string | null {
    return this.#document.damage
  }

  start(): void {
    this.#areRunning = !this.damage
    for (const trigger of this.#byId.values()) trigger.start()
  }

  get(id: string): Trigger {
    return this.#byId.get(id) ?? refuse(this.damage ?? `There is no schedule or other trigger ${id}.`)
  }

  /** Undefined unless the token is that of this very address. */
  calledWith(id: string, token: string): Trigger | undefined {
    const trigger = this.#byId.get(id)
    return isSameToken(digestOfToken(token), trigger?.parts.record.now.tokenDigest ?? '') ? trigger : undefined
  }

  /** With an `id`, as it would be understood in a change of that trigger. */
  preview(timing: Timing, id?: string): TimingPreview {
    return this.#timetableOf(timing, id ? this.get(id).parts.record.now : undefined).preview(this.#services.clock.now())
  }

  async add({ routine, ...settings }: TriggerRequest): Promise<Shown & { token?: string }> {
    const { library, host } = this.#services
    const { id: routineId } = await library.get(routine)
    const { start } = settings
    const token = start.kind === 'address' ? newToken() : undefined
    const stored: StoredTrigger = {
      ...(await this.#checked(routineId, settings)),
      id: randomUUID(),
      routineId,
      isPaused: false,
      last: null,
      skipped: null,
      tokenDigest: token && digestOfToken(token),
    }
    const trigger = await this.#open(stored)
    try {
      if (start.kind !== 'time') await mkdir(join(host.dataFolder, INBOXES), { recursive: true })
      if (start.kind === 'folder') await trigger.parts.folder.begin(start)
      await this.#document.update((all) =>
        all.length < MAX_TRIGGERS
          ? [...all, stored]
          : refuse(`There can be at most ${MAX_TRIGGERS} schedules and other triggers. Remove one first.`),
      )
    } catch (error) {
      await trigger.erase()
      throw error
    }
    this.#byId.set(stored.id, trigger)
    if (this.#areRunning) trigger.start()
    this.noteChange()
    return { ...(await trigger.shown()), token }
  }

  async change(id: string, settings: TriggerSettings): Promise<Shown> {
    const trigger = this.get(id)
    const { record, folder } = trigger.parts
    await trigger.inTurn(async () => {
      const [before, { start }] = [record.now, settings]
      if (start.kind !== before.start.kind) refuse('A trigger keeps its kind. Add another one instead.')
      const checked = await this.#checked(before.routineId, settings, before)
      if (start.kind === 'folder' && before.start.kind === 'folder' && !isDeepStrictEqual(start, before.start))
        await folder.begin(start, before.start)
      // JSON has no undefined, so a setting that was taken away arrives as one that is missing.
      await record.amend({ fleet: undefined, ...checked })
    })
    return trigger.shown()
  }

  async renewToken(id: string): Promise<string> {
    const { record } = this.get(id).parts
    if (record.now.start.kind !== 'address') refuse('This trigger has no address, and so no token.')
    const token = newToken()
    await record.amend({ tokenDigest: digestOfToken(token) })
    return token
  }

  async setPaused(id: string, isPaused: boolean): Promise<void> {
    const { record } = this.get(id).parts
    if (record.now.isPaused !== isPaused) await record.amend({ isPaused, settledUntil: this.#services.clock.now() })
  }

  async remove(id: string): Promise<void> {
    const trigger = this.get(id)
    await this.#document.update((all) => all.filter((each) => each.id !== id))
    this.#byId.delete(id)
    this.noteChange()
    await trigger.erase()
  }

  async list(routine?: string): Promise<TriggerList> {
    const wanted = routine === undefined ? undefined : this.#services.library.summary(routine).id
    const ids = this.#document.data.flatMap(({ id, routineId }) => ((wanted ?? routineId) === routineId ? id : []))
    const triggers = await Promise.all(ids.flatMap((id) => this.#byId.get(id)?.shown() ?? []))
    return { areRunning: this.#areRunning, triggers }
  }

  async *watchList(routine: string | undefined, signal: AbortSignal): AsyncGenerator<TriggerList, void> {
    for await (const _ of this.#changes.follow(() => this.#version, signal)) yield await this.list(routine)
  }

  /** Something that a trigger shows or relies on may have changed. */
  noteChange(): void {
    this.#version++
    this.#changes.notify()
  }

  async close(): Promise<void> {
    this.#closing.abort()
    await Promise.all([...this.#byId.values()].map((trigger) => trigger.close()))
    await this.#document.settled()
  }

  async #open(stored: StoredTrigger): Promise<Trigger> {
    const { id } = stored
    const document = this.#document
    const record: TriggerRecord = {
      // Just before it is added and after it is removed, it is not in the file.
      get now() {
        return document.data.find((each) => each.id === id) ?? { ...stored, isPaused: true }
      },
      amend: async (changes) => {
        await document.update((all) => all.map((each) => (each.id === id ? { ...each, ...changes } : each)))
        this.#byId.get(id)?.reschedule()
        this.noteChange()
      },
    }
    const routinesOn = (folder: string): string[] =>
      document.data.flatMap(({ start, routineId }) =>
        start.kind === 'folder' && pathOfFolder(start) === folder ? routineId : [],
      )
    const inbox = await Inbox.open(this.#services.host.dataFolder, id)
    return new Trigger({ record, inbox, routinesOn, onChange: () => this.noteChange() }, this.#services)
  }

  #idsOf(routineId: string): string[] {
    return [...this.#byId].flatMap(([id, { parts }]) => (parts.record.now.routineId === routineId ? id : []))
  }

  #timetableOf(timing: Timing, { start, timetable }: Partial<StoredTrigger> = {}): Timetable {
    const before = start?.kind === 'time' && timetable ? { when: start.when, ...timetable } : undefined
    return Timetable.read(timing, this.#services.clock.now(), before)
  }

  /** Refuses now what would otherwise fail at the first run. */
  async #checked(
    routineId: string,
    settings: TriggerSettings,
    before?: StoredTrigger,
  ): Promise<TriggerSettings & Pick<StoredTrigger, 'timetable' | 'timeZone' | 'settledUntil'>> {
    const { library, environments, vault, clock } = this.#services
    const { procedure } = await library.get(routineId)
    const { parameters } = procedure
    const { start } = settings
    const now = clock.now()
    const timetable = start.kind === 'time' ? this.#timetableOf({ ...settings, ...start }, before).stored : undefined
    const timeZone = timetable?.timeZone ?? (settings.timeZone ? zoneOf(settings.timeZone) : localZone())
    const given = { ...settings, timeZone }
    if (start.kind === 'folder') checkPattern(start)
    const own = parameters.filter((each) => !comesWithStart(each, given))
    const problem = problemOfInputs(parameters, given)
    if (problem && start.kind !== 'time') refuse(problem)
    resolveValues(own, settings.values, { now: new Date(now), timeZone })
    environments.locate(procedure, settings)
    const values = await sealValues(parameters, settings.values, vault.values)
    return { ...given, values, timetable, settledUntil: now }
  }

  async #follow(changes: AsyncIterable<unknown>): Promise<void> {
    for await (const _ of changes) this.noteChange()
  }
}
