import type { Log } from '#main/base/store/log'
import type { Store } from '#main/base/store/store'
import type { RunsOnDisk } from '#shared/model/history'
import type { RunSummary } from '#shared/model/runs'
import type { Runs } from '../runs.ts'

const HOUR_MS = 3_600_000
const DAY_MS = 24 * HOUR_MS

interface RetentionServices {
  store: Store
  runs: Runs
  batches: { runIdsNeeded(): Promise<Set<string>> }
  log: Log
}

/** Deletes the runs that ended longer ago than the operator keeps them: at the start, hourly, and when asked. */
export class Retention {
  readonly #services: RetentionServices
  readonly #timer = setInterval(() => this.sweep(), HOUR_MS).unref()
  #line: Promise<void> = Promise.resolve()
  #isClosed = false

  constructor(services: RetentionServices) {
    this.#services = services
    this.sweep()
  }

  sweep(): void {
    this.#line = this.#line
      .then(() => this.#sweep())
      .catch((error: unknown) => this.#services.log.error({ err: error }, 'Old runs could not be deleted'))
  }

  /** Resolves when the sweeps so far are over. */
  settled(): Promise<void> {
    return this.#line
  }

  async preview(days: number): Promise<RunsOnDisk> {
    return this.#services.runs.history.onDisk(await this.#expired(days))
  }

  close(): Promise<void> {
    this.#isClosed = true
    clearInterval(this.#timer)
    return this.#line
  }

  async #sweep(): Promise<void> {
    const { store, runs, log } = this.#services
    const days = store.settings.data.keepRunsDays
    if (days === null) return
    for (const { id } of await this.#expired(days)) {
      // The operator may think better of it halfway.
      if (this.#isClosed || store.settings.data.keepRunsDays !== days) return
      if (!runs.history.has(id)) continue
      // One file that is open elsewhere must not keep all the other runs.
      await runs.delete(id).catch((error: unknown) => log.warn({ err: error, runId: id }, 'An old run was not deleted'))
    }
  }

  async #expired(days: number): Promise<RunSummary[]> {
    const { runs, batches } = this.#services
    const limit = Date.now() - days * DAY_MS
    const old = runs.history
      .list()
      .filter(
        ({ id, status, createdAt }) => Date.parse(createdAt) < limit && status !== 'interrupted' && !runs.isLive(id),
      )
    await runs.history.completeDigests(old, () => this.#isClosed)
    // One that was resumed may have ended long after it began. One that cannot be read is not known to be old.
    const ended = old.filter(({ id }) => (runs.history.digest(id)?.lastAt ?? Infinity) < limit)
    if (!ended.some(({ startedBy }) => startedBy === 'batch')) return ended
    // A batch that cannot be read may need any of them.
    const needed = await batches.runIdsNeeded().catch(() => null)
    return ended.filter(({ id, startedBy }) => startedBy !== 'batch' || needed?.has(id) === false)
  }
}
