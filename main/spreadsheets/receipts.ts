/** Which rows have gone into which file, where a later run must know: after a run that did not succeed, and within a batch. */

import { z } from 'zod'
import type { Edit } from './table.ts'

const KEPT_MS = 90 * 24 * 3600 * 1000

export const Receipt = z.object({
  routineId: z.string().optional(),
  /** The same for all runs that do the same work. */
  work: z.string(),
  runId: z.string(),
  /** The key of the step's place in its run. */
  place: z.string(),
  path: z.string(),
  sheet: z.string().optional(),
  /** A digest of each row that was added. */
  rows: z.array(z.string()),
  at: z.number(),
})
export type Receipt = z.infer<typeof Receipt>

export interface Sender extends Pick<Receipt, 'routineId' | 'work' | 'runId' | 'place' | 'rows'> {
  /** The rows of a run that is under way are its own, however much they look like another's. */
  isLive: (runId: string) => boolean
}

/** The receipts once the sender has its own, and what is left to do of its edit. */
interface Reckoning {
  receipts: Receipt[]
  edit: Edit
}

const withRows = (edit: Edit, rows: Edit['table']['rows']): Edit => ({ ...edit, table: { ...edit.table, rows } })

/** The first run of the work replaces the rows, and the others add theirs. */
function replacing(own: Receipt, alike: Receipt[], edit: Edit): Reckoning {
  if (alike.some(({ runId }) => runId === own.runId)) return { receipts: alike, edit: withRows(edit, []) }
  return { receipts: [own], edit: alike.length > 0 ? { ...edit, mode: 'append' } : edit }
}

/** Each row that an unfinished try has added stands for one of the sender's, which takes it over. */
function appending(own: Receipt, alike: Receipt[], edit: Edit, isLive: Sender['isLive']): Reckoning {
  const receipts = structuredClone(alike)
  const unfinished = receipts.filter(({ runId, place }) => (runId === own.runId ? place === own.place : !isLive(runId)))
  const rows = edit.table.rows.filter((_, index) => {
    const digest = own.rows[index] ?? ''
    const holder = unfinished.find((each) => each.rows.includes(digest))
    holder?.rows.splice(holder.rows.indexOf(digest), 1)
    return !holder
  })
  return { receipts: [...receipts.filter((each) => each.rows.length > 0), own], edit: withRows(edit, rows) }
}

export function reckon(known: Receipt[], { isLive, ...sender }: Sender, path: string, edit: Edit): Reckoning {
  const own = { ...sender, path, sheet: edit.sheet, at: Date.now() }
  const isAlike = (each: Receipt): boolean => each.work === own.work && each.path === path && each.sheet === own.sheet
  const recent = known.filter(({ at }) => own.at - at < KEPT_MS)
  const left = (edit.mode === 'replace' ? replacing : appending)(own, recent.filter(isAlike), edit, isLive)
  return { ...left, receipts: [...recent.filter((each) => !isAlike(each)), ...left.receipts] }
}
