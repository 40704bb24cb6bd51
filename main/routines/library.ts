import { randomUUID } from 'node:crypto'
import { mkdir, readdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { SealedValues } from '#main/accounts/vault/sealed-values'
import { CustomActions } from '#main/actions/custom/custom-actions'
import { Changes } from '#main/base/changes'
import { SerialQueue } from '#main/base/queues'
import { erase } from '#main/base/store/files'
import { messageOf, WheelhouseError } from '#shared/errors'
import type { Renames } from '#shared/model/dependents'
import { type Procedure, type Routine, RoutineId, type RoutineSummary } from '#shared/model/routines'
import { byName, findNamed, foldName } from '#shared/text/names'
import { callsOf, findCalls, withCallsRenamed } from './calls.ts'
import { chosenFoldersOf } from './chosen-folders.ts'
import { renamesBetween } from './inputs/renames.ts'
import { withSealedDefaults } from './inputs/sealed-inputs.ts'
import { withSecretInputs } from './inputs/secret-inputs.ts'
import { RoutineFolder } from './routine-folder.ts'
import { valueNamed } from './templates.ts'
import { type Problem, refuseProblems, validated } from './validate.ts'

/** Leaves room for a number within `RoutineName`'s length. */
const LONGEST_STEM = 94

const secretNames = ({ parameters }: Pick<Procedure, 'parameters'>): string[] =>
  parameters.flatMap(({ name, secret }) => (secret ? name : []))

/** The routines of a data folder. A key is a routine's id, or its name in any letter case. */
export class Library {
  /** Why some folders could not be read. They are left as they are. */
  readonly damage: string[] = []
  readonly #path: string
  readonly #customActions: CustomActions
  readonly #vault: SealedValues
  readonly #folders = new Map<string, RoutineFolder>()
  readonly #writes = new SerialQueue()
  readonly #changes = new Changes()
  readonly #deletionListeners = new Set<(id: string) => unknown>()
  readonly #renameListeners = new Set<(id: string, renames: Renames) => unknown>()
  readonly #secretListeners = new Set<(id: string, names: string[]) => unknown>()
  #list: RoutineSummary[] | undefined

  private constructor(path: string, vault: SealedValues, customActions: CustomActions) {
    this.#vault = vault
    this.#customActions = customActions
    this.#path = path
  }

  static async open(dataFolder: string, vault: SealedValues, customActions = new CustomActions()): Promise<Library> {
    const library = new Library(join(dataFolder, 'routines'), vault, customActions)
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

  /** What is put there is backed up and deleted with the routine. */
  folderOf(key: string): string {
    return join(this.#path, this.#find(key).id)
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

  /** As it would be stored: checked, and with its secrets in secret inputs, sealed. */
  prepared(procedure: Procedure, options?: { isProgramsOwn: boolean }): Promise<Procedure> {
    const [folder] = options?.isProgramsOwn ? chosenFoldersOf(procedure) : []
    if (folder) {
      const remedy = "Leave it out, or name a folder inside the routine's own."
      throw new WheelhouseError('usage', `Only the operator can have a routine put files into ${folder}. ${remedy}`)
    }
    const checked = validated(withSecretInputs(procedure), this.#customActions.all)
    return withSealedDefaults(checked, this.#vault, options)
  }

  /** What is wrong with its steps that run other routines. `name` is its own, if it has one. */
  async problemsOfCalls(procedure: Procedure, name?: string): Promise<Problem[]> {
    return (await findCalls({ name, procedure: withSecretInputs(procedure) }, (callee) => this.get(callee))).problems
  }

  /** Those whose latest version runs this one. */
  async callersOf(key: string): Promise<Routine[]> {
    const { name } = this.#find(key)
    const all = await Promise.all(Array.from(this.#folders.values(), (folder) => folder.read().catch(() => null)))
    return all.flatMap((each) => (each && callsOf(each.procedure, name).length > 0 ? each : [])).sort(byName)
  }

  create(name: string, procedure: Procedure, note: string, notice?: string): Promise<Routine> {
    return this.#change(async () => {
      this.#checkFree(name)
      refuseProblems(procedure, await this.problemsOfCalls(procedure, name))
      const id = randomUUID()
      const folder = await RoutineFolder.create(
        join(this.#path, id),
        name,
        await this.prepared(procedure),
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
      const procedure = await this.prepared(await revise(await folder.read()))
      refuseProblems(procedure, await this.problemsOfCalls(procedure, folder.name))
      return this.#add(folder, procedure, note)
    })
  }

  /** Refused when `base` is no longer the latest version, so that no edit is lost. */
  update(key: string, base: number, procedure: Procedure, note = 'Edited', notice?: string): Promise<Routine> {
    return this.revise(key, note, async ({ name, version }) => {
      const remedy = 'Open it again, and make your change there.'
      if (version !== base)
        throw new WheelhouseError('usage', `"${name}" has changed meanwhile, and is at version ${version}. ${remedy}`)
      const checked = await this.prepared(procedure)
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

  /** A run has seen these inputs go into secret fields. */
  markSecret(key: string, names: string[]): Promise<void> {
    return this.#change(() => this.#sealSecrets(this.#find(key), names))
  }

  /** Catches up on those that were stored by an earlier release, or while the vault was locked. */
  async sealSecrets(): Promise<void> {
    for (const { id, areSecretsSealed } of this.#folders.values())
      if (!areSecretsSealed) await this.markSecret(id, []).catch(() => {})
  }

  /** The steps that run it follow, in every version, since they still mean the same routine. */
  rename(key: string, name: string): Promise<void> {
    return this.#change(async () => {
      const folder = this.#find(key)
      this.#checkFree(name, folder.id)
      const before = folder.name
      await folder.relabel({ name })
      for (const each of this.#folders.values())
        await each.rewrite((procedure) => withCallsRenamed(procedure, before, name))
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

  /** Inputs have turned out to be secret. A listener that rejects, as while the vault is locked, is told again later. */
  onSecretInputs(listener: (id: string, names: string[]) => unknown): void {
    this.#secretListeners.add(listener)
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
    const known = before ? secretNames(before.procedure).map((name) => valueNamed(renames, name) ?? name) : []
    const added = secretNames(procedure).filter((name) => !known.includes(name))
    if (added.length > 0) await this.#sealSecrets(folder, added).catch(() => {})
    return routine
  }

  /** Marking needs no vault, and so comes first. */
  async #sealSecrets(folder: RoutineFolder, names: string[]): Promise<void> {
    if (folder.areSecretsSealed) await folder.relabel({ areSecretsSealed: false })
    await folder.rewrite((procedure) => withSecretInputs(procedure, names))
    const secret = secretNames(folder.summary)
    const listeners = secret.length > 0 ? [...this.#secretListeners] : []
    await Promise.all(listeners.map(async (listener) => listener(folder.id, secret)))
    await folder.rewrite((procedure) => withSealedDefaults(procedure, this.#vault))
    await folder.relabel({ areSecretsSealed: true })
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
