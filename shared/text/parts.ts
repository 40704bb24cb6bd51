/** The parts of a text or of an address that can be read by themselves. */

import type { Part } from '../model/readings.ts'
import { decoded } from './address.ts'

/** The window uses this too, and an older browser has no `URL.parse`. */
function parsed(address: string): URL | undefined {
  try {
    return new URL(address)
  } catch {
    return undefined
  }
}

/** An app that routes by the fragment has a path and a query there too. */
function piecesOf(address: string): { segments: string[]; parameters: URLSearchParams } {
  const { pathname = '', search = '', hash = '' } = parsed(address) ?? {}
  const [route = '', query = ''] = /^#!?\//.test(hash) ? hash.replace(/^#!?/, '').split('?') : []
  return {
    segments: `${pathname}/${route}`.split('/').filter(Boolean).map(decoded),
    parameters: new URLSearchParams(`${search}&${query}`),
  }
}

function pieceOf(whole: string, { parameter, segment }: Part): string | undefined {
  if (parameter !== undefined) return piecesOf(whole).parameters.get(parameter) ?? undefined
  return segment === undefined ? whole : piecesOf(whole).segments.at(segment > 0 ? segment - 1 : segment)
}

/** The full stop that ends a sentence is not the one in 12.50. */
function endAt(text: string, before: string, start: number): number {
  const end = text.indexOf(before, start)
  return end > 0 && /^\d[.,]\d/.test(text.slice(end - 1)) ? endAt(text, before, end + 1) : end
}

/** Undefined if the text or the address has no such part. */
export function partOf(whole: string, part: Part): string | undefined {
  const { after = '', before, hasDigits } = part
  const piece = pieceOf(whole, part)
  if (!piece?.includes(after)) return undefined
  const start = piece.indexOf(after) + after.length
  const end = before === undefined ? piece.length : endAt(piece, before, start)
  const text = end < 0 ? undefined : piece.slice(start, end).trim()
  return hasDigits && !/\d/.test(text ?? '') ? undefined : text
}

/** All that can be read of an address, the whole of it first. */
export function partsOfAddress(address: string, of: 'link' | 'address'): { part: Part; text: string }[] {
  const { segments, parameters } = piecesOf(address)
  const pieces = [
    ...segments.map((text, index) => ({ part: { of, segment: index + 1 }, text })),
    ...Array.from(parameters, ([parameter, text]) => ({ part: { of, parameter }, text })),
  ]
  return [
    { part: { of }, text: address },
    ...pieces.map(({ part, text }) => ({ part: /^\d+$/.test(text) ? { ...part, hasDigits: true } : part, text })),
  ]
}
