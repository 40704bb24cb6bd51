/** Which rows of a list that was read the later steps are about. */

import type { Condition } from '#shared/model/conditions'
import type { Step } from '#shared/model/steps'
import { decoded } from '#shared/text/address'
import { textsOfStep } from '../../rewrite.ts'
import type { Evidence, ListRow } from './evidence.ts'
import { isDistinctive, type Source, uses } from './sources.ts'

export const sourcesIn = (row: ListRow, name: string): Source[] =>
  Object.entries(row).map(([column, text]) => ({ reference: `${name}.${column}`, text }))

export const labelOfRow = (row: ListRow): string => Object.values(row).find(Boolean) ?? ''

/** A list that a step has read, with the rows that it had then. */
export class ReadList {
  readonly name: string
  readonly rows: ListRow[]
  readonly columns: string[]
  /** The cells that no other row has in their column, longest first. */
  readonly #keys: { row: ListRow; text: string; folded: string }[]
  readonly #evidence: Evidence

  static of(step: Step | undefined, evidence: Evidence): ReadList | undefined {
    if (step?.kind !== 'extract') return undefined
    const rows = evidence.rowsReadBy(step)
    return rows && new ReadList(step.as, rows, evidence)
  }

  private constructor(name: string, rows: ListRow[], evidence: Evidence) {
    this.name = name
    this.rows = rows
    this.columns = [...new Set(rows.flatMap(Object.keys))]
    this.#evidence = evidence
    this.#keys = this.columns
      .flatMap((column, index) => {
        const holders = new Map<string, ListRow | null>()
        for (const row of rows) holders.set(row[column] ?? '', holders.has(row[column] ?? '') ? null : row)
        return [...holders].flatMap(([text, row]) =>
          row && (isDistinctive(text) || (index === 0 && text)) ? { row, text, folded: text.toLowerCase() } : [],
        )
      })
      .sort((a, b) => b.text.length - a.text.length)
  }

  /** The row that a step names, in words that are not the operator's own. */
  rowUsedBy(step: Step): ListRow | undefined {
    const texts = textsOfStep(step).flatMap((text) => [text, decoded(text.replaceAll('+', ' '))])
    const haystack = texts.join('\n').toLowerCase()
    return this.#keys.find(
      ({ text, folded }) =>
        haystack.includes(folded) && !this.#evidence.wasSaid(text) && uses(step, { reference: 'row', text }),
    )?.row
  }

  rowsUsedBy(steps: Step[]): ListRow[] {
    return [...new Set(steps.map((step) => this.rowUsedBy(step)).filter((row) => row !== undefined))]
  }

  usesRow(step: Step, row: ListRow): boolean {
    return sourcesIn(row, 'row').some((source) => !this.#evidence.wasSaid(source.text) && uses(step, source))
  }

  /** The one row that the operator has named, if there is just one. */
  get rowSaid(): ListRow | undefined {
    const said = this.#keys.filter(({ text }) => isDistinctive(text) && this.#evidence.wasSaid(text))
    return said.every(({ row }) => row === said[0]?.row) ? said[0]?.row : undefined
  }

  /** "Stock is 0", if just these rows have that, and the operator spoke of that value or its column, and of no other. */
  filterFor(chosen: ListRow[], item: string): Condition | undefined {
    const [first] = chosen
    const telling = this.columns
      .map((column) => ({ column, value: first?.[column] ?? '' }))
      .filter(
        ({ column, value }) => value && this.rows.every((row) => (row[column] === value) === chosen.includes(row)),
      )
    const byValue = telling.filter(({ value }) => this.#evidence.wasSaid(value))
    // One row, or a figure such as 3, may as well be all that was "below 5" on the day.
    const byColumn = telling.filter(
      ({ column, value }) => chosen.length > 1 && !/[1-9]/.test(value) && this.#evidence.wasSaid(column),
    )
    const [test, another] = byValue.length > 0 ? byValue : byColumn
    if (!test || another) return undefined
    return { match: 'all', tests: [{ field: `{{${item}.${test.column}}}`, comparison: 'is', value: test.value }] }
  }
}
