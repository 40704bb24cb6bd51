import { randomUUID } from 'node:crypto'
import { join, parse } from 'node:path'
import { z } from 'zod'
import { Changes } from '#main/browser/changes'
import type { Host } from '#main/host'
import type { Environments } from '#main/routines/environments'
import type { Library } from '#main/routines/library'
import type { AllRuns } from '#main/remote/all-runs'
import { Document, type Format } from '#main/store/document'
import { erase } from '#main/store/files'
import type { Redactor } from '#main/vault/redactor'
import {
  type BatchOptions,
  type BatchPreview,
  type BatchSource,
  type BatchSummary,
  type ResultsFormat,
  type RowResult,
  tallyOf,
} from '#shared/batches'
import { kindOf, WheelhouseError } from '#shared/errors'
import { Batch, BatchRecord, type Going } from './batch.ts'
import { createBatchFolder, openBatchFolder } from './batch-folder.ts'
import { checkReady, planBatch } from './plan.ts'
import { resultsFile } from './results-file.ts'

/** Version 1 knows no rehearsal, and would resume one in earnest. */
const INDEX: Format<BatchRecord[]> = { version: 2, schema: z.array(BatchRecord), initial: [] }

interface BatchServices {
  host: Host
  runs: AllRuns
  library: Library
  environments: Environments
  redactor: Redactor
}

/** Every batch of a data folder. One's rows are read when it is first asked for. */
export class Batches {
  readonly #services: BatchServices
  readonly #index: Document<BatchRecord[]>
  readonly #loaded = new Map<string, Promise<Batch>>()
  readonly #changes = new Changes()
  readonly #closing = new AbortController()
  #version = 0

