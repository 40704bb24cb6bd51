import { mkdir, readdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { z } from 'zod'
import { StandingApproval } from '#shared/model/approvals'
import { RunId } from '#shared/model/runs'
import { DEFAULT_SETTINGS, Settings } from '#shared/model/settings'
import { Restore } from '#shared/model/upkeep'
import { Document, type Format } from './document.ts'
import { FiledRun } from './filed-run.ts'
import { bytesIn, createDataFolder } from './files.ts'

export const SETTINGS: Format<Settings> = {
  version: 1,
  // A setting that was added after the file was written takes its default.
  schema: z
    .looseObject({})
    .transform((stored): unknown => ({ ...DEFAULT_SETTINGS, ...stored }))
    .pipe(Settings),
  initial: DEFAULT_SETTINGS,
  // The defaults suffice for a run that needs no model, and never delete a run. Runs go one at a time, in case the lost
  // settings asked for that.
  standIn: { ...DEFAULT_SETTINGS, concurrentRuns: 1 },
}

const RUN_INDEX: Format<FiledRun[]> = {
  version: 2,
  schema: z.array(FiledRun),
  initial: [],
  standIn: [],
  remedy: 'Move it away, and it is rebuilt from the journals of the runs.',
}

/** Approvals of version 1 have no scope, and are all for buttons. If the file is lost, runs merely ask more often. */
const APPROVALS: Format<StandingApproval[]> = {
  version: 2,
  schema: z.array(StandingApproval),
  initial: [],
  standIn: [],
}

export const RESTORE_FILE = 'restore.json'
/** `isNews` is true until the user has seen the notice of the restore. */
const LastRestore = Restore.extend({ isNews: z.boolean() }).nullable()
type LastRestore = z.infer<typeof LastRestore>
export const RESTORE: Format<LastRestore> = { version: 1, schema: LastRestore, initial: null, standIn: null }

/** What a data folder holds. Only the holder of the folder's lock may open it. */
export class Store {
  readonly settings: Document<Settings>
  readonly runs: Document<FiledRun[]>
  readonly approvals: Document<StandingApproval[]>
  /** The last restore from a backup. Whatever was done between that backup and the restore is unknown. */
  readonly lastRestore: Document<LastRestore>
  readonly #runsFolder: string

  private constructor(
    { settings, runs, approvals, lastRestore }: Pick<Store, 'settings' | 'runs' | 'approvals' | 'lastRestore'>,
    runsFolder: string,
  ) {
    this.settings = settings
    this.runs = runs
    this.approvals = approvals
    this.lastRestore = lastRestore
    this.#runsFolder = runsFolder
  }

  static async open(dataFolder: string): Promise<Store> {
    const runsFolder = join(dataFolder, 'runs')
    await createDataFolder(dataFolder)
    // The data folder may be one that the user made, and left open to others.
    await mkdir(runsFolder, { recursive: true, mode: 0o700 })
    const [settings, runs, approvals, lastRestore] = await Promise.all([
      Document.openAtStart(join(dataFolder, 'settings.json'), SETTINGS),
      Document.openAtStart(join(dataFolder, 'runs.json'), RUN_INDEX),
      Document.openAtStart(join(dataFolder, 'approvals.json'), APPROVALS),
      Document.openAtStart(join(dataFolder, RESTORE_FILE), RESTORE),
    ])
    return new Store({ settings, runs, approvals, lastRestore }, runsFolder)
  }

  /** Where a run keeps its journal, pictures and downloads. The run creates it. */
  runFolder(runId: string): string {
    return join(this.#runsFolder, RunId.parse(runId))
  }

  downloadFolder(runId: string): string {
    return this.settings.data.downloadFolder ?? join(this.runFolder(runId), 'downloads')
  }

  async runIdsOnDisk(): Promise<string[]> {
    // Ids in the index have been validated already, and there may be many thousands.
    const listed = new Set(this.runs.data.map(({ id }) => id))
    return (await readdir(this.#runsFolder)).filter((name) => listed.has(name) || RunId.safeParse(name).success)
  }

  bytesBesideRuns(): Promise<number> {
    return bytesIn(dirname(this.#runsFolder), this.#runsFolder)
  }

  /** Waits for the writes in flight, which must not outlast the lock. */
  async close(): Promise<void> {
    await Promise.all(
      [this.settings, this.runs, this.approvals, this.lastRestore].map((document) => document.settled()),
    )
  }
}
