import { isDeepStrictEqual } from 'node:util'
import type { AllRuns } from '#main/fleet/client/all-runs'
import type { RunHandle } from '#main/runs/core/run'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import { type BatchSummary, countsOf, type RowResult } from '#shared/model/batches'
import { type Ending, isOver } from '#shared/model/runs'
import { mergedTries } from '#shared/model/runs/tries'
import { rowsInWords } from '#shared/text/format'
import { type BatchFolder, saveBatchRows } from './batch-folder.ts'
import type { BatchIndex } from './batch-index.ts'
import { resultsTable } from './files/result-columns.ts'
import type { Entry } from './ledger.ts'
import type { BatchRecord, Row } from './rows-file.ts'
import { type KnownRow, originOf, type RowHistory } from './rows/row-history.ts'
import { earlierWritesOf, resultOf } from './rows/row-result.ts'
import { outcomeOf } from './run-outcome.ts'

/** So that a site that is down does not use up the whole file. */
const MOST_FAILURES_IN_A_ROW = 10
/** As many rows are on the server at once, so that several workers can share them. */
const REMOTE_ROWS = 25
const STOPPED = 'Its batch was stopped.'

export interface Going {
  apiKey?: string
  retriesFailed?: boolean
  /** Only these, by their numbers. */
  rows?: number[]
}

export interface BatchSurroundings {
  runs: AllRuns
  index: BatchIndex
  history: RowHistory
  onChange: () => void
}

/** Runs the rows of one file: here one after another, and on the fleet several at once. */
export class Batch {
  #record: BatchRecord
  #folder: BatchFolder
  readonly #around: BatchSurroundings
  /** The interrupted runs whose writes are in the ledger. */
  readonly #cutOff = new Set<string>()
  #stint: { stop: AbortController; done: Promise<void> } | undefined
  #halt: BatchSummary['halt'] = null

  constructor(record: BatchRecord, folder: BatchFolder, around: BatchSurroundings) {
    this.#record = folder.record ?? record
    this.#folder = folder
    this.#around = around
    around.history.replace(record.id, this.knownRows())
  }

  get record(): BatchRecord {
    return this.#record
  }

  get headings(): string[] {
    return this.#folder.headings
  }

  get rows(): Row[] {
    return this.#folder.rows
  }

  get isRunning(): boolean {
    return this.#stint !== undefined
  }

