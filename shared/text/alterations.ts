/** What a field has made of the text that was typed into it. Pages run this too, so it imports no library. */

import { numbersIn, withoutSymbol } from './numbers.ts'

/**
 * These keep the meaning, as far as can be told. `format`: separators were added, or a number or date is written in
 * another way. `punctuation`: some was taken out. `rewrite`: it was completed or put in other words.
 */
export const REFORMATS = ['format', 'punctuation', 'case', 'rewrite', 'emptied'] as const
export type Reformat = (typeof REFORMATS)[number]

/** `cut`: letters or digits are missing. `meaning`: it is another number or date. */
export type Alteration = Reformat | 'cut' | 'meaning'

export const isReformat = (alteration: Alteration): alteration is Reformat =>
  alteration !== 'cut' && alteration !== 'meaning'

const MARK = /[^\p{L}\p{N}\p{Extended_Pictographic}]/gu
const UNIT = /^[A-Z]{3} | ?\p{L}{1,3}\.?$/u
const DATE = /^(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})$/

const tidy = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim()
const lettersOf = (text: string): string => text.replace(/\P{L}/gu, '')
/** Masks show the places that are still empty as underscores. */
const markCount = (text: string): number => text.replaceAll('_', '').match(MARK)?.length ?? 0

/** Its letters and digits, in one case. Going by capitals makes ß and SS alike. */
export const bare = (text: string): string => text.replace(MARK, '').toUpperCase()

export function isSubsequence(part: string, whole: string): boolean {
  let position = 0
  for (const character of whole) if (part.startsWith(character, position)) position += character.length
  return position === part.length
}

/** Each amount that the text can mean, written so that equal ones are the same text. */
function amountsIn(text: string): string[] {
  // That is a telephone number.
  if (/^\+\d+ /.test(text)) return []
  const figure = withoutSymbol(text.replaceAll('_', '').replace(UNIT, '')).replace(/^\((.*[.,]\d+)\)$/, '-$1')
  return numbersIn(figure).map((number) => number.replace(/\.0*$|(?<=\.\d*[1-9])0+$/, '').replace(/^(-?)0+/, '$1'))
}

/** Undefined unless both are numbers. */
function isSameNumber(typed: string, held: string): boolean | undefined {
  const [meant, shown] = [amountsIn(typed), amountsIn(held)]
  if (meant.length === 0 || shown.length === 0) return undefined
  const isCode = /^0\d+$/.test(typed)
  return meant.some((amount) => shown.includes(amount)) && (!isCode || bare(held).includes(typed))
}

/** Undefined unless both are dates in figures. Which of two figures is the month shows only beside a leading year. */
function isSameDate(typed: string, held: string): boolean | undefined {
  const [meant, shown] = [typed, held].map((text) => DATE.exec(text)?.slice(1))
  if (!meant?.some(({ length }) => length === 4) || !shown) return undefined
  const isReordered = (meant[0]?.length === 4) !== (shown[0]?.length === 4)
  const figures = (parts: string[]): string => {
    const numbers = parts.map((part) => Number(part) - (/^20\d\d$/.test(part) ? 2000 : 0))
    return String(isReordered ? numbers.sort((a, b) => a - b) : numbers)
  }
  return figures(meant) === figures(shown)
}

/** How the field's text differs from what was typed. Empty if only white space differs. */
export function alterationsOf(typedText: string, heldText: string): Alteration[] {
  const [typed, held] = [tidy(typedText), tidy(heldText)]
  if (typed === held || typed === '') return []
  if (held === '') return ['emptied']
  if (typed.toUpperCase() === held.toUpperCase()) return ['case']
  const isSame = isSameNumber(typed, held) ?? isSameDate(typed, held)
  if (isSame === false) return ['meaning']
  if (isSame && lettersOf(held).includes(lettersOf(typed))) return ['format']
  if (bare(typed) !== bare(held)) return [isSubsequence(bare(held), bare(typed)) ? 'cut' : 'rewrite']
  const marks = markCount(held) < markCount(typed) ? 'punctuation' : 'format'
  return lettersOf(typed) === lettersOf(held) ? [marks] : [marks, 'case']
}

const FIGURE = /(?:(?<![\p{L}\p{N}-])-)?\d+(?:[.,:/]\d+)*/gu
const figuresIn = (text: string): string[] =>
  text.normalize('NFKC').replaceAll('⁄', '/').replaceAll('−', '-').match(FIGURE) ?? []

/** An editor curls quotes, draws lists and adds lines of its own. What counts is that the words and the figures are there. */
export function alterationsInEditor(typed: string, held: string): Alteration[] {
  if (held === '') return []
  const shown = figuresIn(held)
  const isShown = (figure: string): boolean => shown.some((each) => each === figure || isSameNumber(figure, each))
  if (!figuresIn(typed.replace(/^\s*\d+[.)] /gm, '')).every(isShown)) return ['meaning']
  return bare(held).includes(bare(typed)) ? [] : ['rewrite']
}

/** The alterations that must stop a step. Without a record of what was `taught`, every reformat passes. */
export function unacceptable(alterations: Alteration[], taught: readonly Reformat[] = REFORMATS): Alteration[] {
  return alterations.filter((each) => !isReformat(each) || !taught.includes(each))
}
