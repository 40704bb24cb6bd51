/** Describes a value by its label and its place, which never hold its own text, and finds it again. */

import type { Cell, Description } from '#shared/model/descriptions'
import { idOf } from '../dom/ids.ts'
import { enclosing, matches } from '../dom/members.ts'
import { UNRENDERED_TAGS } from '../dom/names.ts'
import { childrenOf, closest, contains, isSmall, lineage, queryDeep } from '../dom/tree.ts'
import { blocksAround, neighbours, textsIn } from '../match/blocks.ts'
import { marksOf } from '../match/description-marks.ts'
import { INPUT_FIELD, isStable, piecesOf } from '../match/description-texts.ts'
import { cueOf, isVolatile, textMatcher, type Values } from '../match/wording.ts'
import { markdown } from '../observe/markdown.ts'
import { splitAtLabel } from './card-fields.ts'
import { isFigure, LABEL, type Label, labelOf, STRUCK_OUT } from './labels.ts'
import { contentOf, linkOf } from './list.ts'
import { tableAround, tablesIn } from './lists.ts'
import { isDrawn, lastStepOf, outermost, pathOf, renderedChildrenOf, sortOf, stepOf } from './markup.ts'
import { isInSetting, narrowed, positionAmong, settingOf } from './setting.ts'

const MOST_CELLS = 8
const LABEL_DEPTH = 4
const LARGEST_VALUE = 400
const MOST_INSIDE = 24

export interface Value {
  id: number
  /** Empty when the page gives it none. */
  label: string
  text: string
  link: string | undefined
}

interface Candidate {
  element: Element
  label?: Label
}

/** With its lines kept apart. */
function shownText(element: Element): string {
  if (element.childElementCount === 0 && !matches(element, 'pre')) return contentOf(element)
  const lines = markdown(idOf(element), true).filter((piece) => typeof piece === 'string')
  return (!element.querySelector('[type=checkbox]') && lines.join('').trim()) || contentOf(element)
}

function valueOf({ element, label }: Candidate, column = ''): Value {
  const whole = shownText(element)
  const text = label?.isInside ? (splitAtLabel(whole)?.text ?? whole) : whole
  return { id: idOf(element), label: label?.text ?? column, text, link: linkOf(element) }
}

const labelled = (element: Element): Candidate => ({ element, label: labelOf(element, shownText(element)) })

