/** What tells a value or a list from others like it. */

import type { Description } from '#shared/model/descriptions'
import { closest } from '../dom/tree.ts'
import { areaOf, sectionOf } from '../match/description-setting.ts'
import { loose, textMatcher, type Values } from '../match/wording.ts'

/** A title with a figure or a date in it, other than a count, will read otherwise tomorrow. */
const titlesOver = (element: Element): string[] =>
  sectionOf(element, undefined).filter((title) => !/\d/.test(loose(title)))

export function settingOf(element: Element): Pick<Description, 'section' | 'area' | 'inClosedRoot'> {
  const [section, area] = [titlesOver(element), areaOf(element)]
  const isClosed = closest(
    element,
    ({ parentNode }) => parentNode instanceof ShadowRoot && parentNode.mode === 'closed',
  )
  return { ...(section.length > 0 && { section }), ...(area && { area }), ...(isClosed && { inClosedRoot: true }) }
}

/** A description that was written by hand has no tag, and is held only to what it says. */
export function isInSetting(element: Element, { section = [], area, tag }: Description, values: Values): boolean {
  if (tag && areaOf(element) !== area) return false
  const now = section.length > 0 ? titlesOver(element) : []
  return section.slice(0, Math.max(1, now.length)).every((title) => now.some(textMatcher(title, values)))
}

/** Applies each test in turn, for as long as there are several and the test leaves some. */
export function narrowed<Item>(items: Item[], ...tests: ((item: Item) => boolean)[]): Item[] {
  return tests.reduce((left, test) => {
    const passing = left.length > 1 ? left.filter(test) : left
    return passing.length > 0 ? passing : left
  }, items)
}

export function positionAmong(element: Element, twins: { element: Element }[]): Pick<Description, 'position'> {
  const index = twins.findIndex((twin) => twin.element === element)
  return twins.length > 1 && index >= 0 ? { position: { index, of: twins.length } } : {}
}
