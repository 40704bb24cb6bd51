import { randomUUID } from 'node:crypto'
import { mkdir, readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { CustomActions } from '#main/actions/custom/custom-actions'
import { Changes } from '#main/browser/changes'
import { Line } from '#main/line'
import { erase } from '#main/store/files'
import { byName, findNamed, foldName } from '#main/vault/names'
import type { Renames } from '#shared/dependents'
import { messageOf, WheelhouseError } from '#shared/errors'
import { type Procedure, type Routine, RoutineId, type RoutineSummary } from '#shared/routines'
import { renamesBetween } from './renames.ts'
import { RoutineFolder } from './routine-folder.ts'
import { valueNamed } from './templates.ts'
import { validated } from './validate.ts'

/** Leaves room for a number within `RoutineName`'s length. */
const LONGEST_STEM = 94

/** The routines of a data folder. A key is a routine's id, or its name in any letter case. */
export class Library {
  /** Why some folders could not be read. They are left as they are. */
  readonly damage: string[] = []
  readonly #path: string
  readonly #customActions: CustomActions
  readonly #folders = new Map<string, RoutineFolder>()
  readonly #writes = new Line()
  readonly #changes = new Changes()
  readonly #deletionListeners = new Set<(id: string) => unknown>()
  readonly #renameListeners = new Set<(id: string, renames: Renames) => unknown>()
  #list: RoutineSummary[] | undefined

  private constructor(path: string, customActions: CustomActions) {
    this.#customActions = customActions
    this.#path = path
  }

  static async open(dataFolder: string, customActions = new CustomActions()): Promise<Library> {
    const library = new Library(join(dataFolder, 'routines'), customActions)
    await mkdir(library.#path, { recursive: true, mode: 0o700 })
    for (const id of await readdir(library.#path)) {
      if (!RoutineId.safeParse(id).success) continue
      try {
        const folder = await RoutineFolder.open(join(library.#path, id))
        if (folder) library.#folders.set(id, folder)
      } catch (error) {
        library.damage.push(messageOf(error))
      }
    }
    return library
  }

  list(): RoutineSummary[] {
    return (this.#list ??= Array.from(this.#folders.values(), ({ summary }) => summary).sort(byName))
  }

  watch(signal: AbortSignal): AsyncIterable<RoutineSummary[]> {
    return this.#changes.follow(() => this.list(), signal)
  }

  /** The latest version, unless another is named. */
  async get(key: string, version?: number): Promise<Routine> {
    return this.#find(key).read(version)
  }

  /** It is there even when the latest version cannot be read. */
  summary(key: string): RoutineSummary {
    return this.#find(key).summary
  }

  /** What the inputs of that version are called in the latest, where that is another name and certain. */
  async renamesSince(key: string, version: number): Promise<Renames> {
    const folder = this.#find(key)
    let before = (await folder.read(version)).procedure
    let names = before.parameters.map(({ name }) => [name, name] as const)
    for (let next = version + 1; next <= folder.summary.version; next++) {
      const after = (await folder.read(next).catch(() => null))?.procedure ?? before
      const renames = renamesBetween(before, after)
      names = names.map(([first, last]) => [first, valueNamed(renames, last) ?? last])
      before = after
    }
    return Object.fromEntries(names.filter(([first, last]) => first !== last))
  }

  /** The wish itself, or else the first of "Wish 2", "Wish 3" that no routine has. */
  freeName(wish: string): string {
    const taken = this.list()
    let name = wish
    for (let number = 2; findNamed(taken, name); number++) name = `${wish.slice(0, LONGEST_STEM)} ${number}`
    return name
  }

  create(name: string, procedure: Procedure, note: string, notice?: string): Promise<Routine> {
    return this.#change(async () => {
      this.#checkFree(name)
      const id = randomUUID()
      const folder = await RoutineFolder.create(
        join(this.#path, id),
        name,
        validated(procedure, this.#customActions.all),
        note,
        notice,
      )
      this.#folders.set(id, folder)
      return folder.read()
    })
  }

  /** Adds the version that `revise` makes of the latest. Nothing else changes the routine meanwhile. */
  revise(key: string, note: string, revise: (latest: Routine) => Procedure | Promise<Procedure>): Promise<Routine> {
    return this.#change(async () => {
      const folder = this.#find(key)
      return this.#add(folder, validated(await revise(await folder.read()), this.#customActions.all), note)
    })
  }

  /** Refused when `base` is no longer the latest version, so that no edit is lost. */
  update(key: string, base: number, procedure: Procedure, note = 'Edited', notice?: string): Promise<Routine> {
    return this.revise(key, note, async ({ name, version }) => {
      const remedy = 'Open it again, and make your change there.'
      if (version !== base)
        throw new WheelhouseError('usage', `"${name}" has changed meanwhile, and is at version ${version}. ${remedy}`)
      const checked = validated(procedure, this.#customActions.all)
      if (notice) await this.#find(key).relabel({ notice })
      return checked
    })
  }

  /** Adds a copy of that version. It does not need the latest, which may be what is damaged. */
  rollBack(key: string, version: number): Promise<Routine> {
    return this.#change(async () => {
      const folder = this.#find(key)
      return this.#add(folder, (await folder.read(version)).procedure, `Rolled back to version ${version}`)
    })
  }

  rename(key: string, name: string): Promise<void> {
    return this.#change(() => {
      const folder = this.#find(key)
      this.#checkFree(name, folder.id)
      return folder.relabel({ name })
    })
  }

  dropNotice(key: string): Promise<void> {
    return this.#change(() => this.#find(key).relabel({ notice: undefined }))
  }

  async delete(key: string): Promise<void> {
    const id = await this.#change(async () => {
      const folder = this.#find(key)
      await folder.forget()
      this.#folders.delete(folder.id)
      return folder.id
    })
    await Promise.all(Array.from(this.#deletionListeners, async (listener) => listener(id)))
    await erase(join(this.#path, id))
  }

  /** `delete` waits for the listener. Returns the function that stops listening. */
  onDeleted(listener: (id: string) => unknown): () => void {
    this.#deletionListeners.add(listener)
    return () => void this.#deletionListeners.delete(listener)
  }

  /** The change that renames inputs waits for the listener. */
  onRenamed(listener: (id: string, renames: Renames) => unknown): void {
    this.#renameListeners.add(listener)
  }

  /** Waits for the writes in flight, which must not outlast the lock. */
  async close(): Promise<void> {
    await this.#writes.settled
  }

  #change<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#writes.add(async () => {
      try {
        return await work()
      } finally {
        this.#list = undefined
        this.#changes.notify()
      }
    })
  }

  async #add(folder: RoutineFolder, procedure: Procedure, note: string): Promise<Routine> {
    const before = await folder.read().catch(() => null)
    const routine = await folder.add(procedure, note)
    const renames = before ? renamesBetween(before.procedure, procedure) : {}
    if (Object.keys(renames).length > 0)
      for (const listener of this.#renameListeners) await listener(folder.id, renames)
    return routine
  }

  #find(key: string): RoutineFolder {
    const folder = this.#folders.get(key) ?? findNamed([...this.#folders.values()], key)
    if (folder) return folder
    const unread = this.damage.length > 0 ? ` It may be one that could not be read: ${this.damage.join(' ')}` : ''
    const similar = this.list().find(({ name }) => foldName(name).includes(foldName(key)))
    const hint = similar ? ` Did you mean "${similar.name}"?` : unread
    throw new WheelhouseError('usage', `There is no routine "${key}".${hint}`)
  }

  #checkFree(name: string, ownId?: string): void {
    const holder = findNamed(this.list(), name)
    if (!holder || holder.id === ownId) return
    throw new WheelhouseError('usage', `There is a routine "${holder.name}" already. Choose another name.`)
  }
}
