/** What a table and a list of cards have in common. */

import { isDisplayed } from '../dom/boxes.ts'
import { matches } from '../dom/members.ts'
import { textOf } from '../dom/names.ts'
import { closest, holdsOnlyText } from '../dom/tree.ts'
import { valueOf } from '../observe/line.ts'
import { isSecretField } from '../secrets/fields.ts'
import { outermost } from './markup.ts'

const FIELD = 'input, select, textarea'
const TICK = 'input[type=checkbox], input[type=radio], [role=checkbox], [role=switch]'

export interface Row {
  element: Element
  /** Its pieces in the panes of pinned columns. */
  others: Element[]
  /** Its number in the whole list, where the markup gives one. */
  index: number | undefined
}

export interface Cell {
  /** What its column is known by: a table's column number, or a place in a card. */
  slot: number | string
  /** Empty when the page gives the column none. */
  heading: string
  text: string
  element: Element
  /** Its column is hidden, or its text is in another cell too, so it is read only when it is asked for. */
  isSpare?: true
}

export interface List {
  element: Element
  /** The selector of each card. A table has none. */
  card?: string
  /** A table's headings that are drawn now, by their column numbers. */
  headings(): Map<number, string>
  /** Those that are drawn now, in the order in which they are shown. */
  rows(): Row[]
  /** The cells of each of these rows, which must follow one another. */
  cellsOf(rows: Row[]): Cell[][]
}

/** With `readsTicks`, a lone checkbox is Yes or No. Without, it is taken for one that selects its row. */
export function contentOf(element: Element, { readsTicks = true } = {}): string {
  const isField = matches(element, FIELD)
  if (!isField && holdsOnlyText(element)) return textOf(element, Infinity)
  const fields = (isField ? [element] : outermost(element, FIELD)).filter(
    (each) => isDisplayed(each) && !isSecretField(each),
  )
  const [tick] = readsTicks ? (matches(element, TICK) ? [element] : outermost(element, TICK)) : []
  const text = [isField ? '' : textOf(element, Infinity), ...fields.map(valueOf)].filter(Boolean).join(' ')
  return tick && !text ? (matches(tick, ':checked, [aria-checked=true]') ? 'Yes' : 'No') : text
}

/** Where the link in it, or else the one around it, leads. */
export function linkOf(element: Element): string | undefined {
  const isLink = (each: Element): each is HTMLAnchorElement =>
    each instanceof HTMLAnchorElement && /^(?!javascript:|#$)./i.test(each.getAttribute('href')?.trim() ?? '')
  const link = outermost(element, 'a[href]').find(isLink) ?? closest(element, isLink)
  return link && isLink(link) ? link.href : undefined
}

/** A list that draws only what is in view may reuse its elements, and move them to where they belong. */
export function inShownOrder(rows: Row[]): Row[] {
  const [first] = rows
  if (!first) return rows
  if (rows.every(({ index }) => index !== undefined)) return rows.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0))
  const { position, transform } = getComputedStyle(first.element)
  if (position !== 'absolute' && transform === 'none') return rows
  const tops = new Map(rows.map((row) => [row, row.element.getBoundingClientRect().top]))
  return rows.toSorted((a, b) => (tops.get(a) ?? 0) - (tops.get(b) ?? 0))
}

export function numberIn(element: Element, attribute: string): number | undefined {
  const written = element.getAttribute(attribute) ?? ''
  return /^\d+$/.test(written) ? Number(written) : undefined
}
