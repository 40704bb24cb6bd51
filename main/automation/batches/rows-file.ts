/** The one place that keeps a batch's values, and its copy of the file's cells. */

import { z } from 'zod'
import { Document, type Format } from '#main/base/store/document'
import { cellOf } from '#main/spreadsheets/grid'
import { WheelhouseError } from '#shared/errors'
import { BatchSummary, PlannedRow } from '#shared/model/batches'
import { Write } from '#shared/model/runs/writes'
import { pinNumber, provenDecimalSign } from './files/column-formats.ts'
import { identityOf, RowMark } from './rows/row-identity.ts'

export const BatchRecord = BatchSummary.omit({ status: true, halt: true, counts: true })
export type BatchRecord = z.infer<typeof BatchRecord>

const Row = PlannedRow.pick({ number: true, values: true, problems: true }).extend({
  cells: z.array(z.string()),
  mark: RowMark,
  /** How often it had been tried before this batch. */
  earlierAttempts: z.int().default(0),
  /** The writes of a failed row in another batch, of which this row seems to be a correction. */
  inheritedWrites: z.array(Write).default([]),
  /** Why it is not run, though it has no problem. */
  leftOut: z.string().optional(),
})
export type Row = z.infer<typeof Row>

export interface BatchRows {
  /** Lets the index of batches be rebuilt. Release 0.1.0 wrote none. */
  record?: BatchRecord
  headings: string[]
  rows: Row[]
}

const Stored = z.object({
  record: BatchRecord.optional(),
  headings: z.array(z.string()),
  rows: z.array(Row.partial({ mark: true })),
})
const FORMAT: Format<z.infer<typeof Stored> | null> = {
  version: 2,
  schema: Stored,
  initial: null,
  remedy: 'Restore it from a backup, or delete its batch.',
}

type Unmarked = Pick<Row, 'number' | 'values'>

/**
 * Makes marks for the rows of release 0.1.0. That kept a number such as 1,234 as it was written, whereas now its column
 * decides what it means.
 */
function markerOf(rows: Unmarked[], batchId: string): (row: Unmarked) => RowMark {
  const signs = Object.keys(rows[0]?.values ?? {}).map(
    (name) => [name, provenDecimalSign(rows.map(({ values }) => cellOf(values[name] ?? '')))] as const,
  )
  return ({ number, values }) => {
    const settled = Object.fromEntries(signs.map(([name, sign]) => [name, pinNumber(cellOf(values[name] ?? ''), sign)]))
    return { id: `${batchId} ${number}`, identity: identityOf(values), former: [identityOf(settled)] }
  }
}

export async function writeRows(path: string, rows: BatchRows): Promise<void> {
  await (await Document.open(path, FORMAT)).update(() => rows)
}

export async function readRows(path: string, batchId: string): Promise<BatchRows> {
  const { data } = await Document.open(path, FORMAT)
  if (!data) throw new WheelhouseError('failed', `${path} is missing.`)
  const markOf = markerOf(
    data.rows.filter(({ mark }) => !mark),
    batchId,
  )
  return { ...data, rows: data.rows.map((row) => ({ ...row, mark: row.mark ?? markOf(row) })) }
}
