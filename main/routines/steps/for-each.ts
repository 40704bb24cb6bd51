import type { Turn } from '#main/browser/turn'
import { periodNamedBy } from '#main/values/comparisons'
import { MAX_ITEMS } from '#shared/model/routines'
import type { ForEachStep, PageRows } from '#shared/model/steps/for-each'
import { typeOf, type Value } from '#shared/model/values'
import { findNamed } from '#shared/text/names'
import { quote } from '#shared/text/quote'
import { block, literal } from '../export/playwright/expressions.ts'
import { Locators } from '../export/playwright/locators.ts'
import {
  labelsOf,
  memosByItem,
  pickItems,
  problemsOfFilter,
  rewriteFilter,
  textsOfFilter,
  usesMemory,
} from '../filing/pick-items.ts'
import { GLANCE_MS, lookUntil } from '../interpreter/looking.ts'
import { allRowsLike, taskOverLists } from '../interpreter/other-rows.ts'
import { assertRightPage } from '../interpreter/pages.ts'
import { Scope, unlessLost } from '../interpreter/scope.ts'
import { Lost, type Stage } from '../interpreter/task.ts'
import { type PageRow, rowsLike } from '../targets/rows.ts'
import { fillText, onlyNameIn } from '../templates.ts'
import { changed, type StepDefinition } from './definition.ts'
import { rowsHolding } from './for-each/rows-holding.ts'
import { conditionCode } from './if/conditions.ts'

/** The keys of the rows that it means, and how many the list has. */
async function rowsOnPage(turn: Turn, { sample, containing }: PageRows, stage: Stage): Promise<[string[], number]> {
  await assertRightPage(turn)
  const meantAmong = (rows: PageRow[]): PageRow[] =>
    containing ? rowsHolding(rows, fillText(containing, stage.values), stage.frame.clock) : rows
  let shown: PageRow[] = []
  await lookUntil(
    turn,
    GLANCE_MS,
    async () => meantAmong((shown = await rowsLike(turn, sample, stage.values))).length > 0,
  )
  const all = await allRowsLike(turn, sample, stage.values, shown)
  return [meantAmong(all).map(({ key }) => key), all.length]
}

function itemsOf(list: string, scope: Scope): Value[] {
  const value = scope.evaluate(list)
  if (Array.isArray(value)) return value
  throw new Lost(`${list} is a ${typeOf(value)}, and not a list.`)
}

/** The labels of the items that pass its filters. */
async function chosenItems(step: ForEachStep, turn: Turn, stage: Stage): Promise<string[]> {
  const { list } = step
  if (typeof list === 'string') {
    const items = itemsOf(list, stage.frame.scope)
    const labels = labelsOf(items)
    return (await pickItems(step, items, stage)).map((index) => labels[index] ?? '')
  }
  const [keys, total] = await rowsOnPage(turn, list, stage)
  const filter = list.containing && `the row holds ${quote(fillText(list.containing, stage.values))}`
  return (await pickItems(step, keys, stage, filter ? { total, filter } : undefined)).map((index) => keys[index] ?? '')
}

export const forEach: StepDefinition<ForEachStep> = {
  rewrite(given, rewriter) {
    const { text, description } = rewriter
    const step = rewriteFilter(given, rewriter)
    const { list } = step
    if (typeof list === 'string') return { ...step, list: text?.(list) ?? list }
    return { ...step, list: changed(changed(list, ['sample'], description), ['containing'], text) }
  },
  textsOfItem: textsOfFilter,
  problems: ({ list, as, steps, ...filter }, { parameters }) => [
    ...problemsOfFilter({ ...filter, as }),
    ...(typeof list === 'string' && !onlyNameIn(list) ? ['Name one list, as in {{orders}}.'] : []),
    ...(findNamed(parameters, as) ? [`"${as}" is an input. Give the item another name.`] : []),
    ...(steps.length === 0 ? ['It has no steps.'] : []),
  ],

  task: (step, stage) =>
    taskOverLists(
      typeof step.list === 'string' || stage.progress.at(stage.place).rows ? [] : [step.list.sample],
      stage,
      async (turn) => {
        const { place, progress } = stage
        if (progress.at(place).rows) return
        const rows = await chosenItems(step, turn, stage)
        if (rows.length > MAX_ITEMS)
          throw new Lost(
            `The list has ${rows.length.toLocaleString('en')} items, and may have at most ${MAX_ITEMS.toLocaleString('en')}.`,
          )
        stage.note({ type: 'rows', ...place, url: turn.tab.url, rows })
      },
    ),
  *runs({ list, as, steps }, flow) {
    const { frame, findings } = flow
    if (!findings.rows) return undefined
    const { rows, url } = findings.rows
    const items = typeof list === 'string' ? (unlessLost(() => itemsOf(list, frame.scope)) ?? []) : undefined
    const memos = memosByItem(findings.picked, frame)
    frame.deferred.note(memos.get(undefined) ?? [])
    for (const [index, label] of rows.entries()) {
      const inList = findings.picked?.indexes[index] ?? index
      const item = items ? items[inList] : label
      const scope = new Scope(item === undefined ? {} : { [as]: item }, frame.scope)
      const own = memos.get(inList) ?? []
      const newItem = own.find(({ value }) => !value) ?? frame.newItem
      frame.deferred.beginItem()
      const exit = yield* flow.run(steps, { scope, newItem, item: { index, count: rows.length, label, startsAt: url } })
      // An item that a step has skipped is looked at again the next time.
      if (!exit || (exit.kind === 'stop' && exit.isItemDone)) frame.deferred.note(own)
      frame.deferred.endItem()
      // The item of a for each around this one may have more to do.
      if (exit?.kind === 'stop') return { ...exit, isItemDone: undefined }
    }
    return undefined
  },
  page: ({ list }) => (typeof list === 'string' ? 'any' : 'expected'),
  // The step that read a named list has said whether that is whole.
  isTelling: ({ list }) => (typeof list === 'string' ? undefined : false),
  needsThisComputer: (step) => usesMemory(step) && 'remembers its items',

  playwright({ list, as, steps, where, onlyNew }, exporting) {
    const { write } = exporting
    if (onlyNew) exporting.refuse('takes only new items')
    if (typeof list !== 'string' && periodNamedBy(list.containing ?? '', { now: new Date() }))
      exporting.refuse('compares dates')
    const items =
      typeof list === 'string' ? write.value(list) : new Locators(write).keysOfRows(list.sample, list.containing)
    const body = [
      ...(where ? [`if (!(${conditionCode(where, exporting)})) return`] : []),
      'await step("For " + label)',
      'if (page.url() !== start) await page.goto(start)',
      ...exporting.linesOf(steps),
    ]
    return block(`await forEachItem(scopes, ${literal(as)}, ${items}, page.url(), async (label, start) =>`, body, '})')
  },
}
