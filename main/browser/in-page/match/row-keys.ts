/** What a row says, and which of that tells it from the others. */

import type { Cell } from '#shared/model/descriptions'
import { isInMenu } from '../dom/items.ts'
import { enclosing, matches } from '../dom/members.ts'
import { headedCells, isHeadRow } from '../dom/table.ts'
import { contains, shadowRootOf } from '../dom/tree.ts'
import { COMMAND, neighbours, textsIn, wrapped } from './blocks.ts'
import { HEADING, isStable, type Piece } from './description-texts.ts'
import { type Row } from './rows.ts'
import { cueOf, textMatcher } from './wording.ts'

/** Rows this far to either side are compared, so that describing costs the same in a list of any length. */
const REACH = 40
const MOST_KEYS = 4
const MOST_CELLS = 8
const CODE = /^[^\s@]*\d[^\s@]*$/
const VOLATILE_COLUMN = /status|state|stage|priority|progress|updated|modified|last |activity/i

export interface RowCell extends Cell {
  /** Whether the text is stable: not a time, an amount, a status or a command. */
  lasts: boolean
  holder: Element
}

function lasts(piece: Piece, isFirst: boolean): boolean {
  const { text, holder, isAside } = piece
  if (COMMAND.test(text) || enclosing(holder, 'button, [role=button]:not(tr, li, :has(*))')) return false
  const isNumberOf =
    /^#\d+$|^0\d+$|^\d{6,}$/.test(text) || (isFirst && /^\d+$/.test(text) && (text.length > 2 || matches(holder, 'a')))
  return isStable(piece) || (isNumberOf && !isAside)
}

function termOf(definition: Element): Element | undefined {
  let term = wrapped(definition).previousElementSibling
  while (term && !matches(term, 'dt, :has(dt)')) term = term.previousElementSibling
  return term ?? undefined
}

function piecesIn({ element, kind }: Row): (Piece & { column?: string })[] {
  if (kind === 'table') {
    return headedCells(element).flatMap(({ cell, heading }) =>
      textsIn(cell).map((piece) => ({ ...piece, column: heading || undefined })),
    )
  }
  const source = kind === 'term' ? termOf(element) : element
  const pieces = source ? textsIn(source) : []
  const within = (selector: string): Piece | undefined =>
    pieces.find((piece) => lasts(piece, false) && contains(element, enclosing(piece.holder, selector)))
  const title = within(HEADING) ?? within('strong, b') ?? within('a[href]')
  // A record's code may stand before its title.
  const first = pieces.find((piece) => lasts(piece, false) && (piece === title || !CODE.test(piece.text)))
  const isTitle = title === first || enclosing(title?.holder, HEADING)
  return pieces.map((piece) => (isTitle && piece === title ? { ...piece, column: 'title' } : piece))
}

export function cellsOf(row: Row): RowCell[] {
  return piecesIn(row).map((piece, index) => {
    const { text, column, holder } = piece
    return { text, column, holder, lasts: lasts(piece, index === 0) && !VOLATILE_COLUMN.test(column ?? '') }
  })
}

export function columnOf(element: Element, row: Row, cells: RowCell[]): string | undefined {
  if (row.kind === 'table')
    return headedCells(row.element).find(({ cell }) => contains(cell, element))?.heading || undefined
  return element === row.element ? undefined : cells.find(({ holder }) => contains(element, holder))?.column
}

interface Peer {
  element: Element
  holds(cell: Cell): boolean
}

function peersOf({ element, kind }: Row): Peer[] {
  const block = wrapped(element)
  const others = [...neighbours(block, REACH)].filter(
    (other) => other.localName === block.localName && !(kind === 'table' && isHeadRow(other)),
  )
  const tests = new Map<Cell, { cue: string; says: (text: string) => boolean }>()
  return others.map((other) => {
    const content = shadowRootOf(other) ? undefined : other.textContent.toLowerCase()
    let texts: Piece[] | undefined
    const holds = (cell: Cell): boolean => {
      const test = tests.get(cell) ?? { cue: cueOf(cell.text, {}), says: textMatcher(cell.text, {}, { isKey: true }) }
      tests.set(cell, test)
      if (content?.includes(test.cue) === false) return false
      return (texts ??= kind === 'term' ? piecesIn({ element: other, kind }) : textsIn(other)).some(({ text }) =>
        test.says(text),
      )
    }
    return { element: other, holds }
  })
}

/** The keys, the other cells that only this row has, and the rows that the keys do not rule out. */
export function keysOf(row: Row, cells: RowCell[]): { keys: Cell[]; others: Cell[]; rivals: Element[] } {
  const peers = peersOf(row)
  const stable = cells.filter((cell) => cell.lasts).slice(0, MOST_CELLS)
  // In a list of one, any text may be the one that identifies the row, unless the row starts with a link or a heading.
  if (peers.length === 0) {
    const named = stable.some(({ holder }) => !isInMenu(holder))
      ? stable.filter(({ holder }) => !isInMenu(holder))
      : stable
    const texts = named.length > 0 ? named : cells.filter(({ text }) => !COMMAND.test(text)).slice(0, 1)
    const ranked = texts.toSorted((a, b) => Number(b.column === 'title') - Number(a.column === 'title'))
    const isLed = row.kind === 'table' && enclosing(ranked[0]?.holder, 'th, a[href]')
    const count = isLed ? 1 : MOST_KEYS
    return { keys: ranked.slice(0, count), others: ranked.slice(count), rivals: [] }
  }
  const own = stable.filter((cell) => !peers.some((peer) => peer.holds(cell)))
  const first = stable.find((cell) => peers.some((peer) => !peer.holds(cell))) ?? stable[0]
  const title = stable.find(({ column }) => column === 'title')
  const code = own.find(({ text }) => CODE.test(text) || /^[^@]*\d{3}$/.test(text))
  const keys = new Set([title, own[0], first, code].filter((cell) => cell !== undefined))
  let rivals = own.length > 0 ? [] : peers.filter((peer) => [...keys].every((key) => peer.holds(key)))
  for (const cell of [...stable, ...cells.filter((each) => !each.lasts && !COMMAND.test(each.text))]) {
    const left = rivals.filter((peer) => peer.holds(cell))
    if (left.length < rivals.length) keys.add(cell)
    rivals = left
  }
  return {
    keys: [...keys],
    others: own.filter((cell) => !keys.has(cell)),
    rivals: rivals.map(({ element }) => element),
  }
}
