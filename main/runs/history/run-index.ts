import type { Document } from '#main/base/store/document'
import type { FiledRun, RunDigest } from '#main/base/store/filed-run'
import type { Log } from '#main/base/store/log'
import type { RunSummary } from '#shared/model/runs'
import { withFacts } from './selections.ts'

/** `listed` is the summary with the facts of the digest. It is made once, since the list is asked for at every change. */
interface IndexedRun {
  summary: RunSummary
  digest?: RunDigest
  listed: RunSummary
}

const entryOf = (summary: RunSummary, digest?: RunDigest): IndexedRun => ({
  summary,
  digest,
  listed: withFacts(summary, digest?.facts),
})

/** A longer list takes longer to write, and so waits longer: with 10,000 runs, 50 seconds. */
const SAVE_DELAY_MS_A_RUN = 5

/**
 * The list of runs, changed in memory and saved a while later, so that a run costs the same however many came before.
 * A crash loses nothing by that: `recoverRuns` reads what is missing or unfinished from the journals.
 */
export class RunIndex {
  readonly #document: Document<FiledRun[]>
  readonly #log: Log
  /** Oldest first. */
  readonly #runs = new Map<string, IndexedRun>()
  #timer: NodeJS.Timeout | undefined
  #isSaved = true
  #isClosed = false

  /** `runs` are newest first. */
  constructor(document: Document<FiledRun[]>, runs: FiledRun[], log: Log) {
    this.#document = document
    this.#log = log
    for (const { digest, ...summary } of [...runs].reverse()) this.#runs.set(summary.id, entryOf(summary, digest))
    if (runs !== document.data) this.#changed()
  }

  /** Newest first. */
  list(): RunSummary[] {
    return Array.from(this.#runs.values(), ({ listed }) => listed).reverse()
  }

  get(id: string): IndexedRun | undefined {
    return this.#runs.get(id)
  }

  /** A run that is listed already keeps its place. */
  put(summary: RunSummary, digest?: RunDigest): void {
    this.#runs.set(summary.id, entryOf(summary, digest))
    this.#changed()
  }

  remove(id: string): void {
    if (this.#runs.delete(id)) this.#changed()
  }

  /** For a change that the journals would not bring back. */
  async save(): Promise<void> {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#isSaved = true
    // For as long as the file is damaged, every start reads all the journals.
    if (this.#document.damage) return
    try {
      await this.#document.update(() =>
        Array.from(this.#runs.values(), ({ summary, digest }) => ({ ...summary, digest })).reverse(),
      )
    } catch (error) {
      this.#isSaved = false
      throw error
    }
  }

  /** Nothing is written after this, since the folder may have another owner by then. */
  close(): Promise<void> {
    this.#isClosed = true
    return this.#flush()
  }

  /** Never rejects: the next change tries again. */
  async #flush(): Promise<void> {
    if (this.#isSaved) return
    await this.save().catch((error: unknown) => this.#log.warn({ err: error }, 'The list of runs could not be saved'))
  }

  #changed(): void {
    this.#isSaved = false
    if (this.#isClosed) return
    this.#timer ??= setTimeout(() => void this.#flush(), this.#runs.size * SAVE_DELAY_MS_A_RUN).unref()
  }
}
