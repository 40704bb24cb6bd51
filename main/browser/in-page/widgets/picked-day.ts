/** Which day a click in a calendar picks, and for which field. */

import type { Meaning } from '#shared/model/recordings'
import { areaOfBox, edgesOf, isDisplayed } from '../dom/boxes.ts'
import { matches } from '../dom/members.ts'
import { textOf } from '../dom/names.ts'
import { contains, isSmall } from '../dom/tree.ts'
import { describeElement } from '../match/description.ts'
import { type Calendar, calendars } from './calendars.ts'
import { dayAt } from './month-grids.ts'
import { isPageBlock, popupAround, TEXT_INPUT } from './popups.ts'
import { hasOpened, isWithin, type Noted, trail } from './trail.ts'

const LARGEST_DAY = 12
/** How many times as large as its days and their caption a calendar can be. */
const LARGEST_FRAME = 2.5

/** Whether the move only looked for a day. One that set the time, say, in the same calendar must stay a step. */
function isBrowsing(noted: Noted, { grids, block }: Calendar): boolean {
  const { element, wrappers } = noted
  if (isDisplayed(element))
    return (
      isWithin(noted, block) &&
      grids.some(
        ({ days: [first], element: days }) =>
          contains(days, element) || edgesOf(element).top < edgesOf(first ?? days).top,
      )
    )
  // It was in another month, or in a view of months or years.
  const frame = wrappers.find((each) => contains(each, block))
  return frame !== undefined && !isPageBlock(frame) && areaOfBox(frame) < areaOfBox(block) * LARGEST_FRAME
}

export function dayPicked(own: Noted): Meaning | undefined {
  const mayBeDay = (each: Element): boolean => isSmall(each, LARGEST_DAY) && /^\d\d?(?!\d)/.test(textOf(each, 3))
  if (!own.wrappers.slice(0, 2).some(mayBeDay)) return undefined
  const all = calendars()
  for (const calendar of all) {
    const { grids, block } = calendar
    const date = grids.map((grid) => dayAt(own.element, grid)).find(Boolean)
    if (!date) continue
    const at = trail.findLastIndex((each) => !isBrowsing(each, calendar))
    const opener = trail[at]
    const isOpener = opener?.element.isConnected && (popupAround(block, opener.element) ?? hasOpened(opener, block))
    const action = { type: 'set_date', date }
    if (opener && isOpener && opener.action.type !== 'press')
      return { action, target: describeElement(opener.subject), since: opener.serial, beganAtField: true }
    // Tab has led to a field that opens its calendar by itself.
    const focused = document.activeElement
    const isFields = matches(focused, TEXT_INPUT) && focused && popupAround(block, focused)
    const since = (trail[at + 1] ?? own).serial
    if (isFields) return { action, target: describeElement(focused), since }
    return all.length === 1 ? { action, since } : undefined
  }
  return undefined
}
