import { ActionError, Blocked } from '#main/browser/errors'
import type { ViewedColumn, ViewedRow } from '#main/browser/in-page/read/view'
import type { PageDocument } from '#main/browser/tabs/page-document'
import type { Turn } from '#main/browser/turn'
import { isCommandAddress } from '#main/writes/addresses'
import { type ListSource, OpenList, type Shown } from './open-list.ts'
import { beginsWith, readAlike, rowsAfter } from './overlap.ts'
import { rowsInFigures, Tally } from './tally.ts'

const MOST_ROWS = 1_000_000
/** How long a page that shows no sign of work gets to bring rows: when some are due, when some may be, and when none need be. */
const DUE_MS = 5000
const LIKELY_MS = 1500
const UNLIKELY_MS = 300
const NO_WAY_BACK = 'The list is on a later page, and has no way back to its first. Open it again.'

/** Hears of each stretch of rows once, while it is on show. Resolving to true ends the walk there. */
export type Visitor = (rows: ViewedRow[], columns: ViewedColumn[]) => Promise<boolean> | boolean

/** Where a list was left that shows no way back, so that its last rows are never taken for all of them. */
const leftOn = new WeakMap<PageDocument, { page: string; firstUrl: string | undefined }>()

const fingerprintOf = ({ rows }: Shown): string =>
  JSON.stringify([rows.length, rows[0]?.texts, rows[1]?.texts, rows.at(-1)?.texts])
const pageOf = ({ pager, extent }: Shown): number | undefined => pager.page ?? extent.page
const isVirtual = ({ room }: Shown): boolean => room.above || room.below
const hasLaterPages = (view: Shown): boolean =>
  (pageOf(view) ?? Infinity) < (view.extent.pages ?? view.pager.highest ?? 0)

/** A bare "Previous" may be a form's, or lead to another record. */
function backOf(view: Shown): Shown['pager']['back'] {
  const { pager, extent } = view
  return pager.back?.isSure || (extent.page ?? 1) > 1 || (extent.range?.[0] ?? 1) > 1 ? pager.back : undefined
}

/** How many pages `now` is after `before`, if the page says. More than one stands for any gap. */
function distance(before: Shown, now: Shown): number | undefined {
  const [from, to] = [pageOf(before), pageOf(now)]
  if (from !== undefined && to !== undefined) return to - from
  const [was, is] = [before.extent.range, now.extent.range]
  return was && is && (is[0] > was[1] + 1 ? 2 : Math.sign(is[0] - was[0]))
}

/** Goes through a list from its first row to its last, by scrolling and by its pager. Throws where it cannot. */
export class ListWalk {
  readonly tally = new Tally()
  pages = 1
  /** Why the list may go on, although nothing more could be had. */
  doubt: string | undefined
  readonly #turn: Turn
  readonly #list: OpenList
  readonly #visit: Visitor
  readonly #firstUrl: string | undefined
  readonly #seenPages = new Set<string>()
  #view: Shown | undefined
  #hasGrown = false
  #isStopped = false

  constructor(turn: Turn, source: ListSource, visit: Visitor) {
    const { url, traffic } = turn.tab
    this.#turn = turn
    this.#list = new OpenList(turn, source)
    this.#visit = visit
    this.#firstUrl = traffic.arrivedBy === 'post' || isCommandAddress(url) ? undefined : url
  }

  /** Resolves to false if the visitor has ended it. */
  async run({ onlyThisPage = false } = {}): Promise<boolean> {
    try {
      if (await this.#open(onlyThisPage)) await this.#walk(onlyThisPage)
      return !this.#isStopped
    } catch (error) {
      if (!(error instanceof ActionError)) throw error
      const { count, stated } = this.tally
      const cause = error instanceof Blocked ? 'A dialog opened.' : error.message
      const far = `${rowsInFigures(count)}${stated === undefined ? '' : ` of ${stated.toLocaleString('en')}`}`
      throw new ActionError(count > 0 ? `The list was not read to its end, but stopped after ${far}. ${cause}` : cause)
    }
  }

  /** Shows the list's first rows again, where that takes one step. */
  async putBack(): Promise<void> {
    const view = this.#view
    if (view && this.pages > 1 && view.pager.back?.isToFirst) await this.#list.press(view, ({ pager }) => pager.back)
    else if (this.pages > 1) await this.#reopen(this.#firstUrl)
    await this.#list.scroll('start')
  }

  async #reopen(url: string | undefined): Promise<boolean> {
    const turn = this.#turn
    if (url === undefined || url === turn.tab.url) return false
    await turn.beginAction()
    await turn.wait(turn.tab.navigate(url))
    await turn.settle()
    return true
  }

