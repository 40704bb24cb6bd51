/** The controls that lead to the other rows of a list. */

import type { Description } from '#shared/model/descriptions'
import { idOf } from '../dom/ids.ts'
import { enclosing, matches } from '../dom/members.ts'
import { hintOf, nameOf } from '../dom/names.ts'
import { contains, isSmall, parentOf, queryDeep } from '../dom/tree.ts'
import { marksOf } from '../match/description-marks.ts'
import { namingOf } from '../match/description-name.ts'
import { isAmongSteps } from './form-steps.ts'
import { isDrawn } from './markup.ts'
import { classesOf, isOff, linkToLaterPage, numbersAmong, type PageNumbers } from './page-numbers.ts'

export const PAGER =
  ':is([class*=pagin i], [class*=pager i], [class*=paging i], [class~=pages], [id*=pagin i], [id*=pager i], [aria-label*=pag i]):not(body, main)'
const PAGE_IN_ADDRESS = /[?&;_[](p|pg|page\w*|paged|offset|start|skip|cursor|after|seite)\]?=|\/(page|p|seite)[/-]?\d+/i
/** One that holds a pager, and no more. */
const LARGEST_FORM = 20

const phrases = (words: string): RegExp =>
  new RegExp(
    `^(?:go to )?(?:the )?(?:${words.trim().replace(/,\s*/g, '|')})(?: (?:page|seite|página|pagina|results|#(?: results| rows| items)?))?$`,
    'u',
  )
const NEXT =
  phrases(`next, older(?: \\p{L}+)?, weiter, nächste, (?:page )?suivante?, (?:página )?siguiente, próxim[ao], seguinte,
  (?:pagina )?successiv[ao], avanti, volgende, następna, dalej, далее, следующая, впер[её]д, 次へ, 次のページ, 下一页, 다음`)
const PREVIOUS =
  phrases(`prev, previous, newer(?: \\p{L}+)?, vorherige, (?:page )?précédente?, (?:página )?anterior, precedente,
  vorige, poprzednia, предыдущая, 前へ, 上一页, 이전`)
