/** Finds any number of spellings, and their beginnings, in a time that depends on the text's length alone. */

import { type Reading, type Span, ungrouped } from './readings.ts'
import type { WordPosition, Spelling } from './spellings.ts'

/** How many characters of a spelling are in the tree. The rest is compared once that many have matched. */
const DEPTH = 24
/** This much of a spelling is hidden whatever its rule, so that no page can have a long one compared over and over. */
const LONGEST_MISS = 64
const UNITS = 0x10000

/** Scripts without letter case put no spaces between words, so their letters do not make a word go on. */
const WORD_PART = /[\p{Ll}\p{N}\p{M}]/u
const CUT_MARK = /^ ?(\.\.\.|\*\*\*|••)/

interface IndexedSpelling extends Spelling {
  shownAs: string | undefined
}

export interface Match extends Span, Pick<IndexedSpelling, 'shownAs' | 'base64'> {
  isWhole: boolean
}

interface Hit {
  entry: IndexedSpelling
  length: number
}

const isWhole = ({ entry, length }: Hit): boolean => length === entry.text.length
/** A whole value says more than a beginning, and a secret more than a name that happens to be the same. */
const rank = (hit: Hit): number => 2 * Number(isWhole(hit)) + Number(hit.entry.shownAs === undefined)

function isAt(place: WordPosition, text: string, start: number, end: number): boolean {
  if (place === 'anywhere') return true
  if (WORD_PART.test(text.charAt(start - 1))) return false
  return place === 'alone' ? !WORD_PART.test(text.charAt(end)) : CUT_MARK.test(text.slice(end, end + 4))
}

class Tree {
  /** From a node's number and a character to the next node's number. The root is 0. */
  readonly #edges = new Map<number, number>()
  readonly #hits: (Map<WordPosition, Hit> | undefined)[] = []
  readonly #long = new Map<number, IndexedSpelling[]>()

  add(entry: IndexedSpelling): void {
    let node = 0
    for (let length = 1; length <= Math.min(entry.text.length, DEPTH); length++) {
      const edge = node * UNITS + entry.text.charCodeAt(length - 1)
      node = this.#edges.get(edge) ?? this.#edges.size + 1
      this.#edges.set(edge, node)
      const place = entry.placeFor(length)
      if (!place) continue
      const hits = (this.#hits[node] ??= new Map())
      const rival = hits.get(place)
      if (!rival || rank({ entry, length }) > rank(rival)) hits.set(place, { entry, length })
    }
    if (entry.text.length > DEPTH) this.#long.set(node, [...(this.#long.get(node) ?? []), entry])
  }

  *matches({ text, locate }: Reading): Generator<Match> {
    let covered = 0
    for (let start = 0; start < text.length; start++) {
      const hit = this.#longestAt(text, start)
      if (!hit || start + hit.length <= covered) continue
      const { shownAs, base64 } = hit.entry
      covered = start + hit.length
      yield { ...locate({ start, end: covered }), shownAs, base64, isWhole: isWhole(hit) }
      // Another secret may overlap its end.
      start = Math.max(start, covered - DEPTH)
    }
  }

  #longestAt(text: string, start: number): Hit | undefined {
    let longest: Hit | undefined
    let node: number | undefined = 0
    for (let end = start + 1; end <= Math.min(text.length, start + DEPTH); end++) {
      node = this.#edges.get(node * UNITS + text.charCodeAt(end - 1))
      if (node === undefined) return longest
      const hits = this.#hits[node]
      if (!hits) continue
      for (const [place, hit] of hits) {
        const isBetter = longest?.length !== hit.length || rank(hit) > rank(longest)
        if (isBetter && isAt(place, text, start, end)) longest = hit
      }
    }
    for (const entry of this.#long.get(node) ?? []) {
      let length = DEPTH
      while (length < entry.text.length && entry.text.charCodeAt(length) === text.charCodeAt(start + length)) length++
      const place = length >= LONGEST_MISS ? 'anywhere' : entry.placeFor(length)
      if (length > (longest?.length ?? 0) && place && isAt(place, text, start, start + length))
        longest = { entry, length }
    }
    return longest
  }
}

export class SpellingIndex {
  readonly #exact = new Tree()
  readonly #ungrouped = new Tree()

  add(spellings: Spelling[], shownAs?: string): void {
    for (const spelling of spellings)
      (spelling.isUngrouped ? this.#ungrouped : this.#exact).add({ ...spelling, shownAs })
  }

  static matches(indexes: SpellingIndex[], readings: Reading[]): Match[] {
    return readings.flatMap((reading) => {
      const squeezed = ungrouped(reading)
      return indexes.flatMap((index) => [...index.#exact.matches(reading), ...index.#ungrouped.matches(squeezed)])
    })
  }
}
