/** What a page shows around the control that sends something: its words, and the labels of what is sent. */

import type { Scene, SceneField } from '../../network/scene.ts'
import { isDisplayed } from '../dom/boxes.ts'
import { fieldsAround, formOf, isSubmitButton, isTextEntry, rowAround } from '../dom/forms.ts'
import { elementOf } from '../dom/ids.ts'
import { enclosing, matches } from '../dom/members.ts'
import { hintOf, nameOf, textOf } from '../dom/names.ts'
import { CONTROL_ROLES, roleOf } from '../dom/roles.ts'
import { closest } from '../dom/tree.ts'
import { messages } from '../observe/messages.ts'
import { secretIn } from '../secrets/fields.ts'
import { isUsernameField } from '../secrets/usernames.ts'
import { pagingOf } from './paging.ts'
import { describeField, isChanged, isEdited, noteEdit } from './scene-fields.ts'

const LONGEST_WORDS = 200
const MOST_FIELDS = 300
const MOST_EDITED = 100
const MOST_EARLIER_CONTROLS = 20
/** A sign-in form asks for at most a username and a company besides the password. */
const MOST_SIGN_IN_NAMES = 2

/** The control that received the last input. */
let control: Element | undefined
/** Those before it, each with the time of the input that went to the next. */
let earlierControls: { control: Element; until: number }[] = []
let submitter: HTMLElement | null = null
/** A button in a toolbar may send fields that are nowhere near it. */
let edited: Element[] = []

export function watchScene(): void {
  function note(event: Event): void {
    const [target] = event.composedPath()
    if (!(target instanceof Element)) return
    if (event.type === 'input') {
      noteEdit(target)
      edited = [...edited.filter((each) => each !== target && each.isConnected), target].slice(-MOST_EDITED)
    }
    if (event.type === 'click' && !event.isTrusted && control) return
    const next = closest(target, (each) => CONTROL_ROLES.has(roleOf(each))) ?? target
    if (control && next !== control && event.isTrusted && /^(pointerdown|keydown|input)$/.test(event.type))
      earlierControls = [...earlierControls, { control, until: event.timeStamp }].slice(-MOST_EARLIER_CONTROLS)
    control = next
  }
  for (const type of ['pointerdown', 'click', 'keydown', 'input', 'drop']) addEventListener(type, note, true)
  addEventListener('submit', (event) => (submitter = event.submitter), true)
}

/** What a list sends as it is scrolled is not the doing of the control that was used before. */
export function forgetControl(): void {
  control = undefined
}

const isSearchBox = (field: Element): boolean =>
  roleOf(field) === 'searchbox' || matches(field, 'input:is([name=q], [name=query], [name=search])')

/** A list's search box often shares its form with the buttons that act on the list. */
function isSearch(from: Element, shown: Element[]): boolean {
  if (enclosing(from, 'search, [role=search]') || roleOf(from) === 'searchbox') return true
  const buttons = [...(formOf(from)?.querySelectorAll('button, input') ?? [])].filter(isSubmitButton)
  return formOf(from) !== null && shown.length > 0 && shown.every(isSearchBox) && buttons.length <= 1
}

function signInStage(shown: Element[]): Scene['signIn'] {
  const typed = shown.filter(isTextEntry)
  const inputs = typed.filter((field) => field instanceof HTMLInputElement)
  const ofKind = (kind: string): Element[] => inputs.filter((input) => secretIn(input)?.kind === kind)
  const [passwords, codes] = [ofKind('password'), ofKind('code')]
  const names = inputs.filter((input) => !secretIn(input)?.kind)
  const isNew = inputs.some((input) => matches(input, '[autocomplete~=new-password]'))
  if (isNew || passwords.length + codes.length + names.length < typed.length) return undefined
  if (passwords.length > 0) return passwords.length === 1 && names.length <= MOST_SIGN_IN_NAMES ? 'password' : undefined
  if (codes.length > 0) return names.length === 0 ? 'code' : undefined
  return names.length === 1 && names.every(isUsernameField) ? 'username' : undefined
}

function wordsOn(element: Element): string {
  if (isTextEntry(element) || matches(element, 'html, body, form')) return ''
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? ''
  return (nameOf(element) || textOf(element, LONGEST_WORDS) || hintOf(element)).slice(0, LONGEST_WORDS)
}

/** In a long form, the changed fields are described first. */
function described(fields: Element[]): SceneField[] {
  const telling = fields.length > MOST_FIELDS ? [...new Set([...fields.filter(isChanged), ...fields])] : fields
  return telling.slice(0, MOST_FIELDS).map(describeField)
}

function sceneAround(from: Element, button?: Element): Scene {
  const own = fieldsAround(from)
  const shown = own.filter((field) => !matches(field, '[type=hidden]') && isDisplayed(field))
  const row = rowAround(from)
  const submits = button && isSubmitButton(button) && button.name !== ''
  return {
    control: wordsOn(button ?? from),
    submitter: submits ? { name: button.name, value: button.value, words: wordsOn(button) } : undefined,
    row: row ? textOf(row, LONGEST_WORDS) : undefined,
    isSearch: isSearch(from, shown),
    paging: control ? pagingOf(button ?? from) : 'yes',
    signIn: signInStage(shown),
    fields: described([...new Set([...own, ...edited.filter((each) => each.isConnected && isEdited(each))])]),
    messages: messages({ remembers: true }),
  }
}

/**
 * The scene of the form that is being submitted, or else of the input that was made so long ago. A request that was put
 * off belongs to that input's control, whatever has been used since.
 */
export function sceneOf(form?: HTMLFormElement, actedMsAgo = 0): Scene {
  const actedAt = performance.now() - actedMsAgo
  const from = earlierControls.find(({ until }) => until > actedAt)?.control ?? control ?? document.documentElement
  const owner = form ?? formOf(from)
  const button = owner && submitter && formOf(submitter) === owner ? submitter : undefined
  if (form && formOf(from) !== form) return sceneAround(button ?? form, button)
  return sceneAround(from, isTextEntry(from) || from === button || form ? button : undefined)
}

/** The scene of a control that is about to be acted on. */
export function sceneAt(id: number): Scene {
  return sceneAround(elementOf(id))
}

/**
 * The names of the checkboxes, radio buttons and selects that have been changed. Unlike typed text, their values cannot
 * be recognised in a request.
 */
export function editedChoices(): string[] {
  return edited
    .filter((each) => each.isConnected && matches(each, 'select, [type=checkbox], [type=radio]'))
    .flatMap((each) => [each.getAttribute('name') ?? '', each.id].filter(Boolean))
}
