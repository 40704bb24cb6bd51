import { Changes } from '#main/base/changes'
import { withoutTaughtWrites } from '#main/routines/taught-writes'
import type { BatchSessions } from '#main/runs/core/batch-sessions'
import type { RunHandle } from '#main/runs/core/run'
import { type KeptRequest, specOf, specToRepeat } from '#main/runs/history/kept-request'
import { openAndNewest, searchRuns, withLastSteps } from '#main/runs/history/selections'
import { type ResolvedRequest, resolveRequest, type Sources } from '#main/runs/kinds/request'
import { resolveReplay } from '#main/runs/kinds/routine/request'
import { resolveRepeat } from '#main/runs/preparation'
import type { Runs } from '#main/runs/runs'
import { WheelhouseError } from '#shared/errors'
import type { FoundRuns, RunSearch } from '#shared/model/history'
import type { Amendments, ReplayRequest, RunRequest, RunSummary } from '#shared/model/runs'
import type { RunEvent } from '#shared/model/runs/events'
import type { RemoteRuns } from './remote-runs.ts'

export interface SendOptions {
  /** For a run here. */
  apiKey?: string
  batch?: BatchSessions
  /** For a job. Sent twice under it, it is done once. */
  idempotencyKey?: string
}

/** A limited client can neither teach a step, nor waive the question about one that was not taught. */
function withinRights<Request extends Omit<RunRequest, 'goal' | 'url'>>(request: Request): Request {
  if (!request.client?.isLimited) return request
  return {
    ...request,
    trustsUntaughtSteps: undefined,
    learnsFromLiveView: undefined,
    isFromWindow: undefined,
    ...(request.steps && { steps: withoutTaughtWrites(request.steps) }),
  }
}

/** The runs of this engine and the jobs of the fleet, for whatever treats them alike. */
export class AllRuns {
  readonly #local: Runs
  readonly #remote: RemoteRuns
  readonly #sources: Sources
  readonly #changes = new Changes()
  #version = 0

  constructor(local: Runs, remote: RemoteRuns, sources: Sources) {
    this.#local = local
    this.#remote = remote
    this.#sources = sources
    let jobs = remote.list.all
    local.changes.listen(() => this.#changed())
    remote.list.changes.listen(() => {
      if (jobs !== remote.list.all) this.#changed()
      jobs = remote.list.all
    })
  }

  /** A server has more jobs than are listed. */
  isRemote(id: string): boolean {
    const { status, all } = this.#remote.list
    return (status !== null || all.some((job) => job.id === id)) && !this.#local.history.has(id)
  }

  start(request: RunRequest, sending?: SendOptions): Promise<RunHandle> {
    return this.#send(resolveRequest(withinRights(request)), sending)
  }

  async replay(request: ReplayRequest, sending?: SendOptions): Promise<RunHandle> {
    return this.#send(await resolveReplay(withinRights(request), this.#sources), sending)
  }

  /** A job has no browser to go back to, and so starts over. */
  resumeInterrupted(id: string, apiKey?: string): Promise<RunHandle> {
    return this.isRemote(id) ? this.#remote.retry(id) : this.#local.resumeInterrupted(id, apiKey)
  }

  async again(id: string, amendments: Amendments = {}): Promise<RunHandle> {
    if (!this.isRemote(id)) return this.#local.again(id, amendments)
    const spec = specToRepeat(await this.eventsSoFar(id), amendments)
    if (spec.kind === 'steps')
      throw new WheelhouseError('usage', 'Only the program that sent these steps can send them again.')
    return this.#remote.send(
      await resolveRepeat({ ...spec, decider: { kind: 'none' } }, this.#sources, { isResumed: false }),
    )
  }

  live(id: string): RunHandle {
    return this.isRemote(id) ? this.#remote.handle(id) : this.#local.live(id)
  }

  untilFiled(id: string): Promise<void> {
    return this.#local.untilFiled(id)
  }

  delete(id: string): Promise<void> {
    return this.isRemote(id) ? this.#remote.delete(id) : this.#local.delete(id)
  }

  /** Newest first. */
  list(): RunSummary[] {
    const { all: jobs } = this.#remote.list
    const runs = this.#local.history.list()
    return jobs.length === 0 ? runs : [...runs, ...jobs].sort((a, b) => (a.createdAt < b.createdAt ? 1 : -1))
  }

  summary(id: string): RunSummary | undefined {
    return this.#local.history.summary(id) ?? this.#remote.list.all.find((job) => job.id === id)
  }

  /** Yields now and after each change of the list, without making the list. */
  changes(signal: AbortSignal): AsyncIterable<unknown> {
    return this.#changes.follow(() => this.#version, signal)
  }

  /** With `newest`, only the open runs and that many others. */
  async *watchList(signal: AbortSignal, newest?: number): AsyncGenerator<RunSummary[], void> {
    for await (const _ of this.changes(signal))
      yield newest === undefined ? this.list() : openAndNewest(this.list(), newest)
  }

  async *watchSearch(search: RunSearch, signal: AbortSignal): AsyncGenerator<FoundRuns, void> {
    const { history } = this.#local
    const find = (runs: RunSummary[]): FoundRuns => searchRuns(runs, history, search)
    const readsDigests = search.words !== '' || search.hasDownloads || search.verdict !== undefined
    for await (const runs of this.watchList(signal)) {
      await history.completeDigests(readsDigests ? runs : find(runs).runs, () => signal.aborted)
      if (search.words !== '') await history.readFullTexts(runs, () => signal.aborted)
      yield find(this.list())
    }
  }

  async *events(runId: string, signal: AbortSignal, lastSteps = Infinity): AsyncGenerator<RunEvent[], void> {
    const batches = this.isRemote(runId)
      ? this.#remote.watch('runs.events', { runId }, signal)
      : this.#local.history.events(runId, signal)
    for await (const events of batches) yield events[0]?.type === 'created' ? withLastSteps(events, lastSteps) : events
  }

  async eventsSoFar(id: string): Promise<RunEvent[]> {
    for await (const events of this.events(id, new AbortController().signal)) return events
    return []
  }

  /** With the secrets that its journal hides, if they were kept. Those of a job are not. */
  async request(id: string, events: RunEvent[]): Promise<KeptRequest> {
    return this.isRemote(id) ? { spec: specOf(events), secrets: [] } : this.#local.request(id, events)
  }

  /** The path of a download on this computer. */
  download(id: string, path: string): Promise<string> {
    return this.isRemote(id) ? this.#remote.fetchDownload(id, path) : this.#local.history.download(id, path)
  }

  #send(request: ResolvedRequest, { apiKey, batch, idempotencyKey }: SendOptions = {}): Promise<RunHandle> {
    return request.fleet ? this.#remote.send(request, idempotencyKey) : this.#local.start({ ...request, batch }, apiKey)
  }

  #changed(): void {
    this.#version++
    this.#changes.notify()
  }
}
