/** Decides whether two texts say the same. It needs no page, so the engine uses it too. */

export type Values = Record<string, string>

const oneOf = (words: string): string => `(?:${words.trim().replace(/\s+/g, '|').replaceAll('_', ' ')})`
/** Avoids the `u` flag, which together with `i` takes milliseconds to compile in every new document. */
const pattern = (source: string, flags = 'i'): RegExp => new RegExp(source, flags)

const STATUS = oneOf(`new open opened closed reopened merged draft pending queued waiting running in_progress in_review
  processing done complete completed finished passed failed error ok success cancell?ed approved rejected declined paid
  unpaid overdue due refunded sent shipped delivered active inactive enabled disabled online offline away busy archived
  published expired resolved blocked on_hold read unread yes no true false none`)
const COUNTED = oneOf(`items? results? rows? records? entries comments? replies messages? notifications? files? hits?
  issues? tasks? commits? branch(?:es)? tags? stars? views? likes? labels? members? users? participants? releases? orders? products? customers? pages?
  selected unread new open closed done pending left`)
const UNIT = oneOf('s secs? seconds? m mins? minutes? h hrs? hours? d days? w weeks? mo months? y years?')
const AGO = `(?:about |over |less than )?\\b(?:\\d+|an?|a few) ?${UNIT}(?:, \\d+ ${UNIT})? ago|just now`
const MONTH = '\\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)(?:[a-z]*(?:uary|ch|il|ust|ber)|[ety])?\\b\\.?'
const CLOCK = '\\d+:\\d\\d(?::\\d\\d)?(?: ?[ap]\\.?m\\.?)?(?: utc)?|\\d+ ?[ap]\\.?m\\b\\.?|noon|midnight'
const DAY = `\\d+[-./]\\d+[-./]\\d+|(?:\\d+ )?${MONTH} \\d+(?:, \\d{4})?|now|today|yesterday|last (?:week|month|year)`
const WHEN = `(?:${AGO}|${DAY}|${CLOCK})(?:,? (?:at )?(?:${CLOCK}))?`
const STAMPED = oneOf('updated modified edited saved synced refreshed created opened closed commented seen as_of')

const TIMES = pattern(`(?:[-–—·|,] )?\\(?(?:${AGO})\\)?|(?<=\\b${STAMPED}:? )(?:on |at )?${WHEN}`, 'gi')
const ICONS = /[\p{So}\p{Extended_Pictographic}\u2190-\u21ff\u25a0-\u25ff]|\ufe0f|^[+«‹×] |[\s:,*…»›]+$|\.{3}$/gu
const COUNTERS = pattern(
  [
    `[([](?:(?:total:? )?\\d{1,3}\\+?(?: ${COUNTED})?|${STATUS})[)\\]]`,
    ` [-–—·|] ${STATUS}$`,
    `(?<![\\w#-])\\d+ (?:of \\d+ )?(?=${COUNTED}\\b)`,
    `(?<=^${COUNTED}(?<=s):?) \\d{1,3}$`,
  ].join('|'),
  'gi',
)
const PLURALS = pattern(`(?<![\\w#-])\\d+ (?:open |closed )?(?!entries|replies)${COUNTED}\\b`, 'gi')
const VOLATILE = pattern(
  `^(?:${STATUS}|${WHEN}|in \\d+ ${UNIT}|(?:last )?${STAMPED}:?(?: (?:(?:on|at|by)\\b|${WHEN}).*)?|(?:[a-z]{3} )?[\\d.,]+ ?(?:${UNIT}|${COUNTED}|[kmg]i?b|usd|eur|gbp)?)$`,
)
const LOADING = pattern(
  '^(?:(?:loading|please wait|fetching|lädt|wird geladen|chargement|cargando)(?: more| data| rows)?[ .…]*|(?:loading|processing)[a-z ]*(?:…|\\.{3}))$',
)
const PLACEHOLDER = /(\{\{[^{}]+\}\}|\[(?:any|username|secret)\])/

function without(noise: RegExp, text: string): string {
  const rest = text.replace(noise, ' ').replace(/\s+/g, ' ').trim()
  return /[\p{L}\p{N}]/u.test(rest) ? rest : text
}

/** The text without icons, closing punctuation and times such as "5 minutes ago". */
export function plain(text: string): string {
  return without(ICONS, without(TIMES, text.normalize().replace(/\s+/g, ' ').trim()))
}

/** Like `plain`, but also without counters and statuses: `Inbox (3)` is `Inbox`. The number in `Invoice 100` stays. */
export function loose(text: string): string {
  const singular = plain(text).replace(PLURALS, (counted) => counted.replace(/(?<=ch)es$|s$/i, ''))
  return without(COUNTERS, singular)
}

/** Whether the whole text is a number, an amount, a time or a status, which may well change by tomorrow. */
export function isVolatile(text: string): boolean {
  return !/\p{L}/u.test(text) || VOLATILE.test(text)
}

export const saysLoading = (text: string): boolean => LOADING.test(text)

/** Whether it only holds a value's place: a blank, dashes or dots, perhaps with a unit, or a word such as "Calculating…". */
export const isStandIn = (text: string): boolean =>
  /^[\s\p{Pd}\p{Sc}−.,:…·•_?%]*$|^([A-Z]{3} )?[\p{Pd}….]+( \p{L}{1,3})?$|^\p{L}+ing ?(…|\.{3})$/u.test(text)

export function isTemplate(text: string): boolean {
  return /\{\{[^{}]+\}\}|\[any\]/.test(text)
}

function escaped(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
}

function sourceOf(part: string, values: Values): string {
  if (part === '[any]') return '.*'
  if (part === '[username]' || part === '[secret]') return '.{1,80}'
  const name = /^\{\{(.+)\}\}$/.exec(part)?.[1]
  return escaped(name !== undefined && Object.hasOwn(values, name) ? plain(values[name] ?? '') : part)
}

/**
 * A test for the whole of a text. A name may gain a counter. A row's key or an input's value may not, since `Acme (2)`
 * is as likely to be another Acme.
 */
export function textMatcher(wanted: string, values: Values = {}, { isKey = false } = {}): (text?: string) => boolean {
  const isExact = isKey
    ? isVolatile(wanted) || loose(wanted) === plain(wanted)
    : /\{\{/.test(wanted) && loose(wanted) === plain(wanted)
  const reduce = isExact ? plain : loose
  const parts = reduce(wanted).split(PLACEHOLDER)
  // A single letter is a key of a keyboard or an index, where case is all that tells two apart.
  const fold = (text: string): string => (wanted.length === 1 ? text : text.toLowerCase())
  if (parts.length === 1) return (text = '') => text === wanted || fold(reduce(text)) === fold(parts.join(''))
  const whole = pattern(`^${parts.map((part) => sourceOf(part, values)).join('')}$`)
  return (text = '') => whole.test(reduce(text))
}

/** A word that every match holds, by which most of a large page is ruled out cheaply. */
export function cueOf(wanted: string, values: Values): string {
  const literal = loose(wanted)
    .split(PLACEHOLDER)
    .map((part, index) => (index % 2 === 0 ? part : loose(values[part.slice(2, -2)] ?? '')))
  const words =
    literal
      .join(' ')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  const weight = (word: string): number => word.length + (/\d/.test(word) ? 10 : 0)
  return words.reduce((best, word) => (weight(word) > weight(best) ? word : best), '')
}
