import { isDeepStrictEqual } from 'node:util'
import type { SealedValues } from '#main/accounts/vault/sealed-values'
import type { AllRuns, SendOptions } from '#main/fleet/client/all-runs'
import { BatchSessions } from '#main/runs/core/batch-sessions'
import type { RunHandle } from '#main/runs/core/run'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import { type BatchSummary, countsOf, type RowResult } from '#shared/model/batches'
import { type Ending, isOver } from '#shared/model/runs'
import { mergedTries } from '#shared/model/runs/tries'
import { rowsInWords } from '#shared/text/format'
import { type BatchFolder, saveBatchRows } from './batch-folder.ts'
import type { BatchIndex } from './batch-index.ts'
import { resultsTable } from './files/result-columns.ts'
import type { LedgerEntry } from './ledger.ts'
import type { BatchRecord, Row } from './rows-file.ts'
import { type KnownRow, originOf, type RowHistory } from './rows/row-history.ts'
import { earlierWritesOf, resultOf } from './rows/row-result.ts'
import { outcomeOf } from './run-outcome.ts'
import { openOptions } from './sealed-options.ts'

/** A batch stops after this many failures in a row, so that a site that is down does not fail the whole file. */
const MOST_FAILURES_IN_A_ROW = 10
/** This many rows are queued on the server at once, so that several workers can share them. */
const REMOTE_ROWS = 25
const STOPPED = 'Its batch was stopped.'

export interface BatchRunOptions {
  apiKey?: string
  retriesFailed?: boolean
  /** The numbers of the rows to run, if not all. */
  rows?: number[]
}

export interface BatchContext {
  runs: AllRuns
  vault: SealedValues
  index: BatchIndex
  history: RowHistory
  onChange: () => void
}

/** Runs the rows of one file: here one after another unless the operator asks for more, and on the fleet several at once. */
export class Batch {
  #record: BatchRecord
  #folder: BatchFolder
  readonly #context: BatchContext
  /** The interrupted runs whose writes are in the ledger. */
  readonly #cutOff = new Set<string>()
  #active: { stop: AbortController; done: Promise<void> } | undefined
  #halt: BatchSummary['halt'] = null

  constructor(record: BatchRecord, folder: BatchFolder, context: BatchContext) {
    this.#record = folder.record ?? record
    this.#folder = folder
    this.#context = context
    context.history.replace(record.id, this.knownRows())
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
    return this.#active !== undefined
  }

