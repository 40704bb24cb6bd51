import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Changes } from '#main/base/changes'
import type { FiledRun, RunDigest } from '#main/base/store/filed-run'
import { bytesIn, erase } from '#main/base/store/files'
import { inputsAmong } from '#main/routines/inputs/secret-inputs'
import type { Library } from '#main/routines/library'
import { WheelhouseError } from '#shared/errors'
import type { RunsOnDisk } from '#shared/model/history'
import { routineOf, type RunRequest, type RunSpec, type RunSummary, statusOf } from '#shared/model/runs'
import { changesOf, downloadsOf, type RunEvent } from '#shared/model/runs/events'
import { factsOf } from '#shared/model/runs/run-facts'
import { mergedTries } from '#shared/model/runs/tries'
import { reasonToWait } from '../core/attention.ts'
import type { Run } from '../core/run.ts'
import type { RunServices, RunSetup } from '../core/run-setup.ts'
import { readPicture } from '../core/steps/pictures.ts'
import { digestOf } from './digest.ts'
import { HistoryScrubber } from './history-scrubber.ts'
import { readJournal } from './journal-file.ts'
import { keepRequest, specOf } from './kept-request.ts'
import { summaryOf } from './recovery.ts'
import { RunIndex } from './run-index.ts'
import { withMessagesOpened } from './sealed-messages.ts'
import { fullTextOf } from './search-text.ts'
import { withFacts } from './selections.ts'

export interface HistoryServices extends Pick<RunServices, 'store' | 'vault' | 'redactor' | 'log'> {
  library: Library
}

/** The runs whose files are still being written. */
export interface LiveRuns {
  /** Of the list. */
  changes: Changes
  find(id: string): Run | undefined
  /** Also true while an interrupted run is being resumed. */
  has(id: string): boolean
}

/** The list of a data folder's runs, and what each has recorded. A live run is shown as it stands now. */
export class RunHistory {
  readonly #services: HistoryServices
  readonly #live: LiveRuns
  readonly #index: RunIndex
  readonly #scrubber: HistoryScrubber
  readonly #stopScrubbing: () => void
  /** By the digest, which is replaced when a run goes on or a secret is scrubbed from it. */
  readonly #fullTexts = new WeakMap<RunDigest, string>()
  #isClosed = false

