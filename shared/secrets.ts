/** What stands in a secret's place, wherever it is hidden. */
export const REDACTED = '[secret]'

/** A value that is encrypted under the vault. It can be stored and passed back, and only the engine can open it. */
export const isSealed = (text: string): boolean => /^\{\{sealed:[\w-]+\}\}$/.test(text)

/** A sealed value begins by saying which vault's key it is under. */
export const KEY_ID_LENGTH = 6
export const keyIdOf = (sealed: string): string => sealed.slice('{{sealed:'.length).slice(0, KEY_ID_LENGTH)

/** For people, who have no use for the placeholder by which a decider types what they gave it. */
export const withGivenHidden = (text: string): string => text.replace(/\{\{secret:[^{}]*\.given\}\}/g, REDACTED)

/** What a placeholder stands for: `the password of "billing"`. */
export function secretInWords({ name, field }: { name: string; field: string }): string {
  const kind = name.replaceAll('_', ' ')
  if (field === 'given') return `the ${kind} that you gave`
  if (field === 'shown') return `the ${kind} that the site showed`
  return `the ${field === 'totp' ? 'one-time code' : field.replace('_', ' ')} of "${name}"`
}

/** A secret that was told from the text around it. */
export interface SpottedSecret {
  /** What it is, such as `password` or `token`. */
  name: string
  value: string
  /** Where it stands in that text. */
  start: number
}

/** Sorts secrets by position, and drops any that overlaps an earlier one. */
export function inOrder(secrets: SpottedSecret[]): SpottedSecret[] {
  let end = 0
  return [...secrets]
    .sort((a, b) => a.start - b.start || b.value.length - a.value.length)
    .filter(({ start, value }) => start >= end && (end = start + value.length))
}

export function replaceSecrets(
  text: string,
  secrets: SpottedSecret[],
  replace: (secret: SpottedSecret) => string = () => REDACTED,
): string {
  let [result, end] = ['', 0]
  for (const secret of inOrder(secrets)) {
    result += text.slice(end, secret.start) + replace(secret)
    end = secret.start + secret.value.length
  }
  return result + text.slice(end)
}

const SHORTEST_RANDOM = 16
const FEWEST_SWITCHES = 3

/**
 * Whether a word looks generated: it is long, and keeps switching between letters and digits, or is base 32. An order's
 * number does not.
 */
export function isRandom(word: string): boolean {
  if (word.length < SHORTEST_RANDOM) return false
  const switches = word.match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0
  const capitals = word.match(/[a-z](?=[A-Z])/g)?.length ?? 0
  return switches >= FEWEST_SWITCHES || capitals > word.length / 6 || /^[A-Z2-7]+=*$/.test(word)
}

const CARD_NUMBER = /^(4\d{15}(\d{3})?|(5[1-5]|2[2-7]|35)\d{14}|3[47]\d{13}|3[0689]\d{12}|6\d{15,18})$/

export const digitsOf = (text: string): string => text.replace(/[\s-]/g, '')

export function isCardNumber(text: string): boolean {
  const digits = digitsOf(text)
  if (!CARD_NUMBER.test(digits)) return false
  const luhn = Array.from(digits, Number)
    .reverse()
    .map((digit, index) => (index % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)))
  return luhn.reduce((sum, digit) => sum + digit) % 10 === 0
}
