/** Finds the secrets that somebody has written into a goal or a message. */

import { inOrder, isRandom, type SpottedSecret } from '../secrets.ts'
import { isSomethingElse, type Label, labelsIn, secretsByForm } from './labels.ts'

const SHORTEST = 4
const SHORTEST_TOKEN = 12
const LINK = String.raw`\s*[:=：]\s*|\s+(?:is|to|from|as|ist|lautet|auf|est|es|é|è)\s*:?\s+|\s*[是为は]\s*`
/** Chinese and Japanese put no space after it. */
const VALUE = String.raw`["“„«'‘\x60](?<quoted>[^\n]{3,200}?)["”“»'’\x60](?![\p{L}\p{N}])|(?<word>[^\s\u3000-\uffff]*[^\s\u3000-\uffff.,;)])`
/** `password X`, `password: X`, or `password for the new user is X`. */
const AFTER_LABEL = new RegExp(
  String.raw`(?:(?:\s+(?:for|of|on|at|für|von|de)(?:\s+(?!(?:and|then|und)\b)[^\s,;]+){1,4}?)??(?<link>${LINK})|\s+|(?<=[^\0-\u2fff]))(?:${VALUE})`,
  'iuyd',
)
/** `sign in as ada / X`, or `log in as ada with X`. */
const AFTER_USERNAME = new RegExp(
  String.raw`\b(?:(?:sign|log)[ -]?[io]n\b[^\n,]{0,60}?\b(?:as|with)|credentials:?)\s+\S+\s+(?:/|with|using)\s+(?:${VALUE})`,
  'giud',
)
/** The second password of `from X to Y`. */
const CHANGED_TO = new RegExp(String.raw`["”'’]?\s+(?:to|auf)\s+(?:${VALUE})`, 'iuyd')
/** A few words up to the end of their clause. */
const PHRASE = /^(?:[^\s,;.]+ ){1,5}?[^\s,;.]+(?=\s*(?:$|[.,;\n]|(?:and|then|und|to|on|at)\b))/
const USERNAME =
  /\b(?:as|user ?name|user|login|e-?mail|als|benutzer(?:name)?)(?:\s+is)?[\s:=]+["“']?([^\s"”',;]*[^\s"”',;.])/gi
/** What follows "password" in a sentence that holds none. */
const COMMON =
  /^(reset|manager|protection|field|change|below|above|provided|given|from|that|which|here|saved|stored|too|again|instead|hint|policy|login|required|none|same|unknown|the|use|ask|see|leave|my|your)$/i

/** Whether the word is too odd to occur in a sentence by chance. */
function isOdd(word: string): boolean {
  const isCompound = /^\p{L}\p{Ll}*([-/'’]\p{Ll}+)?[?!:]?$/u.test(word) || /^\p{Lu}+$/u.test(word)
  return word.length >= SHORTEST && !isCompound && /[a-z\d]/i.test(word) && !word.startsWith('(')
}

function valueOf({ groups = {}, indices }: RegExpExecArray): Omit<SpottedSecret, 'name'> {
  const part = groups.quoted === undefined ? 'word' : 'quoted'
  return { value: groups[part] ?? '', start: indices?.groups?.[part]?.[0] ?? 0 }
}

function secretAfter(label: Label, text: string): SpottedSecret[] {
  AFTER_LABEL.lastIndex = label.end
  const match = AFTER_LABEL.exec(text)
  if (!match) return []
  const { value, start } = valueOf(match)
  const { link = '', quoted } = match.groups ?? {}
  const isAnnounced =
    (/[:=：]/.test(link) || (!link && /\b(with|and|mit|und)( the)? $/i.test(text.slice(0, label.start)))) &&
    !COMMON.test(value)
  const endsClause = /^\s*($|[.,;)\n]|(and|then|und)\b)/i.test(text.slice(start + value.length))
  if (label.kind === 'password' && isAnnounced && !endsClause && quoted === undefined && !isOdd(value)) {
    const [phrase = ''] = PHRASE.exec(text.slice(start)) ?? []
    return /\d|\p{Lu}.* \p{Lu}/u.test(phrase) && !isSomethingElse(value)
      ? [{ name: 'password', value: phrase, start }]
      : []
  }
  const fits = {
    password: () => quoted !== undefined || isOdd(value) || (isAnnounced && endsClause && value.length >= SHORTEST),
    // "Pin 1234 to the board" has none.
    code: () =>
      /^(?=.*\d)[\w-]{3,}$/.test(value) && (link !== '' || !/^[Pp]in$/.test(text.slice(label.start, label.end))),
    token: () => isRandom(value) || (value.length >= SHORTEST_TOKEN && /[a-z]\d|\d[a-z]/i.test(value)),
    key: (): boolean => fits.token(),
  }
  if (isSomethingElse(value) || !fits[label.kind]()) return []
  CHANGED_TO.lastIndex = start + value.length
  const next = /from/i.test(link) ? CHANGED_TO.exec(text) : null
  return [{ value, start }, ...(next ? [valueOf(next)] : [])].map((each) => ({ ...each, name: label.kind }))
}

export function secretsInGoal(text: string): SpottedSecret[] {
  const besideUsername = Array.from(text.matchAll(AFTER_USERNAME), valueOf)
    .filter(({ value }) => isOdd(value) && /\d/.test(value) && !isSomethingElse(value))
    .map((found) => ({ ...found, name: 'password' }))
  const labelled = labelsIn(text).flatMap((label) => secretAfter(label, text))
  return inOrder([...secretsByForm(text), ...labelled, ...besideUsername])
}

export interface SignInInGoal {
  username: string
  password: string
}

/** The first password that is not part of an address, and the username that seems to go with it. */
export function signInIn(goal: string): SignInInGoal | undefined {
  const inAddresses = new Set(secretsByForm(goal).map(({ start }) => start))
  const found = secretsInGoal(goal).find(({ name, start }) => name === 'password' && !inAddresses.has(start))
  if (!found) return undefined
  const names = Array.from(goal.matchAll(USERNAME), ([, name = '']) => name).filter(
    (name) => name !== found.value && !/^(as|with|and|an?|the|to|at|user(name)?)$/i.test(name),
  )
  return { password: found.value, username: names[0] ?? /[\w.+-]+@\S+\.[a-z]{2,}/i.exec(goal)?.[0] ?? '' }
}

/** The goal with the account's name in the place of its password, which the person may have corrected. */
export function withAccount(goal: string, found: SignInInGoal, account: { name: string; password: string }): string {
  const written = goal.includes(account.password) ? account.password : found.password
  return goal.replaceAll(written, () => `(that of the account "${account.name}")`)
}
