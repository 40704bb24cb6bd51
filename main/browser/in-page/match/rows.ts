/** The row that an element belongs to: of a table, a list, a definition list or a run of cards. */

import type { Description } from '#shared/model/descriptions'
import { isDisplayed } from '../dom/boxes.ts'
import { DIALOG } from '../dom/forms.ts'
import { isDiagram, nodeAround } from '../dom/diagrams.ts'
import { isInMenu, onlyItem } from '../dom/items.ts'
import { encloses, enclosing, matches } from '../dom/members.ts'
import { isHeadRow, ROW, TABLE } from '../dom/table.ts'
import { closest, contains, isSmall, queryDeep } from '../dom/tree.ts'
import {
  blocksAround,
  structureOf,
  COMMAND,
  isCalledItem,
  isSentence,
  LARGEST_ROW,
  MENU,
  neighbours,
  PAGE_EDGE,
  textsIn,
  wrapped,
} from './blocks.ts'
import { isChooser, isOwnRow, namingOf } from './description-name.ts'
import { INPUT_FIELD, HEADING, isStable, wordsOf } from './description-texts.ts'

const MOST_LONE_TEXTS = 8
const LONGEST_LONE_KEY = 60

export interface Row {
  element: Element
  kind: NonNullable<Description['rowKind']>
}

const hasTextBeside = (block: Element, element: Element): boolean =>
  textsIn(block).some(({ holder }) => !contains(element, holder))

/** A row by its markup. An item that holds nothing but the element, as in a row's menu, gives way to the row around it. */
export function markedRow(element: Element): Row | undefined {
  let bareItem: Row | undefined
  for (const outer of blocksAround(element)) {
    if (matches(outer, ROW))
      return isHeadRow(outer) || outer.querySelector(TABLE) ? bareItem : { element: outer, kind: 'table' }
    if (matches(outer, 'dd')) return { element: outer, kind: 'term' }
    if (!matches(outer, 'li, [role=listitem]')) continue
    if (hasTextBeside(outer, element)) return { element: outer, kind: 'item' }
    bareItem ??= { element: outer, kind: 'item' }
  }
  return bareItem
}

const fieldOf = (chooser: Element): string | undefined =>
  chooser.querySelector('[name]')?.getAttribute('name')?.replace(/\d+/g, '')

/** Whether a block beside this one is built alike, and has an element that does for it what this one does. */
function isOneOfMany(block: Element, element: Element): boolean {
  const { name } = namingOf(element)
  // Dropdowns that have no name show a caption or a choice, and are not the same control unless they show the same.
  const isLike = (like: Element): boolean =>
    namingOf(like).name === name &&
    (name !== '' ||
      !isChooser(element) ||
      (fieldOf(like) !== undefined && fieldOf(like) === fieldOf(element)) ||
      wordsOf(like) === wordsOf(element))
  const leads = matches(element, 'a[href]') && contains(element, textsIn(block).find(isStable)?.holder ?? null)
  return [...neighbours(block, 2)].some((other) => {
    const isSameClass = other.getAttribute('class') === block.getAttribute('class')
    if (other.localName !== block.localName || !isSmall(other, LARGEST_ROW) || encloses(other, element)) return false
    if ((!isSameClass && structureOf(other) !== structureOf(block)) || !isDisplayed(other)) return false
    return queryDeep(element.localName, other).some((like) =>
      leads && isSameClass ? like.className === element.className : isLike(like),
    )
  })
}

function repeatedCard(element: Element): Element | undefined {
  for (const block of blocksAround(element)) {
    const hasPeers = block !== element && (block.previousElementSibling || block.nextElementSibling)
    if (hasPeers && isOneOfMany(block, element) && hasTextBeside(block, element)) return block
  }
  return undefined
}

/**
 * Finds the card in a list of one, where there is no repetition to go by: a small block that names something and offers
 * a command for it.
 */
