import { randomUUID } from 'node:crypto'
import { TOUR_GOAL } from '#main/agent/tour-guide'
import { Changes } from '#main/base/changes'
import type { FiledRun } from '#main/base/store/filed-run'
import { refuse, WheelhouseError } from '#shared/errors'
import { PAGE_SIZE } from '#shared/model/history'
import { type Amendments, RunRequest, type RunSpec } from '#shared/model/runs'
import { ENGINE_GONE } from '#shared/model/runs/endings'
import type { RunEvent } from '#shared/model/runs/events'
import { findNamed } from '#shared/text/names'
import type { Run } from './core/run.ts'
import type { RunServices, RunSetup } from './core/run-setup.ts'
import { Slots } from './core/slots.ts'
import { resumeStateOf } from './core/steps/resume-state.ts'
import { cutOffAlerts } from './history/cut-off-alerts.ts'
import { type KeptRequest, readRequest, specToRepeat } from './history/kept-request.ts'
import { recoverRuns, sealJournal } from './history/recovery.ts'
import { type LiveRuns, RunHistory } from './history/run-history.ts'
import { openAndNewest } from './history/selections.ts'
import { withUnfinishedItem } from './history/unfinished-item.ts'
import { withMessagesOpened } from './history/sealed-messages.ts'
import { createRun } from './kinds/create-run.ts'
import { PracticeSite } from './kinds/goal/practice-site.ts'
import { type ResolvedRequest, resolveRequest, type Sources } from './kinds/request.ts'
import { prepare, resolveRepeat } from './preparation.ts'
import type { Offers } from './sign-in/offers.ts'
import { signInKeptFrom } from './sign-in/run-account.ts'

export type RunsServices = Omit<RunServices, 'slots' | 'onStateChange'> & Sources & { offers: Offers }

/** Starts the runs of a data folder, and holds those that are live. */
export class Runs {
  /** Of the list. */
  readonly changes = new Changes()
  readonly history: RunHistory
  readonly #services: RunsServices
  readonly #slots: Slots
  readonly #practiceSite: PracticeSite
  /** `filed` resolves once the run has ended and the index says so. */
  readonly #live = new Map<string, { run: Run; spec: RunSpec; filed: Promise<void> }>()
  readonly #resuming = new Set<string>()
  #isClosed = false

  private constructor(services: RunsServices, filed: FiledRun[]) {
    this.#services = services
    this.#slots = new Slots(() => services.store.settings.data.concurrentRuns)
    this.#practiceSite = new PracticeSite(services.host)
    const live: LiveRuns = {
      changes: this.changes,
      find: (id) => this.#live.get(id)?.run,
      has: (id) => this.isLive(id),
    }
    this.history = new RunHistory(services, live, filed)
  }

  /** A run that was going on while a backup was written looks cut off when that is restored, and is no news. */
  static async open(services: RunsServices, { isJustRestored = false } = {}): Promise<Runs> {
    const onCutOff = isJustRestored ? undefined : cutOffAlerts(services.alerts)
    const runs = new Runs(services, await recoverRuns(services.store, services.log, onCutOff))
    // Older ones get theirs when a search comes to them, so that a long history does not hold up the start.
    await runs.history.completeDigests(openAndNewest(runs.history.list(), PAGE_SIZE))
    return runs
  }

  get sources(): Sources {
    return this.#services
  }

