/** The item around a control, in a list that has no markup for its rows and does not repeat that control. */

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
} from '../match/blocks.ts'
import { namingOf } from '../match/description-name.ts'
import { CONTROL, INPUT_FIELD, HEADING, isStable, type Piece } from '../match/description-texts.ts'
import { isDisplayed } from './boxes.ts'
import { childElementsOf, enclosing, matches } from './members.ts'
import { TABLE } from './table.ts'
import { contains, isSmall, parentOf, queryDeep } from './tree.ts'

const OPENER = '[role=menu], [aria-haspopup]:not([aria-haspopup=false])'
/** Its caption names a part of a form, such as "Preview", and no item. */
const TAB = '[role=tab], a:is([data-tab], [data-toggle=tab], [data-bs-toggle=tab]), :is(.tabs, .tabular) > a'
const LIST_NAME = /(^|[\s_-])(list|list-group|items|cards|rows|entries|results)(\s|$)|[a-z]List(\s|_|$)/

/** The text of a menu shows what was chosen in it, and so does not identify an item. */
export const isInMenu = (element: Element): boolean => enclosing(element, OPENER) !== null

/** The texts that could say which item a block is. */
function keysIn(block: Element): Piece[] {
  return textsIn(block).filter(
    (piece) =>
      isStable(piece) &&
      !COMMAND.test(piece.text) &&
      !isInMenu(piece.holder) &&
      !enclosing(piece.holder, `button, [role=button], label, ${TAB}`),
  )
}

/** The form for a reply at the end of a thread is dressed as one of its entries, and is for none of them. */
const isReplyForm = (block: Element): boolean =>
  isCalledItem(block) && block.querySelector(':scope form textarea') !== null && peersOf(block).length > 0

/** The blocks that could be the element's item. There are none if its own name says which item it is for. */
function* keyedBlocks(element: Element): Generator<{ block: Element; key: Piece }> {
  const { name } = namingOf(element)
  for (const block of blocksAround(element)) {
    if (enclosing(block, `${MENU}, ${PAGE_EDGE}, [role=listbox]`) || matches(block, 'ul, ol, li')) continue
    if (block.querySelector(`h1, ${TABLE}`)) return
    const keys = keysIn(block)
    const key = keys.find(({ holder }) => enclosing(holder, HEADING)) ?? keys[0]
    if (!key && isReplyForm(block)) return
    if (!key || keys.every(({ holder }) => contains(element, holder))) continue
    if (contains(element, key.holder) || name.split(/[\s:,]+/).includes(key.text) || name === key.text) return
    if (!isSentence(key.text)) yield { block, key }
  }
}

function peersOf(block: Element): Element[] {
  return [...neighbours(block, 2)].filter(
    (other) =>
      other.localName === block.localName &&
      (block.classList.length > 0
        ? other.classList[0] === block.classList[0]
        : structureOf(other) === structureOf(block)) &&
      isSmall(other, LARGEST_ROW) &&
      isDisplayed(other),
  )
}

function isInNamedList(block: Element): boolean {
  const list = parentOf(block)
  if (!list || matches(list, 'body, main')) return false
  const names = `${list.getAttribute('class') ?? ''} ${list.getAttribute('id') ?? ''}`
  const isPlural = [...block.classList].some((name) => names.split(' ').includes(`${name}s`))
  const isList = LIST_NAME.test(names) || matches(list, '[role=list], [role=feed]')
  return isPlural || (isList && (childElementsOf(list).length === 1 || isCalledItem(block)))
}

/**
 * Recognises an item outside any named list: a block that starts with a link or a heading, and has a menu or an
 * unlabelled dropdown.
 */
function offersChoiceFor(element: Element, block: Element, key: Piece): boolean {
  const isDropdown = (each: Element): boolean => matches(each, 'select, [role=combobox]') && !namingOf(each).nameFrom
  return (
    (isInMenu(element) || isDropdown(element)) &&
    (isCalledItem(block) || wrapped(block) !== block) &&
    enclosing(key.holder, `a[href], ${HEADING}`) !== null &&
    !document.title.includes(key.text) &&
    queryDeep(INPUT_FIELD, block).every(
      (each) => isDropdown(each) || isInMenu(each) || matches(each, '[type=checkbox]'),
    )
  )
}

/** The item of a list of one, whatever kind of control the element is. */
export function onlyItem(element: Element): Element | undefined {
  for (const { block, key } of keyedBlocks(element)) {
    // Anything further out holds several items.
    if (isCalledItem(block) && peersOf(block).length > 0)
      return offersChoiceFor(element, block, key) ? block : undefined
    if (isInNamedList(block) || offersChoiceFor(element, block, key)) return block
  }
  return undefined
}

export interface Item {
  key: string
  /** The names of the controls that only the items next to it have. Absent when it is alone. */
  peerControls?: string[]
}

function controlsIn(block: Element): string[] {
  return queryDeep(CONTROL, block)
    .filter(isDisplayed)
    .map((control) => namingOf(control).name)
    .filter(Boolean)
}

/** The item that an element is in now. Blocks side by side are items when they offer the same command. */
export function itemAround(element: Element): Item | undefined {
  const only = onlyItem(element)
  for (const { block, key } of keyedBlocks(element)) {
    const own = controlsIn(block)
    const peers = peersOf(block)
      .map(controlsIn)
      .filter((names) => isInNamedList(block) || names.some((name) => own.includes(name)))
    if (peers.length > 0) return { key: key.text, peerControls: peers.flat().filter((name) => !own.includes(name)) }
    if (block === only) return { key: key.text }
  }
  return undefined
}
