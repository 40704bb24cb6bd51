/**
 * Finds the secrets that a site shows: a new token, the key for two-factor, recovery codes, a first password. What is
 * hidden is lost to the run's result, so both its looks and the words beside it must speak for it.
 */

import { inOrder, isRandom, type SpottedSecret } from '#shared/secrets'
import { isSomethingElse, type Label, labelsIn, type SecretKind, secretsByForm } from '#shared/secrets/labels'

/** A key in groups of four, or else any word. */
const WORD =
  /\b(?:[a-z2-7]{4} ){3,}[a-z2-7]{4}(?![\w-])|(?<![^\s|`"'“”()：，。])[^\s|`"'“”()：，。]*[^\s|`"'“”()：，。.,;:]/gi
/** How far from its label a secret may stand. */
const REACH = 400
const SHORTEST = 8
const FEWEST_CODES = 3
/** So that no page can keep the engine busy. */
const MOST_LABELS = 300
const MOST_COLUMNS = 10
/** Between a label and its value: a colon, perhaps after "for …", or the end of the line. A button may follow. */
const LEADS_TO_VALUE =
  /^(?:[ *]*(?:(?:value|below|for|of|has|was|to|if|manually)\b[^\n.]{0,50}?|\([^)\n]{0,40}\))?[ *]*(?:[:=：]|\bis\b)|\s*\()?[\s*`"'“|]*(?:(?:copy|show|hide|reveal)\b[^\n]{0,15}\n[\s*`]*)*$/i
const NOT_THE_SECRET =
  /\b(id|name|public|publishable|fingerprint|hash|sha\w*|commit|prefix|ending|last|created|expir\w+)\b/i
const SHOWN_ONCE =
  /(not|never|n['’]t)\b[^\n.]{0,40}\b(again|later)\b|\bonly\b[^\n.]{0,30}\b(once|time)\b|\bcopy\b[^\n.]{0,40}\bnow\b|nicht\b[^\n.]{0,30}\b(erneut|wieder|mehr)\b/i
const NEW_PASSWORD = /\b(temporary|new|generated|initial|app|one-time|your) $/i

function looksLike(kind: SecretKind, word: string): boolean {
  if (word.length < SHORTEST || word.length > REACH || isSomethingElse(word)) return false
  // "Your code will come soon" has groups of four too.
  if (word.includes(' ')) return /\d/.test(word) || word === word.toUpperCase() || word.length >= 39
  if (kind === 'code') return /^[a-z\d-]+$/i.test(word) && (/\d/.test(word) || word === word.toUpperCase())
  return isRandom(word) || (kind === 'password' && /[a-z]/i.test(word) && /\d/.test(word))
}

function wordsAfter({ kind, end }: Label, text: string): SpottedSecret[] {
  const words = [...text.slice(end, end + 2 * REACH).matchAll(WORD)].slice(
    0,
    text.length > end + 2 * REACH ? -1 : undefined,
  )
  return words.map(({ 0: value, index }) => ({ name: kind, value, start: end + index }))
}

/** Several words of one length, one after the other. Their numbers in the list do not part them. */
function listOfCodes(words: SpottedSecret[]): SpottedSecret[] {
  const codes = words.filter(({ value }) => !/^(\d\d?|-)$/.test(value))
  const first = codes.findIndex(({ value }) => looksLike('code', value))
  const size = codes[first]?.value.length
  const end = codes.findIndex(({ value }, index) => index > first && value.length !== size)
  const list = first < 0 ? [] : codes.slice(first, end < 0 ? undefined : end)
  return list.length >= FEWEST_CODES ? list : []
}

/** The cells under a label that heads a column. A table's row is a line with bars between its cells. */
function column({ kind, start }: Label, text: string): SpottedSecret[] {
  let at = text.lastIndexOf('\n', start) + 1
  const index = text.slice(at, start).split('|').length - 1
  const found: SpottedSecret[] = []
  const lines = text.slice(at, at + 50 * REACH).split('\n')
  const width = lines[0]?.split('|').length ?? 1
  for (const line of width > 1 ? lines : []) {
    const cells = line.split('|')
    const [value = ''] = (cells.length === width && cells[index]?.match(WORD)) || []
    if (isRandom(value) && looksLike(kind, value)) found.push({ name: kind, value, start: at + line.indexOf(value) })
    at += line.length + 1
  }
  return found
}

function secretsOf(label: Label, text: string): SpottedSecret[] {
  const words = wordsAfter(label, text)
  const first = words.find(({ value, start }) => start < label.end + REACH && looksLike(label.kind, value))
  const own = text.slice(label.start, label.end)
  const others = /codes$/i.test(own) ? listOfCodes(words) : []
  if (!first) return others
  const between = text.slice(label.end, first.start)
  const before = text.slice(Math.max(0, label.start - 100), label.start)
  if (NOT_THE_SECRET.test(`${/\S* ?$/.exec(before)?.[0]}${between.slice(-40)}`)) return others
  // "Password reset request:" is followed by a ticket's number, and "Change password" in a menu by anything.
  const isPlainlyMeant =
    isRandom(first.value) || /^[ *]*([:=：(]|is\b)/.test(between) || (NEW_PASSWORD.test(before) && !/\w/.test(between))
  const isShownOnce = isRandom(first.value) && SHOWN_ONCE.test(before + text.slice(label.start, first.start + REACH))
  return (LEADS_TO_VALUE.test(between) && isPlainlyMeant) || isShownOnce ? [first, ...others] : others
}

export function secretsShownIn(text: string): SpottedSecret[] {
  const labels = labelsIn(text).slice(0, MOST_LABELS)
  const isHeading = ({ start, end }: Label): boolean =>
    /^[ *]*\|/.test(text.slice(end, end + 5)) ||
    (/^[ *]*\n/.test(text.slice(end, end + 5)) && text.slice(Math.max(0, start - 30), start).includes('|'))
  return inOrder([
    ...secretsByForm(text),
    ...labels.flatMap((label) => secretsOf(label, text)),
    ...labels
      .filter(isHeading)
      .slice(0, MOST_COLUMNS)
      .flatMap((label) => column(label, text)),
  ])
}

/** The picture to scan holds the key, whether or not the page spells that out. */
export const asksToScanKey = (text: string): boolean =>
  /\b(scan|escane)|\bQR\b|扫描|スキャン/i.test(text) &&
  /authenticat|authentifi|autentica|two.(factor|step)|zwei.faktor|\b(2fa|totp|mfa)\b|验证器|認証/i.test(text)
