/** What a saved run will not do, in words for the operator. No model is needed for it. */

import { isPageTest } from '#shared/model/conditions'
import type { Description } from '#shared/model/descriptions'
import type { Caveat } from '#shared/model/saving'
import { allSteps, numberOfStep, type Step, stepsOfKind } from '#shared/model/steps'
import { quote } from '#shared/text/quote'
import { actionSteps, textsOfStep } from '../../rewrite.ts'
import { isInMenu, rowKeyOf } from '../../targets/rows.ts'
import { namesIn, onlyNameIn } from '../../templates.ts'
import { labelOfRow, ReadList } from '../meaning/list-rows.ts'
import { changesSite } from '../meaning/rounds.ts'
import { enteredIn } from '../meaning/sources.ts'
import { wishesIn } from '../meaning/wishes.ts'
import type { RunDraft } from './run-draft.ts'

const MOST_NAMED = 3

type Found = Caveat | false | undefined | ''

const shortfall = (text: string): Caveat => ({ text, isShortfall: true })
const remark = (text: string): Caveat => ({ text, isShortfall: false })

function listed(texts: string[]): string {
  const all = [...new Set(texts)]
  const more = all.length > MOST_NAMED ? [`${all.length - MOST_NAMED} more`] : []
  return new Intl.ListFormat('en').format([...all.slice(0, MOST_NAMED).map(quote), ...more])
}

/** Those that take only some rows of their list. */
const filtersIn = (steps: Step[]): (Step & { kind: 'for_each' | 'write' })[] => [
  ...stepsOfKind(steps, 'for_each'),
  ...stepsOfKind(steps, 'write'),
]
const listOf = (step: ReturnType<typeof filtersIn>[number]): string | undefined => {
  const list = step.kind === 'write' ? step.rows : step.list
  return typeof list === 'string' ? onlyNameIn(list) : undefined
}

/** The texts and the rows that are the same in every run, though the operator never asked for them. An input's default is one. */
function fixedChoices({ procedure: { steps, parameters }, evidence }: RunDraft): string[] {
  const isInRecord = (target: Description): boolean =>
    !isInMenu(target) && (target.rowKind !== 'card' || target.hasNamesakes === true)
  const rows = actionSteps(steps).flatMap(({ target }) => (target && isInRecord(target) && rowKeyOf(target)) || [])
  const defaults = parameters.flatMap((each) => (each.type === 'file' || each.secret ? [] : (each.default ?? [])))
  return [...enteredIn(steps), ...rows, ...defaults].filter((text) => !text.includes('{{') && !evidence.wasSaid(text))
}

/** The rows that later steps name as they were on the day, though the list is read afresh. */
function fixedRows({ procedure, evidence }: RunDraft): string[] {
  const all = allSteps(procedure.steps)
  return all.flatMap((step, index) => {
    const rows = ReadList.of(step, evidence)?.rowsUsedBy(all.slice(index + 1)) ?? []
    return rows.map(labelOfRow)
  })
}