  private constructor(services: BatchServices, index: Document<BatchRecord[]>) {
    this.#services = services
    this.#index = index
    services.library.onDeleted((routineId) => this.#deleteAllOf(routineId))
    void this.#followRuns()
  }

  static async open(services: BatchServices): Promise<Batches> {
    return new Batches(services, await Document.open(join(services.host.dataFolder, 'batches.json'), INDEX))
  }

  async preview(source: BatchSource): Promise<BatchPreview> {
    const { procedure } = await this.#services.library.get(source.routine, source.version)
    return (await planBatch(procedure.parameters, source, { now: new Date() })).preview
  }

  /** Keeps the batch, and runs nothing yet. */
  async create(source: BatchSource, options: BatchOptions, skipsProblems: boolean): Promise<Batch> {
    const { library, environments } = this.#services
    const { id: routineId, name: routineName, version, procedure } = await library.get(source.routine, source.version)
    environments.locate(procedure, options)
    const plan = await planBatch(procedure.parameters, source, { now: new Date(), timeZone: options.timeZone })
    checkReady(plan.preview, skipsProblems)
    const id = randomUUID()
    const createdAt = new Date().toISOString()
    await createBatchFolder(this.#folderOf(id), plan)
    const record = { id, routineId, routineName, version, fileName: source.fileName, createdAt, options }
    await this.#index.update((all) => [record, ...all])
    return this.get(id)
  }

  /** Resolves when the batch has finished or stopped. Throws at once if it cannot go. */
  run(batch: Batch, going: Going): Promise<void> {
    if (this.#closing.signal.aborted) throw new WheelhouseError('failed', 'Wheelhouse is closing.')
    return batch.go(going).then(() => this.#announceEnd(batch.summary()))
  }

  async get(id: string): Promise<Batch> {
    const batch = await this.#load(id)
    await batch.catchUp()
    return batch
  }

  /** One that cannot be read is left out, and says why when it is asked for by its id. */
  async list(routine: string): Promise<BatchSummary[]> {
    const { id: routineId } = await this.#services.library.get(routine)
    const batches = await Promise.allSettled(this.#idsOf(routineId).map((id) => this.#load(id)))
    return batches.flatMap((batch) => (batch.status === 'fulfilled' ? [batch.value.summary()] : []))
  }

  async *watchList(routine: string, signal: AbortSignal): AsyncGenerator<BatchSummary[], void> {
    for await (const _ of this.#changes.follow(() => this.#version, signal)) yield await this.list(routine)
  }

  /** Every row at first, and then those that have changed. */
  async *watch(id: string, signal: AbortSignal): AsyncGenerator<{ batch: BatchSummary; rows: RowResult[] }, void> {
    const stateOf = ({ status, runId, reason, result, downloads, writes }: RowResult): string =>
      [status, runId, reason, result?.length, downloads.length, ...writes.map(({ outcome }) => outcome)].join()
    let sent: string[] = []
    for await (const _ of this.#changes.follow(() => this.#version, signal)) {
      const batch = await this.get(id)
      const results = batch.results()
      const rows = results.filter((row, index) => stateOf(row) !== sent[index])
      sent = results.map(stateOf)
      yield { batch: batch.summary(results), rows }
    }
  }

  async export(id: string, format: ResultsFormat): Promise<{ fileName: string; bytes: Buffer }> {
    const batch = await this.get(id)
    const bytes = await resultsFile(this.#services.redactor.json(batch.table()), format)
    return { fileName: `${parse(batch.record.fileName).name} results.${format}`, bytes }
  }

  /** The runs of every batch that has rows left. For the others, the ledger holds all that a retry needs. */
  async runIdsNeeded(): Promise<Set<string>> {
    const needed = new Set<string>()
    for (const { id } of this.#index.data) {
      const batch = await this.get(id)
      const rows = batch.results()
      if (batch.summary(rows).status !== 'finished') for (const { runId } of rows) if (runId) needed.add(runId)
    }
    return needed
  }

  /** For a run that is about to be deleted, so that a retry of its row still knows what it wrote. */
  async keepWritesOf(runId: string): Promise<void> {
    const { routineId, startedBy } = this.#services.runs.summary(runId) ?? {}
    if (!routineId || startedBy !== 'batch') return
    // Neither a damaged batch nor a damaged journal keeps a run from being deleted.
    await Promise.allSettled(this.#idsOf(routineId).map(async (id) => (await this.#load(id)).keepWritesOf(runId)))
  }

  /** One that cannot be read can be deleted too. */
  async delete(id: string): Promise<void> {
    const batch = await this.#load(id).catch((error: unknown) => {
      if (kindOf(error) === 'usage') throw error
      return null
    })
    if (batch?.isRunning) throw new WheelhouseError('usage', 'Stop the batch before deleting it.')
    await this.#erase(id)
  }

  async close(): Promise<void> {
    this.#closing.abort()
    await Promise.all([...this.#loaded.keys()].map((id) => this.#stop(id)))
    await this.#index.settled()
  }

  async #load(id: string): Promise<Batch> {
    const record = this.#index.data.find((each) => each.id === id)
    if (!record) throw new WheelhouseError('usage', `There is no batch ${id}.`)
    const loading =
      this.#loaded.get(id) ??
      openBatchFolder(this.#folderOf(id)).then(
        (folder) => new Batch(record, folder, this.#services.runs, () => this.#changed()),
        (error: unknown) => {
          // The file may only have been held by another program, or may be put back.
          this.#loaded.delete(id)
          throw error
        },
      )
    this.#loaded.set(id, loading)
    return loading
  }

  #announceEnd({ routineId, routineName, status, halt, counts }: BatchSummary): void {
    // The person who stopped it knows.
    if (status === 'stopped' && !halt) return
    const body = halt ? halt.message : tallyOf(counts)
    const title = `A batch of "${routineName}" has ${status}`
    this.#services.host.notify({ routineId, ...this.#services.redactor.json({ title, body }) })
  }

  async #stop(id: string): Promise<void> {
    await (await this.#loaded.get(id)?.catch(() => null))?.stop()
  }

  async #erase(id: string): Promise<void> {
    await this.#index.update((all) => all.filter((record) => record.id !== id))
    await this.#stop(id)
    this.#loaded.delete(id)
    this.#changed()
    await erase(this.#folderOf(id))
  }

  async #deleteAllOf(routineId: string): Promise<void> {
    await Promise.all(this.#idsOf(routineId).map((id) => this.#erase(id)))
  }

  #idsOf(routineId: string): string[] {
    return this.#index.data.filter((record) => record.routineId === routineId).map(({ id }) => id)
  }

  #folderOf(id: string): string {
    return join(this.#services.host.dataFolder, 'batches', id)
  }

  /** A row stands as its run does. */
  async #followRuns(): Promise<void> {
    for await (const _ of this.#services.runs.changes(this.#closing.signal)) this.#changed()
  }

  #changed(): void {
    this.#version++
    this.#changes.notify()
  }
}
