/** The list that a field offers as it is clicked or typed into, with or without the roles that say so. */

import { LINE_BREAK } from '#shared/text/suggestions'
import { isPlainlyChosen, widgetFor } from '../act/options.ts'
import { edgesOf, hasArea, isDisplayed } from '../dom/boxes.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { childElementsOf, enclosing, matches } from '../dom/members.ts'
import { nameOf, tidy, UNRENDERED_TAGS } from '../dom/names.ts'
import { isDisabled } from '../dom/roles.ts'
import { childrenOf, contains, elementAt, lineage, queryDeep, referredBy } from '../dom/tree.ts'
import { valueOf } from '../observe/line.ts'
import { looksBusy } from '../observe/messages.ts'
import { hasPendingWork } from '../observe/quiet.ts'
import { classesAround, isPageBlock, popupAround, TEXT_INPUT } from './popups.ts'

export const OPTION = '[role=option], [role=menuitem], [role=treeitem]'
const FIELD = `${TEXT_INPUT}, [role=combobox], [aria-haspopup=listbox]`
const HIGHLIGHTED = /highlight|focus|active|hover|cursor|selected/i
const WIDGET_LEVELS = 5
const NARROWEST_SURFACE = 20
/** Where a list is looked for, in pixels from its field. */
const GAPS = [8, 20, 36]

export interface Suggestion {
  id: number
  label: string
  disabled: boolean
  /** In a list that takes several, where another click would take it off. */
  isChosen: boolean
}

const isShown = (element: Element): boolean => isDisplayed(element) && hasArea(edgesOf(element))

/** The field with what is drawn around it: its chips, its placeholder and its arrow. */
export function widgetAround(field: Element): Element {
  const isOwn = (each: Element): boolean =>
    contains(field, each) || contains(each, field) || !isShown(each) || popupAround(each, field) !== undefined
  const wrappers = [...lineage(field)].slice(0, WIDGET_LEVELS)
  const end = wrappers.findIndex(
    (each) => isPageBlock(each) || !queryDeep(`${FIELD}, input, textarea`, each).every(isOwn),
  )
  return wrappers.at(end < 0 ? -1 : Math.max(0, end - 1)) ?? field
}

/** The field that an element is, or is part of. Of a box within a dropdown, that is the dropdown. */
export function fieldAt(element: Element): Element | undefined {
  const around = [...lineage(element)].slice(0, WIDGET_LEVELS)
  const inner = (): Element[] | undefined =>
    around
      .filter((each) => !isPageBlock(each))
      .map((each) => queryDeep(FIELD, each).filter(isDisplayed))
      .find(({ length }) => length > 0)
  const field = around.findLast((each) => matches(each, FIELD)) ?? inner()?.[0]
  return field && contains(widgetAround(field), element) ? field : undefined
}

/** The select that a dropdown is drawn for. It has the label and the name, and they stay as they are. */
export function selectBehind(field: Element): Element | undefined {
  return [...lineage(field)]
    .slice(0, WIDGET_LEVELS)
    .flatMap(({ previousElementSibling }) => previousElementSibling ?? [])
    .find((each) => each instanceof HTMLSelectElement && widgetFor(idOf(each)) === idOf(field))
}

function linkedLists(field: Element): Element[] {
  const parts = [field, ...queryDeep(TEXT_INPUT, field)]
  return parts.flatMap((part) => [...referredBy(part, 'aria-controls'), ...referredBy(part, 'aria-owns')])
}

/** What floats just under the field or just over it. */
function listBeside(field: Element): Element | undefined {
  const { left, top, bottom, width } = edgesOf(field)
  const x = left + Math.min(width / 2, 30)
  const hits = GAPS.flatMap((gap) => [elementAt(x, bottom + gap), elementAt(x, top - gap)])
  const popups = hits.flatMap((hit) => (hit && !enclosing(hit, 'label') && popupAround(hit, field)) || [])
  const isNarrow = (popup: Element): boolean => edgesOf(popup).width < Math.max(width * 1.5, innerWidth * 0.8)
  return popups.find((popup) => isNarrow(popup) || popup.querySelector(OPTION))
}

/**
 * A home-made list may push the page down in place of floating over it. Something must then show that it is for choosing,
 * or it would be the results of a search.
 */
export function listUnder(field: Element): Element | undefined {
  const wrappers = [...lineage(field)].slice(0, WIDGET_LEVELS)
  const end = wrappers.findIndex(isPageBlock)
  const following = wrappers.slice(0, end < 0 ? undefined : end).flatMap((outer) => {
    const siblings = outer.parentElement ? [...childElementsOf(outer.parentElement)] : []
    return siblings.slice(siblings.indexOf(outer) + 1, siblings.indexOf(outer) + 1 + WIDGET_LEVELS)
  })
  const at = following.findIndex((each) => isShown(each) && matches(each, 'ul, ol, div'))
  const list = following[at]
  if (!list || list.querySelector('a[href]:not([href="#"]), input, select, textarea, table, label')) return undefined
  const gap = edgesOf(list).top - edgesOf(field).bottom
  const isForChoosing =
    /sugg|autocomplete|typeahead|dropdown/i.test(`${list.id} ${classesAround(list, 1)}`) ||
    following.some((each) => matches(each, 'input[type=hidden]')) ||
    matches(field, 'form [autocomplete=off]')
  return isForChoosing && gap > -2 && gap <= Math.max(...GAPS) ? list : undefined
}

