/** The journal of a run that is not live. */

import { appendFile, readFile, truncate } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { parseJson } from '#main/base/json'
import { replaceFile } from '#main/base/store/files'
import type { Scrub } from '#main/secrets/scrub'
import { messageOf, WheelhouseError } from '#shared/errors'
import { JOURNAL_VERSION, type RunEvent, RunHappening } from '#shared/model/runs/events'
import { upgradedLines } from './journal-upgrade.ts'
import { asStored } from './sealed-messages.ts'

const Newer = z.object({ type: z.literal('created'), version: z.int().gt(JOURNAL_VERSION) })
const Timed = z.object({ at: z.number() })

export const journalPath = (folder: string): string => join(folder, 'journal.jsonl')

export const linesOf = (events: RunEvent[]): string =>
  events.map((event) => `${JSON.stringify(asStored(event))}\n`).join('')

/** A file's name was checked for secrets when it was made, and its path must stay true even if a username is part of it. */
export const withoutSecrets = <Event extends RunHappening>(event: Event, hide: Scrub): Event =>
  event.type === 'download' || event.type === 'kept' || event.type === 'filed' ? event : hide(event)

export interface StoredJournal {
  /** A line that is damaged stands here as a notice that says so. */
  events: RunEvent[]
  isDamaged: boolean
  /** The length of its whole lines, if a line with no end follows them. */
  tornAt: number | null
}

/** As `RunEvent` would, but without the merging of an intersection, which is most of its cost. */
function eventOf(line: unknown): RunEvent | undefined {
  const [{ data: happening }, { data: time }] = [RunHappening.safeParse(line), Timed.safeParse(line)]
  return happening && time && Object.assign(happening, time)
}

export async function readJournal(folder: string): Promise<StoredJournal> {
  const path = journalPath(folder)
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new WheelhouseError('failed', `Could not read ${path}: ${messageOf(error)}`, { cause: error })
  })
  const end = bytes.lastIndexOf('\n') + 1
  const lines = bytes.subarray(0, end).toString().split('\n').slice(0, -1).map(parseJson)
  if (Newer.safeParse(lines[0]).success)
    throw new WheelhouseError(
      'failed',
      `${path} was written by a newer Wheelhouse. Update Wheelhouse to open this run.`,
    )

  const journal: StoredJournal = { events: [], isDamaged: false, tornAt: end < bytes.length ? end : null }
  for (const [index, line] of upgradedLines(lines).entries()) {
    const event = eventOf(line)
    const at = journal.events.at(-1)?.at ?? 0
    journal.events.push(event ?? { type: 'notice', text: `Line ${index + 1} of ${path} is damaged.`, at })
    journal.isDamaged ||= !event
  }
  return journal
}

/** Adds to a journal that was left open, in place of the line that was being written then. */
export async function extendJournal(folder: string, { tornAt }: StoredJournal, events: RunEvent[]): Promise<void> {
  if (tornAt !== null) await truncate(journalPath(folder), tornAt)
  await appendFile(journalPath(folder), linesOf(events))
}

/** Line by line, so that a damaged one stays as damaged as it was. */
export async function scrubJournal(folder: string, scrub: Scrub): Promise<void> {
  const text = await readFile(journalPath(folder), 'utf8')
  const written = text.split('\n')
  const parsed = upgradedLines(written.map(parseJson))
  const lines = written.map((line, index) => {
    const event = eventOf(parsed[index])
    return event ? JSON.stringify(withoutSecrets(event, scrub)) : scrub(line)
  })
  await replaceFile(journalPath(folder), lines.join('\n'))
}
