/** Which fields of this document are secret. A secret field stays secret, even after a "show password" button. */

import { digitsOf, isCardNumber } from '#shared/secrets'
import { focusedElement } from '../dom/tree.ts'
import { joined, kindOfRow, rowOf } from './boxes.ts'
import { isOrdinary, kindOfField, type SecretKind, wordsOf } from './traits.ts'

const kinds = new WeakMap<Node, SecretKind>()
const concealed = new WeakSet<Node>()
const onceMasked = new WeakSet<Node>()
/**
 * Fields that are secret only because they hold a card's number. A longer number may look like one half-way through, so
 * this can be undone.
 */
const cardNumbers = new WeakMap<Node, string>()

const typeChanges = new MutationObserver((records) => {
  for (const { target, oldValue } of records) if (oldValue?.toLowerCase() === 'password') onceMasked.add(target)
})

export interface Secret {
  /** Undefined when the field is only concealed. */
  kind: SecretKind | undefined
  /** The field, or all the boxes of its row. */
  fields: HTMLInputElement[]
  value: string
}

function holdsCardNumber(field: HTMLInputElement): boolean {
  const digits = digitsOf(field.value)
  if (isCardNumber(digits) && !isOrdinary(wordsOf(field))) cardNumbers.set(field, digits)
  return digits !== '' && (cardNumbers.get(field)?.startsWith(digits) ?? false)
}

export function secretIn(field: Element): Secret | undefined {
  if (!(field instanceof HTMLInputElement) || !/^(password|text|tel|number|email|search|url)$/.test(field.type))
    return undefined
  const row = rowOf(field)
  const rowKind = row.length > 0 ? kindOfRow(row) : undefined
  // Only its first box makes a row secret: narrow fields for a month, a year and a card's code are no one secret.
  const isRow = rowKind !== undefined || row.slice(0, 1).some((box) => concealed.has(box) || kinds.has(box))
  const fields = isRow ? row : [field]
  if (field.type === 'password') onceMasked.add(field)
  const takesSecrets = !/^(email|search|url)$/.test(field.type)
  const kind = rowKind ?? (takesSecrets ? kindOfField(field, onceMasked.has(field)) : undefined) ?? kinds.get(field)
  if (kind) for (const each of fields) kinds.set(each, kind)
  if (isRow) for (const box of row) concealed.add(box)
  if (kind || concealed.has(field)) return { kind, fields, value: joined(fields) }
  return holdsCardNumber(field) ? { kind: 'card', fields, value: field.value } : undefined
}

export function isSecretField(element: Element): element is HTMLInputElement {
  return secretIn(element) !== undefined
}

/** From now on, whatever this field holds is a secret, and so is its row if it is the first box of one. */
export function conceal(field: Element, kind?: SecretKind): void {
  concealed.add(field)
  if (kind) kinds.set(field, kind)
}

/** Edge has a button of its own that shows a password for as long as its field has the focus. */
export function isRevealed(field: HTMLInputElement): boolean {
  return field.type !== 'password' || (navigator.userAgent.includes(' Edg/') && field === focusedElement())
}

export function watchFieldTypes(root: Document | ShadowRoot): void {
  typeChanges.observe(root, { subtree: true, attributeFilter: ['type'], attributeOldValue: true })
}
