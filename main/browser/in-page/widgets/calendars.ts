/** A calendar as a whole: its months, the controls that turn them, and the field that it fills. */

import { monthNamed, monthOfDay, yearOf } from '#shared/text/months'
import { edgesOf, hasArea, isDisplayed, union } from '../dom/boxes.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { nameOf, textOf } from '../dom/names.ts'
import { isDisabled } from '../dom/roles.ts'
import { contains, focusedElement, isSmall, lineage, queryDeep } from '../dom/tree.ts'
import { valueOf } from '../observe/line.ts'
import { isPressable } from '../record/targets.ts'
import { LARGEST_CALENDAR, type MonthGrid, monthGrids } from './month-grids.ts'
import { classesAround, commonAncestor, isFloating, isPageBlock, popupAround, TEXT_INPUT } from './popups.ts'

const CALLED_STEPPER = 'a, [class*=prev i], [class*=next i]'
const BACK = /prev|earlier|backward|zurück|vorher|préc|anterior|vorige|[‹«<←◀◄❮]/i
const ON = /next|later|forward|weiter|nächst|suiv|siguiente|próximo|successiv|volgende|[›»>→▶►❯]/i
const BY_YEAR = /year|jahr|année|año|super|double|[«»]|<<|>>/i
const UNAVAILABLE = /disabled|unavailable|unselectable|notAllowed|blocked/i
const PICKED = /selected|active|range|start|end-?date/i
/** How far from its days a calendar's controls may lie, in pixels. */
const REACH = { above: 140, beside: 60 }
const CONTROL_LEVELS = 5

interface Stepper {
  element: Element
  direction: number
  isByYear: boolean
}

export interface Calendar {
  grids: MonthGrid[]
  steppers: Stepper[]
  /** Holds them all. */
  block: Element
}

function stepperOf(element: Element): Stepper {
  const parts = [element, ...element.querySelectorAll('*')].slice(0, 4)
  const marks = parts.flatMap((part) =>
    part
      .getAttributeNames()
      .filter((name) => /^(class|data-.*)$/.test(name))
      .map((name) => part.getAttribute(name)),
  )
  const words = [nameOf(element, 'button'), ...marks].join(' ')
  const side =
    Number(/(chevron|arrow|angle|caret)-?right/i.test(words)) - Number(/(chevron|arrow|angle|caret)-?left/i.test(words))
  return {
    element,
    direction: Number(ON.test(words)) - Number(BACK.test(words)) || side,
    isByYear: BY_YEAR.test(words),
  }
}

/** Only those at the head of the days count, so that the Next of a form around the calendar is never pressed. */
function steppersOf(grids: MonthGrid[], block: Element): Stepper[] {
  const days = grids.flatMap((grid) => grid.days.map(edgesOf)).reduce(union, edgesOf(grids[0]?.element ?? block))
  const firstWeek = edgesOf(grids[0]?.days[0] ?? block).top
  const isAtHead = (element: Element): boolean => {
    const edges = edgesOf(element)
    const isNear = edges.left > days.left - REACH.beside && edges.right < days.right + REACH.beside
    return (
      isNear &&
      edges.bottom <= firstWeek + 1 &&
      edges.top > firstWeek - REACH.above &&
      hasArea(edges) &&
      isDisplayed(element)
    )
  }
  for (const scope of [...lineage(block)].slice(0, CONTROL_LEVELS)) {
    if (isPageBlock(scope) || !isSmall(scope, LARGEST_CALENDAR)) break
    const all = queryDeep(':not(svg *, select, option, input)', scope)
      .filter((each) => isAtHead(each) && (isPressable(each) || matches(each, CALLED_STEPPER)))
      .map(stepperOf)
    const named = all.filter(({ direction }) => direction !== 0)
    if (named.length > 0) return named
    // Bare icons go by their order: back and on, within a pair for years if there is one.
    const icons = all.filter(({ element }) => textOf(element) === '')
    if (icons.length === 2 || icons.length === 4)
      return icons.map(({ element }, index) => ({
        element,
        direction: index < icons.length / 2 ? -1 : 1,
        isByYear: icons.length === 4 && index % 3 === 0,
      }))
    if (isFloating(scope) && scope !== block) break
  }
  return []
}

function calendarOf(grids: MonthGrid[]): Calendar {
  const own = commonAncestor(grids.map(({ block }) => block)) ?? document.documentElement
  const steppers = steppersOf(grids, own)
  return { grids, steppers, block: commonAncestor([own, ...steppers.map(({ element }) => element)]) ?? own }
}

/** Months that follow each other side by side are one calendar, unless each can be turned both ways by itself. */
export function calendars(): Calendar[] {
  const found: Calendar[] = []
  for (const grid of monthGrids()) {
    const [last, own] = [found.at(-1), calendarOf([grid])]
    const isWhole = new Set(own.steppers.map(({ direction }) => direction)).size === 2
    if (last?.grids.at(-1)?.month === grid.month - 1 && !isWhole) found.splice(-1, 1, calendarOf([...last.grids, grid]))
    else found.push(own)
  }
  return found
}

