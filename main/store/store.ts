import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { RunId, RunSummary } from '#shared/runs'
import { DEFAULT_SETTINGS, Settings } from '#shared/settings'
import { Document, type Format } from './document.ts'
import { createDataFolder } from './files.ts'

const SETTINGS: Format<Settings> = {
  version: 1,
  // A setting that was added after the file was written takes its default.
  schema: z
    .looseObject({})
    .transform((stored): unknown => ({ ...DEFAULT_SETTINGS, ...stored }))
    .pipe(Settings),
  initial: DEFAULT_SETTINGS,
}

const RUN_INDEX: Format<RunSummary[]> = { version: 1, schema: z.array(RunSummary), initial: [] }

/** What a data folder holds. Only the holder of the folder's lock may open it. */
export class Store {
  readonly settings: Document<Settings>
  readonly runs: Document<RunSummary[]>
  readonly #runsFolder: string

  private constructor(settings: Document<Settings>, runs: Document<RunSummary[]>, runsFolder: string) {
    this.settings = settings
    this.runs = runs
    this.#runsFolder = runsFolder
  }

  static async open(dataFolder: string): Promise<Store> {
    const runsFolder = join(dataFolder, 'runs')
    await createDataFolder(dataFolder)
    // The data folder may be one that the user made, and left open to others.
    await mkdir(runsFolder, { recursive: true, mode: 0o700 })
    const [settings, runs] = await Promise.all([
      Document.open(join(dataFolder, 'settings.json'), SETTINGS),
      Document.open(join(dataFolder, 'runs.json'), RUN_INDEX),
    ])
    return new Store(settings, runs, runsFolder)
  }

  /** Where a run keeps its journal, pictures and downloads. The run creates it. */
  runFolder(runId: string): string {
    return join(this.#runsFolder, RunId.parse(runId))
  }

  /** Waits for the writes in flight, which must not outlast the lock. */
  async close(): Promise<void> {
    await Promise.all([this.settings.settled(), this.runs.settled()])
  }
}
