import type { TypedCell } from '../../column-types.ts'
import { cellOf, type GridRow, isFilled } from '../../grid.ts'
import { positionOf } from '../sheet.ts'
import { unescaped } from '../workbook.ts'
import type { Element } from './xml.ts'

export function addressOf(column: number, row: number | '' = ''): string {
  const before = column >= 26 ? addressOf(Math.floor(column / 26) - 1) : ''
  return `${before}${String.fromCharCode(65 + (column % 26))}${row}`
}

/** XML cannot hold a control character, so a workbook writes it as `_x000D_`. A text that looks so must be set apart. */
export const escaped = (text: string): string =>
  text
    .toWellFormed()
    .replace(
      /_(?=x[\da-f]{4}_)|[^\t\n -\uFFFD]/gi,
      (letter) => `_x${letter.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    )

/** Of a shared text or a cell's own, without the pronunciation that Japanese Excel keeps beside it. */
export function textIn(holder: Element | undefined): string {
  const runs = holder ? [holder, ...holder.all('r')] : []
  return unescaped(runs.map((run) => run.first('t')?.text ?? '').join(''))
}

interface Row {
  element: Element
  /** By their columns, from 0. */
  cells: Map<number, Element>
}

const byKey = <Value>(map: Map<number, Value>): [number, Value][] => [...map].sort(([one], [other]) => one - other)

/** The cells of a sheet that is being edited. */
export class Worksheet {
  readonly root: Element
  readonly #data: Element
  readonly #sharedTexts: string[]
  readonly #rows = new Map<number, Row>()

  constructor(root: Element, sharedTexts: string[]) {
    this.root = root
    this.#data = root.ensure('sheetData')
    this.#sharedTexts = sharedTexts
    // A row or a cell that does not say where it is follows the one before.
    let number = 0
    for (const element of this.#data.all('row')) {
      number = Number(element.attributes.r ?? number + 1)
      let column = -1
      const cells = element.all('c').map((cell): [number, Element] => {
        column = cell.attributes.r ? positionOf(cell.attributes.r).column : column + 1
        return [column, cell]
      })
      this.#rows.set(number, { element, cells: new Map(cells) })
    }
  }

  /** The rows that hold something. A formula that has no result stands as `=`. */
  get grid(): GridRow[] {
    return byKey(this.#rows).flatMap(([number, row]) => {
      const width = Math.max(-1, ...row.cells.keys()) + 1
      const cells = Array.from({ length: width }, (_, column) => cellOf(this.#textOf(row.cells.get(column))))
      const filled = cells.slice(0, cells.findLastIndex(isFilled) + 1)
      return filled.length > 0 ? [{ number, cells: filled }] : []
    })
  }

  /** The last row that has anything in these columns, or a value in any. Formulas may have been filled down beside them. */
  lastRowOf(columns: number[]): number {
    const isUsed = ([column, cell]: [number, Element]): boolean =>
      cell.first('f') ? columns.includes(column) : this.#textOf(cell) !== ''
    return byKey(this.#rows).findLast(([, { cells }]) => [...cells].some(isUsed))?.[0] ?? 0
  }

  /** Undefined unless the cell holds a text. */
  textAt(row: number, column: number): string | undefined {
    const cell = this.#rows.get(row)?.cells.get(column)
    return /^(?:s|inlineStr)$/.test(cell?.attributes.t ?? '') ? this.#textOf(cell) : undefined
  }

  styleAt(row: number, column: number): number | undefined {
    const style = this.#rows.get(row)?.cells.get(column)?.attributes.s
    return style === undefined ? undefined : Number(style)
  }

  /** That of the cells which have none of their own. */
  styleOfColumn(column: number): number {
    const spans = this.root.first('cols')?.all('col') ?? []
    const span = spans.find(({ attributes: { min, max } }) => Number(min) <= column + 1 && column < Number(max))
    return Number(span?.attributes.style ?? 0)
  }

  /** Empties the cells below this row. Their styles stay, and so do the formulas that `keepsFormula` picks by column. */
  clearBelow(last: number, keepsFormula: (column: number) => boolean): void {
    for (const [number, { cells }] of this.#rows)
      for (const [column, cell] of number > last ? cells : []) {
        if (cell.first('f') && keepsFormula(column)) continue
        cells.set(column, this.#data.create('c', { s: cell.attributes.s }))
      }
    this.root.first('hyperlinks')?.remove(({ attributes: { ref = '' } }) => Number(/\d+/.exec(ref)) > last)
    this.root.remove((child) => child.name === 'hyperlinks' && !child.first('hyperlink'))
  }

  put(number: number, column: number, value: TypedCell, style: number): void {
    const create = this.#data.create.bind(this.#data)
    const row = this.#rows.get(number) ?? { element: create('row'), cells: new Map() }
    const cell = create('c', { s: style })
    if (typeof value !== 'string') cell.children.push(create('v', {}, [String(value.value)]))
    else if (value !== '') {
      cell.set({ t: 'inlineStr' })
      cell.children.push(create('is', {}, [create('t', { 'xml:space': 'preserve' }, [escaped(value)])]))
    }
    // A filter may have hidden the row that stood here.
    row.element.set({ hidden: undefined })
    row.cells.set(column, cell)
    this.#rows.set(number, row)
  }

  /** Puts the changes into the tree. */
  save(): void {
    const rows = byKey(this.#rows)
    this.#data.children = rows.map(([number, { element, cells }]) => {
      element.children = byKey(cells).map(([column, cell]) => cell.set({ r: addressOf(column, number) }))
      return element.set({ r: number, spans: undefined })
    })
    const lastColumn = rows.reduce((last, [, { cells }]) => Math.max(last, ...cells.keys()), 0)
    this.root.first('dimension')?.set({ ref: `A1:${addressOf(lastColumn, rows.at(-1)?.[0] ?? 1)}` })
  }

  /** Drops those of these rows that only have styles, as the rows that were replaced do. */
  dropEmptyRows(first: number, last: number): void {
    for (const [number, { cells }] of this.#rows)
      if (number >= first && number <= last && [...cells.values()].every(({ children }) => children.length === 0))
        this.#rows.delete(number)
  }

  #textOf(cell: Element | undefined): string {
    if (cell?.attributes.t === 'inlineStr') return textIn(cell.first('is'))
    const value = cell?.first('v')?.text ?? ''
    if (cell?.attributes.t === 's') return this.#sharedTexts[Number(value)] ?? ''
    return value || (cell?.first('f') ? '=' : '')
  }
}
