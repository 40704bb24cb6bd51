import { createHash, randomUUID } from 'node:crypto'
import { parse } from 'node:path'
import type { Vault } from '#main/accounts/vault/vault'
import type { Alerts } from '#main/alerts/alerts'
import { Changes } from '#main/base/changes'
import type { AllRuns } from '#main/fleet/client/all-runs'
import type { Host } from '#main/host'
import type { Environments } from '#main/routines/environments'
import { sealValues } from '#main/routines/inputs/sealed-inputs'
import type { Library } from '#main/routines/library'
import type { Redactor } from '#main/secrets/redactor'
import { refuse, WheelhouseError } from '#shared/errors'
import {
  type BatchOptions,
  type BatchPreview,
  type BatchSource,
  type BatchSummary,
  type ResultsFormat,
  type RowChoices,
  type RowResult,
  tallyOf,
} from '#shared/model/batches'
import type { ParameterValues, Procedure } from '#shared/model/routines'
import type { Batch, BatchRunOptions } from './batch.ts'
import { createBatchFolder } from './batch-folder.ts'
import { BatchIndex } from './batch-index.ts'
import { resultsFile } from './files/results-file.ts'
import { RoutineBatches } from './routine-batches.ts'
import { checkChoices, type RecognisedPlan, rowsToKeep, withEarlierRows } from './rows/new-rows.ts'
import { type Plan, planBatch } from './rows/plan.ts'
import { forVersion, withCorrection } from './rows/revisions.ts'
import type { KnownRow } from './rows/row-history.ts'
import { sealBatch, sealPlan, withoutSealed } from './rows/secret-columns.ts'
import { holdsSecrets, sealOptions } from './sealed-options.ts'

interface BatchServices {
  host: Host
  alerts: Alerts
  runs: AllRuns
  library: Library
  environments: Environments
  redactor: Redactor
  vault: Vault
}

export interface StartedBatch {
  batch: Batch
  /** Resolves when it has finished or stopped. */
  done: Promise<void>
}

/** Every batch of a data folder. Those of a routine are read when one of them is first asked for. */
export class Batches {
  readonly #services: BatchServices
  readonly #index: BatchIndex
  readonly #byRoutine = new Map<string, RoutineBatches>()
  readonly #changes = new Changes()
  readonly #closing = new AbortController()
  #version = 0

