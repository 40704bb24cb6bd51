/** Tells the engine what is typed into secret fields, and which sign-in that is part of. */

import { isCardNumber } from '#shared/secrets'
import { idOf } from '../dom/ids.ts'
import { enclosing } from '../dom/members.ts'
import { signal } from '../dom/signal.ts'
import { focusedElement, queryDeep } from '../dom/tree.ts'
import { reportEchoes, watchForEchoes } from './echoes.ts'
import { conceal, type Secret, secretIn, watchFieldTypes } from './fields.ts'
import { isUsernameField, signInAround } from './usernames.ts'

/** A page with more fields than this is not the first step of a sign-in. */
const MOST_FIELDS = 20

const reported = new WeakSet<Element>()
let lastPassword: HTMLInputElement | undefined

function fieldOf(event: Event): HTMLInputElement | undefined {
  const [target] = event.composedPath()
  return target instanceof HTMLInputElement ? target : undefined
}

/** The origin is read in our own world, where a page cannot replace it. */
function report({ kind, fields: [field], value }: Secret, { isTyped }: { isTyped: boolean }): void {
  if (!field) return
  const { origin } = window
  const signIn = kind === 'password' ? { origin, ...signInAround(field, value) } : kind === 'code' ? { origin } : null
  if (isTyped && kind === 'password') lastPassword = field
  reported.add(field)
  signal({ kind: 'secret', id: idOf(field), value, signIn: isTyped ? signIn : null })
}

function reportUsername(field: HTMLInputElement): void {
  if (field.value && isUsernameField(field))
    signal({ kind: 'username', origin: window.origin, username: field.value.trim() })
}

/** Some pages show a password by swapping in a text field, whose content a script copies to the hidden original. */
function isTwin(field: HTMLInputElement): boolean {
  const originals = (field.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>('input[type=password]')
  return [...originals].some((original) => field.value && original.value === field.value && !original.checkVisibility())
}

function onInput(event: Event): void {
  const field = fieldOf(event)
  if (!field) return
  const { isTrusted: isTyped } = event
  const secret = secretIn(field)
  if (secret) {
    watchForEchoes(secret.fields[0] ?? field, secret.value)
    return report(secret, { isTyped })
  }
  if (reported.delete(field) && field.value) signal({ kind: 'secret', id: idOf(field), value: null, signIn: null })
  if (isTyped) reportUsername(field)
  // The username may be typed or corrected after the password.
  const password = isTyped && lastPassword?.value && lastPassword.checkVisibility() && secretIn(lastPassword)
  if (password && lastPassword && signInAround(lastPassword, password.value).username === field.value.trim())
    report(password, { isTyped })
  setTimeout(() => {
    if (!isTwin(field)) return
    conceal(field, 'password')
    report({ kind: 'password', fields: [field], value: field.value }, { isTyped })
  })
}

/** A page that takes a paste itself may send it off, and leave, without any input event. */
function onPaste(event: Event): void {
  const field = fieldOf(event)
  const value = (event as ClipboardEvent).clipboardData?.getData('text/plain').trim()
  if (!field || !value || field !== focusedElement()) return
  const secret = secretIn(field)
  if (secret) report({ ...secret, value }, { isTyped: true })
  else if (isCardNumber(value)) report({ kind: 'card', fields: [field], value }, { isTyped: false })
}

/** Reports a username that was filled in already, and is only submitted. */
function onSending(event: Event): void {
  const [target] = event.composedPath()
  if (!event.isTrusted || !(target instanceof Element)) return
  const inputs = (enclosing(target, 'form') ?? document).getElementsByTagName('input')
  if (!inputs.item(MOST_FIELDS)) for (const input of inputs) reportUsername(input)
}

/** Rows of boxes often take each key themselves, and make no input event of it. */
function onKey(event: Event): void {
  if ((event as KeyboardEvent).key === 'Enter') onSending(event)
  const field = fieldOf(event)
  const before = event.isTrusted && field && secretIn(field)
  if (!before || before.fields.length === 1) return
  setTimeout(() => {
    const value = before.fields.map((box) => box.value).join('')
    if (value.length > before.value.length) report({ ...before, value }, { isTyped: true })
  })
}

/** Reports what got into secret fields without any event, as from a keypad that the page draws. */
export function reportSecrets(): void {
  for (const field of queryDeep('input') as HTMLInputElement[]) {
    const secret = field.value !== field.defaultValue && secretIn(field)
    if (secret) report(secret, { isTyped: false })
  }
  reportEchoes()
}

export function watchSecrets(root: Document | ShadowRoot): void {
  watchFieldTypes(root)
  const listeningPost = root instanceof Document ? window : root
  const listeners = { input: onInput, paste: onPaste, keydown: onKey, click: onSending }
  for (const [type, listener] of Object.entries(listeners)) listeningPost.addEventListener(type, listener, true)
}
