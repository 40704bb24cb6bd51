import { readFile } from 'node:fs/promises'
import type { Log } from '#main/base/store/log'
import type { RecordingSummary, RecordingView } from '#shared/commands/recordings'
import { WheelhouseError } from '#shared/errors'
import type { Procedure } from '#shared/model/routines'
import type { Memory } from '../../filing/memory.ts'
import { keyframePath } from '../capture/recorder.ts'
import { compile, inserted } from '../review/compile.ts'
import { itemsShownIn, rememberDoneItems } from '../review/done-items.ts'
import { Drafting, type DraftingServices } from '../review/drafting.ts'
import { Demonstration, type RecordedRun } from './demonstration.ts'
import type { RecordingFile, StoredRecording } from './recording-file.ts'

export type Start = Pick<StoredRecording, 'url' | 'insertion' | 'environment'>

export interface RecordingServices extends DraftingServices {
  log: Log
}

/** One recording, from its first move until it is finalised or deleted. */
export class Recording {
  readonly id: string
  readonly drafting: Drafting
  readonly #folder: string
  readonly #file: RecordingFile
  readonly #services: RecordingServices
  #demonstration: Demonstration | undefined
  #view: RecordingView | undefined

  constructor(id: string, folder: string, file: RecordingFile, services: RecordingServices) {
    this.id = id
    this.#folder = folder
    this.#file = file
    this.#services = services
    this.drafting = new Drafting(file, { ...services, onChange: () => this.#changed() })
  }

  get isActive(): boolean {
    return this.#demonstration !== undefined
  }

  get summary(): RecordingSummary {
    const { url, createdAt, moves, draft } = this.#file.data
    const { id, isActive } = this
    return { id, url, createdAt, isActive, moveCount: moves.length, draftName: draft?.name ?? null }
  }

  /** The same object until something changes. */
  get view(): RecordingView {
    const { id, isActive, drafting } = this
    const { values: _values, environment: _environment, addedItems: _addedItems, ...data } = this.#file.data
    const cutOff = isActive ? null : data.cutOff
    return (this.#view ??= { ...data, id, isActive, cutOff, draft: drafting.view, work: drafting.work })
  }

  /** Resolves once the person is being recorded. */
  async record(run: RecordedRun, { insertion, environment }: Start): Promise<void> {
    const start = {
      account: run.loginName ?? undefined,
      ...(insertion && { insertion, environment, values: run.knownValues }),
    }
    const demonstration = new Demonstration(run, this.#folder, (changes) => this.#update(() => changes))
    this.#demonstration = demonstration
    void demonstration.ended
      .catch((error: unknown) => this.#services.log.error({ err: error }, 'The end of a recording was not saved'))
      .then(() => {
        this.#demonstration = undefined
        this.#changed()
      })
    await Promise.all([demonstration.begun, this.#update(() => start)])
  }

  async stop(): Promise<void> {
    await this.#demonstration?.stop()
  }

  keyframe(keyframe: number): Promise<Buffer> {
    return readFile(keyframePath(this.#folder, keyframe)).catch((error: unknown) => {
      throw new WheelhouseError('usage', `This recording has no keyframe ${keyframe}.`, { cause: error })
    })
  }

  setIntent(intent: string): Promise<void> {
    return this.#update(() => ({ intent }))
  }

  async leaveOut(moveId: string, isLeftOut: boolean): Promise<void> {
    if (!this.#file.data.moves.some(({ id }) => id === moveId))
      throw new WheelhouseError('usage', `This recording has no move ${moveId}.`)
    await this.drafting.followMoves((data) => ({
      ...data,
      leftOut: [...data.leftOut.filter((id) => id !== moveId), ...(isLeftOut ? [moveId] : [])],
    }))
  }

  async compile(withModel: boolean): Promise<void> {
    if (this.isActive) throw new WheelhouseError('usage', 'Finish the recording before compiling it.')
    await this.#file.settled()
    await this.drafting.replace(compile(this.#file.data))
    if (withModel) await this.drafting.polish()
  }

  async insertInto(procedure: Procedure): Promise<Procedure> {
    if (this.isActive) throw new WheelhouseError('usage', 'Finish the recording first.')
    await this.#file.settled()
    return inserted(this.#file.data, procedure)
  }

  rememberDoneItems(memory: Memory, procedure: Procedure): Promise<void> {
    return rememberDoneItems(memory, this.id, this.#file.data, procedure)
  }

  /** For a recording whose steps go into this one's draft. */
  takeItemsOf(other: Recording): Promise<void> {
    return this.#update(({ addedItems }) => ({ addedItems: { ...addedItems, ...itemsShownIn(other.#file.data) } }))
  }

  /** Resolves when nothing more will be written. If it is active, its run has to end first. */
  async close(): Promise<void> {
    await Promise.allSettled([this.drafting.cancel(), this.#demonstration?.ended])
    await this.#file.settled()
  }

  async #update(change: (data: StoredRecording) => Partial<StoredRecording>): Promise<void> {
    await this.#file.update((data) => ({ ...data, ...change(data) }))
    this.#changed()
  }

  #changed(): void {
    this.#view = undefined
    this.#services.onChange()
  }
}
