import { randomUUID } from 'node:crypto'
import { readFile, rm } from 'node:fs/promises'
import { createDecider } from '#main/agent/create-decider'
import { TOUR_GOAL } from '#main/agent/tour-guide'
import { Changes } from '#main/browser/changes'
import { findBrowser } from '#main/browser/find-browser'
import { Borders } from '#main/policy/borders'
import { originOf } from '#shared/address'
import { WheelhouseError } from '#shared/errors'
import type { RunEvent } from '#shared/events'
import { type Download, RunRequest, type RunSpec, type RunSummary, statusOf } from '#shared/runs'
import { reasonToWait } from './attention.ts'
import { ENGINE_GONE } from './endings.ts'
import { readJournal } from './journal-file.ts'
import { picturePath } from './pictures.ts'
import { servePracticeSite } from './practice-site.ts'
import { recollect } from './recollection.ts'
import { recoverRuns, sealJournal, summaryOf } from './recovery.ts'
import { Run, type RunServices, type RunSetup } from './run.ts'
import { RunLogin } from './run-login.ts'
import { Slots } from './slots.ts'

export type RunsServices = Omit<RunServices, 'slots' | 'onStateChange'> & { engineUrl: string }

/** Every run of a data folder: the live ones, and the history. */
export class Runs {
  readonly #services: RunsServices
  readonly #slots: Slots
  readonly #changes = new Changes()
  /** `filed` resolves once the run has ended and the index says so. */
  readonly #live = new Map<string, { run: Run; filed: Promise<void> }>()
  readonly #resuming = new Set<string>()
  #version = 0
  #isClosed = false

  private constructor(services: RunsServices) {
    this.#services = services
    this.#slots = new Slots(() => services.store.settings.data.concurrentRuns)
  }

  static async open(services: RunsServices): Promise<Runs> {
    await recoverRuns(services.store, services.log)
    return new Runs(services)
  }

