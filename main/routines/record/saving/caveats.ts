/** What a saved run will not do, in words for the operator. No model is needed for it. */

import { isPageTest } from '#shared/model/conditions'
import type { Description } from '#shared/model/descriptions'
import type { Caveat } from '#shared/model/saving'
import { allSteps, numberOfStep, type Step, stepsOfKind } from '#shared/model/steps'
import { quote } from '#shared/text/quote'
import { hasPlaceholder } from '#shared/text/templates'
import { actionSteps, textsOfStep } from '../../rewrite.ts'
import { isInMenu, rowKeyOf } from '../../targets/rows.ts'
import { namesIn, onlyNameIn } from '../../templates.ts'
import { labelOfRow, ReadList } from '../meaning/list-rows.ts'
import { changesSite } from '../meaning/rounds.ts'
import { enteredIn } from '../meaning/sources.ts'
import { type Wishes, wishesIn } from '../meaning/wishes.ts'
import type { CopiedInput } from './copied-texts.ts'
import type { RunDraft } from './run-draft.ts'

const MOST_NAMED = 3

type Trait =
  | 'changes'
  | 'downloads'
  | 'reads'
  | 'readsList'
  | 'siteMayFilter'
  | 'loops'
  | 'decides'
  | 'filters'
  | 'remembers'
  | 'writes'
  | 'tells'
  | 'files'
type Found = Caveat | false | undefined | ''

const shortfall = (text: string): Caveat => ({ text, isShortfall: true })
const remark = (text: string): Caveat => ({ text, isShortfall: false })

