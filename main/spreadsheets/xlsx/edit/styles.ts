import { getFormatInfo } from 'numfmt'
import type { TypedCell } from '../../column-types.ts'
import { BUILT_IN_FORMATS } from '../number-formats.ts'
import { MAIN } from './parts.ts'
import { Element } from './xml.ts'

export const PLAIN_STYLES = `<styleSheet xmlns="${MAIN}"><fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders><cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`

/** This format keeps a cell text even when somebody edits it. */
const [TEXT, TEXT_ID] = ['@', 49]
const FIRST_CUSTOM_ID = 164
/** Those that have no pattern in `BUILT_IN_FORMATS`, and are all for amounts. */
const OTHER_BUILT_IN = '#,##0'

/** What a format makes a number mean. */
function meaningOf(format: string): string {
  const { isDate, isPercent, isText } = getFormatInfo(format)
  return isDate ? 'date' : isPercent ? 'percent' : isText || format === 'General' ? 'none' : 'amount'
}

/** The index of an element like this one, which is added if there is none. */
function indexIn(list: Element, wanted: Element): number {
  const known = list.all(wanted.name)
  const index = known.findIndex((each) => each.toString() === wanted.toString())
  if (index >= 0) return index
  list.children.push(wanted)
  list.set({ count: known.length + 1 })
  return known.length
}

/** A workbook's cell styles, by their numbers. Those that are there never change. */
export class Styles {
  readonly #root: Element
  readonly #chosen = new Map<string, number>()

  constructor(root: Element) {
    this.#root = root
  }

  /** The style `base`, with the cell's own number format, unless the one that the operator gave it suits the cell. */
  forCell(base: number, cell: TypedCell): number {
    const format = typeof cell === 'string' ? TEXT : cell.format
    const key = `${base} ${format}`
    const style =
      this.#chosen.get(key) ??
      (this.#suits(base, format) ? base : this.#derived(base, { numFmtId: this.#idOf(format), applyNumberFormat: 1 }))
    this.#chosen.set(key, style)
    return style
  }

  get bold(): number {
    const fonts = this.#root.ensure('fonts')
    const font = fonts.create('font', {}, [fonts.create('b'), ...(fonts.first('font')?.children ?? [])])
    return this.#derived(0, { fontId: indexIn(fonts, font), applyFont: 1 })
  }

  #suits(base: number, format: string): boolean {
    const present = this.#formatOf(base)
    if (format === TEXT || meaningOf(present) !== meaningOf(format)) return present === format
    // It must hide neither decimals nor a time of day, and must not name another currency.
    const [had, wanted] = [getFormatInfo(present), getFormatInfo(format)]
    const unit = /"(.*?)"/.exec(format)?.[1]?.trim() ?? ''
    if (wanted.isDate) return wanted.type === 'date' || had.type === 'datetime'
    return had.maxDecimals >= wanted.maxDecimals && present.includes(unit)
  }

  #formatOf(style: number): string {
    const id = Number(this.#root.first('cellXfs')?.all('xf')[style]?.attributes.numFmtId ?? 0)
    const custom = this.#customFormats.find(({ attributes }) => Number(attributes.numFmtId) === id)
    const builtIn = id === 0 ? 'General' : id === TEXT_ID ? TEXT : (BUILT_IN_FORMATS.get(id) ?? OTHER_BUILT_IN)
    return custom?.attributes.formatCode ?? builtIn
  }

  get #customFormats(): Element[] {
    return this.#root.first('numFmts')?.all('numFmt') ?? []
  }

  #idOf(formatCode: string): number {
    if (formatCode === TEXT) return TEXT_ID
    const known = this.#customFormats.map(({ attributes }) => attributes)
    const found = known.find((each) => each.formatCode === formatCode)
    if (found) return Number(found.numFmtId)
    const numFmtId = Math.max(FIRST_CUSTOM_ID, ...known.map((each) => Number(each.numFmtId) + 1))
    const list = this.#root.ensure('numFmts', ['fonts', 'fills', 'borders', 'cellStyleXfs', 'cellXfs'])
    indexIn(list, list.create('numFmt', { numFmtId, formatCode }))
    return numFmtId
  }

  #derived(base: number, changes: Record<string, number>): number {
    const list = this.#root.ensure('cellXfs')
    const { tag, attributes, children } = list.all('xf')[base] ?? list.create('xf')
    return indexIn(list, new Element(tag, { ...attributes, ...changes }, children))
  }
}
