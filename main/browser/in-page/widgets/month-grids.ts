/** Finds the months that calendars show, by their look: the numbers from 1 in seven columns, under a month's name. */

import { dayOf, lengthOf, monthsIn } from '#shared/text/months'
import { edgesOf, hasArea, isDisplayed } from '../dom/boxes.ts'
import { enclosing, matches } from '../dom/members.ts'
import { UNRENDERED_TAGS } from '../dom/names.ts'
import { childrenOf, contains, isSmall, lineage, scopesIn } from '../dom/tree.ts'
import { commonAncestor } from './popups.ts'

const DAY_NUMBER = /^\s*(0?[1-9]|[12]\d|3[01])\s*$/
const WEEK_NUMBER = 'th, [role=rowheader], [class*=week-num], [class*=weekNum], [class*=week-col], .cw, td.week'
const WEEK = 7
const SHORTEST_MONTH = 28
/** A day may show a count or a price too. */
const MOST_NUMBERS_IN_A_DAY = 3
const COLUMN_TOLERANCE = 12
const CAPTION_LEVELS = 7
export const LARGEST_CALENDAR = 2500
/** Unlike the first twelve, its date cannot be misread. */
const TELLING_DAY = 15

interface Figure {
  number: number
  holder: Element
}

interface Grid {
  /** From the first of the month. */
  days: Element[]
  /** The days of the neighbouring months that fill its first and last weeks, by their count from its first. */
  fillers: Map<Element, number>
  element: Element
}

export interface MonthGrid extends Grid {
  month: number
  /** Holds the days and the month's name. */
  block: Element
}

function figuresOnPage(): Figure[] {
  const figures: Figure[] = []
  for (const scope of scopesIn(document)) {
    const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT)
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      const holder = DAY_NUMBER.test(text.textContent ?? '') && text.parentElement
      if (holder && !enclosing(holder, `select, ${WEEK_NUMBER}`))
        figures.push({ number: Number(text.textContent), holder })
    }
  }
  return figures
}

function isBelow(day: Element, weekBefore: Element): boolean {
  const [own, above] = [edgesOf(day), edgesOf(weekBefore)]
  return own.top > above.top && Math.abs(own.left + own.right - above.left - above.right) / 2 <= COLUMN_TOLERANCE
}

function gridFrom(figures: Figure[], start: number): Grid | undefined {
  const days: Element[] = []
  let end = start
  for (;;) {
    const weekBefore = days.at(days.length >= WEEK ? -WEEK : Infinity)
    const near = figures.slice(end, end + (days.length > 0 ? MOST_NUMBERS_IN_A_DAY : 1))
    const next = near.find(
      ({ number, holder }) =>
        number === days.length + 1 && hasArea(edgesOf(holder)) && (!weekBefore || isBelow(holder, weekBefore)),
    )
    if (!next) break
    days.push(next.holder)
    end += near.indexOf(next) + 1
  }
  const element = days.length >= SHORTEST_MONTH && days.every(isDisplayed) && commonAncestor(days)
  if (!element) return undefined
  const own = (some: Figure[]): Figure[] => some.filter(({ holder }) => contains(element, holder))
  const leading = own(figures.slice(Math.max(0, start - WEEK), start))
  const fillers = new Map([
    ...leading.map(({ holder }, index) => [holder, index - leading.length + 1] as const),
    ...own(figures.slice(end, end + 2 * WEEK)).map(({ holder, number }) => [holder, days.length + number] as const),
  ])
  return { days, fillers, element }
}

/** With what its fields hold, since a calendar's month is often a dropdown. */
function captionIn(element: Element, days: Set<Element>): string {
  if (days.has(element) || UNRENDERED_TAGS.has(element.localName) || !isDisplayed(element)) return ''
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? ''
  if (element instanceof HTMLInputElement) return /^\d{4}$/.test(element.value) ? element.value : ''
  return [...childrenOf(element)]
    .map((child) => (child instanceof Element ? captionIn(child, days) : child instanceof Text ? child.data : ''))
    .join(' ')
}

function monthByMarkup({ days }: Grid): number | undefined {
  const marks = [...lineage(days[TELLING_DAY - 1] ?? null)]
    .filter((each) => !contains(each, days[TELLING_DAY] ?? null))
    .flatMap((each) => each.getAttributeNames().map((name) => each.getAttribute(name) ?? ''))
  return marks.filter((mark) => /(?<!\d)15(?!\d)/.test(mark)).flatMap(monthsIn)[0]
}

function withMonth(grid: Grid, all: Grid[]): MonthGrid | undefined {
  const days = new Set(all.flatMap((each) => [...each.days, ...each.fillers.keys()]))
  const marked = monthByMarkup(grid)
  for (const block of [...lineage(grid.element)].slice(0, CAPTION_LEVELS)) {
    if (!isSmall(block, LARGEST_CALENDAR) || matches(block, 'html')) break
    const named = monthsIn(captionIn(block, days))
    if (named.length === 0) continue
    const grids = all.filter(({ element }) => contains(block, element))
    const month = marked ?? (named.length === grids.length ? named[grids.indexOf(grid)] : undefined)
    return month === undefined ? undefined : { ...grid, month, block }
  }
  return marked === undefined ? undefined : { ...grid, month: marked, block: grid.element }
}

export function monthGrids(): MonthGrid[] {
  const figures = figuresOnPage()
  const grids = figures.flatMap(({ number }, index) => (number === 1 && gridFrom(figures, index)) || [])
  return grids
    .flatMap((grid) => withMonth(grid, grids) ?? [])
    .filter(({ days, month }) => days.length === lengthOf(month))
}

/** The day that a click on this element picks, written `yyyy-MM-dd`. */
export function dayAt(element: Element, { days, fillers, month }: MonthGrid): string | undefined {
  const numbered = [...days.map((day, index) => [day, index + 1] as const), ...fillers]
  const [only, another] =
    [...lineage(element)]
      .slice(0, 3)
      .map((cell) => numbered.filter(([day]) => contains(cell, day)))
      .find(({ length }) => length > 0) ?? []
  return only && !another ? dayOf(month, only[1]) : undefined
}
