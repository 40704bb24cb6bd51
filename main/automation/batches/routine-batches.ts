import { join } from 'node:path'
import { z } from 'zod'
import { SerialQueue } from '#main/base/queues'
import { Document, type Format } from '#main/base/store/document'
import { erase } from '#main/base/store/files'
import type { AllRuns } from '#main/fleet/client/all-runs'
import { specOf } from '#main/runs/history/kept-request'
import { messageOf, WheelhouseError } from '#shared/errors'
import { type BatchSummary, countsOf } from '#shared/model/batches'
import { Parameter, type ParameterValues } from '#shared/model/routines'
import { routineOf, type RunSummary } from '#shared/model/runs'
import { Batch, type BatchContext } from './batch.ts'
import { type BatchFolder, type DamagedFolder, openBatchFolder } from './batch-folder.ts'
import type { IndexedBatch } from './batch-index.ts'
import { withCorrection } from './rows/revisions.ts'
import { KnownRow, originOf, RowHistory } from './rows/row-history.ts'

const DELETED_ROWS: Format<KnownRow[]> = {
  version: 1,
  schema: z.array(KnownRow),
  initial: [],
  remedy: 'Restore it from a backup, or move it away to forget which rows the deleted batches did.',
}
const DELETED = 'deleted'
const NO_BATCH = { id: null, fileName: 'an unknown file', environment: null }

export interface Damage {
  message: string
  /** A batch that may have done rows which can no longer be identified. */
  lost?: KnownRow['batch']
}

/** What must outlast a batch: which rows it did, and what those that failed may have sent. */
function worthKeeping({ batch, mark, entry, isInDoubt }: KnownRow): KnownRow[] {
  if (!entry && !isInDoubt) return []
  const ending = entry?.ending ? { ...entry.ending, result: null, error: null, downloads: [], read: undefined } : null
  const kept = entry && {
    ...entry,
    mark: undefined,
    ending,
    writes: ending?.status === 'succeeded' ? [] : entry.writes,
  }
  return [{ batch: { ...batch, id: null }, mark, entry: kept, isInDoubt }]
}

function rowsOfStray(folder: BatchFolder | DamagedFolder, batch: KnownRow['batch']): KnownRow[] {
  if ('damage' in folder) return folder.rows.map((row) => ({ ...row, batch }))
  return folder.rows.map(({ number, mark }) => ({ batch, mark, entry: folder.ledger.get(number) }))
}

/** The batches of one routine. They are read together, since each must know what the others have done. */
export class RoutineBatches {
  readonly history: RowHistory
  readonly #routineId: string
  readonly #context: BatchContext
  readonly #queue = new SerialQueue()
  readonly #batches = new Map<string, Batch>()
  readonly #damaged = new Map<string, Damage & { rows: KnownRow[] }>()
  #deletedRows: Document<KnownRow[]> | undefined

  constructor(routineId: string, context: Omit<BatchContext, 'history'>) {
    this.#routineId = routineId
    this.history = new RowHistory(context.runs)
    this.#context = { ...context, history: this.history }
    for (const [id, folder] of context.index.strays) {
      const batch = { ...NO_BATCH, createdAt: new Date().toISOString() }
      this.history.replace(id, rowsOfStray(folder, batch))
      const message = `Nothing can be read in ${context.index.folderOf(id)}. Restore it from a backup, or move it away.`
      if ('damage' in folder && folder.hasLostRows) this.#damaged.set(id, { message, lost: batch, rows: [] })
    }
  }

  get damage(): Damage[] {
    return [...this.#damaged.values()]
  }

  get batches(): Batch[] {
    return [...this.#batches.values()]
  }

  /**
   * Reads any batches that are not loaded yet, and then does the work while no other work on this routine's batches
   * runs.
   */
  exclusively<Result>(work: () => Promise<Result> | Result): Promise<Result> {
    return this.#queue.add(async () => {
      await this.read()
      return work()
    })
  }

