/** Searches text for a marker secret. It shares nothing with the redactor, and works the other way round: it decodes. */

import { unescape as unescapeUrl } from 'node:querystring'
import { decodeHTML } from 'entities/decode'

const MOST_LAYERS = 3

/** The readable stretches in every run of base64, taken from each of the four places where it could start. */
function fromBase64(text: string, encoding: 'utf8' | 'latin1') {
  const runs = text.match(/[\w+/-]{7,}/g) ?? []
  const decoded = runs.flatMap((run) => [0, 1, 2, 3].map((skip) => Buffer.from(run.slice(skip), 'base64')))
  return decoded.flatMap((bytes) => bytes.toString(encoding).match(/[^\p{Cc}\ufffd]{5,}/gu) ?? []).join('\n')
}

const DECODERS: Record<string, (text: string) => string> = {
  url: (text) => text.replace(/(%[\da-f]{2})+/gi, (run) => unescapeUrl(run)),
  html: (text) => decodeHTML(text),
  json: (text) => text.replace(/\\(u[\da-fA-F]{4}|["\\/bfnrt])/g, (escape) => JSON.parse(`"${escape}"`) as string),
  base64: (text) => fromBase64(text, 'utf8'),
  btoa: (text) => fromBase64(text, 'latin1'),
}

const normal = (text: string) => text.normalize('NFKC').toLowerCase()
const squeezed = (text: string) => text.replace(/[^\p{L}\p{N}]+/gu, '')

/**
 * Says in which forms `text` holds the marker or its first `beginning` characters; empty when in none. A marker should
 * begin unlike any word, as `Zq7-marker` does, since the redactor leaves ordinary words alone.
 */
export function leaksIn(text: string, marker: string, { beginning = /^\d+$/.test(marker) ? 8 : 6 } = {}): string[] {
  const start = normal(Array.from(marker).slice(0, beginning).join(''))
  const spacedStart = squeezed(normal(marker)).slice(0, Math.max(beginning, 8))
  const leaks: string[] = []
  const seen = new Set<string>()

  // Files are often read byte by byte.
  const fromBytes = text.replace(/[\x80-\xff]{2,}/g, (run) => Buffer.from(run, 'latin1').toString())
  let layer = [text, fromBytes].map((each) => ({ form: 'text', decoded: each }))
  for (let depth = 0; depth <= MOST_LAYERS && leaks.length === 0; depth++) {
    const fresh = layer.filter(({ decoded }) => !seen.has(decoded) && seen.add(decoded))
    for (const { form, decoded } of fresh) {
      const plain = normal(decoded)
      const at = plain.indexOf(start)
      if (at >= 0) leaks.push(`${form}: ${plain.slice(Math.max(0, at - 60), at + 60)}`)
      else if (spacedStart.length >= 6 && squeezed(plain).includes(spacedStart)) leaks.push(`${form}, spaced out`)
    }
    // Base64 is not undone twice, which would multiply the noise.
    layer = (depth < MOST_LAYERS ? fresh : []).flatMap(({ form, decoded }) =>
      Object.entries(DECODERS)
        .filter(([name]) => !(name.startsWith('b') && form.includes('> b')))
        .map(([name, decode]) => ({ form: `${form} > ${name}`, decoded: decode(decoded) })),
    )
  }
  return leaks
}
