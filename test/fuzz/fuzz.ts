import * as fc from 'fast-check'
import { kindOf } from '#shared/errors'

const seed = Number(process.env.FUZZ_SEED ?? 9)
const times = Number(process.env.FUZZ_TIMES ?? 1)

/** The same inputs each time, unless `FUZZ_SEED` picks others or `FUZZ_TIMES` asks for more. */
export const runs = (count: number) => ({ seed, numRuns: Math.ceil(count * times), includeErrorInReport: true })

const CHARACTERS = Array.from('\0\t\n\r\u00a0\u2028\u202e\ufeff\ud800İß９٣😀"\'\\%$&{}')
const AWKWARD = [...CHARACTERS, '__proto__', 'constructor', '9'.repeat(20)]

/** A few characters of any kind, and most often those that trip parsers. */
export const noise = fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: 'binary', maxLength: 3 }))

export const oneOf = (words: string, separator = ' ') => fc.constantFrom(...words.split(separator))

/** Random characters seldom get past a parser's first check, so this is mostly of its own words. */
export function soup(word: fc.Arbitrary<string>, { glue = '', most = 8 } = {}) {
  const piece = fc.oneof({ arbitrary: word, weight: 15 }, { arbitrary: noise, weight: 1 })
  return fc.array(piece, { maxLength: most }).map((pieces) => pieces.join(glue))
}

export const anyText = soup(noise, { most: 5 })

/** A good example with up to three stretches cut out, replaced or added. */
export function damaged(example: string, word: fc.Arbitrary<string> = noise) {
  const edit = fc.tuple(fc.noBias(fc.nat(example.length)), fc.nat(8), soup(word, { most: 2 }))
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut), example))
}

/** Undefined when the input is refused in words for the user. Any other error fails the test. */
export async function unlessRefused<Value>(read: () => Value | Promise<Value>) {
  try {
    return await read()
  } catch (error) {
    if (kindOf(error) !== 'usage') throw error
    return undefined
  }
}
