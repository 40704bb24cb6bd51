/** What kind of field the person types into, and whether its content may be recorded. */

import type { SecretField } from '#shared/model/recordings'
import { VALUE_TYPES } from '../act/fields.ts'
import { edgesOf, isDisplayed } from '../dom/boxes.ts'
import { matches } from '../dom/members.ts'
import { nameOf } from '../dom/names.ts'
import { isEditor } from '../dom/roles.ts'
import { closest, queryDeep } from '../dom/tree.ts'
import { rowOf } from '../secrets/boxes.ts'
import { isSecretField, secretIn } from '../secrets/fields.ts'
import { asksForNew, asWords } from '../secrets/traits.ts'
import { isUsernameField, signInAround } from '../secrets/usernames.ts'

const TEXT_TYPES = /^(text|search|email|url|tel|password|number)$/
const NARROWEST_TEXTAREA = 20
/** A sign-in asks for a username, and perhaps for a company or a CAPTCHA. */
const MOST_OTHER_FIELDS = 2
const OTHER_PURPOSE = /^(sign up|regist|create|add|save|change|update|set|reset|delete|remove|pay|connect to)/

export const isTextInput = (element: Element): element is HTMLInputElement =>
  element instanceof HTMLInputElement && TEXT_TYPES.test(element.type)

/** A date, a colour or a slider. */
export const isValueInput = (element: Element): element is HTMLInputElement =>
  element instanceof HTMLInputElement && VALUE_TYPES.test(element.type)

export const takesText = (element: Element): boolean =>
  isTextInput(element) || element instanceof HTMLTextAreaElement || isEditor(element)

/**
 * Code editors and terminals draw only the lines in view, and take their keys through a hidden field. Their whole
 * content cannot be read, so what is recorded is what was typed at the caret.
 */
export function hidesContent(field: Element): boolean {
  if ('editContext' in field && field.editContext) return true
  if (!(field instanceof HTMLTextAreaElement)) return field.querySelector(':scope > .cm-gap') !== null
  const { opacity, zIndex } = getComputedStyle(field)
  const isClipped =
    field.parentElement?.clientHeight === 0 && getComputedStyle(field.parentElement).overflow === 'hidden'
  return opacity === '0' || Number(zIndex) < 0 || edgesOf(field).width < NARROWEST_TEXTAREA || isClipped
}

/** An editor's paragraphs are lines, however far apart they are drawn. */
export function contentOf(field: Element): string {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value
  const parts = [...field.childNodes]
  const lines = parts.every((part) => part instanceof HTMLElement && matches(part, 'p, div')) ? parts : [field]
  return (lines as HTMLElement[])
    .map(({ innerText }) => innerText.replaceAll('\u00a0', ' ').replace(/\n+$/, ''))
    .join('\n')
}

/** The text of a field of several lines, unless the next entry replaces all of it. */
export function keptTextOf(field: Element): string | undefined {
  if (field instanceof HTMLInputElement || matches(field, '[role=combobox], [role=searchbox]')) return undefined
  const content = contentOf(field)
  const selected =
    field instanceof HTMLTextAreaElement
      ? content.slice(field.selectionStart, field.selectionEnd)
      : String(getSelection())
  const lengthOf = (text: string): number => text.replace(/\s/g, '').length
  return lengthOf(selected) < lengthOf(content) ? content : undefined
}

function formOf(field: Element): Element {
  return closest(field, (each) => matches(each, 'form, dialog, [role=dialog], body')) ?? field
}

function fieldsBeside(field: Element): HTMLInputElement[] {
  return queryDeep('input', formOf(field))
    .filter(isTextInput)
    .filter((each) => each !== field && isDisplayed(each))
}

const isPasswordField = (field: Element): boolean => secretIn(field)?.kind === 'password'

function signsIn(password: HTMLInputElement): boolean {
  const others = fieldsBeside(password)
  const button = password.form?.querySelector('button:not([type=button]), input[type=submit]')
  return (
    others.length <= MOST_OTHER_FIELDS &&
    !others.some(isPasswordField) &&
    !asksForNew(password) &&
    !(button && OTHER_PURPOSE.test(asWords(nameOf(button))))
  )
}

function takesUsername(field: HTMLInputElement): boolean {
  const password = fieldsBeside(field).find(isPasswordField)
  return password ? signInAround(password, '').username === field.value.trim() : isUsernameField(field)
}

/** `username` and `totp` are guesses, which hold only if a password is typed shortly before or after. */
export function entryOf(field: Element): SecretField | undefined {
  if (!isTextInput(field)) return undefined
  const secret = secretIn(field)
  if (!secret) return takesUsername(field) ? 'username' : undefined
  if (secret.kind === 'code') return 'totp'
  return secret.kind === 'password' && signsIn(field) ? 'password' : 'secret'
}

/**
 * Whether the field holds a secret or may turn out to. A card's number or a code can be recognised only once it is
 * complete.
 */
export function isDelicate(field: Element): boolean {
  return isTextInput(field) && (/^\d[\d\s-]*$/.test(field.value) || rowOf(field).length > 0 || isSecretField(field))
}

export function shownSecretFields(): HTMLInputElement[] {
  return queryDeep('input').filter((each): each is HTMLInputElement => isDisplayed(each) && isSecretField(each))
}