/** In a table with headings, a value is known by its column and by the other cells of its row. */
function describeCell(element: Element): Description | undefined {
  const table = tableAround(element)
  const rows = table?.cellsOf(table.rows()) ?? []
  const index = rows.findIndex((cells) => cells.some((cell) => contains(cell.element, element)))
  const own = rows[index]?.find((cell) => contains(cell.element, element))
  // One heading over several columns is the title of a table of labels and their values.
  const isUnder = (heading: string): boolean => heading === own?.heading
  if (!table || !own?.heading || [...table.headings().values()].filter(isUnder).length > 1) return undefined
  const filled = rows[index]?.filter(({ text }) => text !== '') ?? []
  const isLasting = (cell: (typeof filled)[number]): boolean =>
    !isVolatile(cell.text) || (cell === filled[0] && /^#?\d+$/.test(cell.text))
  const others = filled.filter((cell) => cell !== own && isLasting(cell)).slice(0, MOST_CELLS)
  const rowsWith = (keys: typeof filled): number =>
    rows.filter((cells) => keys.every((key) => cells.some(({ slot, text }) => slot === key.slot && text === key.text)))
      .length
  const only = others.find((cell) => rowsWith([cell]) === 1)
  const keys = only ? [only] : others
  // What leads the first row is read for being the first, as the newest order's number is.
  const isFirst = index === 0 && (own === filled[0] || keys.length === 0)
  const cells = [...new Set([...keys, ...others])].map(({ text, heading }): Cell => ({
    text,
    column: heading || undefined,
  }))
  return {
    role: 'value',
    name: own.heading,
    column: own.heading,
    rowKind: 'table',
    tag: element.localName,
    headings: [...table.headings().values()].filter(Boolean),
    ...(shownText(element) !== shownText(own.element) && { path: sortOf(element) }),
    ...(isFirst ? { inFirstRow: true } : { row: keys.map(({ text }) => text), cells }),
    ...settingOf(table.element),
  }
}

function cellsLike(wanted: Description, values: Values): Candidate[] {
  const isColumn = textMatcher(wanted.column ?? '', values)
  const keys = (wanted.row ?? []).map((key) => {
    const isUnder = textMatcher(wanted.cells?.find(({ text }) => text === key)?.column ?? '[any]')
    const says = textMatcher(key, values, { isKey: true })
    return (cell: { text: string; heading: string }): boolean => says(cell.text) && isUnder(cell.heading)
  })
  const tables = tablesIn().filter(
    (table) => [...table.headings().values()].some(isColumn) && isInSetting(table.element, wanted, values),
  )
  const hasHeadings = (table: (typeof tables)[number]): boolean =>
    (wanted.headings ?? []).every((heading) => [...table.headings().values()].includes(heading))
  return narrowed(tables, hasHeadings)
    .flatMap((table) => table.cellsOf(table.rows().slice(0, wanted.inFirstRow ? 1 : undefined)))
    .filter((cells) => keys.every((isKey) => cells.some(isKey)))
    .flatMap((cells) => cells.find(({ heading }) => isColumn(heading))?.element ?? [])
    .flatMap((cell) => (wanted.path ? outermost(cell, wanted.path) : cell))
    .map((element) => ({ element }))
}

/** Of an element and a wrapper that shows no more, the one that is marked up as described, or else the inner. */
function withoutWrappers(all: Candidate[], step: string): Candidate[] {
  return all.filter(({ element }) =>
    all.every(({ element: other }) => {
      if (other === element || !(contains(element, other) || contains(other, element))) return true
      const [isOwn, isOthers] = [stepOf(element) === step, stepOf(other) === step]
      return isOwn === isOthers ? contains(other, element) : isOwn
    }),
  )
}

/** The blocks in and beside which a word is written, by which most of a large page is ruled out cheaply. */
function blocksNear(word: string): Set<Element> {
  const holdsWord = (node: Node): boolean => node instanceof Text && node.data.toLowerCase().includes(word)
  const holders = queryDeep('*').filter((each) => [...childrenOf(each)].some(holdsWord))
  const blocks = holders.flatMap((holder) => [
    ...renderedChildrenOf(holder),
    ...[...lineage(holder)].slice(0, LABEL_DEPTH).flatMap((block) => [block, ...neighbours(block, LABEL_DEPTH)]),
  ])
  return new Set(blocks.filter((block) => isSmall(block, LARGEST_VALUE)))
}

function withLabel(selector: string, { name, path }: Description, values: Values): Candidate[] {
  const [says, near] = [textMatcher(name, values), blocksNear(cueOf(name, values))]
  const isNearLabel = (element: Element): boolean =>
    matches(element, `${INPUT_FIELD}, output, [aria-labelledby]`) || closest(element, (each) => near.has(each)) !== null
  const found = queryDeep(selector)
    .filter(
      (each) =>
        !UNRENDERED_TAGS.has(each.localName) && isSmall(each, LARGEST_VALUE) && isNearLabel(each) && isDrawn(each),
    )
    .map(labelled)
    .filter(({ element, label }) => label && says(label.text) && (label.isInside || !isLabel(element)))
  return withoutWrappers(found, lastStepOf(path))
}

const isLabel = (element: Element): boolean => matches(element, LABEL) || /[:：]\s*$/.test(element.textContent)

function atPath({ path, testId, tag }: Description): Candidate[] {
  const isIt = (each: Element): boolean => (testId ? marksOf(each, true).testId === testId : pathOf(each) === path)
  return path
    ? queryDeep(CSS.escape(tag ?? 'div'))
        .filter((each) => isIt(each) && isDrawn(each))
        .map(labelled)
    : []
}

/** The values that have the description's label, or its markup if it has none. */
function valuesLike(wanted: Description, values: Values): Candidate[] {
  if (wanted.name === '') return atPath(wanted)
  const sameTag = wanted.tag ? withLabel(CSS.escape(wanted.tag), wanted, values) : []
  if (sameTag.length > 0) return sameTag
  const anyTag = withLabel('body *, :host *', wanted, values).filter(
    ({ element }) => shownText(element) !== '' && !enclosing(element, STRUCK_OUT),
  )
  if (anyTag.length > 0 || wanted.nameFrom !== 'nearby' || !wanted.toldBy) return anyTag
  // What stood beside it was no label, but another value of the same record.
  return atPath(wanted).filter(({ label }) => !label?.isSure)
}

function isInCard({ element }: Candidate, { row = [], cardSize = 0 }: Description, values: Values): boolean {
  const cards = [...blocksAround(element)].map(textsIn).filter(({ length }) => length <= cardSize * 1.5 + 1)
  const says = (key: string): boolean =>
    cards.some((pieces) => pieces.some(({ text }) => textMatcher(key, values, { isKey: true })(text)))
  return row.every(says)
}

function inPlace(all: Candidate[], wanted: Description, values: Values): Candidate[] {
  const placed = all.filter((each) => isInSetting(each.element, wanted, values) && isInCard(each, wanted, values))
  const left = narrowed(
    placed.filter(({ element }) => !wanted.hasNamesakes || pathOf(element) === wanted.path),
    ({ element }) => stepOf(element) === lastStepOf(wanted.path),
    ({ element }) => pathOf(element) === wanted.path,
  )
  return wanted.inFirstRow ? left.slice(0, 1) : left
}

/** The text that leads the card which holds this one of the twins, and no other. */
function cardOf({ element, label }: Candidate, twins: Candidate[]): Partial<Description> {
  const isOwn = (block: Element): boolean =>
    twins.every((twin) => twin.element === element || !contains(block, twin.element))
  const card = [...blocksAround(element)].findLast(isOwn)
  const pieces = card ? textsIn(card) : []
  const lead = pieces.find((piece) => isStable(piece) && !(label && piece.text.startsWith(label.text)))
  if (!lead) return {}
  if (contains(element, lead.holder)) return twins[0]?.element === element ? { inFirstRow: true, rowKind: 'card' } : {}
  return { row: [lead.text], cells: [{ text: lead.text }], rowKind: 'card', cardSize: pieces.length }
}

function describeLabelled(own: Candidate): Description {
  const { element, label } = own
  const { testId } = marksOf(element, true)
  const path = pathOf(element)
  const hasOwnMark = testId !== undefined || (isFigure(shownText(element)) ? /#/ : /[#.]/).test(lastStepOf(path))
  const { section, ...setting } = settingOf(element)
  const titles = section?.filter((title) => title !== label?.text && title !== shownText(element))
  const general: Description = {
    role: 'value',
    name: label?.text ?? '',
    ...(label && { nameFrom: label.isSure ? 'label' : 'nearby' }),
    tag: element.localName,
    path,
    ...(testId && { testId }),
    ...(titles?.length && { section: titles }),
    ...setting,
  }
  const marked: Description =
    hasOwnMark && general.nameFrom === 'nearby' && atPath(general).length === 1
      ? { ...general, toldBy: 'path' }
      : general
  const alike = valuesLike(marked, {})
  // Where only its markup tells it from a namesake, that one must not be taken for it on a day when it is alone.
  const isToldByPath = alike.some(
    (each) =>
      pathOf(each.element) !== path &&
      isInSetting(each.element, marked, {}) &&
      !contains(each.element, element) &&
      !contains(element, each.element),
  )
  const told = isToldByPath ? { ...marked, hasNamesakes: true } : marked
  const twins = inPlace(alike, told, {})
  const placed = twins.length > 1 ? { ...told, ...cardOf(own, twins) } : told
  return { ...placed, ...positionAmong(element, inPlace(alike, placed, {})) }
}

function cellValue(element: Element): (Value & { target: Description }) | undefined {
  const cell = describeCell(element)
  if (!cell) return undefined
  const twins = cellsLike(cell, {})
  const own = twins.find((twin) => contains(twin.element, element))?.element ?? element
  return { ...valueOf({ element }, cell.column), target: { ...cell, ...positionAmong(own, twins) } }
}

/** A tile, or a row, that holds only a value and its label stands for that value. */
function withoutLabel(block: Element): Element {
  if (!isSmall(block, MOST_INSIDE) || labelled(block).label?.isSure || tableAround(block)?.headings().size) return block
  const pieces = piecesOf(block)
  const isValue = ({ text, holder }: (typeof pieces)[number], at: number): boolean => {
    const label = holder === block ? undefined : labelOf(holder, text)
    return (
      label !== undefined &&
      label.text === pieces[1 - at]?.text.replace(/\s*[:：]$/, '') &&
      (label.isSure || isFigure(text))
    )
  }
  return (pieces.length === 2 && pieces.find(isValue)?.holder) || block
}

/** The values of a row or a block that shows several, as far as their labels lead back to them. */
export function valuesInside(block: Element): (Value & { target: Description })[] {
  const holders = isSmall(block, LARGEST_VALUE) ? [...new Set(piecesOf(block).map(({ holder }) => holder))] : []
  if (holders.length < 2 || holders.length > MOST_INSIDE) return []
  return holders
    .filter((holder) => holder !== block && !isLabel(holder))
    .map(describeValue)
    .filter(({ target }) => target.name !== '' && !target.position)
}

/** The first way of describing it that leads back to it. The last goes by its markup alone. */
export function describeValue(pointed: Element): Value & { target: Description } {
  const element = withoutLabel(pointed)
  const leadsBack = ({ target, text }: Value & { target: Description }): boolean => {
    const found = findValue(target, {})
    return typeof found !== 'number' && found.text === text
  }
  const cell = cellValue(element)
  if (cell && leadsBack(cell)) return cell
  const own = labelled(element)
  const named = { ...valueOf(own), target: describeLabelled(own) }
  if (leadsBack(named)) return named
  return { ...named, target: describeLabelled({ element }) }
}

/** A number says how many values fit, if that is not one. */
export function findValue(wanted: Description, values: Values): Value | number {
  const found = wanted.column ? cellsLike(wanted, values) : inPlace(valuesLike(wanted, values), wanted, values)
  const { index = 0, of = 1 } = wanted.position ?? {}
  const chosen = found.length === of && found[index]
  return chosen ? valueOf(chosen, wanted.column) : found.length
}