function ofTheGoal(draft: RunDraft): Found[] {
  const { procedure, evidence, hasAnswer, isAgents } = draft
  const { steps } = procedure
  const has = (...kinds: Step['kind'][]): boolean => allSteps(steps).some(({ kind }) => kinds.includes(kind))
  const wishes = wishesIn(evidence.said, enteredIn(steps))
  const asks = (words: string): string => `The goal says ${quote(words)}, but`
  const filters = filtersIn(steps)
  const changes = steps.some(changesSite)
  const downloads = actionSteps(steps).some(({ expects }) => expects.download)
  const reads = has('extract', 'read_pdf', 'script')
  const [rows, choices] = [fixedRows(draft), isAgents ? fixedChoices(draft) : []]
  const every = wishes.each ?? wishes.all
  const repeatsTheDay = every !== undefined && (changes || downloads) && !has('for_each') && choices.length > 0

  return [
    rows.length > 0 &&
      shortfall(
        `It acts on ${listed(rows)} every time, whatever its list holds then. Those were the rows of this run.`,
      ),
    rows.length === 0 &&
      repeatsTheDay &&
      shortfall(`${asks(every)} the routine goes through no list. It repeats ${listed(choices)}, as in this run.`),
    wishes.condition &&
      !has('if') &&
      !filters.some(({ where }) => where) &&
      shortfall(`${asks(wishes.condition)} the routine checks no condition. It takes the same steps every time.`),
    wishes.onlyNew &&
      !filters.some(({ onlyNew }) => onlyNew) &&
      shortfall(`${asks(wishes.onlyNew)} the routine does not remember what it has done before.`),
    wishes.sheet &&
      !has('write') && {
        ...shortfall(`${asks(wishes.sheet)} no step writes a workbook or a CSV file.`),
        isShortfall: reads || !(downloads || changes),
      },
    wishes.tell && !has('tell') && shortfall(`${asks(wishes.tell)} no step tells you anything.`),
    wishes.fileNames &&
      downloads &&
      !has('keep_file') &&
      shortfall(`${asks(wishes.fileNames)} downloads keep the site’s names, and stay with their run.`),
    hasAnswer &&
      wishes.answer &&
      !reads && {
        ...shortfall('It reads nothing, so it will not give the answer that the agent gave.'),
        isShortfall: !changes && !downloads,
      },

    wishes.condition &&
      !has('if') &&
      filters.some(({ where }) => where) && {
        ...shortfall(`${asks(wishes.condition)} nothing is checked beyond the filter on its list.`),
        isShortfall: changes,
      },
    wishes.filter &&
      has('for_each') &&
      !filters.some(({ where }) => where) &&
      remark(`${asks(wishes.filter)} the loop has no filter. It takes every row that the site shows.`),
    rows.length === 0 &&
      !repeatsTheDay &&
      choices.length > 0 &&
      remark(`It uses ${listed(choices)} again in each run. The agent chose that, and no step reads it afresh.`),
    wishes.batch && remark('It does one row. To do each row of a file, run it as a batch.'),
    wishes.schedule && remark(`It runs when you start it. For ${quote(wishes.schedule)}, give it a schedule.`),
  ]
}

function ofStep(step: Step, number: string | undefined): Found[] {
  const looksOnPage = step.kind === 'if' && step.condition.tests.some(isPageTest)
  const first = textsOfStep(step)
    .flatMap(namesIn)
    .find((name) => name.split('.')[1] === '1')
  const isInOwnFolder = (step.kind === 'write' || step.kind === 'keep_file') && !step.folder
  return [
    step.kind === 'person' && remark(`Step ${number} waits for you in every run.`),
    first && remark(`It takes the first row of ${quote(first.split('.')[0])}, whatever that holds.`),
    looksOnPage && remark(`Step ${number} decides by what the open page shows.`),
    isInOwnFolder && remark('Its files go into the routine’s own folder. You can choose another in its steps.'),
  ]
}

export function caveatsOf(draft: RunDraft): Caveat[] {
  const { steps } = draft.procedure
  const filtered = filtersIn(steps).flatMap((step) => (step.where && listOf(step)) || [])
  const worksOnItems = stepsOfKind(steps, 'for_each').some(
    (loop) => changesSite(loop) || allSteps(loop.steps).some(({ kind }) => kind === 'write'),
  )
  const found: Found[] = [
    !draft.hasSucceeded && remark('The run did not succeed, so the routine goes only as far as it got.'),
    ...draft.shortfalls.map(
      ({ text, unlessFiltered = '', mayBeAccount }) =>
        !filtered.includes(unlessFiltered) && { text, isShortfall: !(mayBeAccount && worksOnItems) },
    ),
    ...ofTheGoal(draft),
    ...allSteps(steps).flatMap((step) => ofStep(step, numberOfStep(steps, step.id))),
  ]
  const byText = new Map(found.flatMap((each) => (each ? [[each.text, each] as const] : [])))
  return [...byText.values()].sort((a, b) => Number(b.isShortfall) - Number(a.isShortfall))
}
