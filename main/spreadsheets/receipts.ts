/** Which rows have been added by runs that did not succeed, so that the next try at the same work leaves them out. */

import { z } from 'zod'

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
  /** A digest of each row. */
  rows: z.array(z.string()),
  at: z.number(),
})
export type Receipt = z.infer<typeof Receipt>

export interface Sender extends Pick<Receipt, 'routineId' | 'work' | 'runId' | 'place' | 'rows'> {
  /** The rows of a run that is under way are its own, however much they look like another's. */
  isLive: (runId: string) => boolean
}

/** The receipts once the sender has its own, and for each of its rows, whether it is still to be added. */
export function withReceipt(
  known: Receipt[],
  { isLive, ...sender }: Sender,
  target: Pick<Receipt, 'path' | 'sheet'>,
): { receipts: Receipt[]; isNew: boolean[] } {
  const own = { ...sender, ...target, at: Date.now() }
  const receipts = known.filter(({ at }) => own.at - at < KEPT_MS).map((each) => ({ ...each, rows: [...each.rows] }))
  const unfinished = receipts
    .filter(({ work, path, sheet }) => work === own.work && path === own.path && sheet === own.sheet)
    .filter(({ runId, place }) => (runId === own.runId ? place === own.place : !isLive(runId)))
  // Each row of theirs stands for one of the sender's, which takes it over.
  const isNew = own.rows.map((row) => {
    const holder = unfinished.find(({ rows }) => rows.includes(row))
    holder?.rows.splice(holder.rows.indexOf(row), 1)
    return !holder
  })
  return { receipts: [...receipts.filter(({ rows }) => rows.length > 0), own], isNew }
}
