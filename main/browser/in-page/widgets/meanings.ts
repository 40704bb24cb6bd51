/**
 * Says what a click or a key comes to in a list of suggestions or a calendar, and which earlier moves only led up to it.
 * It is told of each move just before that is made, whether by the agent or by the person.
 */

import type { Action } from '#shared/model/actions'
import type { Meaning, Move } from '#shared/model/recordings'
import { isToldByName, LINE_BREAK, nameInLabel } from '#shared/text/suggestions'
import { areaOfBox, edgesOf, isDisplayed } from '../dom/boxes.ts'
import { elementOf } from '../dom/ids.ts'
import { enclosing, matches } from '../dom/members.ts'
import { nameOf, textOf } from '../dom/names.ts'
import { CONTROL_ROLES, roleOf } from '../dom/roles.ts'
import { contains, isSmall, lineage, queryDeep, referredBy } from '../dom/tree.ts'
import { describeElement } from '../match/description.ts'
import { recentlyChanged } from '../observe/quiet.ts'
import { isSecretField } from '../secrets/fields.ts'
import { type Calendar, calendars } from './calendars.ts'
import { dayAt } from './month-grids.ts'
import { classesAround, commonAncestor, isPageBlock, popupAround, TEXT_INPUT, wrappersApart } from './popups.ts'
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

const MOST_REMEMBERED = 500
/** Such as typing, two kinds of arrow and a scroll. */
const MOST_MOVES_IN_A_LIST = 12
const LARGEST_DAY = 12
/** How many times as large as its days and their caption a calendar can be. */
const LARGEST_FRAME = 2.5
const CHOOSING_KEY = /^(Enter|Tab|Space)$/
const REMOVES = /remove|clear|delete|[×✕✖]/i
const LEADS_ELSEWHERE = 'a[href]:not([href^="#"], [href^=javascript], [href=""])'

interface Noted {
  serial: number
  action: Action
  /** What a step would aim at, and the part of it that was worked. */
  subject: Element
  element: Element
  /** As they were then. A calendar draws its own buttons anew for each month. */
  wrappers: Element[]
  /** What the page changed in answer. */
  changed: Element[]
}

const trail: Noted[] = []
/** Tells what came of the last move, if that was a key that may have chosen something. */
let verdict: (() => Meaning | undefined) | undefined

const isWithin = ({ wrappers }: Noted, block: Element): boolean => wrappers.includes(block)

function hasOpened({ element, changed }: Noted, block: Element): boolean {
  return wrappersApart(block, element).some((each) => changed.includes(each))
}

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

function dateMeant(element: Element, own: Noted): Meaning | undefined {
  const mayBeDay = (each: Element): boolean => isSmall(each, LARGEST_DAY) && /^\d\d?(?!\d)/.test(textOf(each, 3))
  if (!own.wrappers.slice(0, 2).some(mayBeDay)) return undefined
  const all = calendars()
  for (const calendar of all) {
    const { grids, block } = calendar
    const date = grids.map((grid) => dayAt(element, grid)).find(Boolean)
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

function clickMeant(element: Element, own: Noted): Meaning | undefined {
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

/** Enter may send what was typed and Tab may only leave, so a key has chosen only what the field then shows. */
function watchKey(focused: Element, own: Noted): Meaning | undefined {
  if (!matches(focused, `${TEXT_INPUT}, [role=combobox], [role=listbox], [aria-haspopup=listbox]`)) return undefined
  const list = listAt(
    focused,
    ([first], field) => contains(field, focused) || (!!first && contains(popupAround(first, field) ?? first, focused)),
  )
  if (!list) return undefined
  const { field, items } = list
  const [choose, highlighted, before] = [
    choiceOf(field, items, own),
    highlightedAmong(items, focused),
    textsShownBy(field),
  ]
  const wasSteered = String(trail.at(-1)?.action.key).startsWith('Arrow')
  const meanings = items.map((item) => ({ item, label: labelOfItem(item) }))
  const likely =
    highlighted && (wasSteered || referredBy(focused, 'aria-activedescendant').length > 0) && choose(highlighted)
  verdict = () => {
    if (!field.isConnected) return likely || undefined
    const now = textsShownBy(field)
    const news = now.filter((text) => !before.includes(text))
    const among = (texts: string[]): Element[] =>
      meanings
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
  // This stands if the page goes away before it can say more.
  return (own.action.key === 'Enter' && likely) || undefined
}

export type Understanding = Pick<Move, 'serial' | 'meant'>

/** A page may listen for clicks far above what was `hit`. */
export function understand(subject: Element, action: Action, hit?: Element | null): Understanding {
  const element = hit && !CONTROL_ROLES.has(roleOf(subject)) && contains(subject, hit) ? hit : subject
  const last = trail.at(-1)
  last?.changed.push(...recentlyChanged())
  // These open nothing for good, and a hover is reported only after the moves that followed it.
  if (/^(hover|scroll)$/.test(action.type)) return {}
  const serial = Math.max(Date.now(), (last?.serial ?? 0) + 1)
  const own: Noted = { serial, action, subject, element, wrappers: [...lineage(element)], changed: [] }
  verdict = undefined
  const isClick = action.type === 'click' && (action.button ?? 'left') === 'left'
  const isKey = action.type === 'press' && CHOOSING_KEY.test(String(action.key))
  const isPressed = isClick || (isKey && action.key !== 'Tab' && !matches(element, TEXT_INPUT))
  const pressed = isPressed ? (dateMeant(element, own) ?? clickMeant(element, own)) : undefined
  const meant = pressed ?? (isKey ? watchKey(element, own) : undefined)
  if (pressed) own.action = pressed.action
  if (trail.push(own) > MOST_REMEMBERED) trail.shift()
  return { serial, meant }
}

export const understandMove = (id: number, action: Action): Understanding => understand(elementOf(id), action)

/** Once the page has answered the last move. Undefined if that was no key in a list, and null if it chose nothing. */
export function keyMeant(): Meaning | null | undefined {
  const [last, meant] = [trail.at(-1), verdict && (verdict() ?? null)]
  if (last && meant) last.action = meant.action
  verdict = undefined
  return meant
}