const FIRST = phrases('first, erste, première, premier, primer[ao], prima, eerste')
const FORWARD = /^[›>→❯▶⟩]$/
const BACKWARD = /^[‹<←❮◀⟨]$/
const MORE =
  /^((load|show|view|see)( #)? (more|older|next)( #)?( \p{L}+)?( #.*)?|more (results|items|rows)|(mehr|weitere)( \p{L}+)? (laden|anzeigen)|(voir|charger|afficher) plus|(cargar|ver|mostrar) más|meer laden|もっと見る|加载更多)$/u

const ALL = /^(show|view|see|display) all( #)?( results| rows| items| entries| records)?$/

export interface Control {
  id: number
  /** It adds rows to those that are shown. */
  adds: boolean
  /** Something beside its own words shows that it belongs to the list, and is not a form's Next or another record's. */
  isSure: boolean
}

export interface Pager {
  next?: Control
  /** What leads to the first page, or else towards it. Absent on the first page. */
  back?: { id: number; isToFirst: boolean; isSure: boolean }
  /** The number that is marked among numbered pages, and the highest of them. */
  page?: number
  highest?: number
  /** It has a control for the next page, which is switched off. */
  isAtEnd: boolean
  /** It has numbers for pages, and marks none of them. */
  isUnmarked: boolean
  /** It has no pages, but a control under it that shows all rows. */
  offersAll: boolean
}

/** Its words, without arrows, and with `#` for each number. */
const gistOf = (name: string): string =>
  name
    .replace(/\d[\d,.]*/g, '#')
    .replace(/[^\p{L}#]+/gu, ' ')
    .trim()
    .toLowerCase() || name.trim()

/** Whether a control's name says no more than which rows it shows. */
export function namesOnlyRows(name: string): boolean {
  const gist = gistOf(name)
  return /^\P{L}*$|^(go to )?page #$/u.test(gist) || [NEXT, PREVIOUS, FIRST, MORE].some((words) => words.test(gist))
}

/** Whether it says only Next or Previous, as the buttons of a form's steps do too. */
export const namesNeighbour = (name: string): boolean =>
  [NEXT, PREVIOUS, FORWARD, BACKWARD].some((words) => words.test(gistOf(name)))

function controlLike(wanted: Description, controls: Element[]): Element | undefined {
  const gist = gistOf(wanted.name)
  if (gist === '#' || gist.endsWith('page #')) return undefined
  const isIt = (control: Element): boolean => {
    if (gistOf(namingOf(control).name) !== gist) return false
    const { hint, drawing } = gist === '' ? marksOf(control, false) : wanted
    return hint === wanted.hint && drawing === wanted.drawing
  }
  const elsewhere = (): Element[] => (wanted.hasNamesakes ? [] : queryDeep(CSS.escape(wanted.tag ?? 'a')).slice(-500))
  return controls.find(isIt) ?? elsewhere().findLast((each) => isIt(each) && isDrawn(each))
}

/** The dots after the last number on show lead to the numbers that follow. */
function followingOf({ page, links, box }: PageNumbers, controls: Element[]): Element | undefined {
  if (page === undefined || page < Math.max(...links.keys())) return links.get((page ?? NaN) + 1)
  const last = controls.findLast((control) => contains(box, control))
  return last && /^(\.{3}|…)$/.test(nameOf(last, 'button')) ? last : undefined
}

/** A menu of the numbers of pages, from 1. */
function offersPages(menu: HTMLSelectElement): boolean {
  const numbers = Array.from(menu.options, ({ text }) => Number(/\d+/.exec(text)))
  const words = `${nameOf(menu, 'combobox')} ${menu.name} ${menu.id} ${menu.parentElement?.textContent}`
  return numbers.length > 1 && numbers.every((number, at) => number === at + 1) && /pag|seite/i.test(words)
}

/** Of two or four drawings side by side, those that would lead back are off, and the others are on. */
function forwardArrow(bare: Element[]): Element | undefined {
  const row = bare
    .map((one) => bare.filter((each) => parentOf(each) === parentOf(one)))
    .find((all) => [2, 4].includes(all.length) && all.every((each, at) => isOff(each) === at < all.length / 2))
  return row?.[row.length / 2]
}

/** It adds a position or a cursor to this address, or sends a form that holds only a page's number. */
function asksForPage(control: Element): boolean {
  if (control instanceof HTMLAnchorElement) {
    const here = new URLSearchParams(location.search)
    const isPosition = ([name, value]: [string, string]): boolean =>
      !here.has(name) && !/^id$|year|month|week|date/i.test(name) && /^(\d{2,}|[\w=+/]{8,})$/.test(value)
    return control.pathname === location.pathname && [...new URLSearchParams(control.search)].some(isPosition)
  }
  const form = enclosing(control, 'form')
  if (!form || !isSmall(form, LARGEST_FORM)) return false
  const names = Array.from(form.querySelectorAll('[type=hidden]'), (each) => `&${each.getAttribute('name')}=`)
  return PAGE_IN_ADDRESS.test([form.getAttribute('action'), ...names].join(''))
}

/** `wanted` is the control that was pointed at. Where that is not there, or is one page's number, the pager's own is taken. */
export function pagerAmong(all: Element[], wanted: Description | null, list: Element): Pager {
  const menus = all.filter((each) => each instanceof HTMLSelectElement)
  const controls = all.filter((each) => !(each instanceof HTMLSelectElement))
  const isBelow = (each: Element): boolean =>
    (list.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING) > 0
  const numbers = numbersAmong(controls)
  const page = numbers?.page
  const gists = new Map(controls.map((control) => [control, gistOf(nameOf(control, 'button'))]))
  const inPager = controls.filter((each) => enclosing(each, PAGER) ?? (numbers && contains(numbers.box, each)))
  const saying = (words: RegExp, among = controls): Element | undefined =>
    among.find((each) => words.test(gists.get(each) ?? ''))
  const marked = (mark: RegExp, among = inPager): Element | undefined =>
    among.find((each) =>
      mark.test(`${each.getAttribute('rel')} ${classesOf(each)} ${gists.get(each) ? '' : hintOf(each)}`),
    )

  const more = saying(MORE)
  const bare = controls.filter((each) => gists.get(each) === '')
  const next =
    (wanted && controlLike(wanted, controls)) ??
    saying(NEXT, inPager) ??
    (numbers && followingOf(numbers, controls)) ??
    marked(/next|(?<!double-|chevrons-)right icon/i) ??
    saying(NEXT) ??
    more ??
    linkToLaterPage(controls) ??
    (page === undefined ? (saying(FORWARD) ?? saying(/^(»|>>)$/, inPager)) : undefined) ??
    (page === undefined && marked(/left icon/, bare) ? marked(/right icon/, bare) : undefined) ??
    (numbers ? undefined : forwardArrow(bare.filter(isBelow)))
  const previous = saying(PREVIOUS) ?? marked(/prev|(?<!double-|chevrons-)left icon/i) ?? saying(BACKWARD)

  // A form's Next sends it, and another record's is a link.
  const isStepper = (control: Element): boolean =>
    !enclosing(control, 'a[href]:not([href^="#"], [href^="javascript:"]), form') &&
    (FORWARD.test(gists.get(control) ?? '') ||
      (control === next && previous !== undefined && parentOf(previous) === parentOf(control)))
  const looksLikePager = (control: Element): boolean =>
    enclosing(control, PAGER) !== null ||
    PAGE_IN_ADDRESS.test(control.getAttribute('href') ?? '') ||
    /page|cursor|offset/i.test(`${control.getAttribute('name')} ${gists.get(control)}`) ||
    (numbers !== undefined && previous !== undefined) ||
    (isBelow(control) && numbers?.page !== undefined && contains(numbers.box, control)) ||
    // Months and records can be stepped through too, but seldom from the very first.
    (isBelow(control) && (!previous || isOff(previous)) && (isStepper(control) || asksForPage(control)))
  const isOfForm = (control: Element): boolean =>
    enclosing(control, 'form[method=post i]') !== null && isAmongSteps(control)
  const isOfList = (control: Element): boolean => wanted !== null || (looksLikePager(control) && !isOfForm(control))
  const adds = next !== undefined && MORE.test(gistOf(nameOf(next, 'button')))
  const isSure = next !== undefined && (isOfList(next) || (adds && !matches(next, 'a[href]:not([href^="#"])')))
  // A link to the first page is there on the first page too, so only a way to the previous one shows that this is not it.
  const isLater = page === undefined ? previous !== undefined && !isOff(previous) : page > 1
  const first = [numbers?.links.get(1), saying(FIRST)].find((each) => each && !isOff(each))
  const back = isLater && (first ?? numbers?.links.get(Math.min(...numbers.links.keys())) ?? previous)
  return {
    ...(next && !isOff(next) && { next: { id: idOf(next), adds, isSure } }),
    ...(back && { back: { id: idOf(back), isToFirst: back === first, isSure: isSure || isOfList(back) } }),
    ...(numbers && page !== undefined && { page, highest: Math.max(page, ...numbers.links.keys()) }),
    isAtEnd: next !== undefined && isOff(next),
    isUnmarked: !next && !previous && (numbers ? page === undefined : menus.some(offersPages)),
    offersAll: !next && !previous && !numbers && saying(ALL, controls.filter(isBelow)) !== undefined,
  }
}
