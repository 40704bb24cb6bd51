/** Which suggestion a click or a key chooses, and for which field. */

import type { Meaning } from '#shared/model/recordings'
import { isToldByName, LINE_BREAK, nameInLabel } from '#shared/text/suggestions'
import { enclosing, matches } from '../dom/members.ts'
import { nameOf, textOf } from '../dom/names.ts'
import { contains, queryDeep, referredBy } from '../dom/tree.ts'
import { describeElement } from '../match/description.ts'
import { isSecretField } from '../secrets/fields.ts'
import { calendars } from './calendars.ts'
import { classesAround, commonAncestor, popupAround, TEXT_INPUT } from './popups.ts'
import {
  fieldAt,
  highlightedAmong,
  itemsFor,
  labelOfItem,
  OPTION,
  selectBehind,
  textsShownBy,
  widgetAround,
} from './suggestions.ts'
import { hasOpened, isWithin, type Noted, trail } from './trail.ts'

export const CHOOSING_KEY = /^(Enter|Tab|Space)$/
/** Such as a click, typing and some presses of the arrow keys. */
const MOST_MOVES_IN_A_LIST = 12
const REMOVES = /remove|clear|delete|[×✕✖]/i
const LEADS_ELSEWHERE = 'a[href]:not([href^="#"], [href^=javascript], [href=""])'

/** The first of the moves that did no more than bring up the field's list and move about in it. */
function startOf(field: Element, list: Element, own: Noted): number {
  const popup = popupAround(list, field) ?? list
  const widget = widgetAround(field)
  let since = own.serial
  for (const noted of trail.toReversed()) {
    const { action, element, serial } = noted
    const isInList = isWithin(noted, popup)
    if (action.type === 'choose' || !(isInList || isWithin(noted, widget))) break
    const isPress = action.type === 'click' || CHOOSING_KEY.test(String(action.key))
    if (isPress && !isInList) {
      const isCommand = REMOVES.test(
        `${classesAround(element, 2)} ${element === field ? '' : nameOf(element, 'button')}`,
      )
      const isSurface =
        action.type === 'click' && (element === field || !noted.wrappers.some((each) => matches(each, 'a, button')))
      return (element === field || !isCommand) && (isSurface || hasOpened(noted, list)) ? serial : since
    }
    if (action.type === 'click' && !matches(element, TEXT_INPUT)) break
    since = serial
  }
  return since
}

function choiceOf(field: Element, items: Element[], own: Noted): (item: Element) => Meaning {
  const labels = items.map(labelOfItem)
  const target = describeElement(selectBehind(field) ?? field)
  const since = startOf(field, commonAncestor(items.map((item) => item.parentElement ?? item)) ?? field, own)
  const beganAtField =
    !selectBehind(field) && trail.some(({ serial, subject }) => serial === since && subject === field)
  return (item) => {
    const option = labels[items.indexOf(item)] ?? ''
    const hasNamesakes = !isToldByName(option, labels)
    return { action: { type: 'choose', option }, target, since, beganAtField, hasNamesakes }
  }
}

/** The fields that were last worked, and those that say that their list is open. */
function likelyFields(element: Element): Element[] {
  const worked = trail.slice(-MOST_MOVES_IN_A_LIST).filter((each) => each.element.isConnected)
  const fields = [element, ...worked.toReversed().map((each) => each.element)].flatMap((each) => fieldAt(each) ?? [])
  const open = queryDeep('[role=combobox][aria-expanded=true]').filter((each) => fieldAt(each) === each)
  return [...new Set([...open, ...fields])].filter((each) => !isSecretField(each))
}

/** A list with no roles must have come up for the field, or any bar that floats near it would pass for one. */
function isOffered(item: Element, field: Element): boolean {
  if (matches(item, '[role=option]') || matches(field, '[role=combobox], [aria-autocomplete]')) return true
  if (!popupAround(item, field) && trail.find(({ element }) => element === field)?.hadList) return false
  const list = item.parentElement ?? item
  const isAnswer = (noted: Noted): boolean =>
    noted.element === field &&
    (noted.action.type === 'type' || matches(item, 'li')) &&
    (hasOpened(noted, item) || noted.changed.some((each) => contains(list, each)))
  return trail.slice(-MOST_MOVES_IN_A_LIST).some(isAnswer)
}

