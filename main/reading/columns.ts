import { ActionError } from '#main/browser/errors'
import type { ViewedColumn, ViewedRow } from '#main/browser/in-page/read/view'
import type { Column } from '#shared/model/readings'
import { partOf } from '#shared/text/parts'
import { quote } from '#shared/text/quote'

const fold = (heading: string): string => heading.toLowerCase().replace(/[\s:*]+/g, '')

/** The columns that a list has shown so far, and those of them that a step keeps. */
export class ListColumns {
  readonly #wanted: Column[] | undefined
  readonly #seen = new Map<string, ViewedColumn & { filled: number }>()
  #rows = 0

  /** Without `wanted`, it keeps all that have a heading or a text. */
  constructor(wanted?: Column[]) {
    this.#wanted = wanted
  }

  /** Each row with the texts that are kept: by their names if those are known, and until then by their columns. */
  take(rows: ViewedRow[], columns: ViewedColumn[]): Record<string, string>[] {
    for (const column of columns) {
      const { filled = 0, isSpare = true } = this.#seen.get(column.from) ?? {}
      const more = rows.filter(({ texts }) => Object.hasOwn(texts, column.from)).length
      this.#seen.set(column.from, { ...column, isSpare: isSpare ? column.isSpare : undefined, filled: filled + more })
    }
    this.#rows += rows.length
    if (!this.#wanted) return rows.map(({ texts }) => texts)
    // A table shows all its columns at once, so there is no need to read on before saying that one is missing.
    if (columns.some(({ isHeaded }) => isHeaded)) this.#assertPresent()
    const sources = this.#wanted.map((column) => ({ ...column, from: this.#find(column.from) ?? column.from }))
    return rows.map(({ texts, links = {} }) =>
      Object.fromEntries(
        sources.map(({ from, as, part }) => {
          const whole = textAt(part && part.of !== 'text' ? links : texts, from)
          const text = part && whole ? partOf(whole, part) : whole
          if (text === undefined)
            throw new ActionError(`${quote(whole)} does not have the part that the column ${quote(as)} keeps.`)
          return [as, text]
        }),
      ),
    )
  }

  /** Gives every row the same columns, in the same order. It changes `rows`, so as not to hold them twice. */
  finish(rows: Record<string, string>[]): void {
    if (this.#wanted) return this.#assertPresent()
    const { kept } = this
    const isNamed = kept.every(({ from, as }) => from === as)
    const isInShape = (columns: string[]): boolean =>
      isNamed && columns.length === kept.length && kept.every(({ from }, at) => columns[at] === from)
    for (const [at, row] of rows.entries())
      if (!isInShape(Object.keys(row)))
        rows[at] = Object.fromEntries(kept.map(({ from, as }) => [as, textAt(row, from)]))
  }

  get kept(): Column[] {
    if (this.#wanted) return this.#wanted
    const names = new Set<string>()
    return [...this.#seen.values()]
      .filter(({ isHeaded, isSpare, filled }) => isHeaded || (filled > 0 && !isSpare))
      .map(({ from, name, isHeaded, filled }) => {
        let as = name.slice(0, 190)
        for (let number = 2; names.has(as); number++) as = `${name.slice(0, 190)} ${number}`
        names.add(as)
        return { from, as, ...(!isHeaded && filled < this.#rows && { optional: true }) }
      })
  }

  #find(from: string): string | undefined {
    const all = [...this.#seen.values()]
    const found =
      this.#seen.get(from) ?? all.find((each) => [each.from, each.name].some((name) => fold(name) === fold(from)))
    return found?.from
  }

  #assertPresent(): void {
    const missing = this.#wanted?.find(({ from, optional }) => !optional && this.#find(from) === undefined)
    if (!missing || this.#rows === 0) return
    const isTable = [...this.#seen.values()].some(({ isHeaded }) => isHeaded)
    const names = [...this.#seen.values()].map(({ name }) => quote(name)).join(', ')
    throw new ActionError(`The list has no column ${quote(isTable ? missing.from : missing.as)}. It has ${names}.`)
  }
}

const textAt = (texts: Record<string, string>, from: string): string =>
  Object.hasOwn(texts, from) ? (texts[from] ?? '') : ''
