/** Finds the messages by which a page reports success or failure. */

import type { Message } from '../../network/scene.ts'
import { isDisplayed } from '../dom/boxes.ts'
import { encloses, enclosing, matches } from '../dom/members.ts'
import { nameOf, textOf } from '../dom/names.ts'
import { focusedElement } from '../dom/tree.ts'
import { recentlyChanged } from './quiet.ts'

const MOST_LOOKED_AT = 80
const MOST_MESSAGES = 10
const LONGEST = 300
/** Anything longer is a part of the page that is merely coloured like a message. */
const LONGEST_MESSAGE = 800

const ERRORS = `:is(div, p, span, ul, li, small, section):is(.error, .errors, .errorlist, .errornote, .error-message,
  .alert-danger, .alert-error, .flash-error, .invalid-feedback, .negative.message, [role=alert][class*=error i])`
/** Red text is a complaint only beside a field. Elsewhere it may be an overdue date. */
const FIELD_NOTES = `:is(div, p, span, ul, small):is([class*=error i], [class*=text-danger], [class*=text-red-],
  [class*=text-destructive]):not(:is(label, a, button) *)`
const NOTICES = `[role=alert], [role=alertdialog], [role=status], [aria-live=assertive], [aria-live=polite], output,
  :is(div, p, span, li, section):is(.warning, .alert, .flash, .toast, .toastify, .snackbar, .notification, .notice)`
export const BUSY = `[aria-busy=true], [role=progressbar], progress, .spinner, .spinner-border, .loading, .is-loading`

const TONES: [Message['tone'], classes: RegExp, words: RegExp][] = [
  [
    'error',
    /error|danger|text-red-|invalid|negative|fail|critical|destructive/i,
    /(?<!\b(no|0|without) )\b(errors?|failed|failure|invalid|denied|forbidden|rejected|unable|cannot|can.t|could not|couldn.t|not (be )?(saved|allowed|valid)|already (exists|been taken|in use)|went wrong)\b/i,
  ],
  ['warning', /warn|caution/i, /\b(warning|duplicate)\b/i],
  ['success', /success|positive/i, /\b(success\w*|saved|created|updated|added|sent|done|thanks?)\b/i],
]

/** The first text node of each message at the last look. A page that repeats a message creates a new node. */
const known = new WeakMap<Element, Node | null>()

const firstTextOf = (element: Element): Node | null =>
  document.createTreeWalker(element, NodeFilter.SHOW_TEXT).nextNode()

/** Red and green mean the same in most languages. */
function toneOfColours(element: Element): Message['tone'] | undefined {
  const { backgroundColor, color } = getComputedStyle(element)
  for (const colour of [backgroundColor, color].filter((each) => each.startsWith('rgb'))) {
    const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? []
    if (alpha === 0) continue
    if (red > 1.8 * Math.max(green, blue) && red > 100) return 'error'
    if (green > 1.25 * Math.max(red, blue) && green > 60) return 'success'
  }
  return undefined
}

function toneOf(element: Element, text: string): Message['tone'] {
  const marks = [element, element.parentElement, element.firstElementChild]
    .map((each) => `${each?.getAttribute('class')} ${each?.getAttribute('data-type')}`)
    .filter((_, index) => index !== 1 || matches(element.parentElement, NOTICES))
    .join(' ')
  const isAlert = matches(element, '[role=alert], [role=alertdialog], [aria-live=assertive]')
  return (
    TONES.find(([, classes]) => classes.test(marks))?.[0] ??
    toneOfColours(element) ??
    TONES.find(([, , words]) => words.test(text))?.[0] ??
    (isAlert ? 'alert' : 'status')
  )
}

function isBesideField(note: Element): boolean {
  const scope = matches(note.parentElement, 'td') ? note.parentElement : note.parentElement?.parentElement
  return Boolean(scope?.querySelector('textarea, select, input:not([type=hidden], [type=checkbox], [type=search])'))
}

function shownMatches(selector: string): Element[] {
  const first = (wanted: string): Element[] => [...document.querySelectorAll(wanted)].slice(0, MOST_LOOKED_AT)
  const notes = first(FIELD_NOTES).filter(isBesideField)
  const found = [...new Set([...first(selector).filter((each) => !enclosing(each, 'table, pre')), ...notes])].filter(
    (each) => isDisplayed(each) && !each.querySelector('form, input, select, textarea'),
  )
  // A tray of toasts is not itself one.
  return found.filter((each) => !found.some((other) => other !== each && encloses(each, other)))
}

/** With `remembers`, the messages found will not count as new next time. */
export function messages({ remembers = false } = {}): Message[] {
  const invalid = [...document.querySelectorAll('[aria-invalid=true]')].slice(0, MOST_MESSAGES).filter(isDisplayed)
  const all = [...shownMatches(`${ERRORS}, ${NOTICES}`), ...invalid].flatMap((element): Message[] => {
    const isField = invalid.includes(element)
    const text = isField ? `${nameOf(element) || 'A field'} is marked as wrong` : textOf(element, LONGEST_MESSAGE + 1)
    if (!/\p{L}/u.test(text) || text.length > LONGEST_MESSAGE) return []
    const isNew = known.get(element) !== firstTextOf(element)
    if (remembers) known.set(element, firstTextOf(element))
    return [{ text: text.slice(0, LONGEST), tone: isField ? 'error' : toneOf(element, text), isNew }]
  })
  return all.slice(0, MOST_MESSAGES)
}

/** Why a form was not even sent, if the page or the browser says. */
export function complaints(): string[] {
  const errors = shownMatches(ERRORS).map((each) => textOf(each, LONGEST))
  // The browser keeps such a form from being sent, and moves the focus to the field at fault.
  const field = focusedElement()
  const isRefused =
    field instanceof HTMLInputElement && CSS.supports('selector(:user-invalid)') && matches(field, ':user-invalid')
  const refusal = isRefused ? [`${nameOf(field)}: ${field.validationMessage}`] : []
  return [...new Set([...refusal, ...errors].filter(Boolean))].slice(0, MOST_MESSAGES)
}

/** Whether the last action has brought up a spinner that is still there. */
export function looksBusy(): boolean {
  const isAtWork = (each: Element): boolean =>
    matches(each, BUSY) && !matches(each, '[aria-valuenow], progress[value]') && isDisplayed(each)
  return [...recentlyChanged()].some(
    (each) => each.isConnected && (isAtWork(each) || [...each.querySelectorAll(BUSY)].some(isAtWork)),
  )
}
