import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { TOUR_GOAL } from '#main/agent/tour-guide'
import { Changes } from '#main/base/changes'
import type { RunDigest } from '#main/base/store/filed-run'
import { bytesIn, erase } from '#main/base/store/files'
import { inputsAmong } from '#main/routines/inputs/secret-inputs'
import type { ParsedInputOf } from '#shared/commands'
import { WheelhouseError } from '#shared/errors'
import { PAGE_SIZE, type RunsOnDisk } from '#shared/model/history'
import { type Amendments, RunRequest, type RunSpec, type RunSummary, statusOf } from '#shared/model/runs'
import { ENGINE_GONE } from '#shared/model/runs/endings'
import { changesOf, type RunEvent } from '#shared/model/runs/events'
import { factsOf } from '#shared/model/runs/run-facts'
import { mergedTries } from '#shared/model/runs/tries'
import { findNamed } from '#shared/text/names'
import { reasonToWait } from './core/attention.ts'
import { readPicture } from './core/pictures.ts'
import { recollect } from './core/recollection.ts'
import { Run } from './core/run.ts'
import type { RunServices, RunSetup } from './core/run-setup.ts'
import { Slots } from './core/slots.ts'
import { digestOf } from './history/digest.ts'
import { HistoryScrubber } from './history/history-scrubber.ts'
import { readJournal } from './history/journal-file.ts'
import { keepRequest, type KeptRequest, readRequest, specOf, specToRepeat } from './history/kept-request.ts'
import { recoverRuns, sealJournal, summaryOf } from './history/recovery.ts'
import { RunIndex } from './history/run-index.ts'
import { openAndNewest, withFacts } from './history/selections.ts'
import type { ClientSession } from './kinds/client-session.ts'
import { servePracticeSite } from './kinds/practice-site.ts'
import { type Order, orderOfSpec, prepare, type Sources } from './preparation.ts'
import type { Offers } from './sign-in/offers.ts'
import { signInKeptFrom } from './sign-in/run-account.ts'

export type RunsServices = Omit<RunServices, 'slots' | 'onStateChange'> & Sources & { offers: Offers }

/** Each keeps a browser context open for as long as its client likes. */
const MOST_LENT = 20

/** Every run of a data folder: the live ones, and the history. */
export class Runs {
  /** Of the list. */
  readonly changes = new Changes()
  readonly #services: RunsServices
  readonly #slots: Slots
  readonly #index: RunIndex
  readonly #scrubber: HistoryScrubber
  readonly #stopScrubbing: () => void
  /** `filed` resolves once the run has ended and the index says so. */
  readonly #live = new Map<string, { run: Run; spec: RunSpec; filed: Promise<void> }>()
  readonly #resuming = new Set<string>()
  readonly #lent = new Set<object>()
  #isClosed = false

