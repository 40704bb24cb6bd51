import { mkdir } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { z } from 'zod'
import { Document, type Format } from '#main/base/store/document'
import { erase } from '#main/base/store/files'
import { WheelhouseError } from '#shared/errors'
import { Procedure, type Routine, RoutineSummary, VersionSummary } from '#shared/model/routines'
import { withFieldsEscaped } from './upgrade.ts'

/** All that a list shows, so that no version is read before it is asked for. */
const Cover = RoutineSummary.omit({ id: true }).extend({
  versions: z.array(VersionSummary),
  /** Off until the vault has sealed what an earlier release, or a version that did not know better, has kept in the clear. */
  areSecretsSealed: z.boolean().default(false),
})
type Cover = z.infer<typeof Cover>

const COVER_FILE = 'routine.json'
const COVER: Format<Cover | null> = {
  version: 1,
  schema: Cover,
  initial: null,
  remedy: 'Restore it from a backup, or delete its folder, and start Wheelhouse again.',
}

/** The steps of version 1 have no record of their writes, and up to version 2 none used the field of a value. */
const VERSION: Format<Procedure | null> = {
  version: 3,
  schema: Procedure,
  upgrade: (procedure) => procedure && withFieldsEscaped(procedure),
  initial: null,
  remedy: 'Roll the routine back to another version.',
}

const versionPath = (folder: string, number: number): string => join(folder, `version-${number}.json`)

async function write<Data>(path: string, format: Format<Data>, data: Data): Promise<void> {
  await (await Document.open(path, format)).update(() => data)
}

/** The version is written first, and counts only once the cover names it. */
async function addVersion(
  path: string,
  { name, versions, notice, areSecretsSealed }: Pick<Cover, 'name' | 'versions' | 'notice' | 'areSecretsSealed'>,
  procedure: Procedure,
  note: string,
): Promise<Cover> {
  const { steps, ...outline } = procedure
  const version = versions.length + 1
  const updatedAt = new Date().toISOString()
  const cover = {
    ...outline,
    name,
    version,
    updatedAt,
    notice,
    areSecretsSealed,
    stepCount: steps.length,
    versions: [{ number: version, createdAt: updatedAt, note }, ...versions],
  }
  await write(versionPath(path, version), VERSION, procedure)
  await write(join(path, COVER_FILE), COVER, cover)
  return cover
}

/** One routine on disk: a cover, and a file for each version, which changes only to lose a secret. Changes must take turns. */
export class RoutineFolder {
  readonly id: string
  readonly #path: string
  #cover: Cover

  private constructor(path: string, cover: Cover) {
    this.id = basename(path)
    this.#path = path
    this.#cover = cover
  }

  /** Null for what a crash has left of a routine that was being created or deleted. */
  static async open(path: string): Promise<RoutineFolder | null> {
    const { data } = await Document.open(join(path, COVER_FILE), COVER)
    return data && new RoutineFolder(path, data)
  }

  static async create(
    path: string,
    name: string,
    procedure: Procedure,
    note: string,
    notice?: string,
  ): Promise<RoutineFolder> {
    await mkdir(path, { mode: 0o700 })
    return new RoutineFolder(
      path,
      await addVersion(path, { name, versions: [], notice, areSecretsSealed: true }, procedure, note),
    )
  }

  get name(): string {
    return this.#cover.name
  }

  get areSecretsSealed(): boolean {
    return this.#cover.areSecretsSealed
  }

  get summary(): RoutineSummary {
    const { versions: _, areSecretsSealed: __, ...summary } = this.#cover
    return { id: this.id, ...summary }
  }

  async read(version = this.#cover.version): Promise<Routine> {
    const { name, versions, notice } = this.#cover
    if (!versions.some(({ number }) => number === version)) {
      throw new WheelhouseError('usage', `"${name}" has no version ${version}. Its latest is ${versions.length}.`)
    }
    const path = versionPath(this.#path, version)
    const { data: procedure } = await Document.open(path, VERSION)
    if (!procedure) throw new WheelhouseError('failed', `${path} is missing. ${VERSION.remedy}`)
    return { id: this.id, name, version, procedure, notice, versions }
  }

  async add(procedure: Procedure, note: string): Promise<Routine> {
    this.#cover = await addVersion(this.#path, this.#cover, procedure, note)
    return this.read()
  }

  /** Every version that can be read, in its place. */
  async rewrite(change: (procedure: Procedure) => Procedure | Promise<Procedure>): Promise<void> {
    for (const { number } of this.#cover.versions) {
      const before = (await this.read(number).catch(() => null))?.procedure
      const after = before && (await change(before))
      if (!after || JSON.stringify(after) === JSON.stringify(before)) continue
      const { steps: _, ...outline } = after
      if (number === this.#cover.version) await this.relabel(outline)
      await write(versionPath(this.#path, number), VERSION, after)
    }
  }

  async relabel(change: Partial<Cover>): Promise<void> {
    const cover = { ...this.#cover, ...change }
    await write(join(this.#path, COVER_FILE), COVER, cover)
    this.#cover = cover
  }

  /** Without its cover, the folder holds no routine. */
  forget(): Promise<void> {
    return erase(join(this.#path, COVER_FILE))
  }
}
