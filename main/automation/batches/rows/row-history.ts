import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import type { AllRuns } from '#main/fleet/client/all-runs'
import { BatchId, type EarlierRow } from '#shared/model/batches'
import { isOver } from '#shared/model/runs'
import { mergedTries } from '#shared/model/runs/tries'
import { mayHaveGoneThrough, type Write } from '#shared/model/runs/writes'
import { LedgerEntry } from '../ledger.ts'
import type { BatchRecord } from '../rows-file.ts'
import { type Identity, RowMark } from './row-identity.ts'

/** What one batch knows of a row. It holds no value, apart from those in the writes of its entry. */
export const KnownRow = z.object({
  batch: z.object({
    /** Null once the batch is deleted. */
    id: BatchId.nullable(),
    fileName: z.string(),
    createdAt: z.iso.datetime(),
    environment: z.string().nullable(),
  }),
  mark: RowMark,
  entry: LedgerEntry.optional(),
  /** Its batch's ledger is damaged, so it may have got further than its entry says. */
  isInDoubt: z.boolean().optional(),
})
export type KnownRow = z.infer<typeof KnownRow>

export function originOf({ id, fileName, createdAt, options }: BatchRecord): KnownRow['batch'] {
  return { id, fileName, createdAt, environment: options.environment }
}

/** The rows of all batches of one routine. A row can be in several of them, under one id. */
export class RowHistory {
  readonly #runs: AllRuns
  /** By the row's id, and then by where it is known from. */
  readonly #rows = new Map<string, Map<string, KnownRow>>()
  /** For each row that a running batch is going to run, that batch. */
  readonly #claims = new Map<string, KnownRow['batch']>()

  constructor(runs: AllRuns) {
    this.#runs = runs
  }

  get all(): KnownRow[] {
    return [...this.#rows.values()].flatMap((sources) => [...sources.values()])
  }

  note(source: string, row: KnownRow): void {
    this.#rows.set(row.mark.id, (this.#rows.get(row.mark.id) ?? new Map<string, KnownRow>()).set(source, row))
  }

  replace(source: string, rows: KnownRow[]): void {
    for (const [id, sources] of this.#rows) if (sources.delete(source) && sources.size === 0) this.#rows.delete(id)
    for (const row of rows) this.note(source, row)
  }

  /** Reserves a row for a batch. Returns false if another batch has reserved it. */
  claim(id: string, batch: KnownRow['batch']): boolean {
    if (this.#claims.has(id)) return false
    this.#claims.set(id, batch)
    return true
  }

  release(id: string, batchId: string): void {
    if (this.#claims.get(id)?.id === batchId) this.#claims.delete(id)
  }

  claimantOf(id: string): KnownRow['batch'] | undefined {
    return this.#claims.get(id)
  }

  /** The try that did the row, or else its last. */
  lastTry(id: string): (KnownRow & { entry: LedgerEntry }) | undefined {
    const tries = this.#knownAs(id).flatMap(({ entry, ...row }) => (entry ? [{ ...row, entry }] : []))
    return tries.find(({ entry }) => this.#isDone(entry)) ?? tries.sort((a, b) => b.entry.attempt - a.entry.attempt)[0]
  }

  /** The writes of all the row's tries that may have gone through. */
  writesOf(id: string): Write[] {
    const lists = this.#knownAs(id).map(({ entry }) => entry?.writes ?? [])
    return mergedTries([this.lastTry(id)?.entry.writes ?? [], ...lists])
  }

  /**
   * The row's state in earlier batches, or null if it has not run and is not about to. `identity` is that of the values
   * by which it is looked up.
   */
  standing(id: string, identity?: Identity): EarlierRow | null {
    const last = this.lastTry(id)
    const by = (state: EarlierRow['state'], batch: KnownRow['batch'], at = batch.createdAt): EarlierRow => ({
      state,
      at,
      batchId: batch.id,
      fileName: batch.fileName,
    })
    if (last && this.#isDone(last.entry)) {
      const isIt = (other: Identity): boolean => isDeepStrictEqual(other, identity)
      const isCorrected = last.mark.former.some(isIt) && !isIt(last.mark.identity)
      return { ...by('done', last.batch, last.entry.at), isCorrected: isCorrected || undefined }
    }
    const doubted = this.#knownAs(id).find(({ isInDoubt }) => isInDoubt)
    if (doubted) return by('unknown', doubted.batch)
    const claimant = this.#claims.get(id)
    if (claimant) return by('running', claimant)
    if (!last) return null
    const { runId, ending, writes, at } = last.entry
    const status = ending?.status ?? this.#runs.summary(runId)?.status
    if (status && !isOver(status)) return by('running', last.batch)
    // Its run is gone, and with it the record of how far it got.
    const isProgressLost = status === undefined && !writes.some(mayHaveGoneThrough)
    return by(isProgressLost ? 'unknown' : 'tried', last.batch, at)
  }

  isInDoubt(id: string): boolean {
    return this.#knownAs(id).some(({ isInDoubt }) => isInDoubt)
  }

  #knownAs(id: string): KnownRow[] {
    return [...(this.#rows.get(id)?.values() ?? [])]
  }

  #isDone({ runId, ending }: LedgerEntry): boolean {
    return (ending ?? this.#runs.summary(runId))?.status === 'succeeded'
  }
}
