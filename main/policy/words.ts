/** Finds the vocabulary's phrases in a page's text. */

import { Stake } from '#shared/model/runs/writes'
import { LANGUAGES } from './vocabulary/index.ts'
import type { Language, Topic } from './vocabulary/language.ts'

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}`
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, 'u')
const UNSPACED_RUN = new RegExp(`[${UNSPACED}]+`, 'gu')

/** Cyrillic and Greek letters that pass for Latin ones, and Latin ones that do not come apart into letter and accent. */
const LOOK_ALIKES = new Map(
  'аa вb еe кk мm нh оo рp сc тt уy хx іi јj ѕs ԁd αa εe ιi κk νv οo ρp τt υu łl ıi øo ßss'
    .split(' ')
    .map((pair) => [pair.charAt(0), pair.slice(1)]),
)

function fold(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\p{Default_Ignorable_Code_Point}]/gu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\0-~]/gu, (letter) => LOOK_ALIKES.get(letter) ?? letter)
}

/** Words with single spaces between them, in the one spelling that phrases are compared in. */
function plain(text: string): string {
  return fold(text)
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .replace(UNSPACED_RUN, ' $& ')
    .replace(/ +/g, ' ')
    .trim()
}

function patternOf(phrase: string): string {
  const words = fold(phrase.replaceAll('…', '~')).replace(/['’-]/g, ' ').replace(/\s+/g, ' ')
  if (HAS_UNSPACED.test(words))
    return words
      .replaceAll(' ', '')
      .replace(/(?<=\p{L})(?=\p{L})/gu, ' ?')
      .replaceAll('~', '.{0,12}?')
  return `(?<!\\S)${words.replaceAll('*', '\\S*').replaceAll(' ~', '(?: \\S+){0,3}?')}(?!\\S)`
}

function anyOf(languages: Language[], topic: Topic): string {
  const phrases = languages.flatMap((language) => language[topic].split(',')).map((phrase) => phrase.trim())
  return `(?:${[...new Set(phrases)].filter(Boolean).map(patternOf).join('|') || '(?!)'})`
}

const compiled = new Map<string, RegExp>()

/** Every language applies on every page, since pages mix languages and often declare the wrong one. */
function expressionFor(topic: Topic, place: 'anywhere' | 'verb'): RegExp {
  const key = `${topic} ${place}`
  const where = (verb: Language['verb']): string =>
    anyOf(
      LANGUAGES.filter((each) => each.verb === verb),
      topic,
    )
  const expression =
    compiled.get(key) ??
    new RegExp(place === 'verb' ? `^${where('first')}|${where('last')}$` : anyOf(LANGUAGES, topic), 'g')
  compiled.set(key, expression)
  return expression
}

/** A label or a sentence, made ready to be searched. */
export class Words {
  readonly #all: string
  /** Without its harmless phrases. */
  readonly #text: string

  constructor(text: string) {
    this.#all = plain(text)
    this.#text = this.#all.replace(expressionFor('harmless', 'anywhere'), '_')
  }

  /** The number of words, which is an estimate for scripts without spaces. */
  get count(): number {
    return this.#all
      .replace(UNSPACED_RUN, (run) => 'x '.repeat(Math.ceil(run.length / 3)))
      .split(' ')
      .filter(Boolean).length
  }

  has(topic: Topic): boolean {
    return this.#text.search(expressionFor(topic, 'anywhere')) >= 0
  }

  /** The gravest stake for which the text holds a command. */
  get stake(): Stake | undefined {
    return Stake.options.find((stake) => this.has(stake))
  }

  /** The stake whose command is the text's verb. A title that merely mentions a command has none. */
  get commandedStake(): Stake | undefined {
    return Stake.options.find((stake) => this.#text.search(expressionFor(stake, 'verb')) >= 0)
  }
}
