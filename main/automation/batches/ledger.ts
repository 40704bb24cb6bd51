import { closeSync, fdatasyncSync, ftruncateSync, openSync, readFileSync, writeFileSync, writeSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { messageOf, WheelhouseError } from '#shared/errors'
import { RunId } from '#shared/model/runs'
import { Write } from '#shared/model/runs/writes'
import { RowMark } from './rows/row-identity.ts'

export const RowEnding = z.object({
  status: z.enum(['succeeded', 'failed', 'stopped']),
  result: z.string().nullable(),
  error: z.string().nullable(),
  downloads: z.array(z.string()),
  read: z.record(z.string(), z.string()).optional(),
  verified: z.boolean().default(false),
  skips: z.int().default(0),
})
export type RowEnding = z.infer<typeof RowEnding>

/** A row gets an entry when its run starts, when that run is cut off, and when it has ended for good. */
export const LedgerEntry = z.object({
  row: z.int(),
  runId: RunId,
  ending: RowEnding.nullable(),
  /** The writes of all the row's tries so far, since their runs may be deleted. */
  writes: z.array(Write).default([]),
  /** Counts the row's tries through all batches, so that the last is known whatever the clock says. */
  attempt: z.int().default(1),
  at: z.iso.datetime().optional(),
  /** Identifies the row even if rows.json is lost. Release 0.1.0 wrote none. */
  mark: RowMark.optional(),
})
export type LedgerEntry = z.infer<typeof LedgerEntry>

function parseLine(line: string): LedgerEntry | undefined {
  try {
    return LedgerEntry.parse(JSON.parse(line))
  } catch {
    return undefined
  }
}

/** Which rows of a batch have had a run, one JSON line an entry. Its version is that of the batch beside it. */
export class Ledger {
  /** Why the ledger is damaged, or null. If it is, the entries are only those that could still be read. */
  readonly damage: string | null
  readonly #path: string
  readonly #latest: Map<number, LedgerEntry>
  #length: number

  private constructor(path: string, entries: LedgerEntry[], length: number, isWhole: boolean) {
    this.damage = isWhole ? null : `${path} is damaged, so it is not known which rows are done.`
    this.#length = length
    this.#path = path
    this.#latest = new Map(entries.map((entry) => [entry.row, entry]))
  }

  /** `leastLength` is a length that the file is known to have had, which shows whether it has been cut short. */
  static async open(path: string, leastLength = 0): Promise<Ledger> {
    const bytes = await readFile(path).catch(() => null)
    if (!bytes) return new Ledger(path, [], 0, false)
    const end = bytes.lastIndexOf('\n') + 1
    const lines = bytes.toString('utf8', 0, end).split('\n').slice(0, -1)
    const entries = lines.flatMap((line) => parseLine(line) ?? [])
    // A line that a crash cut off can go: a start led to no action, and an ending is still in its run's journal.
    const rest = bytes.toString('utf8', end)
    const isCutLine = '{"row":'.startsWith(rest.slice(0, 7)) && !rest.includes('\0')
    const isWhole = entries.length === lines.length && end >= leastLength && (isCutLine || leastLength > 0)
    return new Ledger(path, entries, end, isWhole)
  }

  /** The length of the ledger's complete lines, in bytes. */
  get length(): number {
    return this.#length
  }

  /** The latest entry of each row. */
  get entries(): LedgerEntry[] {
    return [...this.#latest.values()]
  }

  get(row: number): LedgerEntry | undefined {
    return this.#latest.get(row)
  }

  /** By `"name":"digest"`. They are of one length, so each is overwritten where it stands. */
  replaceDigests(replacements: Map<string, string>): void {
    const text = readFileSync(this.#path, 'utf8')
    const replaced = text.replace(/"[^"\n]+":"[\w-]{22}"/g, (pair) => replacements.get(pair) ?? pair)
    if (replaced !== text) writeFileSync(this.#path, replaced, { flag: 'r+', flush: true })
  }

  /** Blocks until the entry is on the disk, so that a run which has just started cannot act before that. */
  add(entry: LedgerEntry): void {
    const line = Buffer.from(`${JSON.stringify(entry)}\n`)
    const file = openSync(this.#path, 'r+')
    try {
      // First removes any partial line that a full disk has left.
      ftruncateSync(file, this.#length)
      if (writeSync(file, line, 0, line.length, this.#length) < line.length) throw new Error('The disk is full.')
      fdatasyncSync(file)
    } catch (cause) {
      throw new WheelhouseError('failed', `Could not save ${this.#path}: ${messageOf(cause)}`, { cause })
    } finally {
      closeSync(file)
    }
    this.#length += line.length
    this.#latest.set(entry.row, entry)
  }
}