function listed(texts: string[]): string {
  const all = [...new Set(texts)]
  const more = all.length > MOST_NAMED ? [`${all.length - MOST_NAMED} more`] : []
  return new Intl.ListFormat('en').format([...all.slice(0, MOST_NAMED).map((text) => quote(text)), ...more])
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

/** The texts and the rows that are the same in every run, though the operator never asked for them. */
function fixedChoices({ procedure: { steps }, evidence }: RunDraft): string[] {
  const isInRecord = (target: Description): boolean =>
    !isInMenu(target) && (target.rowKind !== 'card' || target.hasNamesakes === true)
  const rows = actionSteps(steps).flatMap(({ target }) => (target && isInRecord(target) && rowKeyOf(target)) || [])
  return [...enteredIn(steps), ...rows].filter((text) => !hasPlaceholder(text) && !evidence.wasSaid(text))
}

/** The defaults of inputs that the agent chose. */
function chosenDefaults({ procedure, evidence }: RunDraft): string[] {
  const defaults = procedure.parameters.flatMap((each) =>
    each.type === 'file' || each.secret ? [] : (each.default ?? []),
  )
  return defaults.filter((text) => !evidence.wasSaid(text))
}

/** The rows that later steps name as they were on the day, though the list is read afresh. */
function fixedRows({ procedure, evidence }: RunDraft): string[] {
  const all = allSteps(procedure.steps)
  return all.flatMap((step, index) => {
    const rows = ReadList.of(step, evidence)?.rowsUsedBy(all.slice(index + 1)) ?? []
    return rows.map(labelOfRow)
  })
}

/** What the steps do, as far as a goal can ask for it. */
function traitsOf({ procedure: { steps }, evidence }: RunDraft): Record<Trait, boolean> {
  const all = allSteps(steps)
  const has = (...kinds: Step['kind'][]): boolean => all.some(({ kind }) => kinds.includes(kind))
  const list = all.find((step) => step.kind === 'extract' && step.format === 'table')
  const before = steps.slice(0, list ? steps.indexOf(list) : 0)
  return {
    changes: steps.some(changesSite),
    downloads: actionSteps(steps).some(({ expects }) => expects.download),
    reads: has('extract', 'read_pdf', 'script'),
    readsList: list !== undefined,
    siteMayFilter: Boolean(evidence.moveOf(list)?.url.includes('?')) || enteredIn(before).length > 0,
    loops: has('for_each'),
    decides: has('if'),
    filters: filtersIn(steps).some(({ where }) => where),
    remembers: filtersIn(steps).some(({ onlyNew }) => onlyNew),
    writes: has('write'),
    tells: has('tell'),
    files: has('keep_file'),
  }
}

const unmet = (words: string, text: string, isShortfall = true): Caveat => ({
  text: `The goal says ${quote(words)}, but ${text}`,
  isShortfall,
})

/** What it would repeat from the day of the run. Only the gravest is told. */
function ofTheDay(draft: RunDraft, { each, all }: Wishes, it: Record<Trait, boolean>, copies: CopiedInput[]): Found {
  const [rows, choices] = [fixedRows(draft), draft.isAgents ? fixedChoices(draft) : []]
  const defaults = draft.isAgents ? chosenDefaults(draft) : []
  if (rows.length > 0)
    return shortfall(
      `It acts on ${listed(rows)} every time, whatever its list holds then. Those were the rows of this run.`,
    )
  const every = !it.loops && (it.changes || it.downloads || !it.readsList) && (each ?? all)
  if (every && choices.length > 0)
    return unmet(every, `the routine goes through no list. It repeats ${listed(choices)}, as in this run.`)
  if (every && defaults.length + copies.length > 0)
    return unmet(every, 'the routine goes through no list. It does only the one that its inputs name.')
  if (choices.length > 0)
    return remark(`It uses ${listed(choices)} again in each run. The agent chose that, and no step reads it afresh.`)
  if (defaults.length > 0)
    return remark(`A run that is given no other input uses ${listed(defaults)}, which the agent chose in this run.`)
  return every && unmet(every, 'the routine goes through no list. It takes the same steps every time.', false)
}

function ofTheGoal(draft: RunDraft, copies: CopiedInput[]): Found[] {
  const wishes = wishesIn(draft.evidence.said, enteredIn(draft.procedure.steps))
  const { condition, filter, onlyNew, sheet, tell, fileNames, answer, batch, schedule } = wishes
  const it = traitsOf(draft)
  const acts = it.changes || it.downloads
  const unchecked = it.filters
    ? 'nothing is checked beyond the filter on its list.'
    : 'the routine checks no condition. It takes the same steps every time.'
  return [
    ofTheDay(draft, wishes, it, copies),
    condition && !it.decides && unmet(condition, unchecked, !it.filters || it.changes),
    filter &&
      it.readsList &&
      !(it.filters || it.decides) &&
      unmet(filter, 'no step filters its list. It takes every row that the site shows.', it.loops && !it.siteMayFilter),
    onlyNew && !it.remembers && unmet(onlyNew, 'the routine does not remember what it has done before.'),
    // The site's own export may be the workbook that is meant.
    sheet && !it.writes && unmet(sheet, 'no step writes a workbook or a CSV file.', it.reads || !acts),
    tell && !it.tells && unmet(tell, 'no step tells you anything.'),
    fileNames &&
      it.downloads &&
      !it.files &&
      unmet(fileNames, 'downloads keep the site’s names, and stay with their run.'),
    answer &&
      draft.hasAnswer &&
      !it.reads && {
        text: 'It reads nothing, so it will not give the answer that the agent gave.',
        isShortfall: !acts,
      },
    batch && remark('It does one row. To do each row of a file, run it as a batch.'),
    schedule && remark(`It runs when you start it. For ${quote(schedule)}, give it a schedule.`),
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

export function caveatsOf(draft: RunDraft, copies: CopiedInput[]): Caveat[] {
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
    ...ofTheGoal(draft, copies),
    ...copies.map(({ name, text }) =>
      remark(
        `The agent copied ${quote(text)} from a page, and no step reads it there. So each run needs the input ${quote(name)}, until you add a step that reads it.`,
      ),
    ),
    ...allSteps(steps).flatMap((step) => ofStep(step, numberOfStep(steps, step.id))),
  ]
  const byText = new Map(found.flatMap((each) => (each ? [[each.text, each] as const] : [])))
  return [...byText.values()].sort((a, b) => Number(b.isShortfall) - Number(a.isShortfall))
}
