import { messageOf } from '#shared/errors'
import type { RecordedMove } from '#shared/model/recordings'
import type { RunState } from '#shared/model/runs'
import type { Recorder, RecorderOptions } from '../capture/recorder.ts'
import type { Setting } from '../showing/showing.ts'
import type { StoredRecording } from './recording-file.ts'

/** What a recording needs of the run in which the person shows the chore. */
export interface RecordedRun {
  readonly id: string
  readonly state: RunState
  readonly finished: Promise<void>
  readonly loginName: string | null
  /** Those that the routine has where the recording adds to it, with secrets hidden. */
  readonly knownValues: Setting['values']
  /** Resolves once the person drives, and is being recorded. */
  record(options: RecorderOptions): Promise<Recorder>
  finish(): Promise<void>
  interrupt(reason: string): Promise<void>
}

type Save = (changes: Partial<StoredRecording>) => Promise<void>

function cutOffBy(state: RunState): string | null {
  return state.phase === 'finished' && state.status !== 'stopped' ? state.error : null
}

/** A recording while it is being made. It saves the moves as they come, and ends with its run, however that ends. */
export class Demonstration {
  /** Resolves once the person is being recorded. */
  readonly begun: Promise<unknown>
  /** Resolves once the last moves are saved. */
  readonly ended: Promise<void>
  readonly #run: RecordedRun
  readonly #save: Save
  readonly #recorder: Promise<Recorder>
  #unsaved: RecordedMove[] | undefined
  #saving: Promise<void> | undefined
  #stopping: Promise<void> | undefined
  #isStopped = false

  constructor(run: RecordedRun, keyframeFolder: string, save: Save) {
    this.#run = run
    this.#save = save
    this.begun = this.#recorder = run.record({ keyframeFolder, onChange: (moves) => this.#keep(moves) })
    this.ended = run.finished.then(() => this.#saveEnd())
  }

  stop(): Promise<void> {
    return (this.#stopping ??= this.#stop())
  }

  /** The recorder goes first, since it needs the page to tell what came of the last move. */
  async #stop(): Promise<void> {
    await this.#stopRecorder()
    await this.#run.finish()
    await this.ended
  }

  async #stopRecorder(): Promise<RecordedMove[]> {
    const recorder = await this.#recorder.catch(() => null)
    const moves = (await recorder?.stop()) ?? []
    this.#isStopped = true
    return moves
  }

  /** When moves come faster than the disk takes them, only the latest list is written. */
  #keep(moves: RecordedMove[]): void {
    if (this.#isStopped) return
    this.#unsaved = moves
    this.#saving ??= (async () => {
      for (let next = this.#unsaved; next; next = this.#unsaved) {
        this.#unsaved = undefined
        await this.#save({ moves: next }).catch((error: unknown) => void this.#run.interrupt(messageOf(error)))
      }
      this.#saving = undefined
    })()
  }

  async #saveEnd(): Promise<void> {
    const moves = await this.#stopRecorder()
    await this.#saving
    await this.#save({ moves, cutOff: cutOffBy(this.#run.state) })
  }
}
