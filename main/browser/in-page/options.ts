/** The options of a select, or of the list that a custom dropdown has opened. */

import { edgesOf, hasArea, isDisplayed } from './boxes.ts'
import { announceChange } from './fields.ts'
import { elementOf, idOf } from './ids.ts'
import { encloses, enclosing, matches } from './members.ts'
import { nameOf, tidy } from './names.ts'
import type { Option } from './option-names.ts'
import { recentlyChanged } from './quiet.ts'
import { isDisabled, looksSelected } from './roles.ts'
import { queryDeep, referredBy } from './tree.ts'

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
    selected: matches(option, '[aria-selected=true], [aria-checked=true]') || looksSelected(option),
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
