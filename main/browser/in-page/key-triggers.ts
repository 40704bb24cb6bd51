/** The controls that a key would set off from where the focus is. */

import { isDisplayed } from './boxes.ts'
import type { Trigger } from './control.ts'
import { defaultButtonOf, dialogAround, formOf, isTextEntry, nearbyScopes } from './forms.ts'
import { enclosing, matches } from './members.ts'
import { tidy } from './names.ts'
import { triggeredByClick } from './pointer-triggers.ts'
import { roleOf } from './roles.ts'
import { queryDeep, referredBy } from './tree.ts'

const BUTTON = 'button, input[type=submit], input[type=button], input[type=image], [role=button]'
const NEAR_LEVELS = 4

export interface Keystroke {
  key: string
  modifiers: ('Alt' | 'Control' | 'Meta' | 'Shift')[]
  times: number
}

const isCommand = ({ modifiers }: Keystroke): boolean => modifiers.includes('Control') || modifiers.includes('Meta')

/** Those that name this key as their access key or their shortcut. */
function declaredFor(focused: Element, { key, modifiers }: Keystroke): Element[] {
  const sorted = (keys: string[]): string =>
    keys
      .map((each) => each.toLowerCase())
      .sort()
      .join('+')
  const isAccess = modifiers.includes('Alt') && key.length === 1
  const roots = new Set([document, focused.getRootNode() as ParentNode])
  const selector = '[aria-keyshortcuts], [data-hotkey]'
  const withShortcut = [...roots].flatMap((root) => [...root.querySelectorAll(selector)])
  const shortcutsOf = (element: Element): string[] =>
    (element.getAttribute('aria-keyshortcuts') ?? element.getAttribute('data-hotkey') ?? '').split(/[\s,]+/)
  return [
    ...(isAccess ? queryDeep(`[accesskey~="${CSS.escape(key)}" i]`) : []),
    ...withShortcut.filter((each) =>
      shortcutsOf(each).some((chord) => sorted(chord.split('+')) === sorted([...modifiers, key])),
    ),
  ]
}

/** Keys change a closed select's choice, and each choice on the way is announced to the page. */
function optionsPassed(select: HTMLSelectElement, { key, times }: Keystroke): HTMLOptionElement[] {
  const options = [...select.options].filter((option) => !option.disabled)
  const index = options.findIndex(({ selected }) => selected)
  if (/^Arrow(Down|Right)$/.test(key)) return options.slice(index + 1, index + 1 + times)
  if (/^Arrow(Up|Left)$/.test(key)) return options.slice(Math.max(0, index - times), Math.max(0, index))
  if (key === 'Home' || key === 'End') return key === 'Home' ? options.slice(0, 1) : options.slice(-1)
  if (key.startsWith('Page')) return options
  return key.length === 1 ? options.filter(({ label }) => tidy(label).toLowerCase().startsWith(key.toLowerCase())) : []
}

function buttonsIn(scope: Element): Element[] {
  return queryDeep(BUTTON, scope).filter(isDisplayed)
}

/** Where no form says what Enter does, a script usually gives it to a dialog's buttons or to those after the field. */
function buttonsNear(field: Element): Element[] {
  const dialog = dialogAround(field)
  if (dialog) return buttonsIn(dialog).reverse()
  for (const scope of nearbyScopes(field).slice(0, NEAR_LEVELS)) {
    const after = buttonsIn(scope).filter(
      (each) => field.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING,
    )
    if (after.length > 0) return after.length <= NEAR_LEVELS ? after : []
  }
  return []
}

function submittedFrom(field: Element, stroke: Keystroke): Trigger[] {
  const isMultiline = isTextEntry(field) && !(field instanceof HTMLInputElement)
  if (isMultiline && stroke.modifiers.join() === 'Shift') return []
  const form = formOf(field)
  const button = form && defaultButtonOf(form)
  const own: Trigger = { element: field, as: 'field' }
  if (!button && (roleOf(field) === 'searchbox' || enclosing(field, 'search, [role=search]'))) return []
  const buttons = button ? [button] : buttonsNear(field)
  // In a text of several lines, a plain Enter starts a new line unless the page is a chat.
  const as =
    (isMultiline && !isCommand(stroke)) || (!button && !isMultiline && !dialogAround(field)) ? 'beside' : undefined
  const triggers = buttons.map((element): Trigger => ({ element, as }))
  if (button && !isMultiline) return triggers
  return [...triggers, { ...own, submits: !button && (isCommand(stroke) || (!isMultiline && form !== null)) }]
}

function triggeredByEnter(focused: Element, stroke: Keystroke): Trigger[] {
  const active = referredBy(focused, 'aria-activedescendant').map((element): Trigger => ({ element, as: 'option' }))
  const isField = isTextEntry(focused) || (matches(focused, 'input, select') && roleOf(focused) !== 'button')
  if (isField) return [...active, ...submittedFrom(focused, stroke)]
  return [...active, ...pressed(focused), ...(isCommand(stroke) ? submittedFrom(focused, stroke) : [])]
}

/** A dialog that holds the focus itself passes keys on to one of its buttons. */
function pressed(focused: Element): Trigger[] {
  if (dialogAround(focused) === focused) return buttonsNear(focused).map((element) => ({ element }))
  if (!matches(focused, 'body, html'))
    return focused instanceof HTMLLabelElement ? triggeredByClick(focused) : [{ element: focused }]
  const dialog = [...document.querySelectorAll('dialog[open], [role=dialog], [role=alertdialog]')].findLast(isDisplayed)
  return dialog ? pressed(dialog) : []
}

export function triggeredByKey(focused: Element, stroke: Keystroke): Trigger[] {
  const { key, modifiers } = stroke
  const isTyping = isTextEntry(focused) && !isCommand(stroke) && !modifiers.includes('Alt') && key !== 'Enter'
  if (isTyping) return []
  const declared = declaredFor(focused, stroke).flatMap((element) => triggeredByClick(element))
  if (key === 'Enter' || (isCommand(stroke) && key.toLowerCase() === 's'))
    return [...declared, ...triggeredByEnter(focused, stroke)]
  if (isTextEntry(focused)) return declared
  if (key === 'Delete' || key === 'Backspace')
    return [...declared, { element: focused, as: 'erase', words: `${key} key` }]
  if (focused instanceof HTMLSelectElement)
    return [...declared, ...optionsPassed(focused, stroke).map((element): Trigger => ({ element, as: 'option' }))]
  if (key !== 'Space') return declared
  return [
    ...declared,
    ...[...referredBy(focused, 'aria-activedescendant'), focused]
      .filter((each) => !matches(each, 'body, html'))
      .map((element) => ({ element })),
  ]
}