  /** Resolves when the batch has finished or stopped. */
  run(runOptions: BatchRunOptions): Promise<void> {
    if (this.#active) throw new WheelhouseError('usage', 'This batch is running.')
    const { history, onChange } = this.#context
    const stop = new AbortController()
    // Claimed before anything is awaited, so that of two batches with one row only one runs it.
    const rows = this.rows.filter(
      (row) =>
        this.#isOpen(row, runOptions) && (this.#isRehearsal || history.claim(row.mark.id, originOf(this.record))),
    )
    this.#halt = null
    const done = this.#runRows(rows, runOptions, stop.signal)
      .catch((error: unknown) => {
        if (!stop.signal.aborted) this.#halt = { kind: kindOf(error), message: messageOf(error) }
      })
      .finally(() => {
        for (const { mark } of rows) history.release(mark.id, this.record.id)
        this.#active = undefined
        onChange()
      })
    this.#active = { stop, done }
    onChange()
    return done
  }

  async stop(): Promise<void> {
    this.#active?.stop.abort()
    await this.#active?.done
  }

  /** Replaces the rows, after a correction or a change to another version of the routine. */
  async revise(rows: Row[], changes: Partial<Pick<BatchRecord, 'version' | 'options'>> = {}): Promise<void> {
    const record = { ...this.record, ...changes }
    await saveBatchRows(this.#folder.path, { record, headings: this.headings, rows })
    this.#record = record
    this.#folder = { ...this.#folder, rows }
    this.#context.history.replace(record.id, this.knownRows())
    this.#context.onChange()
    await this.#context.index.change(record.id, changes)
  }

  replaceDigests(replacements: Map<string, string>): void {
    this.#folder.ledger.replaceDigests(replacements)
  }

  /** The rows that other batches must know about. A rehearsal has none, since it does no row. */
  knownRows(): KnownRow[] {
    const batch = originOf(this.record)
    if (this.#isRehearsal) return []
    return this.rows.map(({ number, mark }) => ({ batch, mark, entry: this.#folder.ledger.get(number) }))
  }

  resultOf(row: Row): RowResult {
    const context = { ...this.#context, isRehearsal: this.#isRehearsal, isRunning: this.isRunning }
    return resultOf(row, this.#folder.ledger.get(row.number), context)
  }

  results(): RowResult[] {
    return this.rows.map((row) => this.resultOf(row))
  }

  summary(results = this.results()): BatchSummary {
    const counts = countsOf(results, this.#isRehearsal)
    const status = this.isRunning ? 'running' : counts.left > 0 ? 'stopped' : 'finished'
    return {
      ...this.record,
      status,
      halt: this.#halt ?? (status === 'stopped' ? this.#haltByOtherBatch() : null),
      counts,
    }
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
      const status = this.#context.runs.summary(runId)?.status
      if (status !== 'interrupted') this.#cutOff.delete(runId)
      if (status && isOver(status) && !this.#cutOff.has(runId)) await this.#noteEnding(row, runId)
    }
  }

  failedTries(): LedgerEntry[] {
    if (this.isRunning || this.#isRehearsal) return []
    return this.#folder.ledger.entries.filter(({ ending }) => ending && ending.status !== 'succeeded')
  }

  /** Records a finished run as the next try of this entry's row. */
  async adopt({ row, writes, attempt }: LedgerEntry, runId: string): Promise<void> {
    this.#add({ row, runId, writes, ending: null, attempt: attempt + 1 })
    await this.#noteEnding(row, runId)
  }

  /** Copies a finished run's writes into the ledger, before its journal is deleted. */
  async keepWritesOf(runId: string): Promise<void> {
    const entry = this.#folder.ledger.entries.find((each) => each.runId === runId)
    const status = this.#context.runs.summary(runId)?.status
    if (entry && !entry.ending && status && isOver(status)) await this.#noteEnding(entry.row, runId)
  }

  get #isRehearsal(): boolean {
    return this.record.options.rehearse === true
  }

  #haltByOtherBatch(): BatchSummary['halt'] {
    const held = this.#isRehearsal ? [] : this.rows.filter(({ mark }) => this.#context.history.claimantOf(mark.id))
    return held.length > 0 ? { kind: 'failed', message: `Another batch is running ${rowsInWords(held)}.` } : null
  }

  #isOpen(row: Row, { retriesFailed, rows }: BatchRunOptions): boolean {
    if (rows && !rows.includes(row.number)) return false
    const { status, runId } = this.resultOf(row)
    if (status === 'failed' || status === 'stopped') return retriesFailed === true
    // A job that was interrupted would start over, so it waits for a person to resume it.
    if (status === 'interrupted') return !this.#context.runs.summary(runId ?? '')?.isRemote
    return status !== 'succeeded' && status !== 'skipped'
  }

  async #runRows(claimed: Row[], runOptions: BatchRunOptions, stop: AbortSignal): Promise<void> {
    const { fleet, rowsAtOnce = 1 } = this.record.options
    const isRemote = fleet !== undefined
    const sending = { apiKey: runOptions.apiKey, batch: new BatchSessions(rowsAtOnce) }
    const rows = [...claimed]
    let failures = 0
    const runInTurn = async ({ untilSuccess = false } = {}): Promise<void> => {
      for (let row = rows.shift(); row; row = rows.shift()) {
        stop.throwIfAborted()
        // The person may have resumed its run meanwhile.
        if (!this.#isOpen(row, runOptions)) continue
        if (failures >= MOST_FAILURES_IN_A_ROW) throw new WheelhouseError('failed', `${failures} rows in a row failed.`)
        const { status, error } = await this.#runRow(row, sending, stop)
        if (status === 'stopped')
          throw new WheelhouseError('failed', `The run of row ${row.number} was stopped. ${error ?? ''}`.trim())
        if (status === 'interrupted' && !isRemote)
          throw new WheelhouseError('failed', `Row ${row.number} was cut off. ${error ?? ''}`)
        failures = status === 'succeeded' ? 0 : failures + 1
        if (untilSuccess && failures === 0) return
      }
    }
    try {
      // One row goes ahead alone, so that a sign-in or a question comes once, and not for each of several rows.
      if (!isRemote) await runInTurn({ untilSuccess: true })
      const lanes = Array.from({ length: isRemote ? REMOTE_ROWS : rowsAtOnce }, () =>
        runInTurn().finally(() => (rows.length = 0)),
      )
      await Promise.allSettled(lanes)
      await Promise.all(lanes)
    } finally {
      await sending.batch.close()
    }
  }

  async #runRow(row: Row, sending: SendOptions, stop: AbortSignal): Promise<Ending> {
    const run = await this.#runFor(row, sending)
    const interrupt = (): void => void run.interrupt(STOPPED)
    stop.addEventListener('abort', interrupt)
    if (stop.aborted) interrupt()
    await run.finished
    await this.#context.runs.untilFiled(run.id)
    stop.removeEventListener('abort', interrupt)
    // A job that a worker has goes on, and `catchUp` hears how it ended.
    if (this.record.options.fleet) stop.throwIfAborted()
    return this.#noteEnding(row.number, run.id)
  }

  /** A row that was cut off goes on in its own run, which knows what it has done. */
  async #runFor(row: Row, sending: SendOptions): Promise<RunHandle> {
    const { runs, history, vault } = this.#context
    const { number, values, mark } = row
    const { runId, status, writes } = this.resultOf(row)
    const own = this.#folder.ledger.get(number)
    const last = this.#isRehearsal ? own : history.lastTry(mark.id)?.entry
    const begun = { row: number, ending: null, attempt: (last?.attempt ?? 0) + 1 }
    if (runId && status !== 'failed' && status !== 'stopped') {
      if (own?.runId !== runId) this.#add({ ...begun, runId, writes })
      return status === 'interrupted' ? runs.resumeInterrupted(runId, sending.apiKey) : runs.live(runId)
    }

    const { id, routineId: routine, version } = this.record
    const { rowsAtOnce: _, ...options } = await openOptions(this.record.options, vault)
    const retryOf = last && runs.summary(last.runId)?.id
    // Nobody took note of how the last try ended if its batch is deleted or damaged.
    const unnoted = retryOf && !last.ending ? (await outcomeOf(runs, retryOf)).writes : []
    const earlierWrites = mergedTries([earlierWritesOf(row, history), unnoted])
    const run = await runs.replay(
      { ...options, routine, version, values, earlierWrites, retryOf, startedBy: 'batch', batchId: id },
      { ...sending, idempotencyKey: `${id} ${number} ${own?.runId ?? 'first'}` },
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
    const { downloads, read, writes, skips, ...ending } = await outcomeOf(this.#context.runs, runId)
    const { status, result, error, verified } = ending
    const entry = this.#folder.ledger.get(row)
    // The row may have been given another run while this one's journal was read.
    if (entry?.runId !== runId) return ending
    if (status !== 'interrupted')
      this.#add({ ...entry, writes, ending: { status, result, error, downloads, read, verified, skips } })
    else {
      this.#cutOff.add(runId)
      if (!isDeepStrictEqual(writes, entry.writes)) this.#add({ ...entry, writes })
    }
    return ending
  }

  #add(bare: LedgerEntry): void {
    const { history, index, onChange } = this.#context
    const { ledger } = this.#folder
    const { mark } = this.rows.find(({ number }) => number === bare.row) ?? {}
    const entry = { ...bare, at: new Date().toISOString(), mark }
    ledger.add(entry)
    if (mark && !this.#isRehearsal) history.note(this.record.id, { batch: originOf(this.record), mark, entry })
    void index.noteLedgerLength(this.record.id, ledger.length)
    onChange()
  }
}
