import { mkdir, writeFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { messageOf } from '#shared/errors'
import { type LedgerEntry, Ledger } from './ledger.ts'
import { type BatchRecord, type BatchRows, readRows, writeRows } from './rows-file.ts'
import type { RowMark } from './rows/row-identity.ts'

/** The file as it was when its batch started, and what has been done with it. */
export interface BatchFolder extends BatchRows {
  path: string
  ledger: Ledger
}

/** What can still be read of a batch. Either of its two files tells which rows it may have done. */
export interface DamagedFolder {
  damage: string
  record?: BatchRecord
  rows: { mark: RowMark; entry?: LedgerEntry; isInDoubt?: boolean }[]
  /** The batch may have done rows that are missing from `rows`. */
  hasLostRows: boolean
}

const rowsPath = (folder: string): string => join(folder, 'rows.json')
const ledgerPath = (folder: string): string => join(folder, 'ledger.jsonl')

export const saveBatchRows = (folder: string, rows: BatchRows): Promise<void> => writeRows(rowsPath(folder), rows)

export async function createBatchFolder(folder: string, rows: BatchRows): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 })
  await writeFile(ledgerPath(folder), '', { mode: 0o600 })
  await saveBatchRows(folder, rows)
}

export async function openBatchFolder(path: string, ledgerLength?: number): Promise<BatchFolder | DamagedFolder> {
  const ledger = await Ledger.open(ledgerPath(path), ledgerLength)
  const stored = await readRows(rowsPath(path), basename(path)).catch(messageOf)
  if (typeof stored === 'string') {
    const rows = ledger.entries.flatMap((entry) => (entry.mark ? [{ mark: entry.mark, entry }] : []))
    return { damage: stored, rows, hasLostRows: ledger.damage !== null || rows.length < ledger.entries.length }
  }
  if (ledger.damage === null) return { ...stored, path, ledger }
  const rows = stored.rows
    .filter(({ problems, leftOut }) => problems.length === 0 && !leftOut)
    .map(({ number, mark }) => ({ mark, entry: ledger.get(number), isInDoubt: true }))
  return { damage: ledger.damage, record: stored.record, rows, hasLostRows: false }
}