  private constructor(services: BatchServices, index: BatchIndex) {
    this.#services = services
    this.#index = index
    services.library.onDeleted((routineId) => this.#ofRoutine(routineId).deleteAll())
    services.library.onSecretInputs((routineId) => {
      const [all, { parameters }] = [this.#ofRoutine(routineId), services.library.summary(routineId)]
      return all.exclusively(() =>
        Promise.all(all.batches.map((batch) => sealBatch(batch, parameters, services.vault.values))),
      )
    })
    void this.#followRuns()
  }

  static async open(services: BatchServices): Promise<Batches> {
    return new Batches(services, await BatchIndex.open(services.host.dataFolder))
  }

  /** Why some of the files that have been asked for could not be read. */
  get damage(): string[] {
    const ofRoutines = [...this.#byRoutine.values()].flatMap(({ damage }) => damage.map(({ message }) => message))
    return [...new Set([...this.#indexDamage, ...ofRoutines])]
  }

  async preview(source: BatchSource, environment: string | null): Promise<BatchPreview> {
    const { id, procedure } = await this.#services.library.get(source.routine, source.version)
    const plan = await planBatch(procedure.parameters, source, { now: new Date() })
    const all = this.#ofRoutine(id)
    const { preview } = await all.exclusively(() => this.#recognised(plan, environment, procedure, all))
    const rows = preview.rows.map((row) => ({ ...row, values: withoutSealed(row.values) }))
    return { ...preview, rows, damage: [...this.#indexDamage, ...preview.damage] }
  }

  async start(
    source: BatchSource,
    options: BatchOptions,
    choices: RowChoices,
    runOptions: BatchRunOptions,
  ): Promise<StartedBatch> {
    const { library, environments, vault } = this.#services
    const { id: routineId, name: routineName, version, procedure } = await library.get(source.routine, source.version)
    environments.locate(procedure, options)
    const plan = await planBatch(procedure.parameters, source, { now: new Date(), timeZone: options.timeZone })
    const { fileName, allowsEmpty } = source
    const { sheet, headings, columns } = plan.preview
    const fileDigest = createHash('sha256').update(source.base64, 'base64').digest('hex')
    const reading = { sheet: sheet ?? undefined, columns, allowsEmpty }
    const kept = await sealOptions(options, vault.values)
    const all = this.#ofRoutine(routineId)
    return all.exclusively(async () => {
      const recognised = await this.#recognised(plan, options.environment, procedure, all)
      checkChoices(recognised.preview, choices, options.rehearse === true)
      const [id, createdAt] = [randomUUID(), new Date().toISOString()]
      const record = { id, routineId, routineName, version, fileName, fileDigest, reading, createdAt, options: kept }
      const rows = rowsToKeep(recognised, choices, all.history)
      await createBatchFolder(this.#index.folderOf(id), { record, headings, rows })
      await this.#index.add(record)
      await all.read()
      return this.#run(all.get(id), runOptions)
    })
  }

  /** With a `version`, the rows that start from now on run that version of the routine. */
  resume(id: string, runOptions: BatchRunOptions, version?: number): Promise<StartedBatch> {
    return this.#with(id, async (batch, all) => {
      const { library } = this.#services
      const { routineId, createdAt, version: current } = batch.record
      if (batch.isRunning) refuse('This batch is running.')
      const later = all.damage.find(({ lost }) => lost && lost.createdAt > createdAt)
      if (later) throw new WheelhouseError('failed', `A later batch may have done rows of this one. ${later.message}`)
      if (version !== undefined && version !== current) {
        const routine = await library.get(routineId, version)
        const isLatest = version === library.summary(routineId).version
        const renames = isLatest ? await library.renamesSince(routineId, current) : {}
        await batch.revise(forVersion(batch.rows, routine, renames), { version })
      }
      return this.#run(batch, runOptions)
    })
  }

  /** Gives a row that is not done other values, and takes it in if it was left out. It runs nothing. */
  correct(id: string, number: number, values: ParameterValues): Promise<void> {
    return this.#with(id, async (batch, all) => {
      const { routineId, version, options } = batch.record
      if (batch.isRunning) refuse('Stop the batch, or wait for its end, before correcting a row.')
      const { procedure } = await this.#services.library.get(routineId, version)
      const known = this.#knownIn(options.environment, procedure, all)
      const { parameters } = procedure
      const sealed = await sealValues(parameters, values, this.#services.vault.values)
      await batch.revise(withCorrection(batch, { number, values: sealed, parameters }, known, all.history))
    })
  }

  get(id: string): Promise<Batch> {
    return this.#with(id, (batch) => batch)
  }

  async list(routine: string): Promise<BatchSummary[]> {
    const all = this.#ofRoutine(this.#services.library.summary(routine).id)
    return all.exclusively(() => all.summaries())
  }

  async *watchList(routine: string, signal: AbortSignal): AsyncGenerator<BatchSummary[], void> {
    for await (const _ of this.#changes.follow(() => this.#version, signal)) yield await this.list(routine)
  }

  /** Every row at first, and then those that have changed. */
  async *watch(id: string, signal: AbortSignal): AsyncGenerator<{ batch: BatchSummary; rows: RowResult[] }, void> {
    const stateOf = ({ status, runId, reason, result, downloads, writes }: RowResult): string =>
      [status, runId, reason, result?.length, downloads.length, ...writes.map(({ outcome }) => outcome)].join()
    let sent: { state: string; values: RowResult['values'] }[] = []
    for await (const _ of this.#changes.follow(() => this.#version, signal)) {
      const batch = await this.get(id)
      const results = batch.results()
      const rows = results.filter(
        (row, index) => stateOf(row) !== sent[index]?.state || row.values !== sent[index].values,
      )
      sent = results.map((row) => ({ state: stateOf(row), values: row.values }))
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
    const needed: (string | null)[] = []
    for (const routineId of new Set(this.#index.all.map((record) => record.routineId))) {
      const all = this.#ofRoutine(routineId)
      const unfinished = await all.exclusively(() =>
        all.batches.filter((batch) => batch.summary().status !== 'finished'),
      )
      needed.push(...unfinished.flatMap((batch) => batch.results().map(({ runId }) => runId)))
      // A damaged batch's runs are the only record of what it has done.
      if (all.damage.length > 0)
        for (const run of this.#services.runs.list()) if (run.routineId === routineId) needed.push(run.id)
    }
    return new Set(needed.filter((runId) => runId !== null))
  }

  /** Called before a run is deleted, so that a retry of its row still knows what it wrote. */
  async keepWritesOf(runId: string): Promise<void> {
    const { routineId, startedBy } = this.#services.runs.summary(runId) ?? {}
    if (!routineId || startedBy !== 'batch') return
    const all = this.#ofRoutine(routineId)
    // A damaged journal does not keep its run from being deleted.
    await all.exclusively(() => Promise.allSettled(all.batches.map((batch) => batch.keepWritesOf(runId))))
  }

  /** Deletes a batch, but remembers which of its rows are done. */
  async delete(id: string): Promise<void> {
    const all = this.#ofBatch(id)
    await all.exclusively(() => all.delete(id))
  }

  /** Catches up on the options that an earlier release has stored. */
  async sealSecrets(): Promise<void> {
    const seal = async (batch: Batch): Promise<void> =>
      batch.revise(batch.rows, { options: await sealOptions(batch.record.options, this.#services.vault.values) })
    for (const { id, options } of this.#index.all) if (holdsSecrets(options)) await this.#with(id, seal).catch(() => {})
  }

  async close(): Promise<void> {
    this.#closing.abort()
    await Promise.all([...this.#byRoutine.values()].flatMap((all) => [all.stopAll(), all.settled]))
    await this.#index.settled()
  }

  get #indexDamage(): string[] {
    return this.#index.damage === null ? [] : [this.#index.damage]
  }

  #ofRoutine(routineId: string): RoutineBatches {
    const { runs, vault } = this.#services
    const around = { runs, vault: vault.values, index: this.#index, onChange: () => this.#changed() }
    const all = this.#byRoutine.get(routineId) ?? new RoutineBatches(routineId, around)
    this.#byRoutine.set(routineId, all)
    return all
  }

  #ofBatch(id: string): RoutineBatches {
    return this.#ofRoutine(
      this.#index.get(id)?.routineId ?? refuse([`There is no batch ${id}.`, ...this.#indexDamage].join(' ')),
    )
  }

  async #with<Result>(
    id: string,
    work: (batch: Batch, all: RoutineBatches) => Promise<Result> | Result,
  ): Promise<Result> {
    const all = this.#ofBatch(id)
    return all.exclusively(() => work(all.get(id), all))
  }

  async #recognised(
    plan: Plan,
    environment: string | null,
    procedure: Procedure,
    all: RoutineBatches,
  ): Promise<RecognisedPlan> {
    const { update, ...sealed } = await sealPlan(plan, procedure.parameters, all.batches, this.#services.vault.values)
    return withEarlierRows(sealed, this.#knownIn(environment, procedure, all).map(update), all)
  }

  /** A row that was done on staging is not done in production. */
  #knownIn(environment: string | null, procedure: Procedure, { history }: RoutineBatches): KnownRow[] {
    const addressIn = (name: string | null): string | null => {
      try {
        return this.#services.environments.locate(procedure, { environment: name }).url
      } catch {
        return name
      }
    }
    const known = history.all
    const names = [...new Set(known.map(({ batch }) => batch.environment))]
    const alike = names.filter((name) => addressIn(name) === addressIn(environment))
    return known.filter(({ batch }) => alike.includes(batch.environment))
  }

  #run(batch: Batch, runOptions: BatchRunOptions): StartedBatch {
    if (this.#closing.signal.aborted) throw new WheelhouseError('failed', 'Wheelhouse is closing.')
    return { batch, done: batch.run(runOptions).then(() => this.#announceEnd(batch.summary())) }
  }

  #announceEnd({ id, routineId, routineName, fileName, status, halt, counts, options }: BatchSummary): Promise<void> {
    const { alerts } = this.#services
    alerts.endGroup(id)
    const reason =
      halt?.message ?? (this.#closing.signal.aborted ? 'Wheelhouse closed before it had ended.' : undefined)
    // A batch that you have stopped is no news.
    if (status === 'stopped' && !reason) return Promise.resolve()
    const isFinished = status === 'finished'
    return alerts.raise({
      event: isFinished ? 'finished' : 'failed',
      routineId,
      routine: routineName,
      title: `A batch of "${routineName}" has ${status}`,
      text: [`${fileName}: ${tallyOf(counts)}`, ...(isFinished ? [] : [reason])].join('\n'),
      // Each stop is told, since each leaves rows of its own.
      subject: isFinished && !options.rehearse ? routineId : null,
      reach: options.rehearse ? 'desktop' : 'everywhere',
      results: () => this.export(id, 'xlsx').then(({ fileName: name, bytes }) => [{ name, bytes }]),
    })
  }

  /** A row's status follows that of its run. */
  async #followRuns(): Promise<void> {
    for await (const _ of this.#services.runs.changes(this.#closing.signal)) this.#changed()
  }

  #changed(): void {
    this.#version++
    this.#changes.notify()
  }
}
