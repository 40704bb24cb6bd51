import { showsText } from '#main/browser/observation/lookups'
import type { Turn } from '#main/browser/turn'
import { compare, Incomparable, periodNamedBy, readPeriod } from '#main/values/comparisons'
import {
  type Condition,
  conditionInWords,
  isPageTest,
  type PageTest,
  takesValue,
  type Test,
  type ValueTest,
} from '#shared/model/conditions'
import { quote } from '#shared/text/quote'
import { literal } from '../../export/playwright/expressions.ts'
import type { Recall } from '../../filing/recall.ts'
import { GLANCE_MS, lookUntil } from '../../interpreter/looking.ts'
import { lookThroughLists } from '../../interpreter/other-rows.ts'
import { assertRightPage } from '../../interpreter/pages.ts'
import type { Frame } from '../../interpreter/position.ts'
import { Lost, type Stage } from '../../interpreter/task.ts'
import { namesIn } from '../../templates.ts'
import { changed, type Exporting, type Rewriter } from '../definition.ts'
import { RowSearch } from './row-search.ts'

export function rewriteCondition(condition: Condition, { text, description }: Rewriter): Condition {
  const tests = condition.tests.map((test) =>
    isPageTest(test)
      ? changed(changed(test, ['value'], text), ['sample'], description)
      : changed(test, ['field', 'value'], text),
  )
  return { ...condition, tests }
}

function problemOfTest(test: Test): string | undefined {
  if (isPageTest(test)) return undefined
  const { field, comparison, value } = test
  if (namesIn(field + value).length === 0) return `"${field}" is plain text. Write a value's name as {{${field}}}.`
  if (!takesValue(test) || comparison === 'is') return undefined
  if (value.trim() === '') return `Say what to compare ${field} with.`
  const period = comparison === 'within' && namesIn(value).length === 0 && readPeriod(value, { now: new Date() })
  return period && 'problem' in period ? period.problem : undefined
}

export const problemsOfCondition = ({ tests }: Condition): string[] =>
  tests.flatMap((test) => problemOfTest(test) ?? [])

/** How each value that a condition watches compares with the last time. */
export type Changes = Map<Test, ReturnType<Recall['compare']>>

export const watchedBy = ({ tests }: Condition): ValueTest[] =>
  tests.flatMap((test) => (test.comparison === 'has_changed' ? test : []))

/** All of its watched values are looked at, also where an earlier test decides, or the next run would miss a change back. */
export async function watch(condition: Condition, { filing, place, frame }: Stage): Promise<(frame: Frame) => Changes> {
  const recalls = new Map<ValueTest, Recall>()
  for (const test of watchedBy(condition))
    recalls.set(test, await filing.recall({ kind: 'values', subject: test.field, stepId: place.stepId }, frame))
  return (at) =>
    new Map(Array.from(recalls, ([test, recall]) => [test, recall.compare(at.scope.evaluate(test.field), at)]))
}

/** `{{balance}} was "10", and is now "12".` Undefined if nothing has changed. */
export function changesInWords(changes: Changes): string[] | undefined {
  const sentences = [...changes].flatMap(([test, { hasChanged, was, memo }]) => {
    if (!hasChanged || isPageTest(test)) return []
    const now = quote(memo.value?.text ?? '')
    return `${test.field}${memo.label && ` (${memo.label})`} ${was === undefined ? 'is new' : `was ${quote(was)}`}, and is now ${now}.`
  })
  return sentences.length > 0 ? sentences : undefined
}

function testValues(test: ValueTest, { scope, clock }: Pick<Frame, 'scope' | 'clock'>, changes?: Changes): boolean {
  const { field, comparison, value } = test
  if (comparison === 'has_changed') return changes?.get(test)?.hasChanged ?? true
  try {
    return compare(scope.evaluate(field), comparison, takesValue(test) ? scope.evaluate(value) : '', clock)
  } catch (error) {
    throw error instanceof Incomparable ? new Lost(`${field} cannot be compared. ${error.message}`) : error
  }
}

