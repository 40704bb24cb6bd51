/** Where on its page a target is: under which titles, in which landmark, and beside what. */

import { isDisplayed } from '../dom/boxes.ts'
import { DIALOG } from '../dom/forms.ts'
import { encloses, enclosing, matches } from '../dom/members.ts'
import { nameOf } from '../dom/names.ts'
import { ROW, TABLE } from '../dom/table.ts'
import { closest, contains, isSmall, lineage, parentOf, queryDeep } from '../dom/tree.ts'
import { neighbours, wrapped } from './blocks.ts'
import { namingOf } from './description-name.ts'
import { CONTROL, INPUT_FIELD, HEADING, isStable, joined, piecesOf, wordsOf } from './description-texts.ts'
import { cellsOf } from './row-keys.ts'
import { markedRow, type Row } from './rows.ts'
import { isVolatile } from './wording.ts'

const MOST_TITLES = 2
const MOST_SIBLINGS = 60
const LARGEST_HEADER = 40
const LARGEST_NEIGHBOUR = 300
const ENOUGH_BESIDE = 4
const MOST_BESIDE = 10

const AREAS = Object.entries({
  dialog: DIALOG,
  navigation: 'nav, [role=navigation]',
  complementary: 'aside, [role=complementary]',
  banner: 'header:not(:is(main, article, section) *), [role=banner]',
  contentinfo: 'footer:not(:is(main, article, section, form) *), [role=contentinfo]',
})
const AREA = AREAS.map(([, selector]) => selector).join()
const TITLED = `${TABLE}, fieldset, section, form, nav, aside, [role=group], [role=radiogroup], [role=region], [role=tabpanel]`
const SELF_CONTAINED = `${AREA}, section, article, fieldset, form, li, tr, [role=alert], [role=status]`

export function areaOf(element: Element): string | undefined {
  const area = closest(element, (each) => matches(each, DIALOG)) ?? closest(element, (each) => matches(each, AREA))
  return AREAS.find(([, selector]) => matches(area, selector))?.[0]
}

const levelOf = (heading: Element): number => Number(heading.ariaLevel ?? /\d/.exec(heading.localName)?.[0] ?? 2)

function titleIn(heading: Element): string {
  return joined(piecesOf(heading, (each) => matches(each, CONTROL))) || wordsOf(heading)
}

/** The heading that a block is, or that it holds with no more than a few controls. */
function headingOf(block: Element, mayHoldControls: boolean): Element | null {
  if (matches(block, HEADING)) return block
  const isHeader = matches(block, 'header') && !matches(block, 'body > *')
  if (!isSmall(block, LARGEST_HEADER) || (matches(block, SELF_CONTAINED) && !isHeader)) return null
  const heading = block.querySelector(HEADING)
  if (!heading || isHeader) return heading
  const rest = piecesOf(block).filter((piece) => !encloses(heading, piece.holder) && isStable(piece))
  const isBare =
    rest.every(({ holder }) => mayHoldControls && enclosing(holder, CONTROL)) && !block.querySelector(INPUT_FIELD)
  return isBare ? heading : null
}

function* headingsBefore(element: Element, mayHoldControls: boolean): Generator<Element> {
  let sibling: Element | null = matches(element, HEADING) ? element : element.previousElementSibling
  for (let count = 0; sibling && count < MOST_SIBLINGS; count++, sibling = sibling.previousElementSibling) {
    const heading = headingOf(sibling, mayHoldControls)
    if (heading && isDisplayed(heading)) yield heading
  }
}

/** The page's title is left out of a description, since it names the record on show, which an input may have chosen. */
function isPageTitle(heading: Element, title: string): boolean {
  const isOnly = heading.localName === 'h1' && document.getElementsByTagName('h1').item(1) === null
  return !enclosing(heading, DIALOG) && (isOnly || document.title.includes(title))
}

/** A list of options goes by the name of its dropdown. */
function listTitle(list: Element): string {
  const id = CSS.escape(list.id)
  const root = list.getRootNode() as Document | ShadowRoot
  const owner =
    enclosing(list, '[role=combobox]') ?? (id ? root.querySelector(`[aria-controls~=${id}], [aria-owns~=${id}]`) : null)
  return namingOf(owner ?? list).name
}

