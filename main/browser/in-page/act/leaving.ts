/** Many fields rewrite their text only when they are left, which the click or the Enter that sends the form does. */

import { type Alteration, alterationsOf, type Reformat, unacceptable } from '#shared/text/alterations'
import { elementOf } from '../dom/ids.ts'
import { matches } from '../dom/members.ts'
import { focusedElement } from '../dom/tree.ts'

export type TextField = HTMLInputElement | HTMLTextAreaElement

export interface ValueAfterLeaving {
  value: string
  alterations: Alteration[]
}

/** These events follow `change` and `blur`, and come before whatever the click or the key is for. */
const SENDING = ['pointerup', 'mouseup', 'click', 'submit', 'keyup']

export const isTextField = (element: Element): element is TextField =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement

function listen(field: Element, types: string[], listener: (event: Event) => void, signal: AbortSignal): void {
  // Some of these events do not cross a shadow root.
  for (const scope of [window, field.getRootNode()])
    for (const type of types) scope.addEventListener(type, listener, { capture: true, signal })
}

/**
 * Calls `onLeft` once, with what the field has done to its text on being left. Returns a function that checks at once,
 * without waiting for more input.
 */
export function watchLeaving(
  field: TextField,
  signal: AbortSignal,
  onLeft: (left: ValueAfterLeaving, before: string) => void,
): () => void {
  let before: string | undefined
  let isReported = false
  function look(): void {
    if (before === undefined || isReported) return
    isReported = true
    onLeft({ value: field.value, alterations: alterationsOf(before, field.value) }, before)
  }
  function noteLeaving(event: Event): void {
    if (event.isTrusted && event.composedPath().includes(field)) before ??= field.value
  }
  listen(field, ['change', 'focusout'], noteLeaving, signal)
  // Any change to the text after one of these events is caused by the click or the Enter, and not by leaving.
  function noteSending(event: Event): void {
    if (event instanceof KeyboardEvent ? event.key !== 'Enter' : !event.isTrusted) return
    // A click into a field sends nothing, so a page that asks its server has until the next input.
    const [target] = event.composedPath()
    if (event instanceof MouseEvent && target instanceof Element && matches(target, ':read-write')) return
    before ??= field.value
    look()
  }
  listen(field, SENDING, noteSending, signal)
  listen(field, ['keydown', 'input'], (event) => event.isTrusted && look(), signal)
  return look
}

let guard: { left: Promise<ValueAfterLeaving | null>; spoiltField(): Element | undefined; end(): void } | undefined

/**
 * For one action, keeps a click or an Enter from sending what leaving the field has spoilt. False when the field has
 * been left or edited since it held `value`.
 */
export function guardValue(id: number, value: string, taught: Reformat[] | null): boolean {
  endLeavingGuard()
  const field = elementOf(id)
  if (!isTextField(field) || field.value !== value || focusedElement() !== field) return false
  const ending = new AbortController()
  let resolve!: (left: ValueAfterLeaving | null) => void
  const promise = new Promise<ValueAfterLeaving | null>((settle) => {
    resolve = settle
  })
  let isSpoilt = false
  const look = watchLeaving(field, ending.signal, (left, before) => {
    // Otherwise the action itself has edited it, as a suggestion or an arrow key does.
    const isByLeaving = before === value
    isSpoilt = isByLeaving && unacceptable(left.alterations, taught ?? undefined).length > 0
    resolve(isByLeaving ? left : null)
    if (!isSpoilt) ending.abort()
  })
  function stopIfSpoilt(event: Event): void {
    if (!isSpoilt) return
    event.preventDefault()
    event.stopImmediatePropagation()
  }
  listen(field, SENDING, stopIfSpoilt, ending.signal)
  function end(): void {
    look()
    resolve(null)
    ending.abort()
  }
  const spoiltField = (): Element | undefined => {
    if (unacceptable(alterationsOf(value, field.value), taught ?? undefined).length > 0) look()
    return isSpoilt ? field : undefined
  }
  guard = { left: promise, spoiltField, end }
  return true
}

/** Resolves as soon as the field is left, since the page may be gone by the end of the action. */
export async function valueOnLeaving(): Promise<ValueAfterLeaving | null> {
  return guard?.left ?? null
}

/** The field, if leaving it has spoilt its text. Some pages send on leaving, before the click or key has finished. */
export function spoiltByLeaving(): Element | undefined {
  return guard?.spoiltField()
}

/** Ends the guard. Returns the field if leaving it has spoilt its text. */
export function endLeavingGuard(): Element | undefined {
  guard?.end()
  const field = spoiltByLeaving()
  guard = undefined
  return field
}
