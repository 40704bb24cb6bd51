/**
 * Which beginnings of a secret are hidden. Not all can be: with "password123", hiding "Forgot password" would both blind
 * the agent and tell it the password.
 */

/** Less than this turns up by chance, whatever it is made of. */
const SHORTEST_UNLIKELY = 6
const FEWEST_UNLIKELY_DIGITS = 8
const LONGEST_WORDS = 15
/** As in "sign-in". */
const LONGEST_COMPOUND = 9
const SHORTEST_CUT = 4

function isOrdinary(beginning: string): boolean {
  // Any sentence may go on with punctuation.
  const text = beginning.replace(/[\p{P}\p{S} ]{1,3}$/u, '')
  if (text.length < SHORTEST_UNLIKELY || /^https?:\/\/[^/]*$/.test(text)) return true
  if (/^[\d .,/-]+$/.test(text)) return text.replace(/\D/g, '').length < FEWEST_UNLIKELY_DIGITS
  const isWords = /^[\p{L}\p{M} '-]+$/u.test(text) && !/[b-df-hj-np-tv-xz]{6}|[jqx][b-df-gj-nqvwxz]/.test(text)
  return isWords && text.length <= (text.includes('-') ? LONGEST_COMPOUND : LONGEST_WORDS)
}

/** The length from which a beginning is unlikely as ordinary text. */
export function unlikelyFrom(secret: string): number {
  let length = SHORTEST_UNLIKELY
  while (length < Math.min(secret.length, 4 * LONGEST_WORDS) && isOrdinary(secret.slice(0, length))) length++
  return length
}

/** Like `unlikelyFrom`, but for text with its spaces ignored, in which "Summer2024!" begins as "Summer 2024" does. */
export function unlikelyUngroupedFrom(secret: string): number {
  return /^\d+$/.test(secret) ? FEWEST_UNLIKELY_DIGITS : LONGEST_WORDS + 1
}

/** Before an ellipsis, "passw" is a secret cut short, and "password" may well be a placeholder. */
export function endsMidWord(secret: string, length: number): boolean {
  return length >= SHORTEST_CUT && /^(\p{L}{2}|\d{2})$/u.test(secret.slice(length - 1, length + 1))
}
