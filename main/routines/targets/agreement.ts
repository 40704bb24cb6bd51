/** Weighs the lesser signals of an element that already has a description's role, name and place. */

import { isVolatile, isTemplate, loose, plain, textMatcher } from '#main/browser/in-page/match/wording'
import { ANY, type Description } from '#shared/model/descriptions'
import type { Bound } from './bind.ts'

const MARKS = ['testId', 'field', 'href', 'hint', 'drawing'] as const
export type Mark = (typeof MARKS)[number]

/** Whether a signal agrees. Undefined if the description or the element lacks it. */
type Vote = boolean | undefined

/** Replaces the numbers and ids in a mark, since records and a form's rows are numbered anew with other data. */
const shapeOf = (mark: string): string => mark.replace(/[\da-f]{8}[\da-f-]*|\d+/gi, '0')

export function markVote({ wanted, values }: Bound, seen: Description, mark: Mark): Vote {
  const [before, now] = [wanted[mark], seen[mark]]
  if (!before || !now) return undefined
  if (isTemplate(before) || /\[(username|secret)\]/.test(before)) return textMatcher(before, values)(now) || undefined
  return mark === 'drawing' || mark === 'hint' ? before === now : shapeOf(before) === shapeOf(now)
}

/** How many of the controls that were beside it still are. */
export function neighboursKept({ wanted, values }: Bound, { beside = [] }: Description): number {
  return (wanted.beside ?? []).filter((name) => beside.some(textMatcher(name, values))).length
}

function besideVote(bound: Bound, seen: Description): Vote {
  return bound.wanted.beside && seen.beside?.length ? neighboursKept(bound, seen) > 0 : undefined
}

export function tally(bound: Bound, seen: Description): { agreeing: number; against: number } {
  const votes = [...MARKS.map((mark) => markVote(bound, seen, mark)), besideVote(bound, seen)]
  return { agreeing: votes.filter(Boolean).length, against: votes.filter((vote) => vote === false).length }
}

/** A label for screen readers can outlive a change to what a button says. */
function showsOtherWords({ wanted, values }: Bound, { text }: Description): boolean {
  if (!text || isVolatile(text)) return false
  if (wanted.text === undefined && (wanted.nameFrom === 'placeholder' || !wanted.tag)) return false
  return ![wanted.name, wanted.text].some((words) => words !== undefined && textMatcher(words, values)(text))
}

/** `Inbox` may become `Inbox (3)`. But `Acme (2)` in a list is another Acme, and `Save (draft)` another command. */
function hasGainedSuffix({ wanted: { name, row, href } }: Bound, seen: Description): boolean {
  const isBare = (text: string): boolean => loose(text) === plain(text)
  if (isTemplate(name) || !isBare(name) || isBare(seen.name)) return false
  return !/\d/.test(seen.name) || row?.includes(name) === true || href !== seen.href
}

/** One cell may be edited. When all but the key are new, or one has become a look-alike, it is another record. */
function isOtherRecord({ wanted: { row, cells = [] }, values }: Bound, seen: Description): boolean {
  if (!row || row.some(isTemplate)) return false
  const others = cells.filter(({ text }) => !row.includes(text))
  const isShown = (text: string): boolean => (seen.cells ?? []).some((cell) => textMatcher(text, values)(cell.text))
  const lost = others.filter(({ text }) => !isShown(text))
  return (lost.length > 1 && lost.length === others.length) || lost.some(({ text }) => isShown(text + ANY))
}

/** Whether a nameless element is a different one. Only its marks can say what it does. */
function isOtherIcon(bound: Bound, seen: Description): boolean {
  const [hint, drawing] = [markVote(bound, seen, 'hint'), markVote(bound, seen, 'drawing')]
  if (seen.type === 'dropdown') return hint === false && !besideVote(bound, seen)
  // An icon's class may be renamed, and a tooltip may not.
  if (hint === false && (!drawing || !seen.hint?.endsWith(' icon'))) return true
  if (drawing === false && !hint) return true
  const { agreeing, against } = tally(bound, seen)
  const hadMarks = MARKS.some((mark) => bound.wanted[mark])
  const isOtherField = markVote(bound, seen, 'field') === false
  return isOtherField || against > agreeing || (hadMarks && agreeing === 0 && !bound.wanted.column)
}

/** Why this cannot be the described element, as the end of a sentence. */
export function objectionTo(bound: Bound, seen: Description): string | undefined {
  const { wanted } = bound
  const isSpecial = [wanted.type, seen.type].includes('file')
  if (isSpecial && wanted.tag && wanted.type !== seen.type) return 'it is another kind of control'
  if (seen.hasCopy && !wanted.hasCopy) return 'there is a copy of it beside it'
  if (showsOtherWords(bound, seen)) return `it now reads "${seen.text}"`
  if (hasGainedSuffix(bound, seen)) return `it now reads "${seen.name}"`
  if (isOtherRecord(bound, seen)) return 'the rest of its row is different'
  if (wanted.name === '' && wanted.rowKind !== 'itself' && isOtherIcon(bound, seen)) return 'it looks different'
  const { agreeing, against } = tally(bound, seen)
  return against > 1 && against > agreeing ? 'its markup and what is beside it are different' : undefined
}
