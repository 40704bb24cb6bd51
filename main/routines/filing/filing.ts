import { join } from 'node:path'
import type { Log } from '#main/base/store/log'
import type { Store } from '#main/base/store/store'
import { SpreadsheetWriter } from '#main/spreadsheets/writer'
import type { RoutineVersion } from '#shared/model/routines'
import type { Library } from '../library.ts'
import { Memory } from './memory.ts'
import { ownFolderIn } from './own-folder.ts'

interface FilingSources {
  store: Store
  library: Pick<Library, 'folderOf' | 'onDeleted'>
  log: Log
}

/** What routines keep on this computer beyond their runs: their files, and what they remember. */
export class Filing {
  readonly spreadsheets: SpreadsheetWriter
  /** The runs that are under way, each with the new items that it has taken on. */
  readonly live = new Map<string, Set<string>>()
  readonly #dataFolder: string
  readonly #sources: FilingSources
  readonly #memories = new Map<string, Promise<Memory>>()

  private constructor(dataFolder: string, sources: FilingSources, spreadsheets: SpreadsheetWriter) {
    this.#dataFolder = dataFolder
    this.#sources = sources
    this.spreadsheets = spreadsheets
    sources.library.onDeleted((id) => this.#memories.delete(id))
  }

  static async open(dataFolder: string, sources: FilingSources): Promise<Filing> {
    return new Filing(dataFolder, sources, await SpreadsheetWriter.open(dataFolder, sources.log))
  }

  /**
   * The routine's own, set apart from the operator's other files, which no routine may replace unasked. One that is renamed
   * keeps its folder, so that its sheets go on.
   */
  folderOf(routine: RoutineVersion): string {
    const { downloadFolder } = this.#sources.store.settings.data
    return ownFolderIn(downloadFolder ? join(downloadFolder, 'Wheelhouse') : join(this.#dataFolder, 'files'), routine)
  }

  /** One that cannot be read is tried again the next time. */
  async memoryOf(routineId: string): Promise<Memory> {
    const memory = this.#memories.get(routineId) ?? Memory.open(this.#sources.library.folderOf(routineId))
    this.#memories.set(routineId, memory)
    memory.catch(() => this.#memories.delete(routineId))
    return memory
  }

  /** What is done afresh must also be filed afresh, even if a run that failed has filed it before. */
  async forget(routineId: string, which: Parameters<Memory['forget']>[0]): Promise<number> {
    await this.spreadsheets.dropReceipts((receipt) => receipt.routineId === routineId && !this.live.has(receipt.runId))
    return (await this.memoryOf(routineId)).forget(which)
  }

  async close(): Promise<void> {
    await this.spreadsheets.close()
    await Promise.allSettled(Array.from(this.#memories.values(), async (memory) => (await memory).settled()))
  }
}
