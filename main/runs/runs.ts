import { randomUUID } from 'node:crypto'
import { readFile, rm } from 'node:fs/promises'
import { createDecider } from '#main/agent/create-decider'
import { TOUR_GOAL } from '#main/agent/tour-guide'
import { Changes } from '#main/browser/changes'
import { findBrowser } from '#main/browser/find-browser'
import { clip } from '#main/browser/observation/text'
import type { Vault } from '#main/vault/vault'
import { WheelhouseError } from '#shared/errors'
import type { RunEvent } from '#shared/events'
import { type Download, RunRequest, type RunSpec, type RunSummary, statusOf } from '#shared/runs'
import { reasonToWait } from './attention.ts'
import { interrupted } from './endings.ts'
import { readJournal, sealJournal } from './journal.ts'
import { picturePath } from './pictures.ts'
import { servePracticeSite } from './practice-site.ts'
import { Run, type RunServices } from './run.ts'
import { Slots } from './slots.ts'

const ENGINE_GONE = 'Wheelhouse closed before this run had ended.'

export type RunsServices = Omit<RunServices, 'slots' | 'onStateChange'> & { vault: Vault }

/** Every run of a data folder: the live ones, and the history. */
export class Runs {
  readonly #services: RunsServices
  readonly #slots: Slots
  readonly #changes = new Changes()
  /** `filed` resolves once the run has ended and the index says so. */
  readonly #live = new Map<string, { run: Run; filed: Promise<void> }>()
  #version = 0
  #isClosed = false

  private constructor(services: RunsServices) {
    this.#services = services
    this.#slots = new Slots(() => services.store.settings.data.concurrentRuns)
  }

  /** Runs that the index still has as unfinished belonged to an engine that died. */
  static async open(services: RunsServices): Promise<Runs> {
    const runs = new Runs(services)
    for (const { id, status } of services.store.runs.data) {
      if (status === 'queued') await runs.#file(id, await runs.#seal(id))
    }
    return runs
  }

  get activeCount(): number {
    return [...this.#live.values()].filter(({ run }) => run.state.phase !== 'finished').length
  }

  async start(request: RunRequest, apiKey?: string): Promise<Run> {
    const { store, vault, redactor } = this.#services
    const { model, maxSteps, maxMinutes } = store.settings.data
    const choice = request.decider ?? (model && { kind: 'model' as const, model })
    if (!choice)
      throw new WheelhouseError('unavailable', 'No model is set. Choose one in Settings, or pass --model or --decider.')
    if (request.browser.kind !== 'attached') await findBrowser()
    const decider = await createDecider(choice, { store, vault, redactor, apiKey })
    const spec: RunSpec = {
      ...request,
      decider: choice,
      maxSteps: request.maxSteps ?? maxSteps,
      maxMinutes: request.maxMinutes ?? maxMinutes,
    }

    const id = randomUUID()
    const { goal, url } = redactor.json(spec)
    const summary: RunSummary = {
      id,
      status: 'queued',
      reason: null,
      goal: clip(goal, 199),
      url,
      createdAt: new Date().toISOString(),
    }
    this.#assertOpen()
    await store.runs.update((all) => [summary, ...all])
    try {
      this.#assertOpen()
      const run = new Run(id, spec, decider, {
        ...this.#services,
        slots: this.#slots,
        onStateChange: () => this.#changed(),
      })
      this.#live.set(id, { run, filed: this.#fileWhenFinished(run) })
      return run
    } catch (error) {
      await this.#erase(id)
      throw error
    } finally {
      this.#changed()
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

  /** A run that a model drove takes the model now in Settings, which may have been changed for this very reason. */
  async again(id: string): Promise<Run> {
    const [first] = await this.#eventsSoFar(id)
    if (first?.type !== 'created')
      throw new WheelhouseError('failed', 'This run was not recorded, so it cannot be run again.')
    const { decider, ...spec } = first.spec
    if (decider.kind === 'tour') return this.startTour()
    const usesSettings = decider.kind === 'model' && this.#services.store.settings.data.model !== null
    return this.start(RunRequest.parse({ ...spec, decider: usesSettings ? undefined : decider }))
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
    if (live && live.run.state.phase !== 'finished')
      throw new WheelhouseError('usage', 'Stop the run before deleting it.')
    await live?.filed
    await this.#erase(id)
    this.#changed()
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all([...this.#live.values()].flatMap(({ run, filed }) => [run.interrupt(ENGINE_GONE), filed]))
  }

  async #eventsSoFar(id: string): Promise<RunEvent[]> {
    this.#assertKnown(id)
    return this.#live.get(id)?.run.journal.events ?? readJournal(this.#services.store.runFolder(id))
  }

  /** Returns how the run ended. Its journal may know that already, if only the index missed it. */
  async #seal(id: string): Promise<RunSummary['status']> {
    const folder = this.#services.store.runFolder(id)
    try {
      const last = (await readJournal(folder)).at(-1)
      if (last?.type === 'state' && last.state.phase === 'finished') return last.state.status
      await sealJournal(folder, { type: 'state', state: interrupted(ENGINE_GONE), at: last?.at ?? Date.now() })
    } catch (error) {
      this.#services.log.warn({ err: error, runId: id }, 'The journal of an interrupted run could not be closed')
    }
    return 'interrupted'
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