/** For a condition that does not look at the page. */
export function valuesMatch(
  { match, tests }: Condition,
  frame: Pick<Frame, 'scope' | 'clock'>,
  changes?: Changes,
): boolean {
  const passes = (test: Test): boolean => !isPageTest(test) && testValues(test, frame, changes) !== (test.not ?? false)
  return match === 'any' ? tests.some(passes) : tests.every(passes)
}

async function testPage(test: PageTest, turn: Turn, frame: Frame): Promise<boolean> {
  const { comparison, value, sample } = test
  const text = frame.scope.fill(value)
  if (text.trim() === '') throw new Lost(`${value} is empty, so there is nothing to look for.`)
  const rows = comparison === 'row_exists' ? new RowSearch(test, text, frame) : undefined
  const look = (): Promise<boolean> => (rows ? rows.isOnPage(turn) : showsText(turn, text))
  if (await lookUntil(turn, GLANCE_MS, look)) return true
  // Anything is missing from a sign-in page or an error page. And a page that kept changing has not been seen at all.
  await assertRightPage(turn)
  if (await look()) return true
  if (!rows) return false
  // A grid may not have drawn the column either.
  const isAmong = async (texts: string[]): Promise<boolean> => (await look()) || (!sample && rows.isAmong(texts))
  if (await lookThroughLists(turn, sample, frame.scope.allTexts(), isAmong)) return true
  rows.assertNoDoubt()
  return false
}

/** The sample of each test that looks for a row. */
export const listsTestedBy = ({ tests }: Condition): PageTest['sample'][] =>
  tests.flatMap((test) => (test.comparison === 'row_exists' ? [test.sample] : []))

export async function holds(
  { match, tests }: Condition,
  turn: Turn,
  frame: Frame,
  changes?: Changes,
): Promise<boolean> {
  const deciding = match === 'any'
  for (const test of tests) {
    const isSo = isPageTest(test) ? await testPage(test, turn, frame) : testValues(test, frame, changes)
    if ((isSo !== (test.not ?? false)) === deciding) return deciding
  }
  return !deciding
}

/** `{{item.Stock}} ("9") is at least "10"`. */
export function conditionWithValues(condition: Condition, { scope }: Frame, changes: Changes): string {
  const tests = condition.tests.map((test) => {
    const value = scope.describe(test.value)
    if (isPageTest(test)) return { ...test, value }
    const shown = scope.describe(test.field)
    const change = changes.get(test)
    const before = change
      ? `, ${change.was === undefined ? 'read for the first time' : `was ${quote(change.was)}`}`
      : ''
    return { ...test, value, field: shown === test.field ? shown : `${test.field} (${quote(shown)}${before})` }
  })
  return conditionInWords({ ...condition, tests })
}

function testCode(test: Test, exporting: Exporting): string {
  const { write } = exporting
  if (isPageTest(test))
    return test.comparison === 'page_shows'
      ? `(await pageShows(page, ${write.text(test.value)}))`
      : exporting.refuse('looks for a row')
  const { field, comparison, value } = test
  if (comparison === 'has_changed') exporting.refuse('compares with an earlier run')
  const isOfDates =
    /^(after|before|within)$/.test(comparison) || namesIn(field + value).some((name) => write.isDate(name))
  const namesPeriod = periodNamedBy(value, { now: new Date() }) !== undefined
  if (namesPeriod || (isOfDates && comparison !== 'is_empty' && comparison !== 'contains'))
    exporting.refuse('compares dates')
  return `compares(${write.value(field)}, ${literal(comparison)}, ${write.value(value)})`
}

/** As a JavaScript expression. */
export function conditionCode({ match, tests }: Condition, exporting: Exporting): string {
  return tests
    .map((test) => `${test.not ? '!' : ''}${testCode(test, exporting)}`)
    .join(match === 'all' ? ' && ' : ' || ')
}
