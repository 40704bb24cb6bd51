import { isDeepStrictEqual } from 'node:util'
import type { z } from 'zod'
import type { RunHandle } from '#main/runs/run'
import type { AllRuns } from '#main/remote/all-runs'
import { BatchSummary, type RowResult, type RowStatus } from '#shared/batches'
import { kindOf, messageOf, WheelhouseError } from '#shared/errors'
import { type Ending, isOver } from '#shared/runs'
import { mayHaveGoneThrough } from '#shared/writes'
import type { BatchFolder, Row } from './batch-folder.ts'
import type { RowEnding } from './ledger.ts'
import { RESULT_HEADINGS, resultCells } from './result-columns.ts'
import { outcomeOf } from './run-outcome.ts'

/** So that a site that is down does not use up the whole file. */
const MOST_FAILURES_IN_A_ROW = 10
/** As many rows are on the server at once, so that several workers can share them. */
const REMOTE_ROWS = 25
const STOPPED = 'Its batch was stopped.'
const RUN_DELETED: RowEnding = {
  status: 'failed',
  result: null,
  error: 'Its run was cut off and then deleted, so it is not known how far it got.',
  downloads: [],
  verified: false,
  skips: 0,
}

export const BatchRecord = BatchSummary.omit({ status: true, halt: true, counts: true })
export type BatchRecord = z.infer<typeof BatchRecord>

export interface Going {
  apiKey?: string
  retriesFailed?: boolean
}

/** Runs the rows of one file: here one after another, and on the fleet several at once. */
export class Batch {
  readonly record: BatchRecord
  readonly #folder: BatchFolder
  readonly #runs: AllRuns
  readonly #onChange: () => void
  /** The interrupted runs whose writes are in the ledger. */
  readonly #cutOff = new Set<string>()
  #stint: { stop: AbortController; done: Promise<void> } | undefined
  #halt: BatchSummary['halt'] = null

  constructor(record: BatchRecord, folder: BatchFolder, runs: AllRuns, onChange: () => void) {
    this.record = record
    this.#folder = folder
    this.#runs = runs
    this.#onChange = onChange
  }

  get isRunning(): boolean {
    return this.#stint !== undefined
  }

