/**
 * Finds the values of a PDF by their labels. Nothing in the file ties the two together, so this goes by where they
 * stand and how they look. Where that allows two readings it keeps both, and asking for that label then stops.
 */

import { groupBy } from '#main/base/group-by'
import type { LabelledValue, PdfLabel } from '#shared/model/pdfs'
import { quote } from '#shared/text/quote'
import { isCurrency, isFigure } from './figures.ts'
import type { Cell, Page } from './layout.ts'
import { type Pdf, UnreadablePdf } from './reader.ts'

type Pair = Pick<LabelledValue, 'label' | 'value'> & { where: 'beside' | 'below' }

const LONGEST_LABEL = 60
/** How far under its label a value may stand, in units of the font's size. */
const BELOW_REACH = 3.2
const MOST_NAMED = 12
/** Not that of a time or of an address. */
const COLON = /：|:(?!\/\/)(?:(?<!\d:)|(?!\d))/

const withoutMarks = (label: string): string => label.replace(/[\s:：#]+$/, '')
const keyOf = (label: string): string =>
  withoutMarks(label.normalize('NFKC')).replace(/\.$/, '').replace(/\s+/g, ' ').toLowerCase()
const hasColon = ({ text }: Cell): boolean => COLON.test(text)
const canBeLabel = (text: string): boolean => /\p{L}/u.test(text) && !isFigure(text) && text.length <= LONGEST_LABEL

/** The pairs within one cell: `Total: 12.00`, `Invoice 2041`, `No: 7 Date: 1.3.2026`. */
function pairsWithin(text: string): Pair[] {
  const colon = text.search(COLON)
  if (colon >= 0) {
    const [label, rest] = [text.slice(0, colon), text.slice(colon + 1).trim()]
    const words = rest.split(' ')
    const end = COLON.test(rest)
      ? words.findLastIndex((_, last) => isFigure(words.slice(0, last + 1).join(' '))) + 1
      : 0
    const value = end > 0 ? words.slice(0, end).join(' ') : rest
    const further = end > 0 ? pairsWithin(words.slice(end).join(' ')) : []
    // Without a figure to end it, nothing shows where the value stops and the next label begins.
    return value && !COLON.test(value) ? [{ label, value, where: 'beside' }, ...further] : further
  }
  const words = text.split(' ')
  const start = words.findIndex((_, first) => isFigure(words.slice(first).join(' ')))
  // A rate belongs to the label, as in `VAT 20% 4.00`.
  const cut = start + words.slice(start).findLastIndex((word) => /%\)?$/.test(word)) + 1
  const value = words.slice(cut).join(' ')
  return start > 0 && isFigure(value) ? [{ label: words.slice(0, cut).join(' '), value, where: 'beside' }] : []
}

/** A currency or a colon may stand in a column of its own, away from what it belongs to. */
function joined(line: Cell[]): Cell[] {
  const cells: Cell[] = []
  for (const cell of line) {
    const last = cells.at(-1)
    if (last && isCurrency(last.text) && isFigure(cell.text) && canBeLabel(cells.at(-2)?.text ?? ''))
      cells.splice(-1, 1, { ...cell, text: `${last.text} ${cell.text}`, left: last.left })
    else if (last && cell.text.startsWith(':')) cells.splice(-1, 1, { ...last, text: last.text + cell.text })
    else cells.push(cell)
  }
  return cells
}

/** The cell under this one, with its place, unless that is too far down or several share the spot. */
function under(cell: Cell, lines: Cell[][], row: number): { cell: Cell; row: number; next?: Cell } | undefined {
  for (let index = row + 1; index < lines.length; index++) {
    const line = lines[index] ?? []
    if (line.every(({ y, size }) => y - cell.y > BELOW_REACH * Math.max(size, cell.size))) break
    const [only, another] = line.filter(({ left, right }) => left < cell.right && right > cell.left)
    if (only) return another ? undefined : { cell: only, row: index, next: line[line.indexOf(only) + 1] }
  }
  return undefined
}

/** The cells to the right, up to the next label. A total under several columns has several figures. */
function valuesBeside(label: Cell, [next, ...rest]: Cell[]): string[] {
  if (!next || hasColon(next)) return []
  if (!isFigure(next.text)) return isFigure(rest[0]?.text ?? '') && !hasColon(label) ? [] : [next.text]
  const end = rest.findIndex(({ text }) => !isFigure(text))
  return [next, ...(end < 0 ? rest : rest.slice(0, end))].map(({ text }) => text)
}

/** The cell below, and if the label heads a column of figures, the others of that. */
function valuesBelow(label: Cell, lines: Cell[][], row: number): string[] {
  const first = under(label, lines, row)
  if (!first || hasColon(first.cell)) return []
  const { cell, next } = first
  if (!isFigure(cell.text)) {
    const isLabelToo = cell.font === label.font && cell.size === label.size && isFigure(next?.text ?? '')
    return isLabelToo ? [] : [cell.text]
  }
  const values: string[] = []
  for (let at: typeof first | undefined = first; at && isFigure(at.cell.text); at = under(at.cell, lines, at.row))
    values.push(at.cell.text)
  return values
}

function pairsOfCell(cell: Cell, after: Cell[], lines: Cell[][], row: number): Pair[] {
  const within = pairsWithin(cell.text)
  if (hasColon(cell) && !/[:：]$/.test(cell.text)) return within
  // In `Last field: 7 Date:`, only the last words are the label of what follows.
  const label =
    within.length > 0 && hasColon(cell) ? (cell.text.split(within.at(-1)?.value ?? '').at(-1) ?? '') : cell.text
  let beside = valuesBeside(cell, after)
  let below = valuesBelow(cell, lines, row)
  const [right, down] = [beside[0], below[0]]
  // In a row of headings, the next one is no value.
  const line = lines[row] ?? []
  const isRowOfHeadings = line.length > 2 && line.every(({ text, font }) => font === cell.font && !/[\d:]/.test(text))
  if (isRowOfHeadings && down === undefined) beside = []
  if (right !== undefined && down !== undefined) {
    const looksLikeLabel = (other?: Cell): boolean => other?.font === cell.font && other.size === cell.size
    const isRightLabel = looksLikeLabel(after[0])
    const isDownLabel = looksLikeLabel(under(cell, lines, row)?.cell)
    if (!isFigure(down) && (isFigure(right) || hasColon(cell) || (isDownLabel && !isRightLabel))) below = []
    else if (!isFigure(right) && !hasColon(cell) && isRightLabel && (isFigure(down) || !isDownLabel)) beside = []
  }
  return [
    ...within,
    // In `Total 3`, with 12.00 further on, either may be the total.
    ...(hasColon(cell) ? [] : within).flatMap((pair) => beside.filter(isFigure).map((value) => ({ ...pair, value }))),
    ...beside.map((value): Pair => ({ label, value, where: 'beside' })),
    ...(within.length > 0 && !hasColon(cell) ? [] : below).map((value): Pair => ({ label, value, where: 'below' })),
  ]
}

function pairsOfPage(page: Page): Pair[] {
  const lines = page.lines.map(joined)
  const found = lines.flatMap((line, row) =>
    line.map((cell, index) => ({ cell, pairs: pairsOfCell(cell, line.slice(index + 1), lines, row) })),
  )
  const hasFigureBeside = new Set(
    found
      .flatMap(({ pairs }) => pairs)
      .filter(({ where, value }) => where === 'beside' && isFigure(value))
      .map(({ label }) => keyOf(label)),
  )
  return found
    .flatMap(({ pairs }) => {
      // "Total" over a column of amounts gives way to the "Total" that has its sum beside it.
      const headsColumn = pairs.every(({ where }) => where === 'below')
      return headsColumn ? pairs.filter(({ label }) => !hasFigureBeside.has(keyOf(label))) : pairs
    })
    .map((pair) => ({ ...pair, label: withoutMarks(pair.label).trim(), value: pair.value.replace(/^# ?/, '') }))
    .filter(({ label }) => canBeLabel(label))
}

const distinct = (pairs: Pair[]): string[] => [...new Set(pairs.map(({ value }) => value))]

/** Each value that can be asked for, with no more than it takes to tell it from the others of its label. Figures come first. */
export function labelledValues({ pages }: Pdf): LabelledValue[] {
  function choices(pairs: Pair[], where?: Pair['where']): LabelledValue[] {
    const [first, last] = [pairs[0], pairs.at(-1)]
    if (!first || !last) return []
    const { label } = first
    if (distinct(pairs).length === 1) return [{ label, where, value: first.value }]
    const sides = [...groupBy(pairs, (pair) => pair.where).values()]
    if (sides.length > 1) return sides.flatMap((own) => choices(own, own[0]?.where))
    return [
      { label, where, which: 'first', value: first.value },
      { label, where, which: 'last', value: last.value },
    ]
  }
  const all = [...groupBy(pages.flatMap(pairsOfPage), ({ label }) => keyOf(label)).values()].flatMap((own) =>
    choices(own),
  )
  const values = new Set(all.map(({ value }) => value))
  // A label that is itself a value is most likely a line of an address or a table.
  const rank = ({ label, value }: LabelledValue): number => (values.has(label) ? 2 : isFigure(value) ? 0 : 1)
  return all
    .map((each) => (isFigure(each.value) ? { ...each, hasDigits: true as const } : each))
    .sort((a, b) => rank(a) - rank(b))
}

/** Throws unless exactly one value fits. The whole label must match, so "Total" is never "Subtotal" or "Total tax". */
export function valueLabelled({ name, pages }: Pdf, { label, where, which, hasDigits }: PdfLabel): string {
  const all = pages.flatMap(pairsOfPage)
  const fitting = all.filter((pair) => keyOf(pair.label) === keyOf(label) && (!where || pair.where === where))
  const values = distinct(fitting)
  const chosen = which ? fitting.at(which === 'first' ? 0 : -1) : values.length === 1 && fitting[0]
  if (chosen && hasDigits && !/\d/.test(chosen.value))
    throw new UnreadablePdf(`In "${name}", ${quote(label)} has ${quote(chosen.value)} where a figure was expected.`)
  if (chosen) return chosen.value

  const listed = (texts: string[]): string =>
    [...new Set(texts)]
      .slice(0, MOST_NAMED)
      .map((text) => quote(text))
      .join(', ')
  if (values.length > 1)
    throw new UnreadablePdf(
      `"${name}" has ${values.length} values for ${quote(label)}: ${listed(values)}. Choose which one is meant.`,
    )
  const alike = all.filter((pair) => keyOf(pair.label).includes(keyOf(label)))
  const others = (alike.length > 0 ? alike : all.filter(({ value }) => isFigure(value))).map((pair) => pair.label)
  const hasScan = pages.some(({ lines }) => lines.length === 0)
  throw new UnreadablePdf(
    [
      `"${name}" has no value ${where ?? 'labelled'} ${quote(label)}.`,
      others.length > 0 && `It has ${listed(others)}.`,
      hasScan && 'A page of it has no text, and may be a scan.',
    ]
      .filter(Boolean)
      .join(' '),
  )
}