  constructor(services: HistoryServices, live: LiveRuns, filed: FiledRun[]) {
    this.#services = services
    this.#live = live
    this.#index = new RunIndex(services.store.runs, filed, services.log)
    this.#scrubber = new HistoryScrubber({ ...services, index: this.#index, isLive: (id) => live.has(id) })
    services.library.onSecretInputs((routineId, names) => this.#scrubber.scrubInputs(routineId, names))
    this.#stopScrubbing = services.redactor.onSecret((secret) => this.#scrubber.scrubSecrets([secret]))
  }

  /** Resolves once no journal is being rewritten to hide a secret. */
  get scrubbed(): Promise<unknown> {
    return this.#scrubber.settled
  }

  has(id: string): boolean {
    return this.#index.get(id) !== undefined
  }

  assertKnown(id: string): void {
    if (!this.has(id)) throw new WheelhouseError('usage', `There is no run ${id}.`)
  }

  list(): RunSummary[] {
    return this.#index.list().map((summary) => this.#asItStands(summary))
  }

  summary(id: string): RunSummary | undefined {
    const filed = this.#index.get(id)
    return filed && this.#asItStands(filed.listed)
  }

  /** That of a live run is of this moment, and has no size. */
  digest(id: string): RunDigest | undefined {
    const events = this.#live.find(id)?.journal.events
    return events ? digestOf(events, 0) : this.#index.get(id)?.digest
  }

  /** Reads the journals of those that lack a digest. One that cannot be read stays without. */
  async completeDigests(runs: RunSummary[], isCalledOff = (): boolean => false): Promise<void> {
    for (const { id } of runs) {
      const filed = this.#index.get(id)
      if (this.#isClosed || isCalledOff()) return
      if (!filed || filed.digest?.facts || this.#live.has(id)) continue
      const folder = this.#services.store.runFolder(id)
      const [journal, bytes] = await Promise.all([readJournal(folder).catch(() => null), bytesIn(folder)])
      // It may have been resumed or deleted in the meantime.
      if (journal && this.#index.get(id) === filed) this.#index.put(filed.summary, digestOf(journal.events, bytes))
    }
  }

  /** That of an ended run is there after `readFullTexts`. */
  fullText(id: string): string {
    const events = this.#live.find(id)?.journal.events
    const digest = this.#index.get(id)?.digest
    return events ? fullTextOf(events) : ((digest && this.#fullTexts.get(digest)) ?? '')
  }

  /** Reads, once, the journals of those that have more to search than their digests hold. */
  async readFullTexts(runs: RunSummary[], isCalledOff: () => boolean): Promise<void> {
    for (const { id } of runs) {
      const digest = this.#index.get(id)?.digest
      if (this.#isClosed || isCalledOff()) return
      if (!digest || digest.isWhole || this.#fullTexts.has(digest)) continue
      this.#fullTexts.set(digest, await this.eventsSoFar(id).then(fullTextOf, () => ''))
    }
  }

  async onDisk(runs: RunSummary[]): Promise<RunsOnDisk> {
    await this.completeDigests(runs)
    let bytes = 0
    for (const { id } of runs)
      bytes += this.#index.get(id)?.digest?.bytes ?? (await bytesIn(this.#services.store.runFolder(id)))
    return { runs: runs.length, bytes }
  }

  async *events(id: string, signal: AbortSignal): AsyncGenerator<RunEvent[], void> {
    const run = this.#live.find(id)
    if (run) yield* run.journal.follow(signal)
    else yield await this.eventsSoFar(id)
  }

  async picture(id: string, step: number): Promise<{ base64: string }> {
    this.assertKnown(id)
    return readPicture(this.#services.store.runFolder(id), step)
  }

  /** Rejects unless the run has downloaded that file. */
  async download(id: string, path: string): Promise<string> {
    if (!downloadsOf(await this.eventsSoFar(id)).some((download) => download.path === path))
      throw new WheelhouseError('usage', 'This run did not download that file.')
    // One that is kept with its run has come along if the data folder was moved, or restored on another system.
    const [run, folder, name = ''] = path.split(/[\\/]/).slice(-3)
    return run === id && folder === 'downloads' ? join(this.#services.store.runFolder(id), folder, name) : path
  }

  async eventsSoFar(id: string): Promise<RunEvent[]> {
    this.assertKnown(id)
    const live = this.#live.find(id)
    if (live) return live.journal.events
    const folder = this.#services.store.runFolder(id)
    const { events } = await readJournal(folder)
    return withMessagesOpened(folder, this.#services.vault, events).catch(() => events)
  }

  /** A run can be repeated more than once, by Run again and by its batch, and no try may miss what another has sent. */
  async withOtherTries<Request extends Pick<RunRequest, 'retryOf' | 'earlierWrites'>>(
    request: Request,
  ): Promise<Request> {
    if (request.retryOf === undefined) return request
    const retryOf = this.summary(request.retryOf)?.retryOf ?? request.retryOf
    const tries = this.list().filter((each) => each.retryOf === retryOf)
    const lists = await Promise.all(tries.map(async ({ id }) => changesOf(await this.eventsSoFar(id))))
    return { ...request, retryOf, earlierWrites: mergedTries([request.earlierWrites ?? [], ...lists]) }
  }

  /** Lists the run as its journal has it, now and whenever that hides more of its request. Resolves once it is filed as ended. */
  async track(run: Run, setup: RunSetup): Promise<void> {
    const { store, vault, library } = this.#services
    const { spec } = setup
    let shown: RunSpec | undefined
    let kept: Promise<unknown> | undefined
    const list = (): void => {
      const [before, filed] = [shown, this.#index.get(run.id)?.summary]
      shown = specOf(run.journal.events)
      if (isDeepStrictEqual(before, shown)) return
      this.#index.put(summaryOf(run.id, shown, filed ? Date.parse(filed.createdAt) : Date.now()))
      if (isDeepStrictEqual(shown, spec)) return
      const saved = before && this.#index.save().catch(() => {})
      kept = Promise.all([keepRequest(store.runFolder(run.id), vault, spec, run.secrets), saved])
      this.#live.changes.notify()
    }
    list()
    run.journal.onScrub(list)
    await run.finished
    await kept
    this.#scrubber.scrubSecrets(run.secrets)
    const routine = routineOf(spec)
    const learnt = inputsAmong(run.secrets, setup.procedure?.parameters ?? [], routine?.values ?? {})
    if (routine && learnt.length > 0) await library.markSecret(routine.id, learnt).catch(() => {})
    const bytes = await bytesIn(this.#services.store.runFolder(run.id))
    this.#file(run.id, statusOf(run.state), digestOf(run.journal.events, bytes))
  }

  /** Lists an interrupted run as open again while `launch` starts it. */
  async reopen(id: string, launch: () => Run): Promise<Run> {
    try {
      // Recovery reads no journal of a run that the saved index has as ended.
      this.#file(id, 'queued')
      await this.#index.save()
      return launch()
    } catch (error) {
      this.#file(id, 'interrupted')
      throw error
    }
  }

  async erase(id: string): Promise<void> {
    await erase(this.#services.store.runFolder(id))
    this.#index.remove(id)
  }

  /** Call it once no run is live. */
  async close(): Promise<void> {
    this.#isClosed = true
    this.#stopScrubbing()
    await this.#scrubber.settled
    await this.#index.close()
  }

  #asItStands(summary: RunSummary): RunSummary {
    const run = this.#live.find(summary.id)
    if (!run) return summary
    const { state, journal } = run
    return withFacts({ ...summary, status: statusOf(state), reason: reasonToWait(state) }, factsOf(journal.events))
  }

  #file(id: string, status: RunSummary['status'], digest?: RunDigest): void {
    const filed = this.#index.get(id)
    if (filed) this.#index.put({ ...filed.summary, status }, digest)
  }
}