function plainItemsOf(list: Element): Element[] {
  const isCalledItem = (element: Element): boolean =>
    /(item|option|suggestion|result)(\s|$)/i.test(classesAround(element, 1))
  const listed = queryDeep('li:not(:has(li)), tbody > tr', list).filter(isShown)
  if (listed.length > 0) return listed
  const called = queryDeep('[class]', list).filter((each) => isCalledItem(each) && isShown(each))
  if (called.length > 0)
    return called.filter((each) => !called.some((outer) => outer !== each && contains(outer, each)))
  return [...childElementsOf(list)].filter(isShown)
}

/** From the surest link between a field and its list to the loosest. */
export function itemsFor(field: Element): Element[] {
  const options = (scopes: (Element | undefined)[]): Element[] =>
    [...new Set(scopes.flatMap((scope) => (scope ? queryDeep(OPTION, scope) : [])))].filter(
      // A dropdown may give the role of an option to the choice that it shows.
      (each) => isShown(each) && !each.querySelector(OPTION) && (!contains(field, each) || !!popupAround(each, field)),
    )
  const linked = linkedLists(field)
  const searches = [
    () => options([field, ...linked]),
    () => linked.filter(isShown).flatMap(plainItemsOf),
    () => options([listBeside(field)]),
    () => options(queryDeep('[role=listbox]', widgetAround(field))),
    () => [listBeside(field) ?? listUnder(field)].flatMap((list) => (list ? plainItemsOf(list) : [])),
  ]
  for (const search of searches) {
    const items = search()
    if (items.length > 0) return items
  }
  return []
}

/** Its lines and its small print are kept apart, so that a name can be told from what is said about it. */
export function labelOfItem(item: Element): string {
  const linesIn = (element: Element, fontSize: string): string =>
    [...childrenOf(element)]
      .map((child) => {
        if (!(child instanceof Element)) return child instanceof Text ? child.data : ''
        if (UNRENDERED_TAGS.has(child.localName) || matches(child, 'svg, [aria-hidden=true]') || !isDisplayed(child))
          return ''
        const style = getComputedStyle(child)
        const isApart =
          !/^(inline|contents)$/.test(style.display) || style.fontSize !== fontSize || matches(child, 'br')
        const edge = isApart && !matches(child, 'mark, b, strong, em') ? '\0' : ''
        return edge + linesIn(child, style.fontSize) + edge
      })
      .join('')
  const lines = linesIn(item, getComputedStyle(item).fontSize).split('\0').map(tidy)
  return lines.filter(Boolean).join(LINE_BREAK) || nameOf(item, 'option')
}

/** The item that Enter would choose, if the page says. */
export function highlightedAmong(items: Element[], focused: Element): Element | undefined {
  const [active] = referredBy(focused, 'aria-activedescendant')
  const tests = [
    (item: Element) => contains(item, active ?? null),
    (item: Element) => /highlight|focus/i.test(classesAround(item, 1)),
    (item: Element) => matches(item, '[aria-selected=true]'),
    (item: Element) => HIGHLIGHTED.test(classesAround(item, 1) + (item.firstElementChild?.getAttribute('class') ?? '')),
  ]
  return tests.map((test) => items.filter(test)).find(({ length }) => length === 1)?.[0]
}

/** What the field holds, and each text that is drawn with it other than its list. */
export function textsShownBy(field: Element): string[] {
  const widget = widgetAround(field)
  const items = itemsFor(field)
  const texts = [field, ...queryDeep(TEXT_INPUT, field)].filter((each) => matches(each, TEXT_INPUT)).map(valueOf)
  const walker = document.createTreeWalker(widget, NodeFilter.SHOW_TEXT)
  for (let text = walker.nextNode(); text; text = walker.nextNode()) {
    const holder = text.parentElement
    const isChoice = holder && isShown(holder) && !enclosing(holder, 'select, [aria-live]')
    if (isChoice && !items.some((item) => contains(item, holder))) texts.push(text.textContent ?? '')
  }
  return texts.map(tidy).filter(Boolean)
}

/** The box that narrows the list: the field itself, one within it, or one that has come up with the list. */
function searchBoxOf(field: Element, items: Element[]): Element | undefined {
  const popup = (items[0] && popupAround(items[0], field)) ?? listBeside(field)
  const boxes = [field, ...[field, popup].flatMap((scope) => (scope ? queryDeep(TEXT_INPUT, scope) : []))]
  return boxes.find((each) => matches(each, `${TEXT_INPUT}:read-write:not([aria-readonly=true])`) && isDisplayed(each))
}

export interface Suggestions {
  listed: Suggestion[]
  searchBox: number | null
  /** The page is still at work on the list, so what it shows may be for an earlier text. */
  isPending: boolean
  shown: string[]
}

export function suggestionsFor(id: number): Suggestions {
  const field = elementOf(id)
  const items = itemsFor(field)
  const box = searchBoxOf(field, items)
  const takesSeveral = matches(selectBehind(field), '[multiple]')
  return {
    listed: items.map((item) => ({
      id: idOf(item),
      label: labelOfItem(item),
      disabled: isDisabled(item),
      isChosen: isPlainlyChosen(item, field) || (takesSeveral && matches(item, '[class*="--selected"]')),
    })),
    searchBox: box ? idOf(box) : null,
    isPending: hasPendingWork() || looksBusy(),
    shown: textsShownBy(field),
  }
}

/** For a field that is too small to click: the nearest of its wrappers that a person would. */
export function surfaceOf(id: number): number {
  const field = elementOf(id)
  const wide = [...lineage(field)]
    .slice(0, WIDGET_LEVELS)
    .find((each) => isShown(each) && edgesOf(each).width > NARROWEST_SURFACE)
  return idOf(wide ?? field)
}
