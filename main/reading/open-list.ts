import { PageElement } from '#main/browser/element'
import { ActionError, Gone, unlessGone } from '#main/browser/errors'
import { saysLoading } from '#main/browser/in-page/match/wording'
import type { ListQuery, Sight, View, ViewedRow } from '#main/browser/in-page/read/view'
import { click } from '#main/browser/input/pointer'
import { searchableDocuments, shownDocuments } from '#main/browser/locate'
import { obstacleInWords } from '#main/browser/observation/observer'
import type { PageDocument } from '#main/browser/tabs/page-document'
import type { Turn } from '#main/browser/turn'
import { Words } from '#main/policy/words'
import { quote } from '#shared/text/quote'
import { untilLoaded } from './read-value.ts'

/** How long rows are waited for while a request is under way, and while the page only shows a spinner. */
const PENDING_MS = 30_000
const BUSY_MS = 6000
const BLANK_ROWS_MS = 1500
const LOOK_EVERY_MS = 60

/** A list, and the document in which it was found. */
export interface ListSource extends ListQuery {
  document: PageDocument
}

/** `rows` are all that are drawn, less those that only hold the place of one. */
export type Shown = Omit<View, 'kept'> & { hasPlaceholders: boolean }

const isBlank = ({ texts }: ViewedRow): boolean => Object.values(texts).every(saysLoading)

/** A list on a live page, which is followed as the page redraws it or loads another document in its place. */
export class OpenList {
  readonly #turn: Turn
  readonly #query: ListQuery
  #document: PageDocument
  #sight: Sight | undefined
  /** Those of the last look, which the page does not send again if they are still there. */
  #drawn: ViewedRow[] | undefined
  /** What the page complained of before anything was done to it. */
  #knownErrors: string[] = []

  constructor(turn: Turn, { document, ...query }: ListSource) {
    this.#turn = turn
    this.#document = document
    this.#query = query
  }

  get document(): PageDocument {
    return this.#document
  }

  /** The list was not there at the last look, and the page said that it has nothing to list. */
  get isEmptyPage(): boolean {
    return this.#sight?.isEmptyPage ?? false
  }

  /** Undefined when the list is not there. */
  async look(): Promise<Shown | undefined> {
    const earlier = this.#drawn
    this.#drawn = undefined
    const sight = await this.#sightOf(earlier !== undefined).catch(unlessGone)
    this.#sight = sight ?? undefined
    if (sight?.obstacle) throw new ActionError(`The site shows ${obstacleInWords(sight.obstacle)}.`)
    if (!sight || typeof sight.view === 'number') return undefined
    const { kept, ...view } = sight.view
    const drawn = (this.#drawn = kept > 0 ? [...(earlier ?? []), ...view.rows] : view.rows)
    const holdsPlace = (row: ViewedRow): boolean =>
      isBlank(row) && (row.index !== undefined || view.room.below || Object.keys(row.texts).length > 0)
    return { ...view, rows: drawn.filter((row) => !isBlank(row)), hasPlaceholders: drawn.some(holdsPlace) }
  }

  /**
   * Looks until the list is whole and as wanted. Otherwise it gives the last view, once the page has nothing under way
   * and `graceMs` have passed.
   */
  async waitFor(isWanted: (view: Shown, isPending: boolean) => boolean, graceMs: number): Promise<Shown | undefined> {
    const { clock } = this.#turn.workspace
    const start = clock.now()
    for (let quietSince = start; ; await this.#turn.pause(LOOK_EVERY_MS)) {
      const view = await this.look()
      const { isPending = true, isLoading = false } = this.#sight ?? {}
      if (view && view.busy !== 'over' && !view.hasPlaceholders && isWanted(view, isPending)) return view
      if (isPending || (isLoading && !view?.rows.length) || this.#turn.tab.traffic.destination) quietSince = clock.now()
      const patience = Math.max(graceMs, view?.busy ? BUSY_MS : view?.hasPlaceholders ? BLANK_ROWS_MS : 0)
      if (clock.now() - start > PENDING_MS + patience) throw new ActionError('The site did not send the rows in time.')
      if (quietSince + patience > clock.now() || isPending) continue
      if (view?.busy === 'over') throw new ActionError('The list is still loading.')
      return view
    }
  }

  /** From here on, what the page sets in motion is waited for. A document that has had an action goes on with that. */
  async watch(): Promise<void> {
    if (!this.#document.isTouched) await this.#turn.beginAction()
  }

  /** Resolves to whether it moved on. */
  async scroll(to: 'start' | 'onward'): Promise<boolean> {
    return (await this.#turn.tell(this.#document, 'scrollList', this.#query, to).catch(unlessGone)) ?? false
  }

  /** Presses the control that `pick` takes from a view, which may have been drawn anew since. Resolves to its name. */
  async press(view: Shown, pick: (view: Shown) => { id: number } | undefined): Promise<string> {
    const turn = this.#turn
    const pressIn = async (shown: Shown | undefined): Promise<string> => {
      const id = shown && pick(shown)?.id
      if (id === undefined) throw new ActionError('The control that turns its pages has gone.')
      const [control] = await Promise.all([PageElement.at(turn, { document: this.#document, id }), turn.beginAction()])
      if (new Words(control.facts.name).commandedStake)
        throw new ActionError(`It was not pressed: ${control.label} does more than turn a page.`)
      await click(turn, control)
      return control.label
    }
    const label = await pressIn(view).catch(async (error: unknown) => {
      if (!(error instanceof Gone)) throw error
      return pressIn(await this.look())
    })
    await turn.settle()
    return label
  }

  async begin(): Promise<void> {
    await untilLoaded(this.#turn, this.#document)
    this.#knownErrors = (await this.#turn.ask(this.#document, 'listTrouble', 'action')).errors
  }

  /** Throws if rows that have not come have failed to. Resolves to whether the site answered that there is no such page. */
  async assertNoTrouble(since: 'action' | 'load'): Promise<boolean> {
    const { statuses, errors } = await this.#turn.ask(this.#document, 'listTrouble', since)
    const error = errors.find((text) => since === 'load' || !this.#knownErrors.includes(text))
    const status = statuses.find((each) => each !== 404)
    const answer =
      status === 0
        ? 'did not answer'
        : status === 302
          ? 'sent the page elsewhere, perhaps to sign in,'
          : `answered with error ${status}`
    const causes = [
      status !== undefined && `The site ${answer} when it was asked for rows.`,
      error && `The page says: ${quote(this.#turn.workspace.redactor.text(error))}`,
    ].filter(Boolean)
    if (causes.length > 0) throw new ActionError(causes.join(' '))
    return statuses.length > 0
  }

  async #sightOf(goesOn: boolean): Promise<Sight> {
    const turn = this.#turn
    if (this.#document.isAlive) return turn.ask(this.#document, 'viewList', this.#query, goesOn)
    const { frameId, holder } = this.#document
    const isClosed = this.#query.list.inClosedRoot
    const all = isClosed
      ? await searchableDocuments(turn)
      : holder
        ? await shownDocuments(turn)
        : [await turn.document()]
    const same = all.filter((each) => each.frameId === frameId)
    let sight: Sight | undefined
    // A frame is another one when the page around it has been loaded again.
    for (const document of same.length > 0 ? same : all.toReversed()) {
      sight = await turn.ask(document, 'viewList', this.#query, false)
      if (same.length === 0 && typeof sight.view === 'number') continue
      this.#document = document
      document.isWatched = true
      break
    }
    if (!sight) throw new Gone()
    return sight
  }
}
