/**
 * Puts rows into files, each row once, whatever crashes. Rows are noted in a ledger with the draft that holds them, before
 * that takes the file's place. So while the draft exists they are still to be written, and once it is gone they have been.
 */

import { existsSync } from 'node:fs'
import { mkdir, realpath } from 'node:fs/promises'
import { basename, dirname, join, parse, win32 } from 'node:path'
import { z } from 'zod'
import { groupBy } from '#main/base/group-by'
import { SerialQueue } from '#main/base/queues'
import { Document, type Format } from '#main/base/store/document'
import { erase, move } from '#main/base/store/files'
import type { Log } from '#main/base/store/log'
import { edited, isInUse, isRefusal, readIfThere, writeDraft } from './files-on-disk.ts'
import { Receipt, reckon, type Sender } from './receipts.ts'
import { Edit } from './table.ts'

const LOOK_EVERY_MS = 3000
const LEDGER_FILE = 'spreadsheets.json'
/** In the data folder. */
const RESTORED_ROWS = join('files', 'Restored rows')

const Waiting = Edit.extend({ path: z.string(), draft: z.string().optional(), isRestored: z.literal(true).optional() })
type Waiting = z.infer<typeof Waiting>

const Ledger = z.object({ waiting: z.array(Waiting), receipts: z.array(Receipt) })
type Ledger = z.infer<typeof Ledger>

const LEDGER: Format<Ledger> = {
  version: 1,
  schema: Ledger,
  initial: { waiting: [], receipts: [] },
  remedy: 'Move it away. Rows that were waiting for a file are in a copy beside that file.',
}

export interface Delivery {
  /** How many rows an earlier try had added, and so were left out. */
  addedBefore: number
  /** The file is in use. The rows go in once it is free, and until then this file shows them. */
  waitsIn?: string
}

function copyPathOf(path: string): string {
  const { dir, name, ext } = parse(path)
  return join(dir, `${name} (waiting rows)${ext}`)
}

/** For a backup that has been unpacked. Its rows may have gone in since, or be for a file on another computer. */
export async function markAsRestored(folder: string): Promise<void> {
  const ledger = await Document.openAtStart(join(folder, LEDGER_FILE), LEDGER)
  if (ledger.damage || ledger.data.waiting.length === 0) return
  await ledger.update(({ waiting, receipts }) => ({
    waiting: waiting.map(({ draft: _draft, ...rows }) => ({ ...rows, isRestored: true })),
    receipts,
  }))
}

/** Restored rows go on waiting only if the copy beside their file shows that they still do. Others get a file of their own. */
async function sortRestored(ledger: Document<Ledger>, dataFolder: string): Promise<void> {
  const restored = ledger.damage ? [] : ledger.data.waiting.filter(({ isRestored }) => isRestored)
  if (restored.length === 0) return
  const targets = new Map<string, string>()
  for (const [path, edits] of groupBy(restored, (each) => each.path)) {
    const copy = copyPathOf(path)
    const isWaiting = await readIfThere(copy)
      .then(async (present) => present?.equals(await edited(copy, undefined, edits)))
      .catch(() => false)
    // The path may be another system's.
    const name = `${targets.size + 1} ${win32.basename(path)}`
    if (!isWaiting) await mkdir(join(dataFolder, RESTORED_ROWS), { recursive: true })
    targets.set(path, isWaiting ? path : join(dataFolder, RESTORED_ROWS, name))
  }
  await ledger.update(({ waiting, receipts }) => ({
    waiting: waiting.map(({ isRestored: _isRestored, ...rows }) => ({
      ...rows,
      path: targets.get(rows.path) ?? rows.path,
    })),
    receipts,
  }))
}

/** The one writer of a data folder's spreadsheets, so that runs take turns. */
export class SpreadsheetWriter {
  readonly #ledger: Document<Ledger>
  readonly #log: Log
  readonly #warnedOf = new Set<string>()
  readonly #turns = new SerialQueue()
  readonly #timer: NodeJS.Timeout

  private constructor(ledger: Document<Ledger>, log: Log) {
    this.#ledger = ledger
    this.#log = log
    this.#catchUp()
    this.#timer = setInterval(() => this.#catchUp(), LOOK_EVERY_MS).unref()
  }

  static async open(dataFolder: string, log: Log): Promise<SpreadsheetWriter> {
    const ledger = await Document.openAtStart(join(dataFolder, LEDGER_FILE), LEDGER)
    await sortRestored(ledger, dataFolder)
    return new SpreadsheetWriter(ledger, log)
  }

