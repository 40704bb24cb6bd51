import { closeSync, fdatasyncSync, ftruncateSync, openSync, writeSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { z } from 'zod'
import { messageOf, WheelhouseError } from '#shared/errors'
import { RunId } from '#shared/runs'
import { Write } from '#shared/writes'

export const RowEnding = z.object({
  status: z.enum(['succeeded', 'failed', 'stopped']),
  result: z.string().nullable(),
  error: z.string().nullable(),
  downloads: z.array(z.string()),
  verified: z.boolean().default(false),
  skips: z.int().default(0),
})
export type RowEnding = z.infer<typeof RowEnding>

/** A row gets an entry when its run starts, when that run is cut off, and when it has ended for good. */
const Entry = z.object({
  row: z.int(),
  runId: RunId,
  ending: RowEnding.nullable(),
  /** Of all its tries so far, since their runs may be deleted. */
  writes: z.array(Write).default([]),
})
export type Entry = z.infer<typeof Entry>

/** Which rows of a batch have had a run, one JSON line an entry. Its version is that of the batch beside it. */
export class Ledger {
  readonly #path: string
  readonly #latest: Map<number, Entry>
  /** That of its whole lines, in bytes. */
  #length: number

  private constructor(path: string, entries: Entry[], length: number) {
    this.#length = length
    this.#path = path
    this.#latest = new Map(entries.map((entry) => [entry.row, entry]))
  }

  static async open(path: string): Promise<Ledger> {
    try {
      const bytes = await readFile(path)
      // A line that a crash cut off can go: a start led to no action, and an ending is still in its run's journal.
      const end = bytes.lastIndexOf('\n') + 1
      const lines = bytes.toString('utf8', 0, end).split('\n').slice(0, -1)
      return new Ledger(
        path,
        lines.map((line) => Entry.parse(JSON.parse(line))),
        end,
      )
    } catch (cause) {
      throw new WheelhouseError('failed', `${path} is damaged, so it is not known which rows are done.`, { cause })
    }
  }

  get(row: number): Entry | undefined {
    return this.#latest.get(row)
  }

  /** It blocks until the entry is on the disk, so that a run which has just started cannot act before that. */
  add(entry: Entry): void {
    const line = Buffer.from(`${JSON.stringify(entry)}\n`)
    const file = openSync(this.#path, 'r+')
    try {
      // Whatever a full disk left of the line before goes first.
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
