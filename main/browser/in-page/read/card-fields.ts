/** The texts of a card as cells. Each is known by its label or its markup, so that one which a card lacks shifts no other. */

import { matches } from '../dom/members.ts'
import { tidy, UNRENDERED_TAGS } from '../dom/names.ts'
import { childrenOf, closest } from '../dom/tree.ts'
import { HEADING } from '../match/description-texts.ts'
import { type Cell, contentOf } from './list.ts'
import { classOf, isDrawn, renderedChildrenOf, sortOf } from './markup.ts'

const NO_FIELD = 'button, svg, [role=button], [role=menu], [role=tooltip], [aria-hidden=true]'
const LABEL_CLASS = /(^|[_-])(key|term|(field|detail|meta|stat)[_-]+label)$/i
const FREE_TEXT = /title|name|subject|desc|body|message|summary/i
/** Classes that say how a text looks, and not what it is. */
const STYLE_CLASS =
  /^(text|font|flex|grid|col|row|d|bg|[mp][trblxy]?|[wh]|items|justify|inline|block|truncate|small|muted|tw)(-|$)|ellipsis/

const TAG_LIST = /(^|[\s_-])((label|tag|chip|badge|topic)(s|s?[_-]?list)|categories)([\s_-]|$)/i

/** `Price: 12`, as a label and a value. */
export function splitAtLabel(text: string): { label: string; text: string } | undefined {
  const [, label, rest = ''] = /^(\p{L}[^:\n]{0,39}?) ?(?::(?:\s+|$)|：)(.*)$/su.exec(text) ?? []
  return label !== undefined && label.split(' ').length <= 4 ? { label, text: rest } : undefined
}

interface Leaf {
  element: Element
  /** The nearest element, up to the card, whose markup says what the text is. */
  marked: Element
  text: string
}

function* leavesOf(element: Element, outer?: Element): Generator<Leaf> {
  const isTitle = outer !== undefined && matches(outer, HEADING) && classOf(element) === ''
  const marked =
    outer && (isTitle || (classOf(element) === '' && matches(element, 'a, b, strong, em, i, mark, s, del')))
      ? outer
      : element
  const nodes = [...childrenOf(element)].filter((node) => node instanceof Element || node instanceof Text)
  const words = nodes.map((node) => (node instanceof Text && /[\p{L}\p{N}\p{Sc}%]/u.test(node.data) ? node.data : ''))
  const children = renderedChildrenOf(element)
  const isApart = (child: Element): boolean =>
    classOf(child) !== '' || matches(child, `br, time, ${NO_FIELD}`) || getComputedStyle(child).display === 'block'
  const own = words.filter(Boolean)
  const isOneText =
    own.length > 0 &&
    (!children.some(isApart) ||
      !/[\p{L}\p{N}]/u.test(own.join('')) ||
      (own.length > 1 && !children.some((child) => matches(child, 'br, div, p'))))
  if (children.length === 0 || isOneText || matches(element, 'select')) {
    if (matches(element, 'img, input[type=checkbox]')) return
    // A record's number often leads a sentence about it.
    const lead = nodes.find((node) => node.textContent.trim() !== '')
    const leaf = own.length > 1 &&
      lead instanceof Element &&
      classOf(lead) !== '' && { element: lead, marked: lead, text: contentOf(lead) }
    if (leaf) yield leaf
    const text = contentOf(element)
    yield { element, marked, text: leaf && text.startsWith(leaf.text) ? text.slice(leaf.text.length).trim() : text }
    return
  }
  for (const [index, node] of nodes.entries()) {
    if (node instanceof Text) {
      if (words[index]) yield { element, marked, text: tidy(node.data) }
    } else if (!UNRENDERED_TAGS.has(node.localName) && !matches(node, `br, ${NO_FIELD}`) && isDrawn(node)) {
      yield* leavesOf(node, outer || matches(element, HEADING) ? marked : node)
    }
  }
}

/** A card may have any number of tags, so they are one text. A column for each would lose those that were not foreseen. */
function withTagsJoined(card: Element, leaves: Leaf[]): Leaf[] {
  const listOf = ({ element }: Leaf): Element | null | undefined =>
    closest(element, (each) => each === card || TAG_LIST.test(each.getAttribute('class') ?? ''))
  const joined: Leaf[] = []
  for (const leaf of leaves) {
    const last = joined.at(-1)
    const isAlike = last && last.element !== leaf.element && sortOf(last.marked) === sortOf(leaf.marked)
    if (isAlike && listOf(leaf) !== card && listOf(leaf) === listOf(last)) last.text += `, ${leaf.text}`
    else joined.push(leaf)
  }
  return joined
}

function nameOf(marked: Element): string {
  const name = classOf(marked)
  if (matches(marked, HEADING)) return 'Title'
  if (name === '' || STYLE_CLASS.test(name)) return matches(marked, 'time') ? 'Date' : 'Text'
  const words = (name.split('__').at(-1) ?? '')
    .replace(/^(card|item)[_-]/, '')
    .replace(/[_-]+|(?<=[a-z])(?=[A-Z])/g, ' ')
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase()
}

function labelIn({ element, text }: Leaf, next: Leaf | undefined): string | undefined {
  const isBeside = classOf(element) === 'label' && next !== undefined && /^val(ue)?$/.test(classOf(next.element))
  const isLabel = matches(element, 'dt, th') || LABEL_CLASS.test(classOf(element)) || isBeside || /[:：]$/.test(text)
  return isLabel && next && /\p{L}/u.test(text) ? text.replace(/ ?[:：]$/, '') : undefined
}

export function fieldsOf(card: Element): Cell[] {
  const leaves = withTagsJoined(card, [...leavesOf(card)])
  const cells: Cell[] = []
  const counts = new Map<string, number>()
  const add = (place: string, cell: Omit<Cell, 'slot'>): void => {
    const count = (counts.get(place) ?? 0) + 1
    counts.set(place, count)
    if (cell.text !== '') cells.push({ ...cell, slot: count > 1 ? `${place} ${count}` : place })
  }
  let label: string | undefined
  for (const [index, leaf] of leaves.entries()) {
    const { element, marked, text } = leaf
    const earlier = label
    label = labelIn(leaf, leaves[index + 1])
    if (label !== undefined) continue
    const isFree = matches(marked, `${HEADING}, a`) || FREE_TEXT.test(classOf(marked))
    const split = earlier === undefined ? !isFree && splitAtLabel(text) : { label: earlier, text }
    if (split) add(split.label, { heading: split.label, text: split.text, element })
    // What looks like a label in one card may be the first words of a text that the others have too.
    const isAlone =
      classOf(marked) !== '' && leaves.filter((each) => sortOf(each.marked) === sortOf(marked)).length === 1
    if (!split) add(sortOf(marked), { heading: nameOf(marked), text, element })
    else if (isAlone && earlier === undefined)
      add(sortOf(marked), { heading: nameOf(marked), text, element, isSpare: true })
  }
  return cells
}
