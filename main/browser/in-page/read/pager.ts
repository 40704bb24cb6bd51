/** The controls that lead to the other rows of a list. */

import type { Description } from '#shared/model/descriptions'
import { idOf } from '../dom/ids.ts'
import { enclosing, matches } from '../dom/members.ts'
import { nameOf, textOf } from '../dom/names.ts'
import { isDisabled, looksSelected } from '../dom/roles.ts'
import { contains, lineage, parentOf, queryDeep } from '../dom/tree.ts'
import { marksOf } from '../match/description-marks.ts'
import { namingOf } from '../match/description-name.ts'
import { isDrawn } from './markup.ts'

export const PAGER =
  ':is([class*=pagin i], [class*=pager i], [class*=paging i], [class~=pages], [id*=pagin i], [id*=pager i], [aria-label*=pag i]):not(body, main)'
const PAGE_IN_ADDRESS = /[?&;_[](p|pg|page\w*|paged|offset|start|skip|cursor|after|seite)\]?=|\/(page|p|seite)[/-]?\d+/i
const LARGEST_PAGER = 4

const phrases = (words: string): RegExp =>
  new RegExp(
    `^(?:go to )?(?:the )?(?:${words.trim().replace(/,\s*/g, '|')})(?: (?:page|seite|página|pagina|results|# ?\\p{L}*))?$`,
    'iu',
  )
const NEXT =
  phrases(`next, older(?: \\p{L}+)?, weiter, nächste, (?:page )?suivante?, (?:página )?siguiente, próxim[ao], seguinte,
  (?:pagina )?successiv[ao], avanti, volgende, następna, dalej, далее, следующая, впер[её]д, 次へ, 次のページ, 下一页, 다음`)
const PREVIOUS =
  phrases(`prev, previous, newer(?: \\p{L}+)?, vorherige, (?:page )?précédente?, (?:página )?anterior, precedente,
  vorige, poprzednia, предыдущая, 前へ, 上一页, 이전`)