  get activeCount(): number {
    return [...this.#live.values()].filter(({ run }) => run.state.phase !== 'finished').length
  }

  async start(request: RunRequest, apiKey?: string): Promise<Run> {
    const { store, redactor } = this.#services
    const setup = await this.#prepare(randomUUID(), request, apiKey)
    this.#assertOpen()
    await store.runs.update((all) => [summaryOf(setup.id, redactor.json(setup.spec), Date.now()), ...all])
    try {
      return this.#launch(setup)
    } catch (error) {
      await this.#erase(setup.id)
      throw error
    }
  }

  /** The run goes on under its own id, in a new browser, from the last page that is safe to open. */
  async resumeInterrupted(id: string, apiKey?: string): Promise<Run> {
    this.#assertKnown(id)
    if (this.#resuming.has(id) || this.list().find((summary) => summary.id === id)?.status !== 'interrupted')
      throw new WheelhouseError('usage', 'Only an interrupted run can be resumed.')
    this.#resuming.add(id)
    try {
      await this.#live.get(id)?.filed
      const { events, isDamaged } = await sealJournal(this.#services.store.runFolder(id))
      if (isDamaged)
        throw new WheelhouseError('failed', 'Its journal is damaged, so what this run has done is not known.')
      const request = this.#requestOf(events)
      if (request.decider?.kind === 'tour') throw new WheelhouseError('usage', 'The tour starts afresh. Run it again.')
      const setup = await this.#prepare(id, request, apiKey)
      await this.#file(id, 'queued')
      try {
        return this.#launch({ ...setup, past: recollect(events) })
      } catch (error) {
        await this.#file(id, 'interrupted')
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

  async again(id: string): Promise<Run> {
    const request = this.#requestOf(await this.#eventsSoFar(id))
    return request.decider?.kind === 'tour' ? this.startTour() : this.start(request)
  }

  live(id: string): Run {
    const run = this.#live.get(id)?.run
    if (run) return run
    this.#assertKnown(id)
    throw new WheelhouseError('usage', 'This run has finished.')
  }

  list(): RunSummary[] {
    return this.#services.store.runs.data.map((summary) => {
      const state = this.#live.get(summary.id)?.run.state
      return state ? { ...summary, status: statusOf(state), reason: reasonToWait(state) } : summary
    })
  }

  async *watchList(signal: AbortSignal): AsyncGenerator<RunSummary[], void> {
    for await (const _ of this.#changes.follow(() => this.#version, signal)) yield this.list()
  }

  async *events(id: string, signal: AbortSignal): AsyncGenerator<RunEvent[], void> {
    const run = this.#live.get(id)?.run
    if (run) yield* run.journal.follow(signal)
    else yield await this.#eventsSoFar(id)
  }

  async picture(id: string, step: number): Promise<Buffer> {
    this.#assertKnown(id)
    return readFile(picturePath(this.#services.store.runFolder(id), step)).catch((error: unknown) => {
      throw new WheelhouseError('usage', `Step ${step} has no picture.`, { cause: error })
    })
  }

  async downloads(id: string): Promise<Download[]> {
    return (await this.#eventsSoFar(id)).flatMap((event) => (event.type === 'download' ? [event.download] : []))
  }

  async delete(id: string): Promise<void> {
    this.#assertKnown(id)
    const live = this.#live.get(id)
    if (this.#resuming.has(id) || (live && live.run.state.phase !== 'finished'))
      throw new WheelhouseError('usage', 'Stop the run before deleting it.')
    await live?.filed
    this.#services.offers.withdraw(id)
    await this.#erase(id)
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all([...this.#live.values()].flatMap(({ run, filed }) => [run.interrupt(ENGINE_GONE), filed]))
  }

  /** All that can fail before anything is written. */
  async #prepare(id: string, request: RunRequest, apiKey: string | undefined): Promise<RunSetup> {
    const { store, vault, redactor, engineUrl } = this.#services
    const { model, maxSteps, maxMinutes } = store.settings.data
    const choice = request.decider ?? (model && { kind: 'model' as const, model })
    if (!choice)
      throw new WheelhouseError('unavailable', 'No model is set. Choose one in Settings, or pass --model or --decider.')
    const spec: RunSpec = {
      ...request,
      decider: choice,
      maxSteps: request.maxSteps ?? maxSteps,
      maxMinutes: request.maxMinutes ?? maxMinutes,
    }
    const { browser } = spec
    const borders = new Borders(spec, [engineUrl, ...(browser.kind === 'attached' ? [browser.cdpUrl] : [])])
    const closure = borders.closure(spec.url)
    if (closure) throw new WheelhouseError('usage', closure)
    if (browser.kind !== 'attached') await findBrowser()
    const decider = await createDecider(choice, { store, vault, redactor, apiKey })
    const login = await RunLogin.open(spec, store.runFolder(id), vault, borders)
    // Reading a password teaches it to the redactor, in case the goal or the site shows it before it is typed.
    const matching = vault.credentials.list().filter(({ origins }) => origins.includes(originOf(spec.url)))
    await Promise.allSettled(matching.map(({ name }) => vault.credentials.read(name)))
    return { id, spec, decider, borders, login }
  }

  #launch(setup: RunSetup): Run {
    this.#assertOpen()
    const run = new Run(setup, { ...this.#services, slots: this.#slots, onStateChange: () => this.#changed() })
    this.#live.set(run.id, { run, filed: this.#fileWhenFinished(run) })
    this.#changed()
    return run
  }

  /** A run that a model drove takes the model now in Settings, which may have been changed for this very reason. */
  #requestOf([first]: RunEvent[]): RunRequest {
    if (first?.type !== 'created') throw new WheelhouseError('failed', 'The start of this run was not recorded.')
    const { decider, ...spec } = first.spec
    const usesSettings = decider.kind === 'model' && this.#services.store.settings.data.model !== null
    return RunRequest.parse({ ...spec, decider: usesSettings ? undefined : decider })
  }

  async #eventsSoFar(id: string): Promise<RunEvent[]> {
    this.#assertKnown(id)
    return this.#live.get(id)?.run.journal.events ?? (await readJournal(this.#services.store.runFolder(id))).events
  }

  async #fileWhenFinished(run: Run): Promise<void> {
    await run.finished
    try {
      await this.#file(run.id, statusOf(run.state))
      this.#live.delete(run.id)
    } catch (error) {
      this.#services.log.error({ err: error, runId: run.id }, 'The end of a run could not be saved')
    }
  }

  #file(id: string, status: RunSummary['status']): Promise<void> {
    return this.#services.store.runs.update((all) =>
      all.map((summary) => (summary.id === id ? { ...summary, status } : summary)),
    )
  }

  async #erase(id: string): Promise<void> {
    const { store } = this.#services
    await rm(store.runFolder(id), { recursive: true, force: true })
    await store.runs.update((all) => all.filter((summary) => summary.id !== id))
    this.#live.delete(id)
    this.#changed()
  }

  #changed(): void {
    this.#version++
    this.#changes.notify()
  }

  #assertKnown(id: string): void {
    if (!this.#services.store.runs.data.some((summary) => summary.id === id))
      throw new WheelhouseError('usage', `There is no run ${id}.`)
  }

  #assertOpen(): void {
    if (this.#isClosed) throw new WheelhouseError('failed', 'Wheelhouse is closing.')
  }
}
