/** Finds the password of an address, and the keys in its query. */

import { isRandom, replaceSecrets, type SpottedSecret } from '../secrets.ts'

const PASSWORD = /(?<=:\/\/[^\s/?#:@]{0,200}:)[^\s/?#]+(?=@)/g
/** As in `https://TOKEN@github.com`. */
const LONE_USER = /(?<=:\/\/)[\w-]{16,}(?=@)/g
const PARAMETER = /(?<=[?&#;])([\w.-]{1,60})=([^\s&#"<>|]*[^\s&#"<>|'.,;)])/g
const SHORTEST = 4
const SHORTEST_KEY = 10

const ALWAYS =
  /(pass(word|wd|phrase)?|pwd|secret|(api|access|private|license|auth)key|(access|refresh|auth|api|id)token)$/
/** These also name a ticket, a sort order or a language. */
const IF_UNLIKELY = /(token|signature|credential|sess(ion)?id)$|^(key|sig|auth|authorization|jwt|appid|otp|sid)$/
/** They are switches, say where a list goes on, or guard a form, and open nothing. */
const NEVER =
  /^(show|hide|reset|forgot|change|require|force|has)pass|.pass$|(page|next|continuation|cursor|sync|skip|csrf|xsrf|verification|authenticity)token$/

/** Not in braces or brackets, which is how a template and a hidden secret are written. */
const isWritten = (value: string): boolean =>
  value.length >= SHORTEST && !/^(\{\{|%7B%7B|\[|%5B|(hidden|true|false|null|none|undefined)$)/i.test(value)

const isUnlikely = (value: string): boolean =>
  isRandom(value) ||
  (value.length >= SHORTEST_KEY && /\d/.test(value) && /[a-z]/i.test(value) && !/^[a-z]+[-_]\d+$/i.test(value))

/** Whether a parameter of this name holds a secret, given a value that could be one. */
export function isSecretParameter(name: string, value?: string): boolean {
  const word = name.toLowerCase().replace(/[_.-]/g, '')
  if (NEVER.test(word)) return false
  return ALWAYS.test(word) || (value === undefined ? word === 'token' : IF_UNLIKELY.test(word) && isUnlikely(value))
}

/** Each is named after its parameter, and given as the address spells it. */
export function secretsInAddresses(text: string): SpottedSecret[] {
  if (!/[=@]/.test(text)) return []
  const inUsers = [...text.matchAll(PASSWORD), ...[...text.matchAll(LONE_USER)].filter(([user]) => isRandom(user))]
  const inQueries = [...text.matchAll(PARAMETER)].filter(([, name = '', value]) => isSecretParameter(name, value))
  return [
    ...inUsers.map(({ 0: value, index }) => ({ name: 'password', value, start: index })),
    ...inQueries.map(({ 1: name = '', 2: value = '', index }) => ({ name, value, start: index + name.length + 1 })),
  ].filter(({ value }) => isWritten(value))
}

export const withAddressSecretsHidden = (text: string): string => replaceSecrets(text, secretsInAddresses(text))
