/** Rows of small fields that share one code or one card number. */

import { isCardNumber } from '#shared/secrets'
import { edgesOf, hasArea } from '../dom/boxes.ts'
import { matches } from '../dom/members.ts'
import { nameOf, textOf } from '../dom/names.ts'
import { closest, isSmall, lineage, queryDeep } from '../dom/tree.ts'
import { asWords, isMasked, isOrdinary, kindByHint, kindByWords, type SecretKind, wordsOf } from './traits.ts'

/** A field that holds at most this many characters may be one of a row that share a code or a number. */
export const LARGEST_BOX = 4
const WIDEST_BOX = 72
const WIDEST_GAP = 64
const MOST_LEVELS = 5
/** What holds more elements than this is more than one row. */
const LARGEST_ROW = 120
const LONGEST_LABEL = 120

/** How many characters a box holds, or 0 for any other field. Some rows hold their boxes to one by script alone. */
function capacityOf(input: Element | undefined): number {
  if (!(input instanceof HTMLInputElement) || !/^(password|text|tel|number)$/.test(input.type)) return 0
  if (input.maxLength > 0 && input.maxLength <= LARGEST_BOX) return input.maxLength
  const edges = edgesOf(input)
  return input.value.length <= 1 && hasArea(edges) && edges.width <= WIDEST_BOX ? 1 : 0
}

function areNeighbours(left: Element | undefined, right: Element | undefined): boolean {
  if (!left || !right || capacityOf(left) !== capacityOf(right)) return false
  const [a, b] = [edgesOf(left), edgesOf(right)]
  const isBeside = Math.abs(a.top - b.top) < a.height / 2 && Math.max(b.left - a.right, a.left - b.right) < WIDEST_GAP
  // Boxes that are bare siblings make a row even where it wraps, or is not shown.
  return isBeside || (left.nextElementSibling === right && !left.nextSibling?.textContent?.trim())
}

/** The boxes of this field's row, in order. Empty when it is in none. */
export function rowOf(field: HTMLInputElement): HTMLInputElement[] {
  const capacity = capacityOf(field)
  if (capacity === 0) return []
  const holder = [...lineage(field)].slice(1, 1 + MOST_LEVELS).findLast((outer) => isSmall(outer, LARGEST_ROW))
  const inputs = (holder ? queryDeep('input:not([type=hidden])', holder) : []) as HTMLInputElement[]
  let [first, last] = [inputs.indexOf(field), inputs.indexOf(field)]
  while (areNeighbours(inputs[first - 1], inputs[first])) first--
  while (areNeighbours(inputs[last], inputs[last + 1])) last++
  // A security code may follow a card's four groups.
  const row = inputs.slice(first, capacity === LARGEST_BOX ? Math.min(first + 4, last + 1) : last + 1)
  return (row.length >= 4 || row.length * capacity === 6) && row.includes(field) ? row : []
}

export const joined = (row: HTMLInputElement[]): string => row.map(({ value }) => value).join('')

/** What the boxes are called, and what stands over or before them all. */
function wordsOfRow(row: HTMLInputElement[]): string {
  const [first = null] = row
  const group = closest(first, (each) => matches(each, 'fieldset, [role=group]'))
  const before = closest(first, (each) => each.previousElementSibling !== null)?.previousElementSibling
  const isLabel = before && !matches(before, 'input, button') && !before.querySelector('input, button')
  const labels = [group ? nameOf(group) : '', isLabel ? textOf(before, LONGEST_LABEL) : '']
  return [...labels.map(asWords), ...row.map(wordsOf)].join(' ')
}

export function kindOfRow(row: HTMLInputElement[]): SecretKind | undefined {
  const words = wordsOfRow(row)
  const length = row.length * capacityOf(row[0])
  const kind = row.map(kindByHint).find(Boolean) ?? kindByWords(words, length)
  if (kind) return kind
  if (row.some(isMasked)) return length > 8 ? 'card' : 'code'
  if (isOrdinary(words, { inBoxes: true })) return undefined
  if (isCardNumber(joined(row))) return 'card'
  // Little but a code is asked for one character to a box. Merely narrow fields may be a week's hours.
  return length <= 8 && row.slice(1).every(({ maxLength }) => maxLength === 1) ? 'code' : undefined
}
