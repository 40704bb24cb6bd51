import { appendFileSync, closeSync, mkdirSync, openSync } from 'node:fs'
import { readFile, truncate } from 'node:fs/promises'
import { join } from 'node:path'
import { Changes } from '#main/browser/changes'
import type { Redactor } from '#main/vault/redactor'
import { messageOf, WheelhouseError } from '#shared/errors'
import { RunEvent, type RunHappening } from '#shared/events'

const pathIn = (folder: string): string => join(folder, 'journal.jsonl')

const isLast = (event: RunEvent): boolean => event.type === 'state' && event.state.phase === 'finished'

/** A line with no end was being written when the engine died, and is no event. */
async function readWholeLines(folder: string): Promise<Buffer> {
  const bytes = await readFile(pathIn(folder))
  return bytes.subarray(0, bytes.lastIndexOf('\n') + 1)
}

export async function readJournal(folder: string): Promise<RunEvent[]> {
  try {
    const lines = (await readWholeLines(folder)).toString().split('\n').slice(0, -1)
    return lines.map((line) => RunEvent.parse(JSON.parse(line)))
  } catch (error) {
    const cause =
      error instanceof Error && 'code' in error ? messageOf(error) : 'it is damaged, or from a newer Wheelhouse'
    throw new WheelhouseError('failed', `Could not read ${pathIn(folder)}: ${cause}.`, { cause: error })
  }
}

/** Adds the last event to a journal that a dead engine left open. */
export async function sealJournal(folder: string, last: RunEvent): Promise<void> {
  await truncate(pathIn(folder), (await readWholeLines(folder)).length)
  appendFileSync(pathIn(folder), `${JSON.stringify(last)}\n`)
}

/** A live run's events, one JSON line each. Nothing gets in without passing the redactor. */
export class Journal {
  readonly events: RunEvent[] = []
  readonly #file: number
  readonly #redactor: Redactor
  readonly #changes = new Changes()

  constructor(folder: string, redactor: Redactor) {
    mkdirSync(folder, { recursive: true })
    this.#file = openSync(pathIn(folder), 'a', 0o600)
    this.#redactor = redactor
  }

  /** Synchronous, so that an intent has left the process before its action starts. Watchers hear even if that fails. */
  append(happening: RunHappening): void {
    const event = { ...this.#redactor.json(happening), at: Date.now() }
    this.events.push(event)
    this.#changes.notify()
    try {
      appendFileSync(this.#file, `${JSON.stringify(event)}\n`)
    } catch (error) {
      throw new WheelhouseError('failed', `Could not write the run's journal: ${messageOf(error)}`, { cause: error })
    } finally {
      if (isLast(event)) closeSync(this.#file)
    }
  }

  /** From the first event to the last, in batches. */
  async *follow(signal: AbortSignal): AsyncGenerator<RunEvent[], void> {
    let sent = 0
    for await (const count of this.#changes.follow(() => this.events.length, signal)) {
      const batch = this.events.slice(sent, count)
      sent = count
      yield batch
      if (batch.some(isLast)) return
    }
  }
}
