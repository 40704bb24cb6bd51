/** The blocks around and beside an element, of which rows are made. */

import { DIALOG } from '../dom/forms.ts'
import { childElementsOf, matches } from '../dom/members.ts'
import { isSmall, lineage, parentOf } from '../dom/tree.ts'
import { CONTROL, type Piece, piecesOf } from './description-texts.ts'

export const LARGEST_ROW = 400

export const MENU = 'nav, [role=navigation], [role=menu], [role=menubar], [role=tablist], [role=toolbar]'
export const PAGE_EDGE = ':is(header, footer):not(:is(main, article, section) *), [role=banner], [role=contentinfo]'
const OUTSIDE = `${DIALOG}, body, main, [role=main]`
export const COMMAND =
  /^(add|edit|change|delete|remove|view|show|details|more|download|select|copy|manage|pay|approve|cancel)$/i

/** The texts of a row, without those of open menus and of a tree's nested branches. */
export function textsIn(row: Element): Piece[] {
  const isItem = matches(row, 'li')
  return piecesOf(
    row,
    (each, { position }) =>
      (isItem && matches(each, 'ul, ol')) || (/absolute|fixed/.test(position) && each.querySelector(CONTROL) !== null),
  )
}

/** The element with the wrappers that hold nothing else. */
export function wrapped(element: Element): Element {
  const parent = parentOf(element)
  const isAlone = !element.previousElementSibling && !element.nextElementSibling
  return parent && isAlone && matches(parent, `:not(${OUTSIDE}, ul, ol, dl, tbody, section, form, html)`)
    ? wrapped(parent)
    : element
}

/** The element's siblings, nearest first. */
export function* neighbours(element: Element, reach: number): Generator<Element> {
  let [before, after] = [element.previousElementSibling, element.nextElementSibling]
  for (let distance = 0; distance < reach && (before || after); distance++) {
    if (before) yield before
    if (after) yield after
    ;[before, after] = [before?.previousElementSibling ?? null, after?.nextElementSibling ?? null]
  }
}

export function* blocksAround(element: Element): Generator<Element> {
  for (const outer of lineage(element)) {
    if (matches(outer, OUTSIDE) || !isSmall(outer, LARGEST_ROW)) return
    yield outer
  }
}

export const structureOf = (block: Element): string =>
  [...childElementsOf(block)].map(({ localName }) => localName).join()

export function isCalledItem(block: Element): boolean {
  return (
    matches(block, 'article') ||
    /(^|[\s_-])(card|row|item|entry|tile|record|result)(\s|$)/i.test(block.getAttribute('class') ?? '')
  )
}

export function isSentence(text: string): boolean {
  return /[.!?]$/.test(text) && text.split(' ').length > 3
}
