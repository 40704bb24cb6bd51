/** A field as the page shows it, so that what a request holds can be given the page's own words. */

import type { SceneField } from '../../network/scene.ts'
import { nearbyScopes, rowAround } from '../dom/forms.ts'
import { enclosing, matches } from '../dom/members.ts'
import { nameOf, textOf, tidy } from '../dom/names.ts'
import { isEditor, labelsOf } from '../dom/roles.ts'
import { isSecretField } from '../secrets/fields.ts'

const LONGEST_LABEL = 200
const LONGEST_VALUE = 2000
/** How far from a hidden field the widget that fills it may lie. */
const WIDGET_LEVELS = 2

const edited = new WeakSet<Element>()

export const noteEdit = (field: Element): void => void edited.add(field)
export const isEdited = (field: Element): boolean => edited.has(field)

const isTick = (field: Element): field is HTMLInputElement => matches(field, 'input:is([type=checkbox], [type=radio])')

export function isChanged(field: Element): boolean {
  if (isTick(field)) return field.checked !== field.defaultChecked || (field.checked && edited.has(field))
  if (edited.has(field)) return true
  if (field instanceof HTMLSelectElement) {
    const isFirstByDefault = !field.multiple && field.selectedIndex === 0 && !field.querySelector('[selected]')
    return !isFirstByDefault && [...field.options].some(({ selected, defaultSelected }) => selected !== defaultSelected)
  }
  return (
    (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) && field.value !== field.defaultValue
  )
}

type Shown = Pick<SceneField, 'label' | 'value' | 'choices'>

function shownTick(tick: HTMLInputElement): Shown {
  const row = labelsOf(tick).length === 0 ? rowAround(tick) : null
  const value = tick.checked ? tick.value : ''
  const item = row ? textOf(row, LONGEST_LABEL) : ''
  // In a table, a tick in the first column picks its row. One further on is a value of that row.
  const picksRow = row && tick.checked && !matches(tick, ':is(td, th) + td *')
  if (picksRow) return { label: 'Selected', value, choices: [[tick.value, item]] }
  if (tick.type === 'checkbox') return { label: nameOf(tick) || item, value, choices: [[tick.value, 'Yes']] }
  const legend = enclosing(tick, 'fieldset')?.querySelector('legend')
  return { label: legend ? textOf(legend, LONGEST_LABEL) : '', value, choices: [[tick.value, nameOf(tick)]] }
}

/** A dropdown that a script draws keeps its choices in a hidden field, and marks each option with its value. */
function shownHidden(field: HTMLInputElement): Shown {
  const { value } = field
  const wanted = value.length > LONGEST_LABEL ? [] : value.split(',').filter(Boolean)
  for (const scope of wanted.length > 0 ? nearbyScopes(field).slice(0, WIDGET_LEVELS) : []) {
    if (matches(scope, 'form')) break
    const choices = wanted.flatMap((raw): [string, string][] => {
      const option = scope.querySelector(`[data-value="${CSS.escape(raw)}"]`)
      return option ? [[raw, tidy(option.textContent).slice(0, LONGEST_LABEL)]] : []
    })
    const caption = scope.querySelector('label, strong, legend')
    if (choices.length > 0) return { label: caption ? textOf(caption, LONGEST_LABEL) : '', value, choices }
  }
  return { label: '', value }
}

function shown(field: Element): Shown {
  if (isTick(field)) return shownTick(field)
  if (field instanceof HTMLInputElement && field.type === 'hidden') return shownHidden(field)
  const label = nameOf(field)
  if (field instanceof HTMLSelectElement) {
    const choices = [...field.selectedOptions].map((option): [string, string] => [option.value, tidy(option.label)])
    return { label, value: field.value, choices }
  }
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return { label, value: field.value }
  return { label, value: isEditor(field) ? field.innerText.trim() : textOf(field) }
}

export function describeField(field: Element): SceneField {
  const { label, value, choices } = shown(field)
  const isSecret: boolean = isSecretField(field)
  return {
    name: field.getAttribute('name') ?? field.id,
    label: label.slice(0, LONGEST_LABEL).replace(/\s*[:*]+$/, ''),
    value: isSecret ? '' : value.slice(0, LONGEST_VALUE),
    choices,
    // A hidden field has no default to differ from, but one with a widget is as good as chosen.
    isChanged: isChanged(field) || (choices !== undefined && matches(field, '[type=hidden]')),
    isSecret,
    isOff: matches(field, '[type=checkbox]:not(:checked)'),
  }
}