  /**
   * Must be called inside `exclusively`. Damaged files are tried again, since they may have been locked by another
   * program, or restored.
   */
  async read(): Promise<void> {
    for (const listed of this.#listed) if (!this.#batches.has(listed.id)) await this.#open(listed)
    await this.#openDeletedRows()
    // A damaged journal leaves its row cut off, and says why when that is resumed.
    for (const batch of this.batches) await batch.catchUp().catch(() => {})
    const withFailures = this.batches.filter((batch) => batch.failedTries().length > 0)
    const retries = withFailures.length > 0 ? this.#context.runs.list().filter(isDoneRetry) : []
    for (const batch of withFailures) await adoptRetries(batch, retries, this.#context).catch(() => {})
  }

  get(id: string): Batch {
    const batch = this.#batches.get(id)
    if (batch) return batch
    const damage = this.#damaged.get(id)?.message
    throw damage ? new WheelhouseError('failed', damage) : new WheelhouseError('usage', `There is no batch ${id}.`)
  }

  summaries(): BatchSummary[] {
    return this.#listed.map((listed) => {
      const { ledgerLength: _, ...record } = listed
      const halt = { kind: 'failed', message: this.#damaged.get(record.id)?.message ?? '' } as const
      return this.#batches.get(record.id)?.summary() ?? { ...record, status: 'damaged', halt, counts: countsOf([]) }
    })
  }

  /** Must be called inside `exclusively`. A damaged batch can be deleted too. */
  async delete(id: string): Promise<void> {
    const batch = this.#batches.get(id)
    if (batch?.isRunning) throw new WheelhouseError('usage', 'Stop the batch before deleting it.')
    const kept = (batch?.knownRows() ?? this.#damaged.get(id)?.rows ?? []).flatMap(worthKeeping)
    if (kept.length > 0) {
      if (!this.#deletedRows) throw new WheelhouseError('failed', this.#damaged.get(DELETED)?.message ?? '')
      await this.#deletedRows.update((all) => [...all, ...kept])
      this.#noteDeleted(kept, id)
    }
    await this.#erase(id)
  }

  /** Called when the routine is deleted. */
  async deleteAll(): Promise<void> {
    await this.#queue.add(async () => {
      await this.stopAll()
      for (const { id } of this.#listed) await this.#erase(id)
      await erase(this.#deletedRowsPath)
    })
  }

  async stopAll(): Promise<void> {
    await Promise.all(this.batches.map((batch) => batch.stop()))
  }

  get settled(): Promise<unknown> {
    return this.#queue.settled
  }

  get #listed(): IndexedBatch[] {
    return this.#context.index.all.filter(({ routineId }) => routineId === this.#routineId)
  }

  get #deletedRowsPath(): string {
    return join(this.#context.index.folder, `deleted-${this.#routineId}.json`)
  }

  async #open({ ledgerLength, ...record }: IndexedBatch): Promise<void> {
    const { id, options } = record
    const folder = await openBatchFolder(this.#context.index.folderOf(id), ledgerLength)
    this.#damaged.delete(id)
    if (!('damage' in folder)) {
      this.#batches.set(id, new Batch(record, folder, this.#context))
      const { length } = folder.ledger
      if (length > (ledgerLength ?? 0)) await this.#context.index.noteLedgerLength(id, length)
      return
    }
    const batch = originOf(record)
    const rows = options.rehearse ? [] : folder.rows.map((row) => ({ ...row, batch }))
    const lost = folder.hasLostRows && !options.rehearse ? batch : undefined
    this.#damaged.set(id, { message: folder.damage, lost, rows })
    this.history.replace(id, rows)
  }

  async #openDeletedRows(): Promise<void> {
    if (this.#deletedRows) return
    try {
      this.#deletedRows = await Document.open(this.#deletedRowsPath, DELETED_ROWS)
      this.#damaged.delete(DELETED)
      this.#noteDeleted(this.#deletedRows.data, 'earlier')
    } catch (error) {
      const lost = { ...NO_BATCH, createdAt: new Date().toISOString() }
      this.#damaged.set(DELETED, { message: messageOf(error), lost, rows: [] })
    }
  }

  /** Several deleted batches may each know something of one row. */
  #noteDeleted(rows: KnownRow[], source: string): void {
    rows.forEach((row, index) => this.history.note(`${DELETED} ${source} ${index}`, row))
  }

  async #erase(id: string): Promise<void> {
    const { index, onChange } = this.#context
    await index.remove(id)
    this.#batches.delete(id)
    this.#damaged.delete(id)
    this.history.replace(id, [])
    onChange()
    await erase(index.folderOf(id))
  }
}

/** A failed row can also be done with Run again, on its run. Its batch must then know that it is done. */

export const isDoneRetry = ({ retryOf, status, isRehearsal }: RunSummary): boolean =>
  retryOf !== undefined && status === 'succeeded' && !isRehearsal

async function valuesOf(runs: AllRuns, runId: string): Promise<ParameterValues> {
  return routineOf(specOf(await runs.eventsSoFar(runId)))?.values ?? {}
}

export async function adoptRetries(
  batch: Batch,
  retries: RunSummary[],
  { runs, history }: BatchContext,
): Promise<void> {
  for (const entry of batch.failedTries()) {
    const failed = runs.summary(entry.runId)
    const retry = retries.find(
      ({ retryOf, createdAt }) => failed && retryOf === (failed.retryOf ?? failed.id) && createdAt > failed.createdAt,
    )
    const row = retry && batch.rows.find(({ number }) => number === entry.row)
    if (!retry || !row || batch.resultOf(row).runId !== entry.runId) continue
    const [before, after] = [await valuesOf(runs, entry.runId), await valuesOf(runs, retry.id)]
    const changed = Object.entries(after).filter(([name, value]) => name in row.values && value !== before[name])
    // They have run, so they are taken as they are, as text.
    const parameters = Object.keys(row.values).map((name) => Parameter.parse({ name, default: '' }))
    const correction = { number: row.number, values: Object.fromEntries(changed), parameters }
    await batch.revise(withCorrection(batch, correction, [], history))
    await batch.adopt(entry, retry.id)
  }
}