  private constructor(services: RunsServices, index: RunIndex) {
    this.#index = index
    this.#services = services
    this.#slots = new Slots(() => services.store.settings.data.concurrentRuns)
    this.#scrubber = new HistoryScrubber({ ...services, index, isLive: (id) => this.isLive(id) })
    services.library.onSecretInputs((routineId, names) => this.#scrubber.scrubInputs(routineId, names))
    this.#stopScrubbing = services.redactor.onSecret((secret) => this.#scrubber.scrubSecrets([secret]))
  }

  static async open(services: RunsServices): Promise<Runs> {
    const { store, log } = services
    const runs = new Runs(services, new RunIndex(store.runs, await recoverRuns(store, log), log))
    // Older ones get theirs when a search comes to them, so that a long history does not hold up the start.
    await runs.completeDigests(openAndNewest(runs.list(), PAGE_SIZE))
    return runs
  }

  get activeCount(): number {
    return [...this.#live.values()].filter(({ run }) => !['finished', 'resting'].includes(run.state.phase)).length
  }

  /** Lets queued runs start, if the operator now allows more at once. */
  recountSlots(): void {
    this.#slots.recount()
  }

  async start(order: Order, apiKey?: string): Promise<Run> {
    if (order.login !== null) await this.#endRestsWith(order.login)
    const setup = await prepare(randomUUID(), await this.#withOtherTries(order), this.#services, apiKey)
    this.#assertOpen()
    try {
      return this.#launch(setup)
    } catch (error) {
      await this.#erase(setup.id)
      throw error
    }
  }

  demonstrate(request: Omit<RunRequest, 'goal' | 'decider'>): Promise<Run> {
    const goal = `Recording at ${new URL(request.url).host}`
    return this.start({ ...request, goal, decider: { kind: 'none' }, isDemonstration: true })
  }

  /** Starts a run whose every step comes from its client. */
  async lend({ client, ...request }: Omit<ParsedInputOf<'sessions.open'>, 'endsWithClient'>): Promise<Run> {
    if (this.#lent.size >= MOST_LENT)
      throw new WheelhouseError('failed', `${MOST_LENT} browsers are open for programs already. Close one first.`)
    const ticket = {}
    const giveBack = (): boolean => this.#lent.delete(ticket)
    this.#lent.add(ticket)
    const order = RunRequest.parse({ ...request, client, goal: `Browsing ${new URL(request.url).host || request.url}` })
    const starting = this.start({ ...order, idleMs: request.idleMs })
    starting.then((run) => run.finished).then(giveBack, giveBack)
    return starting
  }

  lent(id: string): ClientSession {
    const run = this.#live.get(id)?.run
    if (run?.clientSession) return run.clientSession
    if (run) throw new WheelhouseError('usage', 'That run takes no steps from outside.')
    this.#assertKnown(id)
    throw new WheelhouseError('usage', 'That browser was closed, or was left idle for too long. Open another.')
  }

  async takeBack(id: string): Promise<void> {
    this.#assertKnown(id)
    const live = this.#live.get(id)
    if (!live) return
    this.lent(id)
    await Promise.all([live.run.conclude(), live.filed])
  }

  async followUp(id: string, goal: string): Promise<Run> {
    this.#assertKnown(id)
    const run = this.#live.get(id)?.run
    if (!run) throw new WheelhouseError('usage', 'The browser of that run has been closed. Start a new run.')
    await run.followUp(goal)
    return run
  }

  /** The run goes on under its own id, in a new browser, from the last page that is safe to open. */
  async resumeInterrupted(id: string, apiKey?: string): Promise<Run> {
    this.#assertKnown(id)
    if (this.#resuming.has(id) || this.summary(id)?.status !== 'interrupted')
      throw new WheelhouseError('usage', 'Only an interrupted run can be resumed.')
    this.#resuming.add(id)
    try {
      await Promise.all([this.#live.get(id)?.filed, this.#scrubber.settled])
      const { events, isDamaged } = await sealJournal(this.#services.store.runFolder(id))
      if (isDamaged)
        throw new WheelhouseError('failed', 'Its journal is damaged, so what this run has done is not known.')
      const { spec, secrets } = await this.request(id, events)
      const order = { ...(await orderOfSpec(spec, this.#services, { isResumed: true })), secrets }
      if (order.decider?.kind === 'tour') throw new WheelhouseError('usage', 'The tour starts afresh. Run it again.')
      const setup = await prepare(id, { ...order, isResumed: true }, this.#services, apiKey)
      try {
        // Recovery reads no journal of a run that the saved index has as ended.
        this.#file(id, 'queued')
        await this.#index.save()
        return this.#launch({ ...setup, past: recollect(events) })
      } catch (error) {
        this.#file(id, 'interrupted')
        throw error
      }
    } finally {
      this.#resuming.delete(id)
    }
  }

  async startTour(): Promise<Run> {
    const site = await servePracticeSite(this.#services.host.resourcesFolder)
    try {
      const run = await this.start(RunRequest.parse({ goal: TOUR_GOAL, url: site.url, decider: { kind: 'tour' } }))
      void run.finished.then(() => site.close())
      return run
    } catch (error) {
      await site.close()
      throw error
    }
  }

  async again(id: string, amendments: Amendments = {}): Promise<Run> {
    const events = await this.eventsSoFar(id)
    const { spec, secrets } = await this.request(id, events)
    const repeated = specToRepeat(events, amendments, spec)
    const order = { ...(await orderOfSpec(repeated, this.#services, { isResumed: false })), secrets }
    if (order.decider?.kind === 'tour') return this.startTour()
    const mayTakeKept = order.login === null && order.browser.kind !== 'attached'
    const login = mayTakeKept ? await signInKeptFrom(events, order.url, this.#services.vault.accounts) : order.login
    return this.start({ ...order, retryOf: id, login })
  }

  /** With the secrets that its journal hides, if they were kept. */
  async request(id: string, events: RunEvent[]): Promise<KeptRequest> {
    const live = this.#live.get(id)
    const { store, vault } = this.#services
    return live ? { spec: live.spec, secrets: live.run.secrets } : readRequest(store.runFolder(id), vault, events)
  }

  live(id: string): Run {
    const run = this.#live.get(id)?.run
    if (run) return run
    this.#assertKnown(id)
    throw new WheelhouseError('usage', 'This run has finished.')
  }

  /** Once all that follows from a run's end is done, such as sealing an input that it has found to be secret. */
  async untilFiled(id: string): Promise<void> {
    await this.#live.get(id)?.filed
  }

  has(id: string): boolean {
    return this.#index.get(id) !== undefined
  }

  isLive(id: string): boolean {
    return this.#live.has(id) || this.#resuming.has(id)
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
    const events = this.#live.get(id)?.run.journal.events
    return events ? digestOf(events, 0) : this.#index.get(id)?.digest
  }

  /** Reads the journals of those that lack a digest. One that cannot be read stays without. */
  async completeDigests(runs: RunSummary[], isCalledOff = (): boolean => false): Promise<void> {
    for (const { id } of runs) {
      const filed = this.#index.get(id)
      if (this.#isClosed || isCalledOff()) return
      if (!filed || filed.digest?.facts || this.isLive(id)) continue
      const folder = this.#services.store.runFolder(id)
      const [journal, bytes] = await Promise.all([readJournal(folder).catch(() => null), bytesIn(folder)])
      // It may have been resumed or deleted in the meantime.
      if (journal && this.#index.get(id) === filed) this.#index.put(filed.summary, digestOf(journal.events, bytes))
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
    const run = this.#live.get(id)?.run
    if (run) yield* run.journal.follow(signal)
    else yield await this.eventsSoFar(id)
  }

  async picture(id: string, step: number): Promise<{ base64: string }> {
    this.#assertKnown(id)
    return readPicture(this.#services.store.runFolder(id), step)
  }

  /** Rejects unless the run has downloaded that file. */
  async download(id: string, path: string): Promise<string> {
    if (!(await this.eventsSoFar(id)).some((event) => event.type === 'download' && event.download.path === path))
      throw new WheelhouseError('usage', 'This run did not download that file.')
    // One that is kept with its run has come along if the data folder was moved, or restored on another system.
    const [run, folder, name = ''] = path.split(/[\\/]/).slice(-3)
    return run === id && folder === 'downloads' ? join(this.#services.store.runFolder(id), folder, name) : path
  }

  async delete(id: string): Promise<void> {
    this.#assertKnown(id)
    const live = this.#live.get(id)
    if (live?.run.state.phase === 'resting') await live.run.stop()
    if (this.#resuming.has(id) || (live && live.run.state.phase !== 'finished'))
      throw new WheelhouseError('usage', 'Stop the run before deleting it.')
    await Promise.all([live?.filed, this.#scrubber.settled])
    this.#services.offers.withdraw(id)
    await this.#erase(id)
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all([...this.#live.values()].flatMap(({ run, filed }) => [run.interrupt(ENGINE_GONE), filed]))
    this.#stopScrubbing()
    await this.#scrubber.settled
    await this.#index.close()
  }

  /** A run can be repeated more than once, by Run again and by its batch, and no try may miss what another has sent. */
  async #withOtherTries(order: Order): Promise<Order> {
    if (order.retryOf === undefined) return order
    const retryOf = this.summary(order.retryOf)?.retryOf ?? order.retryOf
    const tries = this.list().filter((each) => each.retryOf === retryOf)
    const lists = await Promise.all(tries.map(async ({ id }) => changesOf(await this.eventsSoFar(id))))
    return { ...order, retryOf, earlierWrites: mergedTries([order.earlierWrites ?? [], ...lists]) }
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
    const run = new Run(setup, { ...this.#services, slots: this.#slots, onStateChange: () => this.changes.notify() })
    this.#live.set(run.id, { run, spec: setup.spec, filed: this.#fileWhenFinished(run, setup) })
    this.changes.notify()
    return run
  }

  async eventsSoFar(id: string): Promise<RunEvent[]> {
    this.#assertKnown(id)
    return this.#live.get(id)?.run.journal.events ?? (await readJournal(this.#services.store.runFolder(id))).events
  }

  /** Lists the run as its journal has it, now and whenever that hides more of its request. */
  async #fileWhenFinished(run: Run, setup: RunSetup): Promise<void> {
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
      this.changes.notify()
    }
    list()
    run.journal.onScrub(list)
    await run.finished
    await kept
    this.#scrubber.scrubSecrets(run.secrets)
    const learnt = inputsAmong(run.secrets, setup.procedure?.parameters ?? [], spec.routine?.values ?? {})
    if (spec.routine && learnt.length > 0) await library.markSecret(spec.routine.id, learnt).catch(() => {})
    const bytes = await bytesIn(this.#services.store.runFolder(run.id))
    this.#file(run.id, statusOf(run.state), digestOf(run.journal.events, bytes))
    this.#live.delete(run.id)
  }

  #asItStands(summary: RunSummary): RunSummary {
    const run = this.#live.get(summary.id)?.run
    if (!run) return summary
    const { state, journal } = run
    return withFacts({ ...summary, status: statusOf(state), reason: reasonToWait(state) }, factsOf(journal.events))
  }

  #file(id: string, status: RunSummary['status'], digest?: RunDigest): void {
    const filed = this.#index.get(id)
    if (filed) this.#index.put({ ...filed.summary, status }, digest)
  }

  async #erase(id: string): Promise<void> {
    await erase(this.#services.store.runFolder(id))
    this.#index.remove(id)
    this.#live.delete(id)
    this.changes.notify()
  }

  #assertKnown(id: string): void {
    if (!this.has(id)) throw new WheelhouseError('usage', `There is no run ${id}.`)
  }

  #assertOpen(): void {
    if (this.#isClosed) throw new WheelhouseError('failed', 'Wheelhouse is closing.')
  }
}
