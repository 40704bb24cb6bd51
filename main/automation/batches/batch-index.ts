import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { Document, type Format } from '#main/base/store/document'
import { hasCode } from '#main/base/store/files'
import { BatchId } from '#shared/model/batches'
import { type BatchFolder, type DamagedFolder, openBatchFolder } from './batch-folder.ts'
import { BatchRecord } from './rows-file.ts'

const IndexedBatch = BatchRecord.extend({ ledgerLength: z.int().optional() })
export type IndexedBatch = z.infer<typeof IndexedBatch>

/**
 * Readers of version 1 know nothing of rehearsals, and those of version 2 would run a row that another batch has done.
 */
const INDEX: Format<IndexedBatch[]> = {
  version: 3,
  schema: z.array(IndexedBatch),
  initial: [],
  standIn: [],
  remedy: "Restore it from a backup, or move it away to have it made again from the batches' own folders.",
}

/** The batches of a data folder, newest first. One that `batches.json` has lost is found again by its folder. */
export class BatchIndex {
  /** Batch folders that do not name their routine. Their rows count for every routine. */
  readonly strays = new Map<string, BatchFolder | DamagedFolder>()
  readonly folder: string
  readonly #document: Document<IndexedBatch[]>
  #all: IndexedBatch[]

  private constructor(folder: string, document: Document<IndexedBatch[]>) {
    this.folder = folder
    this.#document = document
    this.#all = document.data
  }

  static async open(dataFolder: string): Promise<BatchIndex> {
    const document = await Document.openAtStart(join(dataFolder, 'batches.json'), INDEX)
    const index = new BatchIndex(join(dataFolder, 'batches'), document)
    const names = await readdir(index.folder).catch((error: unknown) => {
      if (hasCode(error, 'ENOENT', 'ENOTDIR')) return []
      throw error
    })
    for (const id of names.filter((name) => BatchId.safeParse(name).success && !index.get(name))) {
      const folder = await openBatchFolder(index.folderOf(id))
      if (folder.record)
        index.#all = [...index.#all, folder.record].sort((a, b) => (a.createdAt < b.createdAt ? 1 : -1))
      else index.strays.set(id, folder)
    }
    return index
  }

  get damage(): string | null {
    return this.#document.damage
  }

  get all(): IndexedBatch[] {
    return this.#all
  }

  get(id: string): IndexedBatch | undefined {
    return this.#all.find((each) => each.id === id)
  }

  folderOf(id: string): string {
    return join(this.folder, id)
  }

  add(record: BatchRecord): Promise<void> {
    return this.#save([record, ...this.#all])
  }

  change(id: string, changes: Partial<IndexedBatch>): Promise<void> {
    return this.#save(this.#all.map((each) => (each.id === id ? { ...each, ...changes } : each)))
  }

  /** The length only serves to detect later that the ledger was cut short, so a failure to save it is ignored. */
  noteLedgerLength(id: string, ledgerLength: number): Promise<void> {
    return this.change(id, { ledgerLength }).catch(() => {})
  }

  remove(id: string): Promise<void> {
    return this.#save(this.#all.filter((each) => each.id !== id))
  }

  settled(): Promise<void> {
    return this.#document.settled()
  }

  async #save(all: IndexedBatch[]): Promise<void> {
    this.#all = all
    if (this.damage === null) await this.#document.update(() => this.#all)
  }
}
