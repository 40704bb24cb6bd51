import { existsSync } from 'node:fs'
import { mkdir, readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { Changes } from '#main/base/changes'
import { erase } from '#main/base/store/files'
import type { RecordingSummary, RecordingView } from '#shared/commands/recordings'
import { messageOf, refuse, WheelhouseError } from '#shared/errors'
import type { Procedure, Routine } from '#shared/model/routines'
import { RunId } from '#shared/model/runs'
import type { Filing } from '../../filing/filing.ts'
import type { Library } from '../../library.ts'
import type { RecordedRun } from './demonstration.ts'
import { Recording, type RecordingServices, type Start } from './recording.ts'
import { openRecordingFile, recordingPath } from './recording-file.ts'

export interface RecordingsServices extends Omit<RecordingServices, 'onChange'> {
  library: Library
  filing: Pick<Filing, 'memoryOf'>
}

/** The recordings of a data folder that have not yet become routines. Each has a folder, with its keyframes. */
export class Recordings {
  /** Why some could not be read. */
  readonly damage: string[] = []
  readonly #folder: string
  readonly #services: RecordingsServices
  readonly #changes = new Changes()
  readonly #all = new Map<string, Recording>()

  private constructor(folder: string, services: RecordingsServices) {
    this.#folder = folder
    this.#services = services
  }

  /** One that cannot be read is left on disk as it is, and does not keep the others from opening. */
  static async open(dataFolder: string, services: RecordingsServices): Promise<Recordings> {
    const folder = join(dataFolder, 'recordings')
    await mkdir(folder, { recursive: true, mode: 0o700 })
    const recordings = new Recordings(folder, services)
    for (const id of (await readdir(folder)).filter((name) => RunId.safeParse(name).success)) {
      if (existsSync(recordingPath(join(folder, id))))
        await recordings.#add(id).catch((error: unknown) => recordings.damage.push(messageOf(error)))
    }
    return recordings
  }

  /** Records a run that has got to where the person begins. If that fails, the run is interrupted. */
  async record(run: RecordedRun, start: Start): Promise<void> {
    try {
      await mkdir(join(this.#folder, run.id), { mode: 0o700 })
      await (await this.#add(run.id, start.url)).record(run, start)
    } catch (error) {
      await run.interrupt(messageOf(error))
      await this.#erase(run.id)
      throw error
    }
  }

  get(id: string): Recording {
    const recording = this.#all.get(id)
    if (recording) return recording
    const damage = this.damage.find((words) => words.includes(id))
    throw damage ? new WheelhouseError('failed', damage) : new WheelhouseError('usage', `There is no recording ${id}.`)
  }

  watchList(signal: AbortSignal): AsyncIterable<RecordingSummary[]> {
    const list = (): RecordingSummary[] =>
      [...this.#all.values()].map(({ summary }) => summary).sort((a, b) => b.createdAt.localeCompare(a.createdAt))
    return this.#changes.follow(list, signal, isDeepStrictEqual)
  }

  watch(id: string, signal: AbortSignal): AsyncIterable<RecordingView | null> {
    return this.#changes.follow(() => this.#all.get(id)?.view ?? null, signal)
  }

  async delete(id: string): Promise<void> {
    if (this.get(id).isActive) throw new WheelhouseError('usage', 'Finish the recording before deleting it.')
    await this.#erase(id)
  }

  /** `procedure`, or else the draft that the recording was made for, with the recording's steps. A row that was shown counts as done. */
  async insert(id: string, procedure?: Procedure): Promise<Procedure> {
    const recording = this.get(id)
    const into = recording.view.insertion?.into
    const host = into && 'recordingId' in into ? this.get(into.recordingId) : undefined
    const whole = await recording.insertInto(
      procedure ?? host?.view.draft?.procedure ?? refuse('Give the routine that these steps are for.'),
    )
    await host?.takeItemsOf(recording)
    if (into && 'routineId' in into)
      await recording.rememberDoneItems(await this.#services.filing.memoryOf(into.routineId), whole)
    return whole
  }

  async finalise(id: string, name: string): Promise<Routine> {
    const procedure = await this.get(id).drafting.finished()
    const routine = await this.#services.library.create(name, procedure, 'Made from a recording')
    await this.get(id).rememberDoneItems(await this.#services.filing.memoryOf(routine.id), procedure)
    await this.#erase(id)
    return routine
  }

  /** Call it once the runs have closed, which ends the recordings that are active. */
  async close(): Promise<void> {
    await Promise.all([...this.#all.values()].map((recording) => recording.close()))
  }

  async #add(id: string, url?: string): Promise<Recording> {
    const folder = join(this.#folder, id)
    const services = { ...this.#services, onChange: () => this.#changes.notify() }
    const recording = new Recording(id, folder, await openRecordingFile(folder, url), services)
    this.#all.set(id, recording)
    return recording
  }

  async #erase(id: string): Promise<void> {
    const recording = this.#all.get(id)
    this.#all.delete(id)
    this.#changes.notify()
    await recording?.close()
    await erase(join(this.#folder, id))
  }
}