function ownTitle(block: Element, hasTitle: boolean): string {
  if (matches(block, '[role=listbox]')) return listTitle(block)
  if (matches(block, DIALOG))
    return nameOf(block, 'dialog') || (hasTitle ? '' : (piecesOf(block).find(isStable)?.text ?? ''))
  if (matches(block, 'details')) return wordsOf(block.querySelector('summary') ?? block)
  if (matches(block, TITLED)) return nameOf(block, 'group')
  const outerRow = matches(block, `${ROW}, li`) ? markedRow(block) : undefined
  return (outerRow?.element === block && cellsOf(outerRow).find(({ lasts }) => lasts)?.text) || ''
}

export function sectionOf(element: Element, row: Row | undefined): string[] {
  const start = row ? wrapped(row.element) : element
  const titles = new Set<string>()
  let level = Infinity
  for (const block of lineage(start)) {
    const own =
      block === start || (encloses(block, enclosing(element, 'summary')) && matches(block, 'details'))
        ? ''
        : ownTitle(block, titles.size > 0)
    // What holds nothing but the element, as an item of a menu does, only repeats its name.
    if (own && !(matches(block, `${ROW}, li`) && own === wordsOf(element))) titles.add(own)
    if (titles.size >= MOST_TITLES || matches(block, `${DIALOG}, nav, aside, [role=listbox], body`)) break
    if (matches(block, `${ROW}, li`)) continue
    // The cards before a card have headings of their own.
    const mayHoldControls = !(row && block === start) && parentOf(block) !== document.body
    for (const heading of headingsBefore(block, mayHoldControls)) {
      if (levelOf(heading) >= level) continue
      level = levelOf(heading)
      const title = titleIn(heading)
      if (!title || contains(start, heading) || title === wordsOf(element)) continue
      if (isPageTitle(heading, title)) return [...titles].slice(0, MOST_TITLES)
      titles.add(title)
    }
  }
  return [...titles].slice(0, MOST_TITLES)
}

/** The headings that would be over it, had no later one come between. Those of other tables and forms do not count. */
export function titlesBefore(element: Element): string[] {
  const titles: string[] = []
  for (const block of lineage(element)) {
    for (let other = block.previousElementSibling; other; other = other.previousElementSibling) {
      const heading = headingOf(other, true)
      if (heading) titles.push(titleIn(heading))
      else if (titles.length > 0 && other.localName === block.localName && matches(other, `${TABLE}, ul, ol, form`))
        return titles
    }
  }
  return titles
}

export function besideOf(element: Element, row: Row | undefined): string[] {
  const names = new Set<string>()
  const bound = row && row.kind !== 'itself' && wrapped(element) !== wrapped(row.element) ? row.element : undefined
  for (const block of lineage(element)) {
    if (block === bound || names.size >= ENOUGH_BESIDE || (block !== element && matches(block, `${AREA}, form, body`)))
      break
    for (const other of neighbours(block, MOST_BESIDE)) {
      if (!isSmall(other, LARGEST_NEIGHBOUR)) continue
      for (const control of matches(other, CONTROL) ? [other] : queryDeep(CONTROL, other)) {
        if (names.size >= MOST_BESIDE) return [...names]
        const row = enclosing(control, ROW)
        const isInOtherRow = row !== null && !encloses(row, element)
        const name = !isInOtherRow && isDisplayed(control) && namingOf(control).name
        if (name && /\p{L}/u.test(name)) names.add(name)
      }
    }
  }
  return [...names]
}

/** The last stable text before the element. In a flat list, nothing else tells identical controls apart. */
export function textBefore(element: Element): string | undefined {
  for (const block of lineage(element)) {
    for (
      let node = block.previousSibling, count = 0;
      node && count < MOST_SIBLINGS;
      node = node.previousSibling, count++
    ) {
      if (node instanceof Text && !isVolatile(node.data.trim())) return node.data.trim().replace(/\s+/g, ' ')
      if (!(node instanceof Element) || matches(node, `${CONTROL}, script, style`) || !isDisplayed(node)) continue
      const last = piecesOf(node, (each) => matches(each, 'button')).findLast(isStable)
      if (last) return last.text
    }
    if (matches(block, `${ROW}, ${AREA}, form`)) break
  }
  return undefined
}
