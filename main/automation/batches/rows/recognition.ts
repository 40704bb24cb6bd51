/** Finds the rows of a file among those of the routine's earlier batches. */

import { groupBy } from '#main/base/group-by'
import type { EarlierRow } from '#shared/model/batches'
import { mergedTries } from '#shared/model/runs/tries'
import type { Write } from '#shared/model/runs/writes'
import type { KnownRow, RowHistory } from './row-history.ts'
import { digestOfCell, type Identity, pairInputs } from './row-identity.ts'

export interface NewRow {
  number: number
  identity: Identity
}

export interface Recognition {
  /** The id of the earlier row that this one is. */
  id?: string
  earlier: EarlierRow | null
  /** For a new row, the writes of a failed row of which it seems to be a correction. */
  inheritedWrites: Write[]
}

interface Candidate {
  id: string
  identity: Identity
  earlier: EarlierRow | null
}

/** If equal rows are in different states, a file with fewer of them is matched to those that got furthest. */
const PRECEDENCE = ['done', 'unknown', 'running', 'tried', undefined]

/**
 * Pairs each row with an earlier row of the same values. Each earlier row is used once, so equal rows count separately.
 */
function match(rows: NewRow[], candidates: Candidate[], found: Map<NewRow, Candidate>): void {
  const taken = new Set([...found.values()].map(({ id }) => id))
  const identities = rows.map(({ identity }) => identity)
  // Each version of the routine may have other inputs.
  for (const alike of groupBy(candidates, ({ identity }) => Object.keys(identity).sort().join()).values()) {
    const pairs = pairInputs(
      alike.map(({ identity }) => identity),
      identities,
    )
    if (!pairs) continue
    const byValues = groupBy(alike.toReversed(), ({ identity }) => pairs.map(([name]) => identity[name]).join())
    for (const row of rows.filter((each) => !found.has(each))) {
      const equal = byValues.get(pairs.map(([, name]) => row.identity[name]).join()) ?? []
      let candidate = equal.pop()
      while (candidate && taken.has(candidate.id)) candidate = equal.pop()
      if (!candidate) continue
      found.set(row, candidate)
      taken.add(candidate.id)
    }
  }
}

/** The new rows that would send one of a failed row's writes again, or else the one that differs from it in one value. */
function heirsOf({ identity }: Candidate, number: number | undefined, writes: Write[], rows: NewRow[]): NewRow[] {
  const own = Object.values(identity)
  const lacking = (row: NewRow, digests: string[]): number =>
    digests.filter((digest) => !Object.values(row.identity).includes(digest)).length
  const sent = writes
    .map(
      ({ values }) =>
        new Set(
          values.flatMap(({ value, raw, added }) => [value, raw, added].map((text) => text && digestOfCell(text))),
        ),
    )
    .map((digests) => own.filter((digest) => digests.has(digest)))
    .filter(({ length }) => length > 0)
  const repeating = rows.filter((row) => sent.some((digests) => lacking(row, digests) === 0))
  if (repeating.length > 0) return repeating
  const close = own.length > 1 ? rows.filter((row) => lacking(row, own) <= 1) : []
  return close.length > 1 ? close.filter((row) => row.number === number) : close
}

/** `known` are the rows of `history` that these may be. */
export function recognise(rows: NewRow[], known: KnownRow[], history: RowHistory): Recognition[] {
  const replaced = new Set(history.all.map(({ mark }) => mark.replaces))
  const marks = known.map(({ mark }) => mark).filter(({ id }) => !replaced.has(id))
  const candidateOf = (id: string, identity: Identity): Candidate => ({
    id,
    identity,
    earlier: history.standing(id, identity),
  })
  const current = marks.map(({ id, identity }) => candidateOf(id, identity))
  // A file that was not mended still has the values that its row had before it was corrected.
  const corrected = marks.flatMap(({ id, former }) => former.map((identity) => candidateOf(id, identity)))
  const all = [...current, ...corrected.filter(({ earlier }) => earlier && earlier.state !== 'tried')]
  const inState = (state: string | undefined): Candidate[] => all.filter(({ earlier }) => earlier?.state === state)
  const found = new Map<NewRow, Candidate>()
  for (const state of PRECEDENCE) match(rows, inState(state), found)

  const taken = new Set([...found.values()].map(({ id }) => id))
  const untried = rows.filter((row) => !found.get(row)?.earlier)
  const inherited = new Map<NewRow, Write[]>()
  for (const failed of inState('tried').filter(({ id }) => !taken.has(id))) {
    const writes = history.writesOf(failed.id)
    const heirs = writes.length > 0 ? heirsOf(failed, history.lastTry(failed.id)?.entry.row, writes, untried) : []
    for (const row of heirs) inherited.set(row, mergedTries([inherited.get(row) ?? [], writes]))
  }
  return rows.map((row) => {
    const { id, earlier = null } = found.get(row) ?? {}
    return { id, earlier, inheritedWrites: inherited.get(row) ?? [] }
  })
}
