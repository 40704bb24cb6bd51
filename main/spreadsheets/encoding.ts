/** A text file does not say how it is encoded, unless it is Unicode. */

import { isUtf8 } from 'node:buffer'
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding.js'
import { refuse } from '#shared/errors'
import { Encoding, type EncodingReading } from '#shared/model/batches'

const WESTERN = 'windows-1252'
const LONGEST_SAMPLE = 60
const MOST_WORDS_WEIGHED = 2000

/** The accents that go together in a Western word. Icelandic is missing, since Turkish has the same bytes for other letters. */
const ALPHABETS = 'äöüßé àâçéèêëîïôœùûü áéíñóúü áâãàçéêíóôõú àçèéìíïòóùúü æøåäöé šžáéíäöü'.split(' ')
/** What the letters of other encodings turn into. */
const OUT_OF_PLACE = [
  /[‚ƒ†‡ˆ‹›˜¤¦¨¬¯¶¸]/,
  // A sign or a capital inside a word.
  /\p{L}[¡-ª®±-³¹º¼-¿]\p{L}|\p{Ll}[À-ÖØ-ÞŠŽ]/u,
  // Polish ł and ą, Czech č, and Hungarian ő.
  /\p{L}{3}[³¹]|è[aiou]|õ(?!e)/iu,
]

function looksWestern(text: string): boolean {
  const words = [...new Set(text.toLowerCase().match(/[a-zß-öø-ÿœšž]+/g))].filter((word) => /[^a-z]/.test(word))
  const isSpellable = (word: string): boolean =>
    ALPHABETS.some((alphabet) => word.match(/[^a-z]/g)?.every((letter) => alphabet.includes(letter)))
  const isOtherScript = words.length > 0 && words.every((word) => /^[^a-z]{2,}$/.test(word))
  return !OUT_OF_PLACE.some((pattern) => pattern.test(text)) && words.every(isSpellable) && !isOtherScript
}

/** The possible encodings, likeliest first. On a list of names the detector is too often wrong to choose alone. */
async function ranked(bytes: Buffer): Promise<Encoding[]> {
  const { detectAll } = await import('jschardet')
  // Figures and English headings would drown the few words that tell.
  const words = new Set(bytes.toString('latin1').match(/(?<![a-z])[a-z]*[\x80-\xff][@-\xff]*/gi))
  const sample = Buffer.from(` ${[...words].slice(0, MOST_WORDS_WEIGHED).join(' ')} `, 'latin1')
  const names: Record<string, string> = {
    cp932: 'shift_jis',
    cp949: 'euc-kr',
    cp874: 'windows-874',
    gb18030: 'gbk',
    macroman: 'macintosh',
  }
  const guesses = detectAll(sample, { minimumThreshold: 0 }).flatMap(({ encoding }) => {
    const name = encoding?.toLowerCase() ?? ''
    return Encoding.safeParse(names[name] ?? name).data ?? []
  })
  return [...new Set([...guesses, ...Encoding.options])]
}

/** Each way in which the file reads as text, with the words in which the ways differ. */
async function choicesFor(bytes: Buffer): Promise<EncodingReading['choices']> {
  return (await ranked(bytes)).flatMap((encoding) => {
    const text = legacyHookDecode(bytes, encoding)
    const isText = !/[\0\x80-\x9f\uFFFD]/.test(text) && /[\r\n]/.test(text)
    if (!isText) return []
    const cells = text.split(/[,;\t|"\r\n]+/)
    const nonAscii = cells.filter((cell) => /[^ -~]/.test(cell))
    const words = new Set((nonAscii.length > 0 ? nonAscii : cells).slice(0, LONGEST_SAMPLE))
    return [{ encoding, sample: [...words].join(', ').slice(0, LONGEST_SAMPLE) }]
  })
}

/** The text, and for a file that is not Unicode, how it was read and how else it can be. */
export async function readText(bytes: Buffer, chosen?: Encoding): Promise<{ text: string; reading?: EncodingReading }> {
  const isUnicode = getBOMEncoding(bytes) !== null || (isUtf8(bytes) && !bytes.includes(0))
  const choices = isUnicode ? [] : await choicesFor(bytes)
  const isWestern =
    choices.some(({ encoding }) => encoding === WESTERN) && looksWestern(legacyHookDecode(bytes, WESTERN))
  const known = chosen ?? (isWestern ? WESTERN : undefined)
  const encoding = isUnicode ? 'utf-8' : (known ?? choices[0]?.encoding ?? 'utf-8')
  // A byte order mark overrules the encoding that is named here.
  const text = legacyHookDecode(bytes, encoding)
  if (/[\0\uFFFD]/.test(text) || (!isUnicode && choices.length === 0))
    refuse(
      choices.length > 0
        ? `This file is not in ${encoding}. It may be in ${choices.map((choice) => choice.encoding).join(', ')}.`
        : 'This file is not readable text. Save it as "CSV UTF-8" or as an Excel workbook (.xlsx).',
    )
  return encoding === 'utf-8' ? { text } : { text, reading: { encoding, isGuess: !known, choices } }
}
