import { readFile } from 'node:fs/promises'
import { type Adapter, Low } from 'lowdb'
import { z } from 'zod'
import { explainIssues, messageOf, WheelhouseError } from '#shared/errors'
import { SerialQueue } from '../queues.ts'
import { hasCode, replaceFile } from './files.ts'

export interface Format<Data> {
  version: number
  schema: z.ZodType<Data>
  /** Changes what an older version of the file held, once `schema` has read it. */
  upgrade?: (data: Data, version: number) => Data
  /** What the document holds until it is first written. */
  initial: Data
  /** What to tell the user to do about a damaged file, if there is a better way than restoring a backup. */
  remedy?: string
  /** A safe value to use while the file cannot be read. Without one, whatever needs the document fails. */
  standIn?: Data
}

const MOST_ISSUES_TOLD = 3
const Envelope = z.object({ version: z.int().min(1), data: z.unknown() })

/** lowdb's own JSON adapter neither syncs to disk nor checks what it reads. */
class VersionedFile<Data> implements Adapter<Data> {
  readonly #path: string
  readonly #format: Format<Data>

  constructor(path: string, format: Format<Data>) {
    this.#path = path
    this.#format = format
  }

  async read(): Promise<Data | null> {
    try {
      const { version, data } = Envelope.parse(JSON.parse(await readFile(this.#path, 'utf8')))
      const { schema, upgrade } = this.#format
      if (upgrade && version < this.#format.version) return upgrade(schema.parse(data), version)
      if (version <= this.#format.version) return schema.parse(data)
    } catch (error) {
      if (hasCode(error, 'ENOENT')) return null
      throw this.#unreadable(error)
    }
    throw new WheelhouseError('failed', `${this.#path} was written by a newer Wheelhouse. Update Wheelhouse to use it.`)
  }

  async write(data: Data): Promise<void> {
    const text = `${JSON.stringify({ version: this.#format.version, data }, null, 2)}\n`
    try {
      await replaceFile(this.#path, text)
    } catch (error) {
      throw new WheelhouseError('failed', `Could not save ${this.#path}: ${messageOf(error)}`, { cause: error })
    }
  }

  #unreadable(error: unknown): WheelhouseError {
    const { remedy = 'Restore it from a backup, or move it away to start afresh.' } = this.#format
    const isDamage = error instanceof z.ZodError || error instanceof SyntaxError
    // JSON's own complaint quotes the file, which may hold a token.
    const cause =
      error instanceof z.ZodError
        ? explainIssues(new z.ZodError(error.issues.slice(0, MOST_ISSUES_TOLD)))
        : 'it is cut off or garbled'
    const message = isDamage
      ? `${this.#path} is damaged (${cause}). ${remedy}`
      : `Could not read ${this.#path} (${messageOf(error)}). See that it is a file that you may read.`
    return new WheelhouseError('failed', message, { cause: error })
  }
}

/** A small JSON document, kept in memory and replaced on disk as a whole. */
export class Document<Data> {
  readonly #db: Low<Data>
  readonly #format: Format<Data>
  readonly #updates = new SerialQueue()
  #damage: string | null = null

  private constructor(path: string, format: Format<Data>) {
    this.#db = new Low(new VersionedFile(path, format), format.initial)
    this.#format = format
  }

  static async open<Data>(path: string, format: Format<Data>): Promise<Document<Data>> {
    const document = new Document(path, format)
    await document.#db.read()
    return document
  }

  /**
   * Like `open`, but an unreadable file does not keep the engine from starting. Only what needs the document fails, and
   * the file is never overwritten.
   */
  static async openAtStart<Data>(path: string, format: Format<Data>): Promise<Document<Data>> {
    const document = new Document(path, format)
    await document.#db.read().catch((error: unknown) => {
      document.#damage = `${messageOf(error)} Then start Wheelhouse again.`
    })
    return document
  }

  /** Why the file could not be read, with its name and what to do about it. Null if it was read. */
  get damage(): string | null {
    return this.#damage
  }

  get data(): Data {
    const { standIn } = this.#format
    return this.#damage !== null && standIn !== undefined ? standIn : this.stored
  }

  /** Like `data`, but throws where `data` would fall back on the stand-in. */
  get stored(): Data {
    if (this.#damage !== null) throw new WheelhouseError('failed', this.#damage)
    return this.#db.data
  }

  /** Updates run one at a time. `change` returns a new value, which becomes `data` once it is on disk. */
  update(change: (data: Data) => Data): Promise<void> {
    return this.#updates.add(async () => {
      // What could not be read back must never be written.
      const data = this.#format.schema.parse(change(this.stored))
      await this.#db.adapter.write(data)
      this.#db.data = data
    })
  }

  /** Resolves when every update asked for so far has succeeded or failed. */
  async settled(): Promise<void> {
    await this.#updates.settled
  }
}