  /** Resolves when the batch has finished or stopped. */
  go(going: Going): Promise<void> {
    if (this.#stint) throw new WheelhouseError('usage', 'This batch is running.')
    const stop = new AbortController()
    this.#halt = null
    const done = this.#runRows(going, stop.signal)
      .catch((error: unknown) => {
        if (!stop.signal.aborted) this.#halt = { kind: kindOf(error), message: messageOf(error) }
      })
      .finally(() => {
        this.#stint = undefined
        this.#onChange()
      })
    this.#stint = { stop, done }
    this.#onChange()
    return done
  }

  async stop(): Promise<void> {
    this.#stint?.stop.abort()
    await this.#stint?.done
  }

  results(): RowResult[] {
    return this.#folder.rows.map((row) => this.#resultOf(row))
  }

  summary(results = this.results()): BatchSummary {
    const count = (...wanted: RowStatus[]): number => results.filter(({ status }) => wanted.includes(status)).length
    const done = this.record.options.rehearse ? [] : results.filter(({ status }) => status === 'succeeded')
    const ended = {
      succeeded: done.length,
      unconfirmed: done.filter(({ verified }) => !verified).length,
      rehearsed: count('succeeded') - done.length,
      failed: count('failed', 'stopped'),
      skipped: count('skipped'),
    }
    const left = results.length - count('succeeded') - ended.failed - ended.skipped
    const status = this.isRunning ? 'running' : left > 0 ? 'stopped' : 'finished'
    return { ...this.record, status, halt: this.#halt, counts: { all: results.length, ...ended, left } }
  }

  /** The file's own cells, with a header, and what came of each row. */
  table(): string[][] {
    const { headings, rows } = this.#folder
    const lines = this.results().map((row, index) => [
      ...(rows[index]?.cells ?? []),
      ...resultCells(row, this.record.options),
    ])
    return [[...headings, ...RESULT_HEADINGS], ...lines]
  }

  /** Takes note of the runs that ended while it did not follow them: just before a crash, or resumed by the person. */
  async catchUp(): Promise<void> {
    if (this.isRunning) return
    for (const { number, runId, status } of this.results()) {
      if (!runId || this.#folder.ledger.get(number)?.ending) continue
      if (status !== 'interrupted') this.#cutOff.delete(runId)
      if (status !== 'pending' && status !== 'skipped' && isOver(status) && !this.#cutOff.has(runId))
        await this.#noteEnding(number, runId)
    }
  }

  /** Takes note of what this run wrote, if it is a row's and has ended, before its journal goes. */
  async keepWritesOf(runId: string): Promise<void> {
    const row = this.results().find((each) => each.runId === runId)
    const status = this.#runs.summary(runId)?.status
    if (row && status && isOver(status) && !this.#folder.ledger.get(row.number)?.ending)
      await this.#noteEnding(row.number, runId)
  }

  #resultOf({ number, values, problems }: Row): RowResult {
    const blank = {
      number,
      values,
      runId: null,
      result: null,
      reason: null,
      downloads: [],
      writes: [],
      verified: false,
      skips: 0,
    }
    if (problems.length > 0) return { ...blank, status: 'skipped', reason: problems.join(' ') }
    const entry = this.#folder.ledger.get(number)
    if (!entry) return { ...blank, status: 'pending' }
    const run = this.#runs.summary(entry.runId)
    const { writes } = entry
    if (run && !entry.ending) {
      const { id: runId, reason, verified = false, skips = 0 } = run
      // Its ending is about to be noted, and would be told without its writes and its reason.
      const status = this.isRunning && run.status !== 'interrupted' && isOver(run.status) ? 'running' : run.status
      return { ...blank, writes, runId, status, reason, verified, skips }
    }
    const { error, ...ending } = entry.ending ?? RUN_DELETED
    return { ...blank, ...ending, writes, runId: run?.id ?? null, reason: error }
  }

  async #runRows({ apiKey, retriesFailed }: Going, stop: AbortSignal): Promise<void> {
    const isRemote = this.record.options.fleet !== undefined
    const isOpen = ({ status }: RowResult): boolean =>
      status === 'failed' || status === 'stopped'
        ? retriesFailed === true
        : // A job that was interrupted would start over, so it waits for a person's word.
          status !== 'succeeded' && status !== 'skipped' && !(isRemote && status === 'interrupted')
    const rows = this.results().filter(isOpen)
    let failures = 0
    const runInTurn = async (): Promise<void> => {
      for (let row = rows.shift(); row; row = rows.shift()) {
        stop.throwIfAborted()
        if (failures >= MOST_FAILURES_IN_A_ROW) throw new WheelhouseError('failed', `${failures} rows in a row failed.`)
        const { status, error } = await this.#runRow(row, apiKey, stop)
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

  async #runRow(row: RowResult, apiKey: string | undefined, stop: AbortSignal): Promise<Ending> {
    const run = await this.#runFor(row, apiKey)
    const interrupt = (): void => void run.interrupt(STOPPED)
    stop.addEventListener('abort', interrupt)
    if (stop.aborted) interrupt()
    await run.finished
    stop.removeEventListener('abort', interrupt)
    // A job that a worker has goes on, and `catchUp` hears how it ended.
    if (this.record.options.fleet) stop.throwIfAborted()
    return this.#noteEnding(row.number, run.id)
  }

  /** A row that was cut off goes on in its own run, which knows what it has done. */
  async #runFor({ number, values, runId, status, writes }: RowResult, apiKey: string | undefined): Promise<RunHandle> {
    if (runId && status === 'interrupted') return this.#runs.resumeInterrupted(runId, apiKey)
    if (runId && status !== 'failed' && status !== 'stopped') return this.#runs.live(runId)
    const { id, routineId: routine, version, options } = this.record
    const idempotencyKey = `${id} ${number} ${this.#folder.ledger.get(number)?.runId ?? 'first'}`
    const earlierWrites = writes.filter(mayHaveGoneThrough)
    const run = await this.#runs.replay(
      { ...options, routine, version, values, earlierWrites, retryOf: runId ?? undefined, startedBy: 'batch' },
      { apiKey, idempotencyKey },
    )
    try {
      this.#folder.ledger.add({ row: number, runId: run.id, ending: null, writes: earlierWrites })
    } catch (error) {
      await run.stop()
      throw error
    }
    this.#onChange()
    return run
  }

  async #noteEnding(row: number, runId: string): Promise<Ending> {
    const { downloads, writes, skips, ...ending } = await outcomeOf(this.#runs, runId)
    const { status, result, error, verified } = ending
    const { ledger } = this.#folder
    // The row may have been given another run while this one's journal was read.
    if (ledger.get(row)?.runId !== runId) return ending
    if (status !== 'interrupted')
      ledger.add({ row, runId, writes, ending: { status, result, error, downloads, verified, skips } })
    else {
      this.#cutOff.add(runId)
      if (!isDeepStrictEqual(writes, ledger.get(row)?.writes)) ledger.add({ row, runId, writes, ending: null })
    }
    this.#onChange()
    return ending
  }
}
