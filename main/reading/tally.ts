import { ActionError } from '#main/browser/errors'
import type { Extent } from '#main/browser/in-page/read/statements'
import type { ViewedRow } from '#main/browser/in-page/read/view'
import { repeatedAtStart } from './overlap.ts'

/** The heading of a column that tells records apart. */
const KEY = /^#$|\b(id|no|nr|num|number|ref|reference|key|order|invoice|ticket|e-?mail)\W*$/i
const ENOUGH_KEYS = 1000

const figure = (count: number): string => count.toLocaleString('en')
export const rowsInFigures = (count: number): string => `${figure(count)} ${count === 1 ? 'row' : 'rows'}`

/** Counts the rows that were read, and holds them against the count that the page states. */
export class Tally {
  count = 0
  #first: Extent | undefined
  #latest: Extent | undefined
  /** The rows that came at the start of a page just as they had at the end of the one before, by their numbers. */
  readonly #repeats = new Map<number, { hasSameId: boolean | undefined }>()
  /** The texts so far of each column that is headed like a key, for as long as no two are the same. */
  #keys: Map<string, Set<string>> | undefined

  get stated(): number | undefined {
    return this.#latest?.total
  }

  get expectsMore(): boolean {
    const { total = 0, page = 0, pages = 0 } = this.#latest ?? {}
    return this.count < total || page < pages
  }

  get isFull(): boolean {
    const { total, isRough } = this.#latest ?? {}
    return total !== undefined && !isRough && this.count - this.#repeats.size >= total
  }

  noteExtent(extent: Extent): void {
    if (extent.total !== undefined) this.#first ??= extent
    this.#latest = extent.total === undefined ? { ...this.#latest, ...extent } : extent
  }

  /** `before` are the rows that came last, if the site was asked for these by a request of their own. */
  add(rows: ViewedRow[], before: ViewedRow[] = []): void {
    const repeated = repeatedAtStart(before, rows)
    for (const [at, { id }] of rows.slice(0, repeated).entries())
      this.#repeats.set(this.count + at, {
        hasSameId: id === undefined ? undefined : id === before.at(at - repeated)?.id,
      })
    this.count += rows.length
    for (const { texts } of rows.slice(repeated)) {
      this.#keys ??= new Map(Object.keys(texts).flatMap((from) => (KEY.test(from) ? [[from, new Set()]] : [])))
      for (const [from, seen] of this.#keys) {
        const text = texts[from] ?? ''
        if (seen.has(text) || text === '') this.#keys.delete(from)
        else if (seen.size < ENOUGH_KEYS) seen.add(text)
      }
    }
  }

  /** The numbers of the rows that were seen twice. Throws unless the others are as many as the page says. */
  conclude(): { twice: Set<number>; isConfirmed: boolean } {
    const { count } = this
    const [first, latest] = [this.#first?.total, this.#latest?.total]
    const twice = this.#seenTwice()
    if (first === undefined || latest === undefined) return { twice, isConfirmed: false }
    // A record that is added ahead of the reader pushes a row onto the next page. What was read is then the list as it was.
    if (count - twice.size === latest || (twice.size > 0 && first <= latest && count - twice.size === first))
      return { twice, isConfirmed: true }
    if (this.#latest?.isRough && count - twice.size > latest) return { twice, isConfirmed: false }
    throw new ActionError(
      `The page says that the list has ${rowsInFigures(latest)}, and ${figure(count - twice.size)} could be read.`,
    )
  }

  /** A record that is removed from a page that has been read moves another onto it, unseen. */
  get hasShrunk(): boolean {
    const { total = 0, isRough } = this.#latest ?? {}
    // A rough count that is far below what was read is that of one page.
    return total < (this.#first?.total ?? 0) && (!isRough || this.count <= (this.#first?.total ?? 0))
  }

  #seenTwice(): Set<number> {
    const repeats = [...this.#repeats]
    const [first, latest] = [this.#first?.total, this.#latest?.total]
    const hasIds = repeats.some(([, { hasSameId }]) => hasSameId)
    if (repeats.length === 0 || (this.count === first && first === latest && !hasIds)) return new Set()
    if (this.count - repeats.length === first) return new Set(this.#repeats.keys())
    const hasKey = [...(this.#keys?.values() ?? [])].some(({ size }) => size > 2)
    return new Set(repeats.flatMap(([at, { hasSameId }]) => ((hasSameId ?? hasKey) ? at : [])))
  }
}
