import type { Turn } from '#main/browser/turn'
import { MAX_ITEMS } from '#shared/model/routines'
import type { ForEachStep, PageRows } from '#shared/model/steps/for-each'
import { labelOfValue, typeOf, type Value } from '#shared/model/values'
import { clip } from '#shared/text/format'
import { findNamed } from '#shared/text/names'
import { block, literal } from '../export/playwright/expressions.ts'
import { Locators } from '../export/playwright/locators.ts'
import { problemsOfFilter, rewriteFilter, textsOfFilter } from '../filing/pick-items.ts'
import { GLANCE_MS, lookUntil } from '../interpreter/looking.ts'
import { assertRightPage } from '../interpreter/pages.ts'
import { Scope, unlessLost } from '../interpreter/scope.ts'
import { instantTask, Lost } from '../interpreter/task.ts'
import { rowsLike } from '../targets/rows.ts'
import { fillText, onlyNameIn, type Values } from '../templates.ts'
import { changed, type StepDefinition } from './definition.ts'

const LONGEST_LABEL = 80

async function rowsOnPage(turn: Turn, { sample, containing }: PageRows, values: Values): Promise<string[]> {
  await assertRightPage(turn)
  const rows = await lookUntil(turn, GLANCE_MS, async () => {
    const keys = await rowsLike(turn, sample, values, containing && fillText(containing, values))
    return keys.length > 0 && keys
  })
  return rows ?? []
}

function itemsOf(list: string, scope: Scope): Value[] {
  const value = scope.evaluate(list)
  if (Array.isArray(value)) return value
  throw new Lost(`${list} is a ${typeOf(value)}, and not a list.`)
}

/** No two are the same, since what is extracted for an item is given by its label. */
function labelsOf(items: Value[]): string[] {
  const counts = new Map<string, number>()
  return items.map((item, index) => {
    const label = clip(labelOfValue(item), LONGEST_LABEL) || `Item ${index + 1}`
    const count = (counts.get(label) ?? 0) + 1
    counts.set(label, count)
    return count === 1 ? label : `${label} (${count})`
  })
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

  task: ({ list }, stage) =>
    instantTask(async (turn) => {
      const { place, frame, progress } = stage
      if (progress.at(place).rows) return
      const rows =
        typeof list === 'string' ? labelsOf(itemsOf(list, frame.scope)) : await rowsOnPage(turn, list, stage.values)
      if (rows.length > MAX_ITEMS)
        throw new Lost(
          `The list has ${rows.length.toLocaleString('en')} items, and may have at most ${MAX_ITEMS.toLocaleString('en')}.`,
        )
      stage.note({ type: 'rows', ...place, url: turn.tab.url, rows })
    }),
  *runs({ list, as, steps }, flow) {
    const { frame, findings } = flow
    if (!findings.rows) return undefined
    const { rows, url } = findings.rows
    const items = typeof list === 'string' ? unlessLost(() => itemsOf(list, frame.scope)) : rows
    for (const [index, label] of rows.entries()) {
      const item = items?.[index]
      const scope = new Scope(item === undefined ? {} : { [as]: item }, frame.scope)
      const exit = yield* flow.run(steps, { scope, item: { index, count: rows.length, label, startsAt: url } })
      if (exit?.kind === 'stop') return exit
    }
    return undefined
  },
  page: ({ list }) => (typeof list === 'string' ? 'any' : 'expected'),
  isTelling: () => false,

  playwright({ list, as, steps }, exporting) {
    const { write } = exporting
    const items =
      typeof list === 'string' ? write.value(list) : new Locators(write).keysOfRows(list.sample, list.containing)
    const body = [
      'await step("For " + label)',
      'if (page.url() !== start) await page.goto(start)',
      ...exporting.linesOf(steps),
    ]
    return block(`await forEachItem(scopes, ${literal(as)}, ${items}, page.url(), async (label, start) =>`, body, '})')
  },
}