  /** Resolves to false for a list that is empty. */
  async #open(onlyThisPage: boolean): Promise<boolean> {
    const list = this.#list
    await list.begin()
    const first = await list.waitFor(({ rows }, isPending) => rows.length > 0 && !isPending, LIKELY_MS)
    if (!first?.rows.length) {
      await list.assertNoTrouble('load')
      if (!first && !list.isEmptyPage) throw new ActionError('The list is no longer on the page.')
      if (first?.busy) throw new ActionError('The list is still loading.')
      if (first && !first.saysEmpty) this.tally.noteExtent(first.extent)
      if (!first || !backOf(first) || onlyThisPage) return false
    }
    let view = await this.#fromTop(first)
    if (!onlyThisPage) view = await this.#toFirstPage(view)
    this.#seenPages.add(fingerprintOf(view))
    await this.#take(view, view.rows)
    return true
  }

  async #fromTop(view: Shown): Promise<Shown> {
    if (!view.room.above) return view
    await this.#list.scroll('start')
    await this.#turn.settle()
    return this.#present(await this.#list.waitFor(({ rows }, isPending) => rows.length > 0 && !isPending, LIKELY_MS))
  }

  async #toFirstPage(start: Shown): Promise<Shown> {
    let view = start
    for (const passed = new Set<string>(); backOf(view);) {
      const before = fingerprintOf(view)
      passed.add(before)
      await this.#list.press(view, ({ pager }) => pager.back)
      const earlier = await this.#list.waitFor(
        (now) => now.rows.length > 0 && (fingerprintOf(now) !== before || !now.pager.back),
        LIKELY_MS,
      )
      if (!earlier || fingerprintOf(earlier) === before) await this.#list.assertNoTrouble('action')
      view = await this.#fromTop(this.#present(earlier))
      if (passed.has(fingerprintOf(view))) break
    }
    if ((pageOf(view) ?? 1) > 1) throw new ActionError(NO_WAY_BACK)
    const left = leftOn.get(this.#list.document)
    if (left?.page !== fingerprintOf(view)) return view
    if (!(await this.#reopen(left.firstUrl))) throw new ActionError(NO_WAY_BACK)
    return this.#present(await this.#list.waitFor(({ rows }) => rows.length > 0, DUE_MS))
  }

  async #walk(onlyThisPage: boolean): Promise<void> {
    const { tally } = this
    for (
      let isAtBottom = false;
      this.#view && !this.#isStopped && (onlyThisPage || !tally.isFull || this.#view.pager.next?.adds);
    ) {
      const view = this.#view
      const { next, isAtEnd } = view.pager
      const isPaged = next
        ? next.isSure || tally.expectsMore || this.pages > 1
        : isAtEnd || view.pager.page !== undefined
      const isLastPage = view.extent.pages !== undefined && view.extent.page === view.extent.pages
      if (!isAtBottom && (view.room.below || (!onlyThisPage && (!isPaged || (!next && tally.expectsMore))))) {
        isAtBottom = !(await this.#scrollOn(view))
      } else if (onlyThisPage || !next || isLastPage || (!isPaged && tally.count === tally.stated)) {
        break
      } else if (!isPaged) {
        throw new ActionError(
          'Something beside it may lead to more rows. Point at it as the next page, or read only the page that is open.',
        )
      } else if (await this.#turnPage(view)) {
        isAtBottom = false
      } else {
        break
      }
    }
    if (onlyThisPage || this.#isStopped) return
    if (tally.hasShrunk) throw new ActionError('Rows were removed from it meanwhile, so others may have been missed.')
    const last = this.#view
    if (!last || tally.isFull) return
    if (hasLaterPages(last) || (last.pager.isUnmarked && tally.count !== tally.stated))
      throw new ActionError('It has more pages, and nothing led to them.')
    if (tally.count === last.extent.limit && tally.count !== tally.stated)
      throw new ActionError('The page says that it shows no more than those. Narrow the list down.')
    // A page is cut at a round number.
    if (last.pager.offersAll && this.pages === 1 && tally.count % 5 === 0)
      this.doubt = 'The page offers to show all rows, so these may be only some.'
  }

  /** Resolves to whether that has brought rows. */
  async #scrollOn(before: Shown): Promise<boolean> {
    const list = this.#list
    const freshIn = ({ rows }: Shown): ViewedRow[] => rowsAfter(before.rows, rows) ?? []
    // A grid may draw a row's number before the rest of it has come.
    const isFilled = (view: Shown): boolean =>
      freshIn(view).length > 0 &&
      freshIn(view).every(({ texts }) => Object.keys(texts).length * 2 > view.columns.length)
    await list.watch()
    for (let isScrollable = this.#hasGrown; ;) {
      const hasMoved = await list.scroll('onward')
      isScrollable ||= hasMoved
      let view = await list.look()
      if (!view || view.busy === 'over' || view.hasPlaceholders || !isFilled(view)) {
        await this.#turn.settle()
        const { expectsMore } = this.tally
        const grace = hasMoved
          ? 0
          : expectsMore && isScrollable
            ? DUE_MS
            : expectsMore || this.#hasGrown
              ? LIKELY_MS
              : UNLIKELY_MS
        view = await list.waitFor(
          (now, isPending) =>
            isFilled(now) ||
            (!isPending && (freshIn(now).length > 0 || (hasMoved && !!rowsAfter(before.rows, now.rows)))),
          grace,
        )
      }
      const now = this.#present(view)
      const fresh = rowsAfter(before.rows, now.rows)
      if (!fresh?.length || now.hasPlaceholders) await this.#noteEnd(now, { isOver: !hasMoved })
      if (!fresh) throw new ActionError('Its rows changed while it was scrolled.')
      if (fresh.length > 0) {
        const isAppended = now.rows.length === before.rows.length + fresh.length && !before.room.below
        this.#hasGrown ||= isAppended
        await this.#take(now, fresh, isAppended ? before.rows : [])
        return true
      }
      this.#view = now
      if (!hasMoved) return false
    }
  }

  /** Resolves to whether that has brought rows. */
  async #turnPage(before: Shown): Promise<boolean> {
    const list = this.#list
    const addedIn = ({ rows }: Shown): ViewedRow[] | undefined => {
      if (rows.length > before.rows.length && beginsWith(rows, before.rows)) return rows.slice(before.rows.length)
      return before.pager.next?.adds && isVirtual(before) ? rowsAfter(before.rows, rows) : undefined
    }
    const isOtherPage = (now: Shown, isPending: boolean): boolean => {
      const isAlike = now.rows.length === before.rows.length && beginsWith(now.rows, before.rows)
      // A page that reads like the one before is another only if the count of rows says so, or all its rows are alike.
      const isUniform = now.rows.length > 1 && now.rows.every((row) => readAlike(row, now.rows[0]))
      const isCounted = now.extent.range?.[0] !== before.extent.range?.[0] || (isUniform && distance(before, now) === 1)
      return now.rows.length > 0 && distance(before, now) !== 0 && (!isAlike || (isCounted && !isPending))
    }
    const label = await list.press(before, ({ pager }) => pager.next)
    const grace = this.tally.expectsMore || hasLaterPages(before) ? DUE_MS : LIKELY_MS
    const view = await list.waitFor(
      (now, isPending) => (addedIn(now)?.length ?? Number(isOtherPage(now, isPending))) > 0,
      grace,
    )
    const added = view && addedIn(view)
    if (view && added?.length) return this.#take(view, added, before.rows).then(() => true)
    if (!view || added || !isOtherPage(view, false)) {
      await this.#noteEnd(view, { isOver: true })
      if (!view && !list.isEmptyPage) throw new ActionError(`After ${label}, the page no longer has the list.`)
      if (view?.rows.length ? view.pager.next && !view.room.below : view && !view.saysEmpty)
        this.doubt = `Pressing ${label} brought no more rows, and nothing shows that they were the last.`
      if (view?.rows.length) this.#view = view
      return view !== undefined && added !== undefined && view.room.below
    }
    const page = await this.#fromTop(view)
    const pagesOn = distance(before, page)
    if (pagesOn !== undefined && pagesOn > 1) throw new ActionError(`Pressing ${label} passed over a page.`)
    if (pagesOn === undefined ? this.#seenPages.has(fingerprintOf(page)) : pagesOn < 0) {
      // Some pagers go round to the first page. So does a site that has lost its place in the list.
      this.doubt = `Pressing ${label} led back to rows that had been read, and nothing shows that there were no others.`
      return false
    }
    this.pages++
    this.#seenPages.add(fingerprintOf(page))
    if (pagesOn === undefined && !backOf(page))
      leftOn.set(list.document, { page: fingerprintOf(page), firstUrl: this.#firstUrl })
    await this.#take(page, page.rows, before.rows)
    return true
  }

  /** No rows have come. That is the list's end, unless something has failed. */
  async #noteEnd(view: Shown | undefined, { isOver }: { isOver: boolean }): Promise<void> {
    const wasNotFound = await this.#list.assertNoTrouble('action')
    if (isOver && wasNotFound) this.doubt = 'The site answered "not found" when it was asked for more rows.'
    else if (isOver && view?.busy) this.doubt = 'The page still shows that it is loading more rows.'
  }

  #present(view: Shown | undefined): Shown {
    if (!view) throw new ActionError('The list is no longer on the page.')
    return view
  }

  async #take(view: Shown, rows: ViewedRow[], before?: ViewedRow[]): Promise<void> {
    this.#view = view
    this.doubt = undefined
    this.tally.noteExtent(view.extent)
    this.tally.add(rows, before)
    if (this.tally.count > MOST_ROWS) throw new ActionError(`A list may have at most ${rowsInFigures(MOST_ROWS)}.`)
    this.#isStopped = await this.#visit(rows, view.columns)
  }
}
