/** Compares writes: is this one the write that was taught, a repeat of an earlier one, or its confirmation? */

import {
  isSameKind,
  type SentValue,
  type TaughtWrite,
  type Write,
  type WriteKind,
  type WriteRequest,
} from '#shared/model/runs/writes'
import { originOf, withoutQuery } from '#shared/text/address'
import { segmentsOf } from './addresses.ts'

/** A field that only says yes. */
const FLAG = /^(yes|true|on|1|confirm\w*)$/i

const bare = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase()

/** What may rightly differ between one run of a routine and the next. */
export interface Variables {
  /** The values of the routine's inputs, and whatever else it has typed. */
  values: string[]
  pageUrl: string
}

/** A name may stand where an id would, as in `/teams/support/add`. The last part says what is done, unless it was given. */
export function isLikePath(taught: string, path: string, { values, pageUrl }: Variables): boolean {
  const [before, now] = [taught.split('/'), path.split('/')]
  const [given, onPage] = [values.map(bare).filter(Boolean), segmentsOf(pageUrl)]
  const isVariable = (segment: string, index: number): boolean =>
    given.includes(bare(segment)) || (index < now.length - 1 && (segment === '*' || onPage.includes(segment)))
  return (
    before.length === now.length &&
    now.every((segment, index) => segment === before[index] || before[index] === '*' || isVariable(segment, index))
  )
}

export function isAsTaught(taught: TaughtWrite, kind: WriteKind, variables: Variables): boolean {
  const origin = taught.origin ?? originOf(variables.pageUrl)
  return isSameKind({ ...taught, origin, path: kind.path }, kind) && isLikePath(taught.path, kind.path, variables)
}

/** Records a write as taught. An error reply is not recorded, even if the operator said that the write went through. */
export function taughtBy({ kind, page, reply }: Pick<Write, 'kind' | 'page' | 'reply'>): TaughtWrite {
  const isPattern = reply !== undefined && (reply.status ?? 0) < 400
  return {
    ...kind,
    origin: kind.origin === originOf(page) ? undefined : kind.origin,
    reply: isPattern ? reply : undefined,
  }
}

export function distinct(writes: TaughtWrite[]): TaughtWrite[] {
  const keyOf = ({ method, origin, path, operation }: TaughtWrite): string =>
    JSON.stringify([method, origin, path, operation])
  return [...new Map(writes.map((write) => [keyOf(write), write])).values()]
}

const sentText = ({ value, raw }: SentValue): string => raw ?? value
const significant = ({ values }: WriteRequest): SentValue[] => values.filter(({ isFolded }) => !isFolded)
const pathOf = ({ url }: WriteRequest): string => withoutQuery(url)

function holdsAll(whole: WriteRequest, values: SentValue[]): boolean {
  const held = new Set(whole.values.map(sentText))
  return values.every((value) => held.has(sentText(value)))
}

/**
 * Whether a write repeats an earlier one. Only what the run entered is compared, since a page may add an id or a time
 * to each try.
 */
export function isRepeat(earlier: WriteRequest, now: WriteRequest): boolean {
  if (!isSameKind(earlier.kind, now.kind) || pathOf(earlier) !== pathOf(now)) return false
  const changed = (write: WriteRequest): SentValue[] => significant(write).filter(({ isChanged }) => isChanged)
  const compared = changed(earlier).length > 0 && changed(now).length > 0 ? changed : significant
  // A text that the first try has added to is longer at the second.
  const lacking = (write: WriteRequest, other: WriteRequest): SentValue[] =>
    compared(write).filter(({ added }) => !added || !other.values.some((value) => value.added === added))
  return holdsAll(now, lacking(earlier, now)) && holdsAll(earlier, lacking(now, earlier))
}

/** Many sites answer a deletion with a page that asks again, and whose button sends the same once more with a yes. */
export function isConfirmation(first: Write, now: WriteRequest): boolean {
  const isPlainAnswer = first.outcome === 'accepted' && first.reply?.status === 200 && !first.reply.shape
  const isOwnPage = withoutQuery(now.page) === pathOf(first)
  if (!isPlainAnswer || !isOwnPage || pathOf(first) !== pathOf(now) || now.method === 'GET') return false
  const added = significant(now).filter((value) => !holdsAll(first, [value]))
  const isFurther = added.length > 0 || first.method === 'GET'
  return (
    isFurther &&
    first.kind.operation === now.kind.operation &&
    added.every((value) => !value.isChanged && FLAG.test(sentText(value)))
  )
}

/** Whether two writes are of one kind and went to one address, so that the later replaces a refused earlier one. */
export const isSameAddress = (one: WriteRequest, other: WriteRequest): boolean =>
  isSameKind(one.kind, other.kind) && pathOf(one) === pathOf(other)