const FIRST = phrases('first, erste, première, premier, primer[ao], prima, eerste')
const MORE =
  /^((load|show|view|see)( #)? (more|older|next)( #)?( \p{L}+)?( #.*)?|more (results|items|rows)|(mehr|weitere)( \p{L}+)? (laden|anzeigen)|(voir|charger|afficher) plus|(cargar|ver|mostrar) más|meer laden|もっと見る|加载更多)$/iu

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
  back?: { id: number; isToFirst: boolean }
  /** The number that is marked among numbered pages, and the highest of them. */
  page?: number
  highest?: number
  /** It has a control for the next page, which is switched off. */
  isAtEnd: boolean
}

const classesOf = (control: Element): string =>
  `${control.getAttribute('class') ?? ''} ${matches(control, ':only-child') ? (parentOf(control)?.getAttribute('class') ?? '') : ''}`

const isOff = (control: Element): boolean =>
  isDisabled(control) ||
  /(^|[\s_-])disabled(\s|$)/i.test(classesOf(control)) ||
  getComputedStyle(control).pointerEvents === 'none'

/** Its words, without arrows, and with `#` for each number. */
const gistOf = (name: string): string =>
  name
    .replace(/\d[\d,.]*/g, '#')
    .replace(/[^\p{L}#]+/gu, ' ')
    .trim()
    .toLowerCase() || name.trim()

/** The row of page numbers, if there is one. Sizes of a page do not follow one another, and years do not begin at 1. */
function numbersAmong(controls: Element[]): { page: number; links: Map<number, Element>; box: Element } | undefined {
  const numbered = controls.filter((control) => /^\d+$/.test(textOf(control, 12)))
  for (const first of numbered) {
    for (const box of [...lineage(parentOf(first))].slice(0, LARGEST_PAGER)) {
      const links = new Map(numbered.filter((each) => contains(box, each)).map((each) => [Number(textOf(each)), each]))
      const isMarked = (link: Element): boolean =>
        matches(
          link,
          '[aria-current]:not([aria-current=false]), [aria-current=page] > *, [aria-selected=true], [aria-pressed=true]',
        ) ||
        looksSelected(link) ||
        isOff(link)
      const texts = [box, ...box.querySelectorAll('*')].flatMap((each) =>
        [...each.childNodes].filter((node) => node instanceof Text),
      )
      const plain = texts.flatMap(({ data }) => (/^\s*\[?\d+\]?\s*$/.test(data) ? Number(/\d+/.exec(data)) : []))
      const isBesideLink = (number: number): boolean => links.has(number + 1) || links.has(number - 1)
      const page =
        [...links].find(([, link]) => isMarked(link))?.[0] ??
        plain.find((number) => !links.has(number) && isBesideLink(number))
      if (page !== undefined && isBesideLink(page) && (page < 1900 || links.has(1))) return { page, links, box }
    }
  }
  return undefined
}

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

/** `wanted` is the control that was pointed at. Where that is not there, or is one page's number, the pager's own is taken. */
export function pagerAmong(controls: Element[], wanted: Description | null): Pager {
  const named = controls.map((control) => ({ control, gist: gistOf(nameOf(control, 'button')) }))
  const saying = (words: RegExp): Element | undefined => named.find(({ gist }) => words.test(gist))?.control
  const inPager = (test: (control: Element, gist: string) => boolean): Element | undefined =>
    named.find(
      ({ control, gist }) =>
        test(control, gist) && (enclosing(control, PAGER) || (numbers && contains(numbers.box, control))),
    )?.control
  const marked = (word: RegExp, arrow: RegExp): Element | undefined =>
    inPager((control, gist) => word.test(classesOf(control)) || arrow.test(gist))

  const numbers = numbersAmong(controls)
  const following = numbers?.links.get(numbers.page + 1)
  const last = numbers?.links.size ? Math.max(numbers.page, ...numbers.links.keys()) : undefined
  const dots =
    numbers &&
    numbers.page === last &&
    named.findLast(({ control, gist }) => /^(\.{3}|…)$/.test(gist) && contains(numbers.box, control))?.control
  const isAfterNumbers =
    dots &&
    [...numbers.links.values()].every((link) => link.compareDocumentPosition(dots) & Node.DOCUMENT_POSITION_FOLLOWING)
  const given = wanted && controlLike(wanted, controls)
  const more = saying(MORE)
  const next =
    given ??
    inPager((control, gist) => matches(control, '[rel~=next]') || NEXT.test(gist)) ??
    following ??
    marked(/next/i, /^[›>→❯▶⟩]$/) ??
    saying(NEXT) ??
    more ??
    (isAfterNumbers ? dots : undefined) ??
    (numbers ? undefined : saying(/^[›>→❯▶⟩]$/)) ??
    (numbers ? undefined : inPager((_, gist) => /^(»|>>)$/.test(gist)))

  const previous = saying(PREVIOUS) ?? marked(/prev/i, /^[‹<←❮◀⟨]$/)
  const isOfList = (control: Element): boolean =>
    enclosing(control, PAGER) !== null ||
    PAGE_IN_ADDRESS.test(control.getAttribute('href') ?? '') ||
    /page|cursor|offset/i.test(`${control.getAttribute('name')} ${nameOf(control, 'button')}`)
  const isSure =
    next !== undefined &&
    (wanted !== null ||
      isOfList(next) ||
      (next === more && !matches(next, 'a[href]:not([href^="#"])')) ||
      (numbers !== undefined && previous !== undefined))
  const first = numbers && numbers.page > 1 ? numbers.links.get(1) : undefined
  const toFirst = [first, saying(FIRST)].find((each) => each && !isOff(each))
  // A link to the first page is there on the first page too, so only a way to the previous one shows that this is not it.
  const isLater = numbers ? numbers.page > 1 : previous !== undefined && !isOff(previous)
  const back = toFirst ?? (numbers && numbers.links.get(Math.min(...numbers.links.keys()))) ?? previous
  return {
    ...(next &&
      !isOff(next) && {
        next: { id: idOf(next), adds: next === more || MORE.test(gistOf(nameOf(next, 'button'))), isSure },
      }),
    ...(isLater &&
      back &&
      (isSure || isOfList(back) || wanted) && { back: { id: idOf(back), isToFirst: back === toFirst } }),
    ...(numbers && { page: numbers.page, highest: last }),
    isAtEnd: next !== undefined && isOff(next),
  }
}
