/** What the engine is told of the candidates for a target. */

import type { Cell, Description } from '#shared/model/descriptions'
import { isDisplayed } from '../dom/boxes.ts'
import { idOf } from '../dom/ids.ts'
import { type Item, itemAround } from '../dom/items.ts'
import { queryDeep } from '../dom/tree.ts'
import { neighbours } from './blocks.ts'
import { type Candidate, inPlace, MOST_SIGHTINGS, namesakes, selectorFor } from './candidates.ts'
import { marksOf } from './description-marks.ts'
import { kindOf } from './description-name.ts'
import { areaOf, besideOf, sectionOf, textBefore, titlesBefore } from './description-setting.ts'
import { isFirst } from './rows.ts'
import { isTemplate, textMatcher, type Values } from './wording.ts'

/** A candidate as it is now. Its `cells` are all that its row has. */
export interface Sighting extends Description {
  id: number
  after: string | undefined
  /** The item that it is in, where the description names none. */
  item?: Item
}

/**
 * Finds a target although a notice with a heading has come between it and its own heading. The target must have been,
 * and still be, the only one of its name, and its heading and a neighbour must still be there.
 */
function underNewTitle(all: Candidate[], wanted: Description, values: Values): Candidate[] {
  const { section = [], beside = [], hasNamesakes, area } = wanted
  if (section.length === 0 || hasNamesakes || area === 'dialog' || section.some(isTemplate)) return []
  const [only, other] = inPlace(all, { ...wanted, section: undefined }, values)
  if (!only || other) return []
  const now = besideOf(only.element, only.row)
  const hasNeighbour = beside.length === 0 || beside.some((name) => now.some(textMatcher(name, values)))
  const titles = [...sectionOf(only.element, only.row), ...titlesBefore(only.element)]
  return hasNeighbour && section.every((title) => titles.some(textMatcher(title))) ? [only] : []
}

/**
 * Whether the row has an identical neighbour. Labels may attach to only one of two copies, so that only one seems to
 * hold the target.
 */
function isInCopiedRow({ row }: Candidate, wanted: Description): boolean {
  if (!row || !wanted.row || wanted.position || wanted.toldBy) return false
  const isCopy = (other: Element): boolean => other.textContent === row.element.textContent && isDisplayed(other)
  return row.element.textContent.trim() !== '' && [...neighbours(row.element, 1)].some(isCopy)
}

/** Whether the description identifies an item. A menu's entry does not, since its row only repeats its name. */
function namesItem({ row = [], name, inFirstRow = false }: Description): boolean {
  return inFirstRow || row.some((key) => key !== name)
}

function sightingOf(candidate: Candidate, wanted: Description): Sighting {
  const { element, naming, row, cells } = candidate
  return {
    id: idOf(element),
    role: kindOf(element),
    ...naming,
    ...marksOf(element, naming.name !== ''),
    cells: cells.map(({ text, column }) => ({ text, column })),
    ...(isInCopiedRow(candidate, wanted) && { hasCopy: true }),
    beside: besideOf(element, row),
    after: textBefore(element),
    item: namesItem(wanted) ? undefined : itemAround(element),
  }
}

/** `elsewhere` counts the namesakes in its landmark that are in another row or section. */
export function sightings(wanted: Description, values: Values): { found: Sighting[]; elsewhere: number } {
  const all = namesakes(queryDeep(selectorFor(wanted)), wanted, values)
  const strictly = inPlace(all, wanted, values)
  const placed = (strictly.length > 0 ? strictly : underNewTitle(all, wanted, values)).filter(
    ({ row }) => !wanted.inFirstRow || (row && isFirst(row)),
  )
  const near = all.filter(({ element }) => areaOf(element) === wanted.area)
  return {
    found: placed.slice(0, MOST_SIGHTINGS).map((each) => sightingOf(each, wanted)),
    elsewhere: Math.max(0, near.length - placed.length),
  }
}

export interface RowSighting extends Description {
  rowId: number
  cells: (Cell & { lasts: boolean })[]
}

/** The elements like the sample in whichever row, each with what its row says. */
export function rowsWith(sample: Description, values: Values): RowSighting[] {
  const placed = inPlace(namesakes(queryDeep(selectorFor(sample)), sample, values), sample, values)
  return placed.map(({ element, naming, row, cells }) => ({
    rowId: idOf(row?.element ?? element),
    role: kindOf(element),
    ...naming,
    ...marksOf(element, naming.name !== ''),
    cells: cells.map(({ text, column, lasts }) => ({ text, column, lasts })),
  }))
}
