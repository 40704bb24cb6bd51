import type { Box } from '#shared/model/geometry'
import { edgesOf, frameInterior, type Interior, toBox } from '../dom/boxes.ts'
import { idOf } from '../dom/ids.ts'
import { enclosing, matches } from '../dom/members.ts'
import { hintOf, LONGEST_TEXT, shownNameOf, textOf, tidy } from '../dom/names.ts'
import { CONTROL_ROLES, FIELD_ROLES, isDisabled, isEditor, looksSelected } from '../dom/roles.ts'
import { focusedElement, isFrame } from '../dom/tree.ts'
import { isRevealed, secretIn } from '../secrets/fields.ts'

const OPTIONS_SHOWN = 15

/** One line of an observation, with the lines indented under it. */
export interface Line {
  role: string
  name: string
  /** What follows the colon: a field's content, or the text itself. */
  value: string
  states: string[]
  box: Box
  children: Line[]
  id?: number
  /** A secret field. Its value, or its whole row's, is given only while the page shows it, so that the engine can hide it. */
  secret?: { filled: boolean }
  /** Fixed above the page, like a dialog or a banner, and so the last thing to leave out. */
  floating?: boolean
  interior?: Interior
}

/** What a field holds, as a person would read it. */
export function valueOf(element: Element): string {
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map(({ label }) => tidy(label)).join(', ')
  if (element instanceof HTMLTextAreaElement) return element.value
  if (element instanceof HTMLInputElement) {
    if (element.type === 'file') return [...(element.files ?? [])].map(({ name }) => name).join(', ')
    return /^(checkbox|radio|button|submit|reset|image)$/.test(element.type) ? '' : element.value
  }
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement)
    return `${element.value} of ${element.max}`
  if (isEditor(element)) return element.innerText.trim()
  return element.getAttribute('aria-valuetext') ?? element.getAttribute('aria-valuenow') ?? textOf(element)
}

function ariaStates(element: Element): string[] {
  return ['checked', 'pressed', 'selected', 'expanded', 'current', 'required', 'readonly', 'invalid', 'sort'].flatMap(
    (state) => {
      const value = element.getAttribute(`aria-${state}`)
      if (value === 'false') return state === 'expanded' ? ['collapsed'] : []
      if (value === 'mixed' || value === 'ascending' || value === 'descending') return [`${state}=${value}`]
      return value && value !== 'none' ? [state] : []
    },
  )
}

function nativeStates(element: Element): (string | false)[] {
  if (element instanceof HTMLOptionElement) return [element.selected && 'selected']
  if (element instanceof HTMLMediaElement) return [element.paused ? 'paused' : 'playing']
  if (element.localName === 'summary') return [element.parentElement?.hasAttribute('open') ? 'expanded' : 'collapsed']
  if (!matches(element, 'input, textarea, select')) return []
  const states = [
    element.hasAttribute('required') && 'required',
    element.hasAttribute('readonly') && 'readonly',
    element.hasAttribute('multiple') && 'multiple',
  ]
  if (element instanceof HTMLInputElement) {
    const { type, min, max } = element
    states.push(
      element.indeterminate ? 'checked=mixed' : element.checked && 'checked',
      /^(password|file|date|time|datetime-local|month|week|color)$/.test(type) && `type=${type}`,
      type === 'range' && `range=${min || 0}..${max || 100}`,
    )
  }
  // The browser says this in a bubble, which is not part of the page.
  const { validationMessage } = element as HTMLInputElement
  const wasRefused = validationMessage && CSS.supports('selector(:user-invalid)') && matches(element, ':user-invalid')
  return [...states, !!wasRefused && `invalid: ${validationMessage}`]
}

function optionList({ options }: HTMLSelectElement): string {
  const shown = [...options].slice(0, OPTIONS_SHOWN).map(({ label }) => tidy(label))
  const more = options.length - shown.length
  return `options: ${shown.join(' | ')}${more > 0 ? ` | and ${more} more` : ''}`
}

function statesOf(element: Element, role: string, name: string): string[] {
  const isControl = CONTROL_ROLES.has(role)
  const hint =
    isControl &&
    /^[\d.,]*$/.test(name) &&
    !(name && enclosing(element, 'tr')) &&
    !(role === 'combobox' && textOf(element))
      ? hintOf(element)
      : ''
  const states = [
    role === 'heading' && `level=${element.getAttribute('aria-level') ?? /\d/.exec(element.localName)?.[0] ?? 2}`,
    ...(element.hasAttributes() ? ariaStates(element) : []),
    ...nativeStates(element),
    isControl && !FIELD_ROLES.has(role) && looksSelected(element) && 'looks selected',
    isControl && isDisabled(element) && 'disabled',
    isControl && element.getAttribute('draggable') === 'true' && 'draggable',
    FIELD_ROLES.has(role) && element === focusedElement() && (window === top || document.hasFocus()) && 'focused',
    role === 'combobox' && element instanceof HTMLSelectElement && optionList(element),
    hint !== '' && `hint: ${hint}`,
  ]
  return [...new Set(states.filter((state) => state !== false))]
}

/** The line for an element itself, without what lies inside it. */
export function lineOf(element: Element, role: string, name = shownNameOf(element, role)): Line {
  const line: Line = {
    role,
    name,
    value: '',
    states: statesOf(element, role, name),
    box: toBox(edgesOf(element)),
    children: [],
    id: idOf(element),
  }
  if (isFrame(element)) line.interior = frameInterior(element)
  const secret = secretIn(element)
  if (secret && element instanceof HTMLInputElement) {
    line.secret = { filled: element.value !== '' }
    if (element.value && isRevealed(element)) line.value = secret.value
  } else if (FIELD_ROLES.has(role) || role === 'progressbar' || element instanceof HTMLInputElement) {
    line.value = valueOf(element).slice(0, LONGEST_TEXT)
  }
  return line
}