  get activeCount(): number {
    return [...this.#live.values()].filter(({ run }) => !['finished', 'resting'].includes(run.state.phase)).length
  }

  /** Lets queued runs start, if the operator now allows more at once. */
  recountSlots(): void {
    this.#slots.recount()
  }

  async start(request: ResolvedRequest, apiKey?: string): Promise<Run> {
    await this.#practiceSite.openFor(request.url)
    if (request.login !== null) await this.#endRestsWith(request.login)
    const informed = await withUnfinishedItem(await this.history.withOtherTries(request), this.history)
    const setup = await prepare(randomUUID(), informed, this.#services, apiKey)
    this.#assertOpen()
    try {
      return this.#launch(setup)
    } catch (error) {
      await this.#erase(setup.id)
      throw error
    }
  }

  /** A scripted guide stands in for the agent. */
  async startTour(): Promise<Run> {
    const url = await this.#practiceSite.openForTour()
    return this.start(resolveRequest(RunRequest.parse({ goal: TOUR_GOAL, url, decider: { kind: 'tour' } })))
  }

  /** The run goes on under its own id, in a new browser, from the last page that is safe to open. */
  async resumeInterrupted(id: string, apiKey?: string): Promise<Run> {
    const { history } = this
    history.assertKnown(id)
    if (this.#resuming.has(id) || history.summary(id)?.status !== 'interrupted')
      refuse('Only an interrupted run can be resumed.')
    this.#resuming.add(id)
    try {
      await Promise.all([this.untilFiled(id), history.scrubbed])
      const folder = this.#services.store.runFolder(id)
      const { events, isDamaged } = await sealJournal(folder)
      if (isDamaged)
        throw new WheelhouseError('failed', 'Its record is damaged, so what this run has done is not known.')
      const { spec, secrets } = await this.request(id, events)
      if (spec.decider.kind === 'tour') refuse('The tour starts afresh. Run it again.')
      const past = resumeStateOf(await withMessagesOpened(folder, this.#services.vault, events))
      await this.#practiceSite.openFor(spec.url)
      const request = await resolveRepeat(spec, this.#services, { isResumed: true })
      const setup = await prepare(id, { ...request, secrets, isResumed: true }, this.#services, apiKey)
      return await history.reopen(id, () => this.#launch({ ...setup, past }))
    } finally {
      this.#resuming.delete(id)
    }
  }

  async again(id: string, amendments: Amendments = {}): Promise<Run> {
    const { vault } = this.#services
    const events = await this.history.eventsSoFar(id)
    const { spec, secrets } = await this.request(id, events)
    const request = await resolveRepeat(specToRepeat(events, amendments, spec), this.#services, { isResumed: false })
    if (spec.decider.kind === 'tour') return this.startTour()
    const mayTakeKept = request.login === null && request.browser.kind !== 'attached'
    const login = mayTakeKept ? await signInKeptFrom(events, request.url, vault.accounts) : request.login
    return this.start({ ...request, secrets, retryOf: id, login })
  }

  /** With the secrets that its journal hides, if they were kept. */
  async request(id: string, events: RunEvent[]): Promise<KeptRequest> {
    const live = this.#live.get(id)
    const { store, vault } = this.#services
    return live ? { spec: live.spec, secrets: live.run.secrets } : readRequest(store.runFolder(id), vault, events)
  }

  /** Undefined once the run has ended. Refuses an id that no run has. */
  findLive(id: string): Run | undefined {
    this.history.assertKnown(id)
    return this.#live.get(id)?.run
  }

  live(id: string): Run {
    return this.findLive(id) ?? refuse('This run has finished.')
  }

  isLive(id: string): boolean {
    return this.#live.has(id) || this.#resuming.has(id)
  }

  /** Once all that follows from a run's end is done, such as sealing an input that it has found to be secret. */
  async untilFiled(id: string): Promise<void> {
    await this.#live.get(id)?.filed
  }

  /** Once every run that has ended is filed, and no record still shows what has turned out to be a secret. */
  async untilAllFiled(): Promise<void> {
    await Promise.all(
      [...this.#live.values()].flatMap(({ run, filed }) => (run.state.phase === 'finished' ? filed : [])),
    )
    await this.history.scrubbed
  }

  async delete(id: string): Promise<void> {
    this.history.assertKnown(id)
    const live = this.#live.get(id)
    if (live?.run.state.phase === 'resting') await live.run.stop()
    if (this.#resuming.has(id) || (live && live.run.state.phase !== 'finished'))
      throw new WheelhouseError('usage', 'Stop the run before deleting it.')
    await Promise.all([live?.filed, this.history.scrubbed])
    this.#services.offers.withdraw(id)
    await this.#erase(id)
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all([...this.#live.values()].flatMap(({ run, filed }) => [run.interrupt(ENGINE_GONE), filed]))
    await Promise.all([this.history.close(), this.#practiceSite.close()])
  }

  /** A run refreshes its login as its browser closes, and the next one must start from that. */
  async #endRestsWith(login: string): Promise<void> {
    const account = this.#services.vault.accounts.find(login) ?? { name: login }
    const resting = [...this.#live.values()].filter(
      ({ run }) => run.state.phase === 'resting' && findNamed([account], run.loginName ?? ''),
    )
    await Promise.all(resting.map(({ run }) => run.stop()))
  }

  #launch(setup: RunSetup): Run {
    this.#assertOpen()
    const run = createRun(setup, { ...this.#services, slots: this.#slots, onStateChange: () => this.changes.notify() })
    const filed = this.history.track(run, setup).then(() => void this.#live.delete(run.id))
    this.#live.set(run.id, { run, spec: setup.spec, filed })
    this.changes.notify()
    return run
  }

  async #erase(id: string): Promise<void> {
    await this.history.erase(id)
    this.#live.delete(id)
    this.changes.notify()
  }

  #assertOpen(): void {
    if (this.#isClosed) throw new WheelhouseError('failed', 'Wheelhouse is closing.')
  }
}
