/** A run of blocks that are built alike, as a list. */

import { matches } from '../dom/members.ts'
import { lineage, parentOf } from '../dom/tree.ts'
import { blocksAround, isCalledItem, MENU, wrapped } from '../match/blocks.ts'
import { HEADING, piecesOf, wordsOf } from '../match/description-texts.ts'
import { fieldsOf } from './card-fields.ts'
import { type Cell, contentOf, inShownOrder, type List, numberIn, type Row } from './list.ts'
import { isDrawn, outermost, renderedChildrenOf, sortOf } from './markup.ts'
import { saysEnd } from './statements.ts'

const LIST = 'ul, ol, [role=list], [role=feed]'
const ITEM = 'li, [role=listitem], [role=article]'
/** What stands among the cards, dressed as one. */
const NO_CARD = /(^|[\s_-])(empty|no-?results?|load-?more|pager|pagination|sentinel|spacer)([\s_-]|$)/i
const MOST_COMPARED = 6
const MOST_SEARCHED = 3000

const classesOf = (element: Element): string => element.getAttribute('class') ?? ''

/** Whether it only says that there are no more, or offers more. */
function isEnding(card: Element | undefined): boolean {
  const [piece, other] = card ? piecesOf(card) : []
  return piece !== undefined && !other && saysEnd(piece.text)
}

export class Cards implements List {
  readonly element: Element
  readonly card: string

  constructor(element: Element, card: string) {
    this.element = element
    this.card = card
  }

  headings(): Map<number, string> {
    const head = this.#head()
    return new Map(head ? renderedChildrenOf(head).map(wordsOf).entries() : [])
  }

  rows(): Row[] {
    const head = this.#head()
    const cards = this.#cards().filter((card) => card !== head && !NO_CARD.test(classesOf(card)) && isDrawn(card))
    if (isEnding(cards.at(-1))) cards.pop()
    return inShownOrder(cards.map((element) => ({ element, others: [], index: numberIn(element, 'aria-posinset') })))
  }

  cellsOf(rows: Row[]): Cell[][] {
    const headings = this.headings()
    return rows.map(({ element: card }) =>
      headings.size === 0
        ? fieldsOf(card)
        : renderedChildrenOf(card).map((element, slot) => {
            const heading = headings.get(slot) ?? ''
            return { slot, heading, element, text: contentOf(element, { readsTicks: heading !== '' }) }
          }),
    )
  }

  /** `card` is a child's selector, or that of a child and of its own children. */
  #cards(): Element[] {
    return this.card
      .split(' > ')
      .reduce(
        (parents, sort) => parents.flatMap(renderedChildrenOf).filter((child) => matches(child, sort)),
        [this.element],
      )
  }

  /** A table that is made of plain blocks has its headings in one that is built as the rows are. */
  #head(): Element | undefined {
    const width = this.#cards().at(-1)?.childElementCount ?? 0
    const before = [...lineage(this.element)].slice(0, 2).map((outer) => outer.previousElementSibling)
    return [this.element.firstElementChild, ...before]
      .filter((block) => block !== null)
      .find(
        (block) =>
          /head/i.test(classesOf(block)) &&
          width > 1 &&
          block.childElementCount === width &&
          !block.querySelector(HEADING),
      )
  }
}

function peersOf(block: Element): Element[] {
  const parent = parentOf(block)
  const sort = sortOf(block)
  return parent ? renderedChildrenOf(parent).filter((each) => sortOf(each) === sort && isDrawn(each)) : []
}

const isMarked = (block: Element): boolean =>
  matches(block, ITEM) ||
  isCalledItem(block) ||
  (block.childElementCount === 1 && renderedChildrenOf(block).some(isMarked))

