/** A row is known by a digest of each of its values, so that what remembers it holds none of them. */

import { createHash } from 'node:crypto'
import { z } from 'zod'
import { readDate } from '#main/values/dates'
import type { ParameterValues } from '#shared/model/routines'
import { foldName } from '#shared/text/names'
import { isSealed, keyIdOf } from '#shared/secrets'
import { readNumber } from '#shared/text/numbers'

/** The digest of each value, by its input's name in lower case. */
export const Identity = z.record(z.string(), z.string())
export type Identity = z.infer<typeof Identity>

const DIGEST_LENGTH = 22
const ISO_DAY = /^\d{4}-\d\d-\d\d$/
const DATE_IN_FIGURES = /^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})$/
const NUMBER_WITH_SEPARATORS = /^[-−]?\d+(?:[.,'’\s]\d+)+$/

/** A spreadsheet that saves a mended file writes 19.90 as 19.9, and a date in its own way, in a column of text too. */
function oneSpelling(text: string): string {
  if (ISO_DAY.test(text)) return text
  const date = DATE_IN_FIGURES.test(text) && readDate(text, { now: new Date() })
  if (date && 'day' in date) return date.day
  const amount = NUMBER_WITH_SEPARATORS.test(text) && readNumber(text)
  return amount && 'number' in amount ? amount.number.replace(/\.0*$|(?<=\.\d*[1-9])0+$/, '') : text
}

/** The digest of a sealed value names its key, since under another key the same value has another digest. */
export function digestOfCell(value: string): string {
  const digest = createHash('sha256').update(oneSpelling(value.trim().normalize())).digest('base64url')
  return (isSealed(value) ? `${keyIdOf(value)}:${digest}` : digest).slice(0, DIGEST_LENGTH)
}

export const keyOfDigest = (digest: string): string | undefined => /^(.*):/.exec(digest)?.[1]

export const identityOf = (values: ParameterValues): Identity =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [foldName(name), digestOfCell(value)]))

/** The same input, as the earlier rows and the new rows name it. */
export type InputPair = [earlier: string, now: string]

/**
 * The inputs by which rows of two versions of a routine are compared. One that was added or removed does not count, and
 * one that was renamed is known by its values. Null if the rows can have nothing in common.
 */
export function pairInputs(earlier: Identity[], now: Identity[]): InputPair[] | null {
  const [namesThen = [], namesNow = []] = [earlier, now].map(([first = {}]) => Object.keys(first))
  const pairs = namesNow.filter((name) => namesThen.includes(name)).map((name): InputPair => [name, name])
  const gone = new Set(namesThen.filter((name) => !namesNow.includes(name)))
  const added = new Set(namesNow.filter((name) => !namesThen.includes(name)))
  const renames = [...gone].flatMap((from) => {
    const digests = new Set(earlier.map((identity) => identity[from]))
    return [...added].map((to) => ({ from, to, shared: now.filter((identity) => digests.has(identity[to])).length }))
  })
  for (const { from, to, shared } of renames.sort((a, b) => b.shared - a.shared)) {
    if (shared === 0 || !gone.has(from) || !added.has(to)) continue
    pairs.push([from, to])
    gone.delete(from)
    added.delete(to)
  }
  return pairs.length === 0 || (gone.size > 0 && added.size > 0) ? null : pairs
}

export const RowMark = z.object({
  /** A row that comes again in a later batch has the same id there, and so is done once. */
  id: z.string(),
  identity: Identity,
  /** The row's identities before it was corrected, which its file may still have. */
  former: z.array(Identity).default([]),
  /** The id of the finished row that it does again. */
  replaces: z.string().optional(),
})
export type RowMark = z.infer<typeof RowMark>
