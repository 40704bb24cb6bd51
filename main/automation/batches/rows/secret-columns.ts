/** A batch keeps the values of secret inputs sealed, and its copy of their cells hidden. */

import type { SealedValues } from '#main/accounts/vault/sealed-values'
import { groupBy } from '#main/base/group-by'
import { sealValues } from '#main/routines/inputs/sealed-inputs'
import { namesSecret } from '#main/routines/inputs/secret-inputs'
import { cellOf } from '#main/spreadsheets/grid'
import type { BatchPreview, PlannedRow } from '#shared/model/batches'
import type { Parameter, ParameterValues } from '#shared/model/routines'
import { isSealed, REDACTED } from '#shared/secrets'
import { foldName } from '#shared/text/names'
import type { Batch } from '../batch.ts'
import type { Row } from '../rows-file.ts'
import type { Plan } from './plan.ts'
import type { KnownRow } from './row-history.ts'
import { digestOfCell, type Identity, identityOf, keyOfDigest } from './row-identity.ts'

const shownValues = new WeakMap<ParameterValues, ParameterValues>()

/**
 * The values as clients get them. The same values give the same object, by which a watcher tells that a row is
 * unchanged.
 */
export function withoutSealed(values: ParameterValues): ParameterValues {
  const entries = Object.entries(values).map(([name, value]) => [name, isSealed(value) ? REDACTED : value])
  if (!shownValues.has(values)) shownValues.set(values, Object.fromEntries(entries))
  return shownValues.get(values) ?? values
}

/** A column that no input takes can hold a password too. */
function hidesCell(
  text: string,
  heading: string | undefined,
  taken: BatchPreview['columns'],
  plain: ParameterValues,
  sealed: ParameterValues,
): boolean {
  const name = Object.keys(plain).find((each) => plain[each] === text.normalize())
  const isTaken = name !== undefined || Object.values(taken).includes(heading ?? null)
  const isSealedValue = Object.keys(plain).some(
    (each) => plain[each] !== sealed[each] && plain[each] === text.normalize(),
  )
  return text !== '' && (isSealedValue || (!isTaken && namesSecret(heading)))
}

/** Exported results hide the secrets. The rows that they were exported from still have them. */
function withEarlierSecrets(
  { table, preview: { rows, headings } }: Plan,
  names: string[],
  batches: Batch[],
): PlannedRow[] {
  const byRun = new Map(
    batches.flatMap((batch) => batch.rows.map((row) => [batch.resultOf(row).runId ?? undefined, row] as const)),
  )
  byRun.delete(undefined)
  const keyOf = ({ values }: Pick<Row, 'values'>): string =>
    Object.entries(identityOf(values))
      .flatMap(([name, digest]) => (names.map(foldName).includes(name) ? [] : `${name} ${digest}`))
      .sort()
      .join()
  const newestFirst = batches.toSorted((a, b) => (a.record.createdAt < b.record.createdAt ? 1 : -1))
  const [now, earlier] = [groupBy(rows, keyOf), newestFirst.map((batch) => groupBy(batch.rows, keyOf))]
  return rows.map((row, index) => {
    const hidden = names.filter((name) => row.values[name] === REDACTED)
    const alike = now.get(keyOf(row)) ?? []
    const twins = earlier.map((groups) => groups.get(keyOf(row))).find(Boolean)
    // A row that has been mended is known by its run.
    const ofRun = byRun.get(table.rows[index]?.cells[headings.indexOf('Run id')]?.text)
    const twin = ofRun ?? (twins?.length === alike.length ? twins[alike.indexOf(row)] : undefined)
    const values = { ...row.values, ...Object.fromEntries(hidden.map((name) => [name, twin?.values[name] ?? ''])) }
    const lost = hidden
      .filter((name) => !values[name])
      .map((name) => `${name} is hidden in exported results. Write it in again.`)
    return { ...row, values, problems: [...row.problems, ...lost] }
  })
}

export interface SealedPlan extends Plan {
  /**
   * Gives the digests of sealed values to rows that were done before their input was known to be secret. Those under another
   * vault's key cannot be compared, and are left out.
   */
  update: (known: KnownRow) => KnownRow
}

export async function sealPlan(
  { table, preview }: Plan,
  parameters: Parameter[],
  batches: Batch[],
  vault: SealedValues,
): Promise<SealedPlan> {
  const hidden = Object.keys(preview.columns).filter((name) =>
    preview.rows.some(({ values }) => values[name] === REDACTED),
  )
  const plain = hidden.length > 0 ? withEarlierSecrets({ table, preview }, hidden, batches) : preview.rows
  const rows = await Promise.all(
    plain.map(async (row) => ({ ...row, values: await sealValues(parameters, row.values, vault) })),
  )
  const valuesAt = (index: number): [ParameterValues, ParameterValues] => [
    plain[index]?.values ?? {},
    rows[index]?.values ?? {},
  ]
  const gridRows = table.rows.map((row, index) => ({
    ...row,
    cells: row.cells.map((cell, column) =>
      hidesCell(cell.text, preview.headings[column], preview.columns, ...valuesAt(index)) ? cellOf(REDACTED) : cell,
    ),
  }))
  const digests = new Map(
    rows.flatMap((_, index) => {
      const [before, after] = valuesAt(index)
      return Object.keys(after)
        .filter((name) => isSealed(after[name] ?? ''))
        .map(
          (name) => [`${foldName(name)} ${digestOfCell(before[name] ?? '')}`, digestOfCell(after[name] ?? '')] as const,
        )
    }),
  )
  const ownKey = keyOfDigest([...digests.values()].at(-1) ?? '')
  function update(known: KnownRow): KnownRow {
    const entries = Object.entries(known.mark.identity)
      .filter(([, digest]) => (keyOfDigest(digest) ?? ownKey) === ownKey)
      .map(([name, digest]) => [name, digests.get(`${name} ${digest}`) ?? digest])
    return { ...known, mark: { ...known.mark, identity: Object.fromEntries(entries) } }
  }
  return {
    table: { ...table, rows: gridRows },
    preview: { ...preview, rows },
    update: digests.size > 0 ? update : (known) => known,
  }
}

/** For a batch that began before these inputs were known to be secret. */
export async function sealBatch(batch: Batch, parameters: Parameter[], vault: SealedValues): Promise<void> {
  // A guess at a password could be checked against its plain digest.
  const replaced = new Map<string, string>()
  const rows = batch.rows.map(async (row): Promise<Row> => {
    const values = await sealValues(parameters, row.values, vault)
    const cells = row.cells.map((text, column) =>
      hidesCell(text, batch.headings[column], batch.record.reading?.columns ?? {}, row.values, values)
        ? REDACTED
        : text,
    )
    const sealed = Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== row.values[name]))
    const updated = (identity: Identity): Identity => {
      for (const [name, digest] of Object.entries(identityOf(sealed)))
        if (identity[name]) replaced.set(`"${name}":"${identity[name]}"`, `"${name}":"${digest}"`)
      return { ...identity, ...identityOf(sealed) }
    }
    return {
      ...row,
      values,
      cells,
      mark: { ...row.mark, identity: updated(row.mark.identity), former: row.mark.former.map(updated) },
    }
  })
  await batch.revise(await Promise.all(rows))
  batch.replaceDigests(replaced)
}
