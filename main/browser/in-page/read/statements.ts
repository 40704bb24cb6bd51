/** What a page says of a list: how long it is, which part of it is shown, and that it is empty or on its way. */

import { enclosing } from '../dom/members.ts'
import { HEADING } from '../match/description-texts.ts'
import { saysLoading } from '../match/wording.ts'
import { PAGER } from './pager.ts'
import type { Line } from './surroundings.ts'

// These take text in lower case, since a pattern with both `i` and `u` takes milliseconds to compile in each document.
const OF = '(?:of|out of|from|von|sur|de|di|van|z|av|af|из|/)'
const TO = '(?:[-–—~]|to|through|bis|à|a|al|tot|até|do|till|по)'
const RANGE = new RegExp(
  String.raw`(\d+) ?${TO} ?(\d+)\)? (?:\p{L}+ )?${OF} (?:a total of |insgesamt |un total de )?(\d+)(?![\d+])`,
  'u',
)
const SHARE = new RegExp(
  String.raw`^(?:(?:showing|displaying|viewing|loaded) )?(\d+) (?:\p{L}+ )?${OF} (\d+)(?![\d+])(?: (\p{L}+))?`,
  'u',
)
const PAGE_OF = new RegExp(String.raw`(?:page|seite|p[áa]gina|strona|страница):? (\d+)(?: ?${OF} ?(\d+))?`, 'u')
const COUNT =
  /(?:^|[\d…·|(] ?)(?:total:? |found |showing (?:all )?)?(?<![\d.,])(\d+) (?:\p{L}+ )??(\p{L}+)(?: found| in total| total)?(?: ?[.(·|)]|$)/u
const COUNT_AFTER = /^(?:total |number of )?(\p{L}+)(?:: | \()(\d+)\)?$/u
const ROWS =
  /^(results?|items?|rows?|records?|entr(y|ies)|match(es)?|hits?|data|ergebnisse|einträge|treffer|résultats?|resultados?|registros?|risultati|resultaten)$/i
const NONE =
  /^(?:sorry,? )?(?:there (?:are|is) |you have |we found )?no (?:\p{L}+ ){0,2}?(\p{L}+)(?: (?:were |was )?(found|yet|match\w*|to (?:show|display)|available)\b.*|[.!]?)$/u
const NOTHING =
  /^nothing (found|here|to |is |yet)|\b(list|table) is empty|^(keine|aucune?|no hay|no se encontr\w+|nessun\w?|geen) /i

const CUT_SHORT =
  /\b(?:only (?:the )?(?:first|top)|(?:show|display)\w* (?:only )?(?:the )?first|results? (?:\w+ ){0,2}(?:limited|truncated) to(?: the first)?) (\d+)/

export interface Extent {
  /** How many rows the whole list has. */
  total?: number
  /** That may have been said of something else, or leave out some rows, so only fewer rows than it are a fault. */
  isRough?: true
  /** The numbers of the first and the last row on show. */
  range?: [from: number, to: number]
  page?: number
  pages?: number
  /** The page says that it shows no more rows than these, however many there are. */
  limit?: number
}

/** Whether a word is what the page calls its rows. */
function isNounOfRows(word: string): boolean {
  const titles = [...document.querySelectorAll('h1, h2, caption')].map(({ textContent }) => textContent)
  const stem = word.toLowerCase().replace(/(ies|e?s)$/, '')
  return (
    ROWS.test(word) ||
    (stem.length > 2 && [document.title, location.pathname, ...titles].join().toLowerCase().includes(stem))
  )
}

const firstOf = (lines: Line[], read: (line: Line) => Extent | false): Extent | undefined =>
  lines.map(read).find((extent) => extent !== false)

function rangeIn({ text }: Line): Extent | false {
  const [from = 0, to = 0, total = -1] = RANGE.exec(text)?.slice(1).map(Number) ?? []
  return from <= to + 1 && to <= total && { total, range: [from, to] }
}

function shareIn({ text, holder }: Line): Extent | false {
  const [, shown, total, noun] = SHARE.exec(text) ?? []
  const isOfRows = noun ? isNounOfRows(noun) || /^\D/.test(text) : /^\D/.test(text)
  if (Number(shown) <= Number(total) && isOfRows && !/select/i.test(text)) return { total: Number(total) }
  return (
    !noun && total !== undefined && enclosing(holder, PAGER) !== null && { page: Number(shown), pages: Number(total) }
  )
}

function countIn({ text, holder }: Line): Extent | false {
  const [, before, noun] = COUNT.exec(text) ?? []
  const [, label, after] = COUNT_AFTER.exec(text) ?? []
  const isOfRows = noun
    ? isNounOfRows(noun) || (enclosing(holder, PAGER) !== null && !/^pages?$/i.test(noun))
    : label !== undefined &&
      (ROWS.test(label) || (isNounOfRows(label) && (enclosing(holder, HEADING) !== null || label.endsWith('s'))))
  return isOfRows && !/select|per page|\/ ?page/i.test(text) && { total: Number(before ?? after), isRough: true }
}

function pageIn({ text }: Line): Extent | false {
  const [, page, pages] = PAGE_OF.exec(text) ?? []
  return page !== undefined && !/per page/i.test(text) && { page: Number(page), ...(pages && { pages: Number(pages) }) }
}

export function extentIn(all: Line[]): Extent {
  const lines = all.flatMap(({ text, holder }) => (/\d/.test(text) ? { text: text.toLowerCase(), holder } : []))
  const share = firstOf(lines, shareIn)
  const count = firstOf(lines, rangeIn) ?? (share?.total === undefined ? firstOf(lines, countIn) : share)
  const [limit] = lines.flatMap(({ text }) => CUT_SHORT.exec(text)?.[1] ?? [])
  return { ...(share?.page && share), ...firstOf(lines, pageIn), ...count, ...(limit && { limit: Number(limit) }) }
}

function saysNone(text: string): boolean {
  const [, noun, ending] = NONE.exec(text.toLowerCase()) ?? []
  return NOTHING.test(text) || (noun !== undefined && (isNounOfRows(noun) || /^(yet|match|to )/i.test(ending ?? '')))
}

export function saysEmpty(lines: Line[]): boolean {
  const { total } = extentIn(lines)
  return total === undefined ? lines.some(({ text }) => saysNone(text)) : total === 0
}

/** What a list of cards may say in the place of a last one. */
export const saysEnd = (text: string): boolean =>
  /^(no more\b|end of (the )?(list|results|feed)|(load|show) more\b|that.s (all|everything)\W*$)/i.test(text) ||
  saysLoading(text) ||
  saysNone(text)
