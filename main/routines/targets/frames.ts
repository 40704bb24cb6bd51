import { unlessGone } from '#main/browser/errors'
import { textMatcher } from '#main/browser/in-page/match/wording'
import { searchableDocuments, shownDocuments } from '#main/browser/locate'
import type { PageDocument } from '#main/browser/tabs/page-document'
import type { Turn } from '#main/browser/turn'
import type { FrameDescription } from '#shared/model/descriptions'
import type { Values } from '../templates.ts'
import type { Bound } from './bind.ts'
import { framesAround } from './describe.ts'

/** Drops the origin, which differs from one environment to the next. */
const pathOf = (address?: string): string | undefined => address?.replace(/^https?:\/\/[^/]*/, '')

/**
 * How many signals agree, or 0 for a different frame. Names and addresses are often made up for each visit, so only a
 * title rules a frame out.
 */
function likeness(wanted: FrameDescription, seen: FrameDescription, values: Values): number {
  const says = (before?: string, now?: string): boolean => before !== undefined && textMatcher(before, values)(now)
  if (wanted.title && seen.title && !says(wanted.title, seen.title)) return 0
  if (!wanted.title && !wanted.name && !wanted.address) return Number(!seen.title && !seen.address)
  const [before, now] = [pathOf(wanted.address), pathOf(seen.address)]
  const agreeing = [says(wanted.title, seen.title), says(wanted.name, seen.name), says(before, now)]
  return agreeing.filter(Boolean).length
}

function framesLikeness({ wanted: { frames = [] }, values }: Bound, seen: FrameDescription[] = []): number {
  if (seen.length !== frames.length) return 0
  return frames.reduce((product, frame, depth) => product * likeness(frame, seen[depth] ?? {}, values), 1)
}

/** The documents in which the described element may be. With `probes`, their closed shadow roots are opened first. */
export async function documentsFor(turn: Turn, bound: Bound, { probes = false } = {}): Promise<PageDocument[]> {
  if (!probes && !bound.wanted.frames?.length) return [await turn.document()]
  const documents = await (probes ? searchableDocuments(turn) : shownDocuments(turn))
  const scores = await Promise.all(
    documents.map(async (document) => {
      const frames = await framesAround(turn, document).catch(unlessGone)
      return frames ? framesLikeness(bound, frames) : 0
    }),
  )
  return documents.filter((_, index) => scores[index] === Math.max(1, ...scores))
}
