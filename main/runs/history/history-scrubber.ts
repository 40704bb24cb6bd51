import type { Vault } from '#main/accounts/vault/vault'
import { SerialQueue } from '#main/base/queues'
import type { Log } from '#main/base/store/log'
import type { Store } from '#main/base/store/store'
import { isDistinctive, scrubberOf } from '#main/secrets/scrub'
import { inputsOf, type RunSpec } from '#shared/model/runs'
import { REDACTED } from '#shared/secrets'
import { readJournal, scrubJournal } from './journal-file.ts'
import { keepRequest, readRequest, specOf } from './kept-request.ts'
import type { RunIndex } from './run-index.ts'

interface Services {
  store: Store
  vault: Vault
  log: Log
  index: RunIndex
  /** Such a run scrubs its own journal. */
  isLive: (id: string) => boolean
}

/** Takes a secret out of the runs that were given it before anybody knew that it is one. */
export class HistoryScrubber {
  readonly #services: Services
  readonly #line = new SerialQueue()

  constructor(services: Services) {
    this.#services = services
  }

  get settled(): Promise<unknown> {
    return this.#line.settled
  }

  /** The index tells which runs have one in their goal, their address or their values. */
  scrubSecrets(known: string[]): void {
    const secrets = known.filter(isDistinctive)
    if (secrets.length === 0) return
    const { index } = this.#services
    for (const { id, goal, url } of index.list()) {
      const text = `${goal} ${url} ${index.get(id)?.digest?.values}`
      const held = secrets.filter((secret) => text.includes(secret))
      if (held.length > 0) this.#scrub(id, () => held)
    }
  }

  /** For inputs that have turned out to be secret. */
  scrubInputs(routineId: string, names: string[]): void {
    const valuesIn = (spec: RunSpec): string[] => names.flatMap((name) => inputsOf(spec)[name] || [])
    for (const run of this.#services.index.list()) if (run.routineId === routineId) this.#scrub(run.id, valuesIn)
  }

  #scrub(id: string, secretsIn: (spec: RunSpec) => string[]): void {
    const { store, vault, index, log, isLive } = this.#services
    const folder = store.runFolder(id)
    async function scrubRun(): Promise<void> {
      if (isLive(id) || !index.get(id)) return
      const { events } = await readJournal(folder)
      const secrets = secretsIn(specOf(events)).filter((secret) => secret !== REDACTED)
      if (secrets.length === 0) return
      // One that cannot be read now cannot be written either.
      const kept = await readRequest(folder, vault, events).catch(() => null)
      if (kept) await keepRequest(folder, vault, kept.spec, [...kept.secrets, ...secrets])
      const scrub = scrubberOf(secrets)
      await scrubJournal(folder, scrub)
      const filed = index.get(id)
      if (filed)
        index.put(scrub(filed.summary), filed.digest && { ...scrub(filed.digest), downloads: filed.digest.downloads })
    }
    this.#line
      .add(scrubRun)
      .catch((error: unknown) => log.warn({ err: error, runId: id }, 'A run could not be scrubbed'))
  }
}