/** The field whose calendar was last opened for `set_date`. */
let served: Element | undefined
let shownBefore: Element[] = []

/** Called before the field is clicked. True if its calendar is open already, as it is for the second day of a range. */
export function expectCalendar(fieldId: number): boolean {
  const field = elementOf(fieldId)
  const shown = calendars().map(({ block }) => block)
  const isOwn = served === field || contains(field, focusedElement()) || matches(field, '[aria-expanded=true]')
  const isOpen =
    isOwn && shown.some((block) => popupAround(block, field) ?? (served === field && !shownBefore.includes(block)))
  served = field
  if (!isOpen) shownBefore = shown
  return isOpen
}

function calendarFor(fieldId: number | null): Calendar | undefined {
  const all = calendars()
  if (fieldId === null) return all.length === 1 ? all[0] : undefined
  const field = elementOf(fieldId)
  const { x, y } = edgesOf(field)
  const distance = ({ block }: Calendar): number => Math.hypot(edgesOf(block).x - x, edgesOf(block).y - y)
  const opened = all.filter(({ block }) => !shownBefore.includes(block))
  const likely =
    opened.length > 0 ? opened : all.filter(({ block }) => popupAround(block, field) ?? contains(field, block))
  return likely.toSorted((a, b) => distance(a) - distance(b))[0]
}

/** A way to bring up other months: to click, to choose the option at `index`, or to type `text`. */
export interface MonthTurn {
  id: number
  index?: number
  text?: string
}

function turnsByField({ block }: Calendar, shown: number, wanted: number): MonthTurn[] {
  const year = yearOf(wanted)
  return queryDeep('select, input', block)
    .filter((field) => isDisplayed(field) && !isDisabled(field))
    .flatMap((field): MonthTurn | [] => {
      const isYear = valueOf(field) === String(yearOf(shown))
      if (isYear === (yearOf(shown) === year)) return []
      if (!(field instanceof HTMLSelectElement)) return isYear ? { id: idOf(field), text: String(year) } : []
      const gaps = [...field.options].map(({ label }) =>
        Math.abs(isYear ? Number(label) - year : (monthNamed(label) ?? NaN) - 1 - (wanted % 12)),
      )
      const index = gaps.indexOf(Math.min(...gaps.filter((gap) => !Number.isNaN(gap))))
      return index < 0 || index === field.selectedIndex ? [] : { id: idOf(field), index }
    })
}

/** The quickest first. */
function turnsTowards(calendar: Calendar, shown: number, wanted: number): MonthTurn[] {
  const isFar = Math.abs(wanted - shown) >= 12
  const clicks = calendar.steppers
    .filter(({ element, direction }) => direction === Math.sign(wanted - shown) && !isDisabled(element))
    .toSorted((a, b) => Number(b.isByYear === isFar) - Number(a.isByYear === isFar))
    .slice(0, 1)
    .map(({ element }) => ({ id: idOf(element) }))
  const fields = turnsByField(calendar, shown, wanted)
  return isFar ? [...fields, ...clicks] : [...clicks, ...fields]
}

export interface CalendarView {
  /** Of those that it shows, the nearest to the wanted day. */
  month: number
  day?: { id: number; isAvailable: boolean; isPicked: boolean }
  turns: MonthTurn[]
}

/** How the field's calendar stands to a day. With no field, that of the only calendar here. */
export function calendarView(fieldId: number | null, day: string): CalendarView | null {
  const calendar = calendarFor(fieldId)
  const wanted = monthOfDay(day)
  const [grid] = calendar?.grids.toSorted((a, b) => Math.abs(a.month - wanted) - Math.abs(b.month - wanted)) ?? []
  if (!calendar || !grid) return null
  const { month, days } = grid
  const cell = month === wanted && days[Number(day.slice(8)) - 1]
  if (!cell) return { month, turns: turnsTowards(calendar, month, wanted) }
  const own = [...lineage(cell)].filter((each) => !days.some((other) => other !== cell && contains(each, other)))
  const classes = classesAround(cell, own.length)
  const isPicked =
    PICKED.test(classes) || own.some((each) => matches(each, '[aria-selected=true], [aria-pressed=true]'))
  return {
    month,
    day: { id: idOf(cell), isAvailable: !isDisabled(cell) && !UNAVAILABLE.test(classes), isPicked },
    turns: [],
  }
}

/** What the field shows, or the one beside a calendar's button. */
export function dateShownBy(id: number): { text: string; isField: boolean } {
  const opener = elementOf(id)
  const wrappers = [...lineage(opener)].slice(0, 3).filter((each) => !isPageBlock(each))
  const [field, another] = matches(opener, TEXT_INPUT)
    ? [opener]
    : (wrappers.map((each) => queryDeep(TEXT_INPUT, each).filter(isDisplayed)).find(({ length }) => length > 0) ?? [])
  return field && !another ? { text: valueOf(field), isField: true } : { text: textOf(opener), isField: false }
}
