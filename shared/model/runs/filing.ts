/** What steps that filter a list or write a file note in the journal, and how that reads. */

import { z } from 'zod'
import { amount } from '../../text/format.ts'
import { Memo } from '../memory.ts'
import { Place } from '../places.ts'
import { Download } from '../runs.ts'

/** A step has filtered its list. */
export const Picked = Place.extend({
  type: z.literal('picked'),
  total: z.int(),
  /** How many of them match `filter`, which is in words. Those that are not among `indexes` are not new. */
  matched: z.int(),
  filter: z.string().optional(),
  /** Of the items that it takes. */
  indexes: z.array(z.int()),
  /** To be remembered once the item of that index has been done. */
  memos: z.array(Memo.extend({ index: z.int() })),
})
export type Picked = z.infer<typeof Picked>

/** A step has written rows, or has come to know why it does not. */
export const Filed = Place.extend({
  type: z.literal('filed'),
  path: z.string(),
  sheet: z.string().optional(),
  /** `held`: they replace the file's rows when the routine has finished. */
  outcome: z.enum(['added', 'replaced', 'held', 'rehearsed', 'empty']),
  rows: z.int(),
  /** Those among them that an earlier try had added. */
  addedBefore: z.int().optional(),
  /** The file was in use. They go in once it is free, and until then are in this copy. */
  waitsIn: z.string().optional(),
  /** Those in which its rows can now be seen. */
  files: z.array(Download).optional(),
  /** Some cells say that a secret stood there. */
  hasHidden: z.boolean().optional(),
})
export type Filed = z.infer<typeof Filed>

export function pickedInWords({ total, matched, filter, indexes }: Picked): string {
  if (total === 0) return 'The list is empty.'
  const all = total === 1 ? 'the one item' : `the ${amount(total, 'item')}`
  if (matched === 0) return `Nothing matches the filter: ${filter}. It was tried on ${all}.`
  const old = matched - indexes.length
  return [
    filter && `${matched} of ${amount(total, 'item')} ${matched === 1 ? 'matches' : 'match'} the filter.`,
    indexes.length === 0 && 'Nothing is new.',
    old > 0 && `${amount(old, 'item')} ${old === 1 ? 'was' : 'were'} done before.`,
    !filter && old === 0 && `${total === 1 ? 'The item is' : `All ${total} items are`} new.`,
  ]
    .filter(Boolean)
    .join(' ')
}

const nameOf = (path: string): string => path.split(/[\\/]/).at(-1) ?? path

export function filedInWords({ path, sheet, outcome, rows, addedBefore = 0, waitsIn, hasHidden }: Filed): string {
  const target = `${sheet ? `the sheet "${sheet}" of ` : ''}${nameOf(path)}`
  const fresh = amount(rows - addedBefore, 'row')
  const done = {
    added: `Added ${fresh} to ${target}.`,
    replaced: `Wrote ${fresh} to ${target}.`,
    held: `Kept ${fresh} for ${target}, which is written when the routine has finished.`,
    rehearsed: `A real run would write ${fresh} to ${target}.`,
    empty: `There are no rows, so ${nameOf(path)} is left as it is.`,
  }[outcome]
  return [
    waitsIn
      ? `${nameOf(path)} is open in another program, or read-only. Wheelhouse writes ${fresh} to it once it is free. Until then, see ${nameOf(waitsIn)} beside it.`
      : done,
    addedBefore > 0 && `An earlier try had added ${amount(addedBefore, 'row')} already.`,
    hasHidden && 'Some cells held a secret, which is left out.',
  ]
    .filter(Boolean)
    .join(' ')
}
