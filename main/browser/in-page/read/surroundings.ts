/** What a page shows around a list: the words that count its rows, and the controls that lead to more. */

import { matches } from '../dom/members.ts'
import { tidy, UNRENDERED_TAGS } from '../dom/names.ts'
import { DIALOG } from '../dom/forms.ts'
import { childrenOf, lineage, parentOf } from '../dom/tree.ts'
import { HEADING } from '../match/description-texts.ts'
import type { List } from './list.ts'
import { isDrawn } from './markup.ts'
import { DATA_TABLE } from './table.ts'

const MOST_VISITED = 2500
const LONGEST_LINE = 200
const INLINE = /^(span|b|strong|em|i|small|bdi|font|output|slot)$/
const CONTROL = `a, button, select, input:is([type=submit], [type=button], [type=image]), [role=button], [role=link], [onclick],
  :is([class*=next i], [class*=load-more i], [data-page]):not(:has(a, button, input))`
const ELSEWHERE = 'aside, [role=complementary], [role=banner], body > header, textarea, svg'

export interface Line {
  text: string
  holder: Element
}

/** Each kind is nearest first, and what follows the list comes before what precedes it. */
export interface Surroundings {
  lines: Line[]
  controls: Element[]
}

/** Another list, whose count and pager are its own. */
function isRival(node: Node, { card }: List): boolean {
  if (!(node instanceof Element) || matches(node, ELSEWHERE) || !isDrawn(node)) return false
  const tables = matches(node, DATA_TABLE) ? [node] : [...node.querySelectorAll(DATA_TABLE)]
  const isTable = tables.some(
    (table) =>
      table.querySelector('th + th, [role=columnheader]') && table.querySelector('td, [role$=cell]') && isDrawn(table),
  )
  return isTable || (card !== undefined && card.includes('.') && node.querySelector(card) !== null)
}

function* nodesBeside(list: List, side: 'nextSibling' | 'previousSibling'): Generator<Node> {
  for (const outer of lineage(list.element)) {
    if (matches(outer, `body, ${DIALOG}`)) return
    const nodes: Node[] = []
    let node = outer[side]
    for (; node && !isRival(node, list); node = node[side]) nodes.push(node)
    // What lies between an earlier list and this one's title belongs to that list.
    const title = nodes.findIndex((each) => each instanceof Element && matches(each, `${HEADING}, :has(${HEADING})`))
    yield* !node
      ? nodes
      : side === 'previousSibling'
        ? nodes.slice(0, title + 1)
        : nodes.slice(0, title < 0 ? undefined : title)
    if (node) return
  }
}

export function wordsAndControlsIn(nodes: Iterable<Node>, skipped: Set<Element> = new Set()): Surroundings {
  const found: Surroundings = { lines: [], controls: [] }
  let visited = 0
  let open: Line | undefined
  const visit = (node: Node): void => {
    if (node instanceof Text && node.data.trim()) {
      const holder = parentOf(node)
      if (!open && holder) found.lines.push((open = { text: '', holder }))
      // Digits are grouped within one text. Two numbers in texts of their own stay two.
      if (open) open.text += ` ${node.data.replace(/(?<=\d)[,.'’ \u00a0\u202f](?=\d{3}(?!\d))/g, '')}`
    }
    if (!(node instanceof Element) || skipped.has(node) || ++visited > MOST_VISITED) return
    if (UNRENDERED_TAGS.has(node.localName) || !isDrawn(node)) return
    const isControl = matches(node, CONTROL)
    const isApart = isControl || !INLINE.test(node.localName)
    if (isApart) open = undefined
    if (isControl) found.controls.push(node)
    else if (!matches(node, ELSEWHERE)) for (const child of childrenOf(node)) visit(child)
    if (isApart) open = undefined
  }
  let last: Node | undefined
  for (const node of nodes) {
    if (last?.nextSibling !== node) open = undefined
    visit((last = node))
  }
  const lines = found.lines.map(({ text, holder }) => ({ text: tidy(text), holder }))
  return { ...found, lines: lines.filter(({ text }) => text.length <= LONGEST_LINE) }
}

/** `rows` are left out, since what a record says is not said of the list. */
export function surroundingsOf(list: List, rows: Element[]): Surroundings {
  const nodes = [list.element, ...nodesBeside(list, 'nextSibling'), ...nodesBeside(list, 'previousSibling')]
  return wordsAndControlsIn(nodes, new Set(rows))
}