function loneCard(element: Element): Element | undefined {
  const { name, nameFrom } = namingOf(element)
  const isCommand = matches(element, 'a')
    ? name === '' ||
      COMMAND.test(name.replace(/ \p{Ll}+$/u, '')) ||
      matches(element, ':not([href]), [href=""], [href="#"], [href^=javascript]')
    : !matches(element, `${INPUT_FIELD}, summary`) || (matches(element, '[type=checkbox]') && nameFrom !== 'label')
  const sendsFields =
    matches(element, 'button, [type=submit]') &&
    enclosing(element, 'form')?.querySelector(`:is(${INPUT_FIELD}):not([type=checkbox])`) &&
    !COMMAND.test(name)
  if (!isCommand || sendsFields || enclosing(element, `${DIALOG}, ${MENU}, [role=listbox]`)) return undefined
  for (const block of blocksAround(element)) {
    const texts = textsIn(block).filter(
      ({ holder }) => !contains(element, holder) && !enclosing(holder, 'button, [role=button]'),
    )
    const hasEntry = [...block.querySelectorAll(INPUT_FIELD)].some((each) => !matches(each, '[type=checkbox]'))
    if (texts.length > MOST_LONE_TEXTS || hasEntry || block.querySelector(`h1, ${TABLE}`)) return undefined
    const key =
      texts.find(({ holder }) => enclosing(holder, HEADING)) ??
      texts.find((piece) => isStable(piece) && !COMMAND.test(piece.text))
    if (!key) continue
    if (key.text.length > LONGEST_LONE_KEY || isSentence(key.text) || document.title.includes(key.text))
      return undefined
    if (isCalledItem(block) || wrapped(block) !== block) return block
  }
  return undefined
}

/** The block that holds about as many texts as the card did, whatever has become of its classes and its neighbours. */
function cardOfSize(element: Element, size: number): Element | undefined {
  let best: { block: Element; off: number } | undefined
  const only = onlyItem(element)
  for (const block of blocksAround(element)) {
    if (!hasTextBeside(block, element)) continue
    const { length } = textsIn(block)
    // Anything much larger is a list of cards.
    if (best && length > size * 1.5 + 1) break
    if (isOneOfMany(block, element)) return block
    // The menu of a card may hold as many texts as the card.
    if (only && block !== only && contains(only, block) && (isInMenu(block) || matches(block, 'ul, ol'))) continue
    if (!best || Math.abs(length - size) < best.off) best = { block, off: Math.abs(length - size) }
  }
  return best?.block
}

export function rowOf(element: Element): Row | undefined {
  if (!matches(element, ROW) && isOwnRow(element)) return { element, kind: 'itself' }
  if (isDiagram(element) || nodeAround(element)) return markedRow(element)
  const marked = markedRow(element)
  if (marked && (marked.kind !== 'item' || hasTextBeside(marked.element, element))) return marked
  const isInHead = closest(element, (each) => matches(each, ROW) && isHeadRow(each))
  const card = isInHead
    ? undefined
    : (repeatedCard(element) ?? (marked ? undefined : loneCard(element)) ?? onlyItem(element))
  if (card) return { element: card, kind: 'card' }
  // Nobody means the first entry of a menu, or each of them.
  const isListed = marked && neighbours(marked.element, 1).next().value && !enclosing(element, `${MENU}, ${PAGE_EDGE}`)
  return isListed ? marked : undefined
}

/** Cards are found by guesswork, so a candidate is taken to be in one only if the described element was. */
export function rowLike(element: Element, { rowKind, cardSize = 0 }: Description): Row | undefined {
  if (rowKind === 'itself') return { element, kind: rowKind }
  const card = rowKind === 'card' && cardOfSize(element, cardSize)
  return card ? { element: card, kind: 'card' } : markedRow(element)
}

/** Whether this is the first row. Headings, and blocks of another structure, may come before it. */
export function isFirst({ element, kind }: Row): boolean {
  const block = wrapped(element)
  for (let other = block.previousElementSibling; other; other = other.previousElementSibling) {
    const isAlike =
      kind === 'item' ||
      other.childElementCount === block.childElementCount ||
      (other.className !== '' && other.className === block.className)
    if (other.localName === block.localName && isAlike && isDisplayed(other) && !(kind === 'table' && isHeadRow(other)))
      return false
  }
  return true
}
