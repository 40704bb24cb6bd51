/** Undoes what a page may have done to a secret, so that one search finds it in any mix of encodings. */

import { decodeHTML } from 'entities/decode'

/** As in an address inside an address inside JSON. */
const MOST_LAYERS = 3
/** A few ligatures stand for a whole phrase, which would let a page multiply our work. */
const LONGEST_EXPANSION = 4

const ESCAPE = new RegExp(
  [
    /%[cd][\da-f]%[89ab][\da-f]|%e[\da-f](?:%[89ab][\da-f]){2}|%f[0-4](?:%[89ab][\da-f]){3}/,
    /(?:%|\\x)[\da-f]{2}|[%\\]u[\da-f]{4}|\\["'/\\bfnrt]/,
    /&#\d{1,10};?|&#x[\da-f]{1,8};?|&[a-z][a-z\d]{1,31};/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
)
const CONTROLS: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' }
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Private_Use}]/u
/**
 * What groups digits, wraps lines, stands for a space in an address or a file's name, or marks up Markdown. A row of
 * boxes is sent as `?a=4&b=9`.
 */
const SPACERS = /[ \p{Pd}+_/·•*`~|]+|&[\w[\].-]{1,24}=/gu

export interface Span {
  start: number
  end: number
}

/** A text, read in some way. */
export interface Reading {
  text: string
  /** Where a stretch of it lies in the text as it was given. */
  locate: (span: Span) => Span
}

function rewrite(reading: Reading, pattern: RegExp, replace: (match: string) => string): Reading {
  const edits: { start: number; end: number; oldStart: number; oldEnd: number }[] = []
  let shift = 0
  const text = reading.text.replace(pattern, (match: string, oldStart: number) => {
    const replacement = replace(match)
    if (replacement.length === match.length) return replacement
    const start = oldStart + shift
    edits.push({ start, end: start + replacement.length, oldStart, oldEnd: oldStart + match.length })
    shift += replacement.length - match.length
    return replacement
  })

  function originOf(position: number): Span {
    let [low, high] = [0, edits.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((edits[middle]?.start ?? 0) <= position) low = middle + 1
      else high = middle
    }
    const edit = edits[low - 1]
    if (edit && position < edit.end) return { start: edit.oldStart, end: edit.oldEnd }
    const start = edit ? edit.oldEnd + position - edit.end : position
    return { start, end: start + 1 }
  }
  return {
    text,
    locate: ({ start, end }) => reading.locate({ start: originOf(start).start, end: originOf(end - 1).end }),
  }
}

function unescaped(escape: string): string {
  if (escape.startsWith('&')) return decodeHTML(escape)
  if (escape.length === 2) return CONTROLS[escape.charAt(1)] ?? (/\w/.test(escape) ? escape : escape.charAt(1))
  if (escape.lastIndexOf('%') > 0) return Buffer.from(escape.replaceAll('%', ''), 'hex').toString()
  return String.fromCharCode(parseInt(escape.replace(/^.[ux]?/i, ''), 16))
}

function plain(character: string): string {
  if (/\s/.test(character)) return ' '
  if (INVISIBLE.test(character)) return ''
  const parts = character.normalize('NFKD')
  // By way of the upper case, where ß is SS and both sigmas are one.
  return (parts.length > LONGEST_EXPANSION ? character : parts).toLowerCase().toUpperCase().toLowerCase()
}

/** Pages change letter case, in style sheets and in addresses, and servers change the Unicode form. */
function folded(reading: Reading): Reading {
  const { text, locate } = rewrite(reading, /[^ -~]/gu, plain)
  return { text: text.toLowerCase(), locate }
}

/** The text in lower case and one Unicode form: as it is, and with each layer of URL, HTML and JSON escapes undone. */
export function readingsOf(text: string): Reading[] {
  let layer: Reading = { text, locate: (span) => span }
  const layers = [layer]
  while (layers.length <= MOST_LAYERS) {
    const inner = rewrite(layer, ESCAPE, unescaped)
    if (inner.text === layer.text) break
    layers.push((layer = inner))
  }
  return layers.map(folded)
}

/** Without whatever may stand between the groups of a card number, a code or a seed. */
export function ungrouped(reading: Reading): Reading {
  return rewrite(reading, SPACERS, () => '')
}
