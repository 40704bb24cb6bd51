/** What to look for, in the readings of a text, to find a secret. */

import { endsMidWord, unlikelyFrom, unlikelyUngroupedFrom } from './beginnings.ts'
import { type Reading, readingsOf, ungrouped } from './readings.ts'

/** One box of a code is no secret by itself, and hiding it would hide that digit everywhere. */
export const SHORTEST = 3
/** A shorter secret is hidden only where it stands alone, or it would shred ordinary words. */
const SHORTEST_INSIDE_WORDS = 6
const SHORTEST_IN_BOXES = 4
/** A longer secret is still itself without the punctuation at its ends. "Password*" is not. */
const SHORTEST_WITHOUT_ENDS = 12
const SHORTEST_BASE64_BEGINNING = 8
/** As far as "p pa pas pass", and as many keystrokes as a beginning can pass for ordinary text. */
const KEYSTROKE_LOG = { shortest: 10, keystrokes: 16 }

/** `alone`: between other words. `cut`: at the start of a word, and before an ellipsis or a row of stars. */
export type WordPosition = 'anywhere' | 'alone' | 'cut'

export interface Spelling {
  text: string
  /** Whether it is sought in the readings without their spacers. */
  isUngrouped: boolean
  /** Where its first `length` characters are hidden, if at all. */
  placeFor(length: number): WordPosition | undefined
  /** In base64, the characters at either end hold bits of the secret and bits of its neighbours. */
  base64?: { sharesFirst: boolean }
}

const from =
  (shortest: number) =>
  (length: number): WordPosition | undefined =>
    length >= shortest ? 'anywhere' : undefined

const distinct = (texts: string[]): string[] => [...new Set(texts)]
const squeezed = (text: string): string => ungrouped({ text, locate: (span) => span }).text
const textOf = ({ text }: Reading): string => text

/** A secret that holds something like `%41` itself is read as the text around it will be. */
function plainTexts(secret: string): string[] {
  const forms = distinct([secret, ...['NFC', 'NFD', 'NFKC', 'NFKD'].map((form) => secret.normalize(form))])
  const texts = forms.flatMap(readingsOf).flatMap(({ text }) => [text.trim(), text.trim().replace(/ +/g, ' ')])
  return distinct(texts).filter(({ length }) => length >= SHORTEST)
}

function exact(text: string, wholeOnly: boolean): Spelling {
  const unlikely = unlikelyFrom(text)
  const placeFor = (length: number): WordPosition | undefined => {
    if (length === text.length) return length >= SHORTEST_INSIDE_WORDS ? 'anywhere' : 'alone'
    if (wholeOnly) return undefined
    return length >= unlikely ? 'anywhere' : endsMidWord(text, length) ? 'cut' : undefined
  }
  return { text, isUngrouped: false, placeFor }
}

function grouped(whole: string): Spelling[] {
  const text = squeezed(whole)
  if (text.length < SHORTEST_INSIDE_WORDS)
    return text.length >= SHORTEST_IN_BOXES && text === whole ? [exact(Array.from(text).join(' '), true)] : []
  const keepsEnds = text.at(0) === whole.at(0) && text.at(-1) === whole.at(-1)
  if (!keepsEnds && text.length < SHORTEST_WITHOUT_ENDS) return []
  return [{ text, isUngrouped: true, placeFor: from(Math.min(text.length, unlikelyUngroupedFrom(text))) }]
}

/** A log of what a field held after each key gives itself away, whatever the secret is made of. */
function keystrokeLog(text: string): Spelling {
  const keys = Math.min(text.length, KEYSTROKE_LOG.keystrokes)
  const log = Array.from({ length: keys }, (_, index) => text.slice(0, index + 1)).join('')
  return { text: squeezed(log), isUngrouped: true, placeFor: from(KEYSTROKE_LOG.shortest) }
}

/** The secret as it may have been escaped before it was put into base64. */
function bytesOf(secret: string): Buffer[] {
  const json = JSON.stringify(secret).slice(1, -1)
  const asciiJson = json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
  const texts = distinct([
    secret,
    secret.normalize('NFC'),
    secret.normalize('NFD'),
    json,
    asciiJson,
    asciiJson.replaceAll('/', '\\/'),
    encodeURIComponent(secret.toWellFormed()),
    new URLSearchParams({ '': secret }).toString().slice(1),
  ])
  // `btoa` takes each character for one byte.
  const latin1 = distinct([secret, json]).filter((text) => /[\x80-\xff]/.test(text))
  return [...texts.map((text) => Buffer.from(text)), ...latin1.map((text) => Buffer.from(text, 'latin1'))]
}

/** Without its spacers, base64 reads the same in both alphabets and however its lines are wrapped. */
function inBase64(bytes: Buffer, wholeOnly: boolean): Spelling[] {
  return [0, 1, 2].flatMap((offset) => {
    const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString('base64')
    const own = encoded.slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3))
    const text = own.replace(/[+/]/g, '').toLowerCase()
    if (text.length < SHORTEST_INSIDE_WORDS) return []
    const placeFor = from(wholeOnly ? text.length : Math.min(text.length, SHORTEST_BASE64_BEGINNING))
    return { text, isUngrouped: true, placeFor, base64: { sharesFirst: offset > 0 } }
  })
}

export function spellingsOf(secret: string, { wholeOnly }: { wholeOnly: boolean }): Spelling[] {
  const texts = plainTexts(secret)
  return [
    ...distinct(texts.flatMap((text) => [text, text.replaceAll(' ', '+')])).map((text) => exact(text, wholeOnly)),
    ...(wholeOnly ? [] : texts.flatMap((text) => [...grouped(text), keystrokeLog(text)])),
    ...(secret.length >= SHORTEST_INSIDE_WORDS ? bytesOf(secret).flatMap((bytes) => inBase64(bytes, wholeOnly)) : []),
  ]
}

/** For a page that is known to repeat what is typed: every beginning, wherever it is a word of its own. */
export function echoesOf(typed: string): Spelling[] {
  const texts = readingsOf(typed).map(textOf)
  return distinct(texts.flatMap((text) => [text, text.replaceAll(' ', '+')])).map((text) => ({
    text,
    isUngrouped: false,
    placeFor: (length) => (length >= SHORTEST ? 'alone' : undefined),
  }))
}
