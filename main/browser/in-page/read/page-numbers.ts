/** Which page of a list is open, by the row of numbers beside it or by the page's address. */

import { matches } from '../dom/members.ts'
import { textOf } from '../dom/names.ts'
import { isDisabled, looksSelected } from '../dom/roles.ts'
import { contains, isSmall, lineage, parentOf } from '../dom/tree.ts'

const MOST_WRAPPERS = 4
const LARGEST_PAGER = 200
const PAGE_PARAMETER = /^(p|pg|page|paged|page_?(no|num|number|index)|\w+[_.-]page|offset|start|skip|seite)$/i
const CURRENT =
  '[aria-current]:not([aria-current=false]), [aria-current=page] > *, [aria-selected=true], [aria-pressed=true]'

export interface PageNumbers {
  /** Undefined if none of them is marked as the open one. */
  page: number | undefined
  links: Map<number, Element>
  box: Element
}

export function classesOf(control: Element): string {
  const holder = matches(control, ':only-child') ? parentOf(control) : null
  return `${control.getAttribute('class') ?? ''} ${holder?.getAttribute('class') ?? ''}`
}

export const isOff = (control: Element): boolean =>
  isDisabled(control) ||
  /(^|[\s_-])disabled(\s|$)/i.test(classesOf(control)) ||
  getComputedStyle(control).pointerEvents === 'none'

function openPageAmong(links: Map<number, Element>, box: Element): number | undefined {
  const marked = [...links].find(([, link]) => matches(link, CURRENT) || looksSelected(link) || isOff(link))
  if (marked) return marked[0]
  const plain = [box, ...box.querySelectorAll('*')]
    .flatMap((each) => [...each.childNodes].filter((node) => node instanceof Text))
    .flatMap(({ data }) => (/^\s*\[?\d+\]?\s*$/.test(data) ? Number(/\d+/.exec(data)) : []))
    .find((number) => !links.has(number) && (links.has(number + 1) || links.has(number - 1)))
  if (plain !== undefined) return plain
  const looks = Array.from(links.values(), (link) => `${classesOf(link)} ${link.getAttribute('style')}`)
  const odd = [...links.keys()].filter((_, at) => looks.indexOf(looks[at] ?? '') === looks.lastIndexOf(looks[at] ?? ''))
  if (links.size !== 2) return odd.length === 1 ? odd[0] : undefined
  // Of two, it is the one that has a mark more.
  const [one = [], other = []] = looks.map((look) => look.split(/\s+/).filter((word) => word && word !== 'null'))
  const addsTo = (more: string[], fewer: string[]): boolean =>
    more.length > fewer.length && fewer.every((word) => more.includes(word))
  return addsTo(one, other) ? odd[0] : addsTo(other, one) ? odd[1] : undefined
}

/** Sizes of a page do not follow one another, and years do not begin at 1. */
export function numbersAmong(controls: Element[]): PageNumbers | undefined {
  const numbered = controls.filter((control) => /^\d+$/.test(textOf(control, 12)))
  const boxes = new Set(numbered.flatMap((each) => [...lineage(parentOf(each))].slice(0, MOST_WRAPPERS)))
  const all = [...boxes]
    .filter((box) => isSmall(box, LARGEST_PAGER))
    .map((box) => {
      const links = new Map(numbered.filter((each) => contains(box, each)).map((each) => [Number(textOf(each)), each]))
      return { page: openPageAmong(links, box), links, box }
    })
  const isInRow = ({ page, links }: PageNumbers): boolean =>
    page !== undefined && (links.has(page + 1) || links.has(page - 1)) && (page < 1900 || links.has(1))
  const unmarked = all.find(({ links }) => links.has(1) && links.has(2))
  return all.find(isInRow) ?? (unmarked && { ...unmarked, page: undefined })
}

/** The link to this same address with the next higher number of a page in it, whatever the link says. */
export function linkToLaterPage(controls: Element[]): Element | undefined {
  const here = new URLSearchParams(location.search)
  const later = controls.flatMap((link) => {
    if (!(link instanceof HTMLAnchorElement) || link.origin + link.pathname !== location.origin + location.pathname)
      return []
    const changed = [...new URLSearchParams(link.search)].filter(([name, value]) => here.get(name) !== value)
    const [name, value] = changed[0] ?? ['', '']
    const isLater = changed.length === 1 && PAGE_PARAMETER.test(name) && Number(value) > Number(here.get(name) ?? 1)
    return isLater && Number(value) < 10 ** 7 ? { link, number: Number(value) } : []
  })
  return later.sort((a, b) => a.number - b.number)[0]?.link
}