  /** Resolves when the batch has finished or stopped. */
  go(going: Going): Promise<void> {
    if (this.#stint) throw new WheelhouseError('usage', 'This batch is running.')
    const { history, onChange } = this.#around
    const stop = new AbortController()
    // Claimed before anything is awaited, so that of two batches with one row only one runs it.
    const rows = this.rows.filter(
      (row) => this.#isOpen(row, going) && (this.#isRehearsal || history.claim(row.mark.id, originOf(this.record))),
    )
    this.#halt = null
    const done = this.#runRows(rows, going, stop.signal)
      .catch((error: unknown) => {
        if (!stop.signal.aborted) this.#halt = { kind: kindOf(error), message: messageOf(error) }
      })
      .finally(() => {
        for (const { mark } of rows) history.release(mark.id, this.record.id)
        this.#stint = undefined
        onChange()
      })
    this.#stint = { stop, done }
    onChange()
    return done
  }

  async stop(): Promise<void> {
    this.#stint?.stop.abort()
    await this.#stint?.done
  }

  /** For a correction, or for another version of the routine. */
  async revise(rows: Row[], version = this.record.version): Promise<void> {
    const record = { ...this.record, version }
    await saveBatchRows(this.#folder.path, { record, headings: this.headings, rows })
    this.#record = record
    this.#folder = { ...this.#folder, rows }
    this.#around.history.replace(record.id, this.knownRows())
    this.#around.onChange()
    await this.#around.index.change(record.id, { version })
  }

  replaceDigests(replacements: Map<string, string>): void {
    this.#folder.ledger.replaceDigests(replacements)
  }

  /** A rehearsal does no row, and tells the other batches nothing. */
  knownRows(): KnownRow[] {
    const batch = originOf(this.record)
    if (this.#isRehearsal) return []
    return this.rows.map(({ number, mark }) => ({ batch, mark, entry: this.#folder.ledger.get(number) }))
  }

  resultOf(row: Row): RowResult {
    const context = { ...this.#around, isRehearsal: this.#isRehearsal, isRunning: this.isRunning }
    return resultOf(row, this.#folder.ledger.get(row.number), context)
  }

  results(): RowResult[] {
    return this.rows.map((row) => this.resultOf(row))
  }

  summary(results = this.results()): BatchSummary {
    const counts = countsOf(results, this.#isRehearsal)
    const status = this.isRunning ? 'running' : counts.left > 0 ? 'stopped' : 'finished'
    return { ...this.record, status, halt: this.#halt ?? (status === 'stopped' ? this.#heldUp() : null), counts }
  }

  /** The file's own cells, with a header, and what came of each row. */
  table(): string[][] {
    const lines = this.rows.map((row) => ({ cells: row.cells, result: this.resultOf(row) }))
    return resultsTable(this.headings, lines, this.record.options)
  }

  /** Takes note of the runs that ended while it did not follow them: just before a crash, or resumed by the person. */
  async catchUp(): Promise<void> {
    if (this.isRunning) return
    for (const { row, runId } of this.#folder.ledger.entries.filter(({ ending }) => !ending)) {
      const status = this.#around.runs.summary(runId)?.status
      if (status !== 'interrupted') this.#cutOff.delete(runId)
      if (status && isOver(status) && !this.#cutOff.has(runId)) await this.#noteEnding(row, runId)
    }
  }

  failedTries(): Entry[] {
    if (this.isRunning || this.#isRehearsal) return []
    return this.#folder.ledger.entries.filter(({ ending }) => ending && ending.status !== 'succeeded')
  }

  /** Makes a run that has ended the try that follows this one. */
  async adopt({ row, writes, attempt }: Entry, runId: string): Promise<void> {
    this.#add({ row, runId, writes, ending: null, attempt: attempt + 1 })
    await this.#noteEnding(row, runId)
  }

  /** Takes note of what this run wrote, if it is a row's and has ended, before its journal goes. */
  async keepWritesOf(runId: string): Promise<void> {
    const entry = this.#folder.ledger.entries.find((each) => each.runId === runId)
    const status = this.#around.runs.summary(runId)?.status
    if (entry && !entry.ending && status && isOver(status)) await this.#noteEnding(entry.row, runId)
  }

  get #isRehearsal(): boolean {
    return this.record.options.rehearse === true
  }

  #heldUp(): BatchSummary['halt'] {
    const held = this.#isRehearsal ? [] : this.rows.filter(({ mark }) => this.#around.history.claimantOf(mark.id))
    return held.length > 0 ? { kind: 'failed', message: `Another batch is running ${rowsInWords(held)}.` } : null
  }

  #isOpen(row: Row, { retriesFailed, rows }: Going): boolean {
    if (rows && !rows.includes(row.number)) return false
    const { status, runId } = this.resultOf(row)
    if (status === 'failed' || status === 'stopped') return retriesFailed === true
    // A job that was interrupted would start over, so it waits for a person's word.
    if (status === 'interrupted') return !this.#around.runs.summary(runId ?? '')?.isRemote
    return status !== 'succeeded' && status !== 'skipped'
  }

  async #runRows(claimed: Row[], going: Going, stop: AbortSignal): Promise<void> {
    const isRemote = this.record.options.fleet !== undefined
    const rows = [...claimed]
    let failures = 0
    const runInTurn = async (): Promise<void> => {
      for (let row = rows.shift(); row; row = rows.shift()) {
        stop.throwIfAborted()
        // The person may have resumed its run meanwhile.
        if (!this.#isOpen(row, going)) continue
        if (failures >= MOST_FAILURES_IN_A_ROW) throw new WheelhouseError('failed', `${failures} rows in a row failed.`)
        const { status, error } = await this.#runRow(row, going.apiKey, stop)
        if (status === 'stopped') throw new WheelhouseError('failed', `The run of row ${row.number} was stopped.`)
        if (status === 'interrupted' && !isRemote)
          throw new WheelhouseError('failed', `Row ${row.number} was cut off. ${error ?? ''}`)
        failures = status === 'succeeded' ? 0 : failures + 1
      }
    }
    const lanes = Array.from({ length: isRemote ? REMOTE_ROWS : 1 }, () => runInTurn().finally(() => (rows.length = 0)))
    await Promise.allSettled(lanes)
    await Promise.all(lanes)
  }

  async #runRow(row: Row, apiKey: string | undefined, stop: AbortSignal): Promise<Ending> {
    const run = await this.#runFor(row, apiKey)
    const interrupt = (): void => void run.interrupt(STOPPED)
    stop.addEventListener('abort', interrupt)
    if (stop.aborted) interrupt()
    await run.finished
    await this.#around.runs.untilFiled(run.id)
    stop.removeEventListener('abort', interrupt)
    // A job that a worker has goes on, and `catchUp` hears how it ended.
    if (this.record.options.fleet) stop.throwIfAborted()
    return this.#noteEnding(row.number, run.id)
  }

  /** A row that was cut off goes on in its own run, which knows what it has done. */
  async #runFor(row: Row, apiKey: string | undefined): Promise<RunHandle> {
    const { runs, history } = this.#around
    const { number, values, mark } = row
    const { runId, status, writes } = this.resultOf(row)
    const own = this.#folder.ledger.get(number)
    const last = this.#isRehearsal ? own : history.lastTry(mark.id)?.entry
    const begun = { row: number, ending: null, attempt: (last?.attempt ?? 0) + 1 }
    if (runId && status !== 'failed' && status !== 'stopped') {
      if (own?.runId !== runId) this.#add({ ...begun, runId, writes })
      return status === 'interrupted' ? runs.resumeInterrupted(runId, apiKey) : runs.live(runId)
    }

    const { id, routineId: routine, version, options } = this.record
    const retryOf = last && runs.summary(last.runId)?.id
    // Nobody took note of how the last try ended if its batch is deleted or damaged.
    const unnoted = retryOf && !last.ending ? (await outcomeOf(runs, retryOf)).writes : []
    const earlierWrites = mergedTries([earlierWritesOf(row, history), unnoted])
    const run = await runs.replay(
      { ...options, routine, version, values, earlierWrites, retryOf, startedBy: 'batch' },
      { apiKey, idempotencyKey: `${id} ${number} ${own?.runId ?? 'first'}` },
    )
    try {
      this.#add({ ...begun, runId: run.id, writes: earlierWrites })
    } catch (error) {
      await run.stop()
      throw error
    }
    return run
  }

  async #noteEnding(row: number, runId: string): Promise<Ending> {
    const { downloads, writes, skips, ...ending } = await outcomeOf(this.#around.runs, runId)
    const { status, result, error, verified } = ending
    const entry = this.#folder.ledger.get(row)
    // The row may have been given another run while this one's journal was read.
    if (entry?.runId !== runId) return ending
    if (status !== 'interrupted')
      this.#add({ ...entry, writes, ending: { status, result, error, downloads, verified, skips } })
    else {
      this.#cutOff.add(runId)
      if (!isDeepStrictEqual(writes, entry.writes)) this.#add({ ...entry, writes })
    }
    return ending
  }

  #add(bare: Entry): void {
    const { history, index, onChange } = this.#around
    const { ledger } = this.#folder
    const { mark } = this.rows.find(({ number }) => number === bare.row) ?? {}
    const entry = { ...bare, at: new Date().toISOString(), mark }
    ledger.add(entry)
    if (mark && !this.#isRehearsal) history.note(this.record.id, { batch: originOf(this.record), mark, entry })
    void index.noteLedgerLength(this.record.id, ledger.length)
    onChange()
  }
}
