/** The options of a select, or of the list that a custom dropdown has opened. */

import { bare } from '#shared/text/alterations'
import { edgesOf, hasArea, isDisplayed } from '../dom/boxes.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { encloses, enclosing, matches } from '../dom/members.ts'
import { nameOf, tidy } from '../dom/names.ts'
import { isDisabled, looksSelected } from '../dom/roles.ts'
import { closest, focusedElement, lineage, queryDeep, referredBy } from '../dom/tree.ts'
import { recentlyChanged } from '../observe/quiet.ts'
import { announceChange } from './fields.ts'
import type { Option } from './option-names.ts'
import { isScroller } from './scrolling.ts'

const CUSTOM_OPTION =
  '[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=radio], [role=treeitem]'

/** The native select that an element is, labels or is an option of. */
export function selectFor(id: number): number | null {
  const element = elementOf(id)
  const select = element instanceof HTMLLabelElement ? element.control : enclosing(element, 'select')
  return select instanceof HTMLSelectElement ? idOf(select) : null
}

function customOptions(control: Element): Element[] {
  const shown = (scopes: (Element | Document)[], selector: string): Element[] =>
    [...new Set(scopes.flatMap((scope) => queryDeep(selector, scope)))].filter(
      (each) => isDisplayed(each) && hasArea(edgesOf(each)),
    )
  const linked = [control, ...referredBy(control, 'aria-controls'), ...referredBy(control, 'aria-owns')]
  const opened = [...recentlyChanged()].filter((each) => each.isConnected && !encloses(each, control))
  // From the surest link to the loosest: a list that the control names, one that has just opened, one without roles, any.
  return (
    [
      () => shown(linked, CUSTOM_OPTION),
      () => shown(opened, CUSTOM_OPTION),
      () => shown([...linked, ...opened], 'li, [data-value]'),
      () =>
        matches(control, '[aria-expanded=true]')
          ? shown([document], '[role=option], [role=menu] [role^=menuitem]')
          : [],
    ]
      .map((search) => search())
      .find(({ length }) => length > 0) ?? []
  )
}

function groupOf(option: Element): string {
  const group = enclosing(option, 'optgroup, [role=group]')
  if (!group) return ''
  return group instanceof HTMLOptGroupElement ? tidy(group.label) : nameOf(group, 'group')
}

/** In a dropdown for one choice, `aria-selected` follows the arrow keys. */
export function isPlainlyChosen(option: Element, control: Element): boolean {
  if (matches(option, '[aria-checked=true], :has(:checked)')) return true
  if (looksSelected(option)) return matches(option, '.checked, .is-checked')
  const isLasting =
    enclosing(option, '[aria-multiselectable=true]') !== null || matches(control, '[role=listbox], [role=tree]')
  return isLasting && matches(option, '[aria-selected=true]')
}

export function optionsOf(id: number): Option[] {
  const control = elementOf(id)
  if (control instanceof HTMLSelectElement) {
    return [...control.options].map((option) => ({
      id: idOf(option),
      value: option.value,
      label: tidy(option.label),
      group: groupOf(option),
      disabled: matches(option, ':disabled'),
      selected: option.selected,
    }))
  }
  return customOptions(control).map((option, index, all) => ({
    id: idOf(option),
    value: option.getAttribute('data-value') ?? option.getAttribute('value'),
    label: nameOf(option, 'option'),
    group: groupOf(option),
    isNested: all.slice(index - 1, index).some((outer) => encloses(outer, option)),
    disabled: isDisabled(option),
    selected: isPlainlyChosen(option, control),
    isMarked: matches(option, '[aria-selected=true]') || looksSelected(option),
  }))
}

/** In a select that takes several, the others stay chosen. */
export function chooseOption(selectId: number, index: number): void {
  const select = elementOf(selectId)
  const option = select instanceof HTMLSelectElement ? select.options[index] : undefined
  if (!option || option.selected || matches(option, ':disabled')) return
  option.selected = true
  announceChange(select)
}

/** Whether a custom dropdown lists options, as opposed to still being closed. */
export function isListOpen(id: number): boolean {
  const control = elementOf(id)
  return matches(control, '[aria-expanded=true], [role=listbox], [role=radiogroup], [role=menu], [role=tree]')
}

const DROPDOWN = '[role=combobox], [aria-haspopup]'
const SEARCH_BOX = 'input:read-write:is([type=text], [type=search], :not([type]))'

/** The dropdown that a page draws in place of a select which it hides, and which may have more options than that. */
export function widgetFor(selectId: number): number | null {
  const select = elementOf(selectId)
  const isHidden = !isDisplayed(select) || matches(select, '[aria-hidden=true]')
  const next = isHidden ? select.nextElementSibling : null
  const widget = next && (matches(next, DROPDOWN) ? next : queryDeep(DROPDOWN, next).find(isDisplayed))
  return widget ? idOf(widget) : null
}

/** Whether the control, or a chip beside it, shows this as chosen. What is typed into it is no choice yet. */
export function showsChoice(id: number, label: string): boolean {
  const control = elementOf(id)
  const options = customOptions(control)
  const isOthers = (each: Element): boolean => !encloses(each, control) && !encloses(control, each) && isDisplayed(each)
  const own =
    [...lineage(control)].slice(0, 4).findLast((outer) => !queryDeep(DROPDOWN, outer).some(isOthers)) ?? control
  const isLabel = (text: string): boolean => [text, ...text.split(', ')].some((each) => bare(each) === bare(label))
  const texts = document.createTreeWalker(own === document.documentElement ? control : own, NodeFilter.SHOW_TEXT)
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const { parentElement: holder, textContent } = text
    const isChoice = holder && isLabel(textContent ?? '') && !enclosing(holder, 'label, legend, select, [aria-live]')
    if (isChoice && isDisplayed(holder) && !options.some((option) => encloses(option, holder))) return true
  }
  return false
}

/** The search box that has opened together with the list, above its options. */
export function searchBoxOfList(id: number): number | null {
  const opened = [...recentlyChanged()].filter((each) => each.isConnected && !encloses(each, elementOf(id)))
  const [first] = customOptions(elementOf(id))
  const floating = closest(first ?? null, (each) => /absolute|fixed/.test(getComputedStyle(each).position))
  const boxes = (floating ? [floating] : opened).flatMap((scope) => queryDeep(SEARCH_BOX, scope)).filter(isDisplayed)
  const box = boxes.find((each) => each === focusedElement()) ?? (boxes.length === 1 ? boxes[0] : undefined)
  return box ? idOf(box) : null
}

/** `on` brings the last option to the top, which makes a long list load or draw more. False when it did not move. */
export function scrollOptions(id: number, to: 'top' | 'on'): boolean {
  const last = customOptions(elementOf(id)).at(-1)
  const list = closest(last ?? null, (each) => isScroller(each, getComputedStyle(each)))
  if (!last || !list || (encloses(list, elementOf(id)) && list !== elementOf(id))) return false
  const before = list.scrollTop
  list.scrollTo({ top: to === 'top' ? 0 : before + edgesOf(last).top - edgesOf(list).top, behavior: 'instant' })
  return list.scrollTop !== before
}