/** A box that has come up with the list stands for the field that opened that. */
function listAt(
  element: Element,
  isWanted: (items: Element[], field: Element) => boolean,
): { field: Element; items: Element[] } | undefined {
  const lists = likelyFields(element)
    .map((field) => ({ field, items: itemsFor(field) }))
    .filter(({ field, items: [first] }) => first && isOffered(first, field))
    .filter(({ field, items }) => isWanted(items, field))
  return lists.find(({ field, items: [first] }) => first && popupAround(first, field)) ?? lists[0]
}

export function suggestionClicked(own: Noted): Meaning | undefined {
  const { element } = own
  const isOption = enclosing(element, OPTION) !== null
  const last = trail.at(-1)
  if (!isOption && (!last || (!popupAround(element, last.element) && !hasOpened(last, element)))) return undefined
  const isItem = (item: Element): boolean => contains(item, element)
  const list = listAt(element, (items) => items.some(isItem))
  const item = list?.items.find(isItem)
  if (!list || !item) return undefined
  if (calendars().some(({ block }) => contains(popupAround(item, list.field) ?? item, block))) return undefined
  // A button in a suggestion does something of its own, and a box that is ticked may be unticked.
  const isOwnControl = enclosing(element, `button, input, ${isOption ? 'button' : LEADS_ELSEWHERE}`)
  if (isOwnControl && isOwnControl !== item && textOf(isOwnControl) !== textOf(item)) return undefined
  if (item.querySelector(':checked') ?? matches(item, '[aria-multiselectable=true] [aria-selected=true]'))
    return undefined
  return choiceOf(list.field, list.items, own)(item)
}

export interface KeyedChoice {
  /** This stands if the page goes away before it can say more. */
  likely: Meaning | undefined
  /** For when the page has answered the key. */
  verdict: () => Meaning | undefined
}

/** Enter may send what was typed and Tab may only leave, so a key has chosen only what the field then shows. */
export function suggestionKeyed(own: Noted): KeyedChoice | undefined {
  const { element: focused } = own
  if (!matches(focused, `${TEXT_INPUT}, [role=combobox], [role=listbox], [aria-haspopup=listbox]`)) return undefined
  const list = listAt(
    focused,
    ([first], field) => contains(field, focused) || (!!first && contains(popupAround(first, field) ?? first, focused)),
  )
  if (!list) return undefined
  const { field, items } = list
  const choose = choiceOf(field, items, own)
  const highlighted = highlightedAmong(items, focused)
  const before = textsShownBy(field)
  const wasSteered = String(trail.at(-1)?.action.key).startsWith('Arrow')
  const labelled = items.map((item) => ({ item, label: labelOfItem(item) }))
  const likely =
    highlighted && (wasSteered || referredBy(focused, 'aria-activedescendant').length > 0) && choose(highlighted)
  const verdict = (): Meaning | undefined => {
    if (!field.isConnected) return likely || undefined
    const now = textsShownBy(field)
    const news = now.filter((text) => !before.includes(text))
    const among = (texts: string[]): Element[] =>
      labelled
        .filter(({ label }) =>
          [label, label.replaceAll(LINE_BREAK, ' '), nameInLabel(label)].some((each) => texts.includes(each)),
        )
        .map(({ item }) => item)
    const hasTaken = own.action.key !== 'Tab' && (news.length > 0 || wasSteered || now.length < before.length)
    const isClosed = !itemsFor(field).some((item) => items.includes(item))
    if (highlighted && (among(now).includes(highlighted) || (hasTaken && isClosed))) return choose(highlighted)
    const [only, another] = among(news)
    return only && !another ? choose(only) : undefined
  }
  return { likely: (own.action.key === 'Enter' && likely) || undefined, verdict }
}
