import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { Document, type Format } from '#main/store/document'
import { PlannedRow } from '#shared/batches'
import { WheelhouseError } from '#shared/errors'
import { Ledger } from './ledger.ts'
import type { Plan } from './plan.ts'

const Row = PlannedRow.omit({ hasEmptyCell: true }).extend({ cells: z.array(z.string()) })
export type Row = z.infer<typeof Row>

const Sheet = z.object({ headings: z.array(z.string()), rows: z.array(Row) })
const SHEET: Format<z.infer<typeof Sheet> | null> = { version: 1, schema: Sheet, initial: null }

/** The file as it was when its batch started, and what has been done with it. */
export interface BatchFolder extends z.infer<typeof Sheet> {
  ledger: Ledger
}

const sheetPath = (folder: string): string => join(folder, 'rows.json')
const ledgerPath = (folder: string): string => join(folder, 'ledger.jsonl')

export async function createBatchFolder(folder: string, { table, preview }: Plan): Promise<void> {
  const { headings } = preview
  const rows = preview.rows.map((row, index) => ({
    ...row,
    cells: headings.map((_, column) => table.rows[index]?.cells[column]?.text ?? ''),
  }))
  await mkdir(folder, { recursive: true, mode: 0o700 })
  await writeFile(ledgerPath(folder), '', { mode: 0o600 })
  await (await Document.open(sheetPath(folder), SHEET)).update(() => ({ headings, rows }))
}

export async function openBatchFolder(folder: string): Promise<BatchFolder> {
  const { data } = await Document.open(sheetPath(folder), SHEET)
  if (!data) throw new WheelhouseError('failed', `${sheetPath(folder)} is missing.`)
  return { ...data, ledger: await Ledger.open(ledgerPath(folder)) }
}