/** The lines of one record, such as "Price 12", begin with the same words in the record beside it. */
function isFieldOfRecord(block: Element): boolean {
  const label = piecesOf(block)[0]?.text
  if (label?.endsWith(':') || block.firstElementChild?.localName === 'dt') return fieldsOf(block).length < 2
  const labelsIn = (record: Element): string =>
    outermost(record, sortOf(block))
      .map((each) => piecesOf(each)[0]?.text)
      .join()
  return [...blocksAround(block)].slice(1, 4).some((outer) =>
    peersOf(outer)
      .slice(0, MOST_COMPARED)
      .some((peer) => peer !== outer && labelsIn(peer) === labelsIn(outer)),
  )
}

/** How surely a block is a card of a list: 0 if it is none. Being one of many counts for less than being built as one. */
function scoreOf(block: Element): number {
  if (matches(block, 'script, style, option, dt, dd, br') || matches(parentOf(block), MENU)) return 0
  const peers = peersOf(block)
  const slotsOf = (card: Element): Cell['slot'][] => fieldsOf(card).map(({ slot }) => slot)
  const own = slotsOf(block)
  const isAlike = (peer: Element): boolean => {
    const slots = slotsOf(peer)
    return slots.filter((slot) => own.includes(slot)).length * 2 >= Math.max(own.length, slots.length)
  }
  const compared = peers.slice(0, MOST_COMPARED)
  const isRepeated = peers.length > 1 && compared.filter(isAlike).length * 2 > compared.length
  if (own.length === 0 || !(isRepeated || isMarked(block))) return 0
  const many = Math.min(peers.length, 99) / 100
  if (own.length === 1 || isFieldOfRecord(block)) return isRepeated ? 1 + many : 0.5
  if (!isRepeated) return peers.length === 1 ? 2 : 0
  return isMarked(block) ? 4 : 3 + many
}

/** Cards that are dealt out into rows of the layout, or into one block for each load, are still one list. */
function listOf(card: Element): Cards | undefined {
  const parent = parentOf(card)
  const outer = parent && parentOf(parent)
  if (!parent) return undefined
  const holdsOnlyCards = (group: Element): boolean =>
    renderedChildrenOf(group).every((child) => sortOf(child) === sortOf(card))
  const groups = outer ? renderedChildrenOf(outer) : []
  const isDealtOut = groups.length > 1 && peersOf(parent).length === groups.length && groups.every(holdsOnlyCards)
  return outer && isDealtOut ? new Cards(outer, `${sortOf(parent)} > ${sortOf(card)}`) : new Cards(parent, sortOf(card))
}

function childrenBySort(parent: Element): Element[][] {
  const groups = new Map<string, Element[]>()
  for (const child of renderedChildrenOf(parent)) {
    const group = groups.get(sortOf(child)) ?? []
    groups.set(sortOf(child), group)
    group.push(child)
  }
  return [...groups.values()]
}

/** The list that an element is in, or is, or holds. */
export function cardsAt(element: Element): Cards | undefined {
  const inside = [element, ...element.querySelectorAll('*'), ...(element.shadowRoot?.querySelectorAll('*') ?? [])]
    .slice(0, MOST_SEARCHED)
    .filter((parent) => parent === element || parent.childElementCount > 1)
    .flatMap((parent) => childrenBySort(parent))
    .filter((alike) => alike.length > 1 || parentOf(alike[0] ?? element) === element)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_COMPARED)
    .flatMap((alike) => alike.slice(0, 1))
  const around = [...new Set(Array.from(blocksAround(element), wrapped))]
  const scored = (blocks: Element[], bonus: number): { block: Element; score: number }[] =>
    blocks
      .map((block) => ({ block, score: scoreOf(block) }))
      .flatMap(({ block, score }) => (score > 0 ? { block, score: score + bonus } : []))
  // Of two that are as sure, the earlier is taken: what the element holds, and then the nearest around it.
  const isCard = isMarked(element) && around[0] !== undefined && scoreOf(around[0]) >= 3
  const [best] = [...scored(isCard ? [] : inside, matches(element, LIST) ? 4 : 0), ...scored(around, 0)].sort(
    (a, b) => b.score - a.score,
  )
  if (best) return listOf(best.block)
  return matches(element, LIST) ? new Cards(element, ITEM) : undefined
}
