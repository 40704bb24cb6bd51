/** Tells from a field's markup, words and content whether it takes a secret, and which kind. */

import { digitsOf } from '#shared/secrets'
import { nameOf } from '../dom/names.ts'

/** `card` is a card's number, security code or PIN, and `code` a one-time code. */
export type SecretKind = 'password' | 'code' | 'card'

const oneOf = (...words: string[]): RegExp => new RegExp(words.join('|').replace(/\s*\n\s*/g, '|'))

const PASSWORD = /pass ?(w(or)?d|code|phrase)/
const CARD = oneOf(
  String.raw`\b(card|cc) ?(number|num|no|nr|pin)\b|^(credit|debit) ?card\b|\b(cvv|cvc|csc|cvn|ccv)\d?\b
  card (security|verification|code)|karten ?(nummer|pruf)|prufnummer|prufziffer|cryptogramme|kaartnummer
  numero d[eio] (la )?(carte|carta|tarjeta|cartao)|カード番号|卡号|номер карты`,
)
/** A "security code" is a card's or a one-time code, depending on its length. */
const SECURITY_CODE =
  /security ?code|sicherheitscode|code de securite|codigo de segur|codice di sicurezza|セキュリティコード/
const CODE = oneOf(
  String.raw`\b(t?otp|2 ?fa|mfa|tan)\b|\botpcode|one ?time ?(code|pass|pin)|two (factor|step)|authenticator|\d digit code
  (verif[a-z]*|auth|authentication|sms|login|sign in|recovery|backup) ?code|code\b.*\b(sent|texted)\b|\b(sent|texted)\b.*\bcode
  (bestatigungs|verifizierungs|einmal|verificatie) ?code|code de verification|codigo de verifica|codice di verifica
  验证码|驗證碼|認証コード|確認コード|код подтверждения`,
)
const PIN = /\bpin\b/
const NEW = /\b(new|neues?|nouveau|nueva|nuova)\b/
const ANY_CODE = /\b(code|token|codigo|codice)\b/
/** Not a secret, whatever else its words say. In India a "pincode" is a postcode. */
const NEVER = oneOf(
  String.raw`promo|coupon|voucher|discount|referr|gutschein|post ?(al|code|leit)|pincode|\b(zip|plz|search|holder)
  name on|expir(y|ation) (date|month|year)`,
)
const DATE = /\b(date|day|month|year|birth|dob|dd|mm|yy|yyyy|datum|fecha|hours?)\b/
const ORDINARY = oneOf(
  String.raw`\b(qty|quantity|amount|price|phone|country|area|order|invoice|tracking|reference|booking|account|customer
  iban|imei|serial|sort|bank|branch|tax|vat|product|item|sku|bar)\b`,
)
const ORDINARY_CODE = new RegExp(`${ORDINARY.source} code`)

/** Normalises text to lower case without accents, and splits `cardNumber` and `card_number` into two words. */
export function asWords(text: string): string {
  return text
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .replace(/[à-ÿ]/gi, (letter) => letter.normalize('NFD').charAt(0))
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .toLowerCase()
}

export function wordsOf(field: HTMLInputElement): string {
  return asWords([nameOf(field).slice(0, 200), field.name, field.id, field.placeholder, field.autocomplete].join(' '))
}

/** Whether the words show that a field takes no secret. "Country code" does, and "the code on your phone" does not. */
export function isOrdinary(words: string, { inBoxes = false } = {}): boolean {
  if (NEVER.test(words) || ORDINARY_CODE.test(words)) return true
  return !ANY_CODE.test(words) && !PIN.test(words) && (DATE.test(words) || (!inBoxes && ORDINARY.test(words)))
}

export const isPin = (field: HTMLInputElement): boolean => PIN.test(wordsOf(field))
export const asksForNew = (field: HTMLInputElement): boolean => NEW.test(wordsOf(field))

/** `length` is how many characters the secret has or may have, where that is known. */
export function kindByWords(words: string, length: number): SecretKind | undefined {
  if (NEVER.test(words)) return undefined
  if (CARD.test(words)) return 'card'
  if (SECURITY_CODE.test(words)) return length > 4 ? 'code' : 'card'
  return CODE.test(words) ? 'code' : undefined
}

export function isMasked(field: HTMLInputElement): boolean {
  return (
    field.type === 'password' ||
    /^(disc|circle|square)$/.test(getComputedStyle(field).getPropertyValue('-webkit-text-security'))
  )
}

export function kindByHint({ autocomplete }: HTMLInputElement): SecretKind | undefined {
  if (/\bone-time-code\b/i.test(autocomplete)) return 'code'
  if (/\bcc-(number|csc)\b/i.test(autocomplete)) return 'card'
  return /\b(current|new)-password\b/i.test(autocomplete) ? 'password' : undefined
}

/** A field that says no more than "code", or nothing at all, and takes as many digits as a one-time code has. */
function looksLikeCode(field: HTMLInputElement, words: string): boolean {
  const isNumeric = /^(numeric|tel)$/.test(field.inputMode) || field.type !== 'text' || /\\d|0-9/.test(field.pattern)
  const fitsCode = isNumeric && field.maxLength >= 4 && field.maxLength <= 8
  if (ANY_CODE.test(words)) return fitsCode || /^\d{6,8}$/.test(digitsOf(field.value))
  return fitsCode && field.maxLength === 6 && !/\p{L}/u.test(nameOf(field))
}

export function kindOfField(field: HTMLInputElement, wasMasked: boolean): SecretKind | undefined {
  const words = wordsOf(field)
  const kind = kindByHint(field) ?? kindByWords(words, Math.max(field.maxLength, field.value.length))
  if (kind) return kind
  if (wasMasked || isMasked(field) || PASSWORD.test(asWords(`${field.name} ${field.id}`))) return 'password'
  if (isOrdinary(words)) return undefined
  return PIN.test(words) || looksLikeCode(field, words) ? 'code' : undefined
}
