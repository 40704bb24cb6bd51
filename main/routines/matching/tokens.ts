/** A goal, or a routine's name or intent, as words that can be compared. */

import { UNSPACED } from '../inputs/occurrences.ts'

export interface Token {
  /** As it was written, without its quotation marks. */
  text: string
  /** The same for the forms of a word, and for the commonest verbs that mean the same. */
  key: string
  start: number
  end: number
  isQuoted: boolean
  /** It says nothing about which chore is meant. */
  isFiller: boolean
}

const LETTERS = `(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+`
const QUOTED = `["“„«「]([^"“”«»「」]+)["”“»」]|(?<!\\S)['‘]([^'‘’]+)['’](?!\\p{L})`
/** An email address, a date and an amount are one token each. */
const TOKEN = new RegExp(`${QUOTED}|[${UNSPACED}]|(?:(?<!\\S)-)?${LETTERS}(?:[-.,:/@+_&'’]${LETTERS})*`, 'gu')

const FILLERS = new Set(
  `a an the and then of for to on in at from with by as into up is are it its them their me my our us i we you your please
  can could would want need just now again also routine`.split(/\s+/),
)

const SAME_VERBS = [
  ['get', 'fetch', 'download', 'grab', 'retrieve'],
  ['find', 'look', 'lookup', 'search'],
  ['add', 'create'],
  ['delete', 'remove'],
  ['change', 'update', 'edit'],
]

function tokenOf({ 0: whole, 1: inDouble, 2: inSingle, index }: RegExpExecArray): Token {
  const text = inDouble ?? inSingle ?? whole
  const word = text
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|['’]s$/g, '')
  const singular = word.replace(/(?<=\p{L}{2})ies$/u, 'y').replace(/(?<=\p{L}{2}[^s])s$|(?<=ss|x|ch|sh)es$/u, '')
  const key = SAME_VERBS.find((verbs) => verbs.includes(singular))?.[0] ?? singular
  const isQuoted = text !== whole
  return { text, key, start: index, end: index + whole.length, isQuoted, isFiller: !isQuoted && FILLERS.has(word) }
}

export const tokensOf = (text: string): Token[] => Array.from(text.matchAll(TOKEN), tokenOf)

/** The first place in `tokens` where those of `text` stand in a row, or where it is quoted. */
export function occurrence(tokens: Token[], text: string): Token[] {
  const quoted = tokens.find((token) => token.isQuoted && token.text === text)
  if (quoted) return [quoted]
  const sought = tokensOf(text)
  const at = tokens.findIndex((_, start) => sought.every(({ key }, offset) => tokens[start + offset]?.key === key))
  return at < 0 ? [] : tokens.slice(at, at + sought.length)
}
