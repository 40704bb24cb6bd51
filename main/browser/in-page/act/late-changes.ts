/**
 * Detects a page that rewrites typed text long after its field was left, on a timer or when its server answers. A
 * change that a click or a key causes is accepted. Any other change that loses the value stops the next write and the
 * next step.
 */

import { type Alteration, alterationsOf, bare, isReformat } from '#shared/text/alterations'
import { isDisplayed } from '../dom/boxes.ts'
import { elementOf, idOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { nameOf } from '../dom/names.ts'
import { CONTROL_ROLES, looksClickable, roleOf } from '../dom/roles.ts'
import { closest } from '../dom/tree.ts'
import { textAround } from './fields.ts'
import { endLeavingGuard, isTextField, spoiltByLeaving, type TextField } from './leaving.ts'

export interface LateChange {
  id: number
  before: string
  value: string
  alteration: Alteration
}

const CHOICE_ROLES = /^(checkbox|radio|switch|option|combobox|listbox)$/
const TYPING_KEY = /^(.|Tab|Shift|Control|Meta|Backspace|Delete)$/u

/** While `isBeingTyped`, the field may still turn the text into a tag. Once `wasSent`, the page may empty the field. */
const watched = new Map<TextField, { value: string; isBeingTyped: boolean; wasSent?: true }>()
let found: { field: TextField; change: LateChange } | undefined
/** The field whose change has been reported. Until the next input, the page may still try to save it. */
let reported: Element | undefined
/** True while changes to the fields are attributed to a click or a key. */
let isCausedByInput = false

/** A tag field or a picker moves the text elsewhere. */
const hasLostText = (field: TextField, text: string): boolean =>
  roleOf(field) === 'textbox' && isDisplayed(field) && !bare(textAround(idOf(field))).includes(bare(text))

function look(): void {
  for (const [field, { value: before, isBeingTyped, wasSent }] of watched) {
    if (!field.isConnected) watched.delete(field)
    if (found || isCausedByInput || !field.isConnected) continue
    const alteration = alterationsOf(before, field.value).find((each) => {
      if (isBeingTyped) return each === 'meaning'
      return each === 'emptied' ? !wasSent && hasLostText(field, before) : !isReformat(each)
    })
    if (alteration) found = { field, change: { id: idOf(field), before, value: field.value, alteration } }
  }
}

function acceptValues(): void {
  for (const [field, entry] of watched) entry.value = field.value
  isCausedByInput = false
}

const isControl = (element: Element): boolean =>
  CONTROL_ROLES.has(roleOf(element)) || looksClickable(element, getComputedStyle(element).cursor, '')

/** `command`: after a button or an Enter, the fields may hold anything. `choice`: it may fill in others, after a while. */
function kindOf(event: Event): 'plain' | 'choice' | 'command' {
  const [target] = event.composedPath()
  if (event instanceof KeyboardEvent)
    return event.key === 'Enter' ? 'command' : TYPING_KEY.test(event.key) ? 'plain' : 'choice'
  if (!(target instanceof Element) || matches(target, ':read-write')) return 'plain'
  const control = closest(target, (each) => isControl(each) || matches(each, 'label'))
  if (!control) return 'plain'
  return matches(control, 'label, input:not([type=submit], [type=button], [type=reset]), select') ||
    CHOICE_ROLES.test(roleOf(control))
    ? 'choice'
    : 'command'
}

export function watchLateChanges(): void {
  let kind: ReturnType<typeof kindOf> = 'plain'
  function onInput(event: Event): void {
    // We choose in a select by events of our own, which are not trusted.
    if (!event.isTrusted && !(event.type === 'input' && event.target instanceof HTMLSelectElement)) return
    reported = undefined
    if (watched.size === 0) return
    const [target] = event.composedPath()
    if (event.type === 'input' && target instanceof Element && isTextField(target)) {
      watched.delete(target)
      if (found?.field === target) found = undefined
    }
    look()
    if (!isCausedByInput || kind === 'plain') kind = kindOf(event)
    isCausedByInput = true
    if (kind === 'command') watched.clear()
  }
  for (const type of ['pointerdown', 'keydown', 'input']) addEventListener(type, onInput, true)
  for (const type of ['click', 'keyup'])
    addEventListener(type, ({ isTrusted }) => isTrusted && isCausedByInput && kind === 'plain' && acceptValues())
}

/** Starts watching a field. `text` is given when it has just been typed, and the field has not been read back yet. */
export function watchValue(id: number, text: string | null): void {
  const field = elementOf(id)
  if (isTextField(field)) watched.set(field, { value: text ?? field.value, isBeingTyped: text !== null })
}

/** Called before and after each action. Each change is reported once. */
export function takeLateChange(): { change: LateChange | null; isWatching: boolean } {
  look()
  acceptValues()
  const change = found?.change ?? null
  reported = found?.field ?? reported
  found = undefined
  return { change, isWatching: watched.size > 0 }
}

/** The name of a field that no longer holds what was typed, for which nothing should be sent now. */
export function spoiltField(): string | null {
  look()
  for (const entry of watched.values()) entry.wasSent = true
  const field = spoiltByLeaving() ?? found?.field ?? reported
  return field ? nameOf(field) : null
}

export function endValueGuard(): void {
  reported = endLeavingGuard() ?? reported
}