  /** With a sender, it leaves out the rows that an unfinished try has added. If it rejects, nothing has changed. */
  write(wanted: string, edit: Edit, sender?: Sender): Promise<Delivery> {
    return this.#turns.add(async () => {
      await mkdir(dirname(wanted), { recursive: true })
      const path = await realpath(wanted).catch(async () => join(await realpath(dirname(wanted)), basename(wanted)))
      await this.#settleDrafts()
      const { receipts: all, waiting } = this.#ledger.data
      // What was added to a file that has gone since is gone too.
      const isThere = existsSync(path) || waiting.some((each) => each.path === path)
      const known = isThere ? all : all.filter((each) => each.path !== path)
      const { receipts, edit: left } = sender ? reckon(known, sender, path, edit) : { receipts: known, edit }
      const { rows } = left.table
      const more = rows.length > 0 ? [{ ...left, path }] : []
      const isWritten = await this.#deliver(path, more, receipts)
      return { addedBefore: edit.table.rows.length - rows.length, ...(!isWritten && { waitsIn: copyPathOf(path) }) }
    })
  }

  /** Their rows may be added again from now on. */
  dropReceipts(isDone: (receipt: Receipt) => boolean): Promise<void> {
    return this.#turns.add(async () => {
      if (!this.#ledger.damage && this.#ledger.data.receipts.some(isDone))
        await this.#ledger.update((ledger) => ({
          ...ledger,
          receipts: ledger.receipts.filter((each) => !isDone(each)),
        }))
    })
  }

  async close(): Promise<void> {
    clearInterval(this.#timer)
    await this.#turns.settled
  }

  #catchUp(): void {
    for (const path of new Set(this.#ledger.damage ? [] : this.#ledger.data.waiting.map((each) => each.path)))
      this.#turns
        .add(async () => (await isInUse(path)) || this.#deliver(path))
        .catch((error: unknown) => this.#warn(error, path))
  }

  /** Writes all that waits for the file, and `more`. False if they have to go on waiting. */
  async #deliver(path: string, more: Waiting[] = [], receipts?: Receipt[]): Promise<boolean> {
    await this.#settleDrafts()
    const before = this.#ledger.data
    const earlier = before.waiting.filter((each) => each.path === path)
    const edits = [...earlier, ...more]
    const note = (draft?: string): Promise<void> =>
      this.#ledger.update(() => ({
        waiting: [...before.waiting.filter((each) => each.path !== path), ...edits.map((each) => ({ ...each, draft }))],
        receipts: receipts ?? before.receipts,
      }))
    if (edits.length === 0) return note().then(() => true)

    // The edit is tried in any case, so that rows which can never go in are refused while their run can say so.
    const present = await readIfThere(path).catch((error: unknown) => (isRefusal(error) ? null : Promise.reject(error)))
    const bytes = await edited(path, present ?? undefined, edits)
    const isWritten = present !== null && !(await isInUse(path)) && (await this.#swap(path, bytes, note))
    await (isWritten ? this.#settleDrafts() : note())
    await this.#showWaiting(path, earlier, isWritten ? [] : edits).catch((error: unknown) => this.#warn(error, path))
    return isWritten
  }

  /** False if the system refuses it, because a program has the file open. */
  async #swap(path: string, bytes: Buffer, note: (draft: string) => Promise<void>): Promise<boolean> {
    const before = this.#ledger.data
    const draft = await writeDraft(path, bytes)
    try {
      await note(draft)
      await move(draft, path)
      return true
    } catch (error) {
      if (this.#ledger.data !== before) await this.#ledger.update(() => before)
      await erase(draft)
      if (isRefusal(error)) return false
      throw error
    }
  }

  /** Once for each file, since it is tried every few seconds. */
  #warn(error: unknown, path: string): void {
    if (!this.#warnedOf.has(path)) this.#log.warn({ err: error, path }, 'Rows that wait could not be written')
    this.#warnedOf.add(path)
  }

  /** Keeps the copy beside the file up to date, unless the operator has it open or has changed it. The ledger has its rows. */
  async #showWaiting(path: string, shown: Edit[], edits: Edit[]): Promise<void> {
    const copy = copyPathOf(path)
    if (shown.length + edits.length === 0 || (await isInUse(copy))) return
    const present = await readIfThere(copy)
    if (present && !present.equals(await edited(copy, undefined, shown))) return
    if (edits.length === 0) await erase(copy)
    else await move(await writeDraft(copy, await edited(copy, undefined, edits)), copy)
  }

  /** Rows whose draft is gone have been written. The others were cut off before that, and wait again. */
  async #settleDrafts(): Promise<void> {
    const drafts = this.#ledger.data.waiting.flatMap(({ draft }) => draft ?? [])
    if (drafts.length === 0) return
    await this.#ledger.update(({ waiting, receipts }) => ({
      waiting: waiting.flatMap(({ draft, ...rows }) => (draft === undefined || existsSync(draft) ? rows : [])),
      receipts,
    }))
    await Promise.all(drafts.map(erase))
  }
}
