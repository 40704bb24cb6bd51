/** Finds where a text or an address uses a value, and puts a template there. */

import { decoded } from '#shared/text/address'

interface Span {
  start: number
  end: number
}

/** The scripts that put no spaces between words, as part of a character class. */
export const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}'
const WORD_CHARACTER = new RegExp(`^(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}]`, 'u')
const REFERENCE = /\{\{[^{}]*\}\}/g
const ORIGIN = /^https?:\/\/[^/?#]*/i
/** One character of an address: a whole UTF-8 sequence if it is percent-encoded. */
const ADDRESS_CHARACTER = /%[0-7][\da-f]|%[c-f][\da-f](?:%[89ab][\da-f])+|[^]/gi

/** An email address may be made of a name and a domain, but ann@example is no part of ann@example.org. */
function splitsEmail(text: string, at: number): boolean {
  const [before, after] = [
    /[\w.+@-]*$/.exec(text.slice(Math.max(0, at - 100), at))?.[0],
    /^[\w.+@-]*\w/.exec(text.slice(at))?.[0],
  ]
  return !!before && !!after && /@[\w.-]*[\w.-]$/.test(before)
}

/** Whether cutting here would split a word, or a figure such as 10.50 or 2026-10-01. */
function splits(text: string, at: number, figure: RegExp): boolean {
  const isInWord = WORD_CHARACTER.test(text.charAt(at - 1)) && WORD_CHARACTER.test(text.charAt(at))
  return (
    isInWord ||
    splitsEmail(text, at) ||
    [at - 2, at - 1].some((from) => from >= 0 && figure.test(text.slice(from, from + 3)))
  )
}

function spansOf(text: string, value: string, figure = /^\d[-.,:/]\d$/): Span[] {
  const references = Array.from(text.matchAll(REFERENCE), ({ 0: whole, index }) => [index, index + whole.length])
  const spans: Span[] = []
  for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + 1)) {
    const end = start + value.length
    const isTaken =
      start < (spans.at(-1)?.end ?? 0) || references.some(([from = 0, to = 0]) => start < to && end > from)
    if (!isTaken && !splits(text, start, figure) && !splits(text, end, figure)) spans.push({ start, end })
  }
  return spans
}

function replaced(text: string, spans: Span[], templateFor: (span: Span) => string): string {
  return spans.reduceRight((rest, span) => rest.slice(0, span.start) + templateFor(span) + rest.slice(span.end), text)
}

export function holdsWords(text: string, value: string): boolean {
  return spansOf(text, value).length > 0
}

export function intoText(text: string, value: string, name: string): string {
  return replaced(text, spansOf(text, value), () => `{{${name}}}`)
}

/** The spans that read as the value once they are decoded. A plus is a space in a query, and may be one in the value. */
function encodedSpansOf(address: string, value: string): Span[] {
  let plain = ''
  const offsets: number[] = []
  for (const { 0: character, index } of address.matchAll(ADDRESS_CHARACTER)) {
    plain += decoded(character)
    while (offsets.length < plain.length) offsets.push(index)
  }
  const spans = spansOf(plain.replaceAll('+', ' '), value.replaceAll('+', ' '), /^\d[-.:]\d$/)
  return spans.map(({ start, end }) => ({ start: offsets[start] ?? 0, end: offsets[end] ?? address.length }))
}

export function intoAddress(address: string, value: string, name: string): string {
  const siteEnd = ORIGIN.exec(address)?.[0].length ?? 0
  const isItsStart = address.startsWith(value) && value.length >= siteEnd && siteEnd > 0
  if (isItsStart && /^(?:[/?#&]|$)/.test(address.slice(value.replace(/\/$/, '').length))) {
    return `{{${name}}}${address.slice(value.length)}`
  }
  // The site's name and the keys of a query are the site's own, whatever they read like.
  const isInKey = ({ start, end }: Span): boolean =>
    /[?&][^=&]*$/.test(address.slice(0, start)) && /^[^&#]*=/.test(address.slice(end))
  const spans = encodedSpansOf(address, value).filter((span) => span.start >= Math.max(siteEnd, 1) && !isInKey(span))
  return replaced(address, spans, ({ start, end }) =>
    address.slice(start, end).includes('/') ? `{{${name}|path}}` : `{{${name}}}`,
  )
}
