/** The elements that have a described one's role and name, and stand where it stood. The engine chooses among them. */

import type { Cell, Description } from '#shared/model/descriptions'
import { isDisplayed } from '../dom/boxes.ts'
import { enclosing, matches } from '../dom/members.ts'
import { CONTROL_ROLES, labelsOf, roleOf } from '../dom/roles.ts'
import { closest, contains, isSmall, lineage, parentOf } from '../dom/tree.ts'
import { textsIn } from './blocks.ts'
import { kindOf, type Naming, namingOf } from './description-name.ts'
import { areaOf, sectionOf } from './description-setting.ts'
import { INPUT_FIELD } from './description-texts.ts'
import { cellsOf, columnOf, type RowCell } from './row-keys.ts'
import { type Row, rowLike } from './rows.ts'
import { cueOf, textMatcher, type Values } from './wording.ts'

export const MOST_SIGHTINGS = 200
const FEW = 12
const LARGEST_ROW = 400

export interface Candidate {
  element: Element
  naming: Naming
  row: Row | undefined
  cells: RowCell[]
}

const isControl = (role: string): boolean => role !== 'clickable' && CONTROL_ROLES.has(role)

/** Any element can take a control's role, so a control is found even if its tag has changed. */
export function selectorFor({ role, tag }: Description): string {
  if (isControl(role))
    return `a, button, input, select, textarea, summary, option, [role], [contenteditable], ${CSS.escape(tag ?? 'div')}`
  return tag ? CSS.escape(tag) : '*'
}

/** Whether something invites a click is not always known, so that alone never tells two elements apart. */
function hasRole(element: Element, { role, tag }: Description): boolean {
  return isControl(role) || !tag ? roleOf(element) === role : !isControl(roleOf(element))
}

/** A native input is often hidden behind what draws it. */
function isThere(element: Element): boolean {
  if (isDisplayed(element)) return !matches(element, 'input[type=hidden]')
  const parent =
    matches(element, 'select, option, [type=file], [type=checkbox], [type=radio]') &&
    parentOf(enclosing(element, 'select') ?? element)
  return labelsOf(element).some(isDisplayed) || (parent ? isDisplayed(parent) : false)
}

function mayBeNamed(element: Element, cue: string): boolean {
  if (matches(element, `${INPUT_FIELD}, [aria-label], [aria-labelledby]`) || element.shadowRoot) return true
  const text = isSmall(element, LARGEST_ROW) ? element.textContent.toLowerCase() : cue
  return text.includes(cue) || !/[a-z]/.test(text) || element.querySelector('[aria-hidden], svg, slot, i') !== null
}

/**
 * The elements that lie in a row-sized block whose text holds the cue. If there are none, a shadow root may hide the
 * cue, so all are kept.
 */
function nearCue(elements: Element[], cue: string): Element[] {
  const known = new Map<Element, boolean>()
  const isNear = (block: Element | null): boolean => {
    if (!block) return false
    const near =
      known.get(block) ??
      (isSmall(block, LARGEST_ROW) &&
        (block.textContent.toLowerCase().includes(cue) || (!matches(block, 'tr') && isNear(parentOf(block)))))
    known.set(block, near)
    return near
  }
  const near = elements.filter(isNear)
  return near.length > 0 || elements.length > MOST_SIGHTINGS ? near : elements
}

/** Where a block and its wrappers all match, keeps the one that is most like the description. */
function withoutWrappers(candidates: Candidate[], { role, cardSize }: Description): Candidate[] {
  const distance = (element: Element): number =>
    Number(kindOf(element) !== role) + (cardSize ? Math.abs(textsIn(element).length - cardSize) * 2 : 0)
  const kept = new Set(candidates.map(({ element }) => element))
  for (const { element } of candidates.toReversed()) {
    for (const outer of lineage(parentOf(element))) {
      if (kept.has(element) && kept.has(outer)) kept.delete(distance(outer) < distance(element) ? element : outer)
    }
  }
  return candidates.filter(({ element }) => kept.has(element))
}

export function namesakes(elements: Element[], wanted: Description, values: Values): Candidate[] {
  const isNamed = textMatcher(wanted.name, values)
  const cue = wanted.nameFrom ? '' : cueOf(wanted.name, values)
  const key = wanted.row?.[0]
  const alike = elements.filter((element) => hasRole(element, wanted))
  const near = key && alike.length > FEW ? nearCue(alike, cueOf(key, values)) : alike
  return near.flatMap((element) => {
    const naming = (cue === '' || mayBeNamed(element, cue)) && isThere(element) && namingOf(element)
    if (!naming || !isNamed(naming.name)) return []
    const row = rowLike(element, wanted)
    return [{ element, naming, row, cells: row ? cellsOf(row) : [] }]
  })
}

function keyTest(key: string, wanted: Description, values: Values): (cell: Cell) => boolean {
  const column = wanted.cells?.find(({ text }) => text === key)?.column
  const isItsName = wanted.rowKind === 'item' && key === wanted.name
  const says = textMatcher(key, values, { isKey: !isItsName })
  const isColumn = textMatcher(column ?? '[any]')
  return (cell) => says(cell.text) && (isColumn(cell.column) || (wanted.rowKind === 'table' && !cell.column))
}

/** Such a text names its field, and no record. That of a tick may well name one. */
function labelsEntry(holder: Element): boolean {
  const control = enclosing(holder, 'label')?.control
  return matches(control, `:is(${INPUT_FIELD}):not([type=checkbox], [type=radio])`)
}

function rowTest(wanted: Description, values: Values): (candidate: Candidate) => boolean {
  const keys = (wanted.row ?? []).map((key) => keyTest(key, wanted, values))
  const isItsName = wanted.rowKind === 'item' && wanted.row?.length === 1 && wanted.row[0] === wanted.name
  return ({ element, row, cells }) => {
    const hasOtherText = cells.some(({ lasts, holder }) => lasts && !contains(element, holder) && !labelsEntry(holder))
    if (!wanted.row && !wanted.inFirstRow) return !hasOtherText && (!wanted.rowKind || row?.kind === wanted.rowKind)
    if (!row || (wanted.rowKind && row.kind !== wanted.rowKind)) return false
    return (isItsName && !hasOtherText) || keys.every((isKey) => cells.some(isKey))
  }
}

export function isInForm(element: Element): boolean {
  return closest(element, (each) => each.localName === 'form') !== null
}

function settingTest(wanted: Description, values: Values): (candidate: Candidate) => boolean {
  const [isInner, isOuter] = (wanted.section ?? []).map((title) => textMatcher(title, values))
  const isColumn = textMatcher(wanted.column ?? '[any]', values)
  return ({ element, row, cells }) => {
    // A description written by hand has no tag, and is held only to what it says.
    if (wanted.tag && (areaOf(element) !== wanted.area || isInForm(element) !== (wanted.inForm ?? false))) return false
    if (row && !isColumn(columnOf(element, row, cells))) return false
    const [inner, outer] = isInner ? sectionOf(element, row) : []
    return !isInner || (isInner(inner) && (!isOuter || outer === undefined || isOuter(outer)))
  }
}

export function inPlace(candidates: Candidate[], wanted: Description, values: Values): Candidate[] {
  const placed = candidates.filter(rowTest(wanted, values)).filter(settingTest(wanted, values))
  return isControl(wanted.role) ? placed : withoutWrappers(placed, wanted)
}
