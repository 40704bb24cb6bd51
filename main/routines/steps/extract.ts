import type { Effect } from '#main/actions/definition'
import type { PageElement } from '#main/browser/element'
import { ActionError } from '#main/browser/errors'
import { isStandIn } from '#main/browser/in-page/match/wording'
import type { Value as ShownValue } from '#main/browser/in-page/read/values'
import { shownDocuments } from '#main/browser/locate'
import { wholeText } from '#main/browser/observation/lookups'
import type { Turn } from '#main/browser/turn'
import { listAt } from '#main/reading/find-list'
import { readList } from '#main/reading/read-list'
import { textOfValue, untilLoaded } from '#main/reading/read-value'
import { sentenceOf, stepsOfKind } from '#shared/model/steps'
import type { ExtractStep } from '#shared/model/steps/extract'
import { quote } from '#shared/text/quote'
import { extractCode } from '../export/playwright/reading.ts'
import { awaitFound, awaitTarget, GLANCE_MS, lookUntil, PATIENCE_MS, readingAction } from '../interpreter/looking.ts'
import { afterFindingRow } from '../interpreter/other-rows.ts'
import { assertRightPage } from '../interpreter/pages.ts'
import { Lost, type Proposal, type Stage } from '../interpreter/task.ts'
import { findList, findValue } from '../targets/readings.ts'
import { fillText, onlyNameIn } from '../templates.ts'
import { changed, type StepDefinition } from './definition.ts'

const LONGEST_TEXT = 2_000_000
/** How long a page gets to fill in a value that it had when the step was taught. */
const FILLING_MS = 15_000

function aboutStep(step: ExtractStep, { values }: Stage): Parameters<typeof readingAction>[0] {
  return { type: 'extract', sentence: fillText(sentenceOf(step), values), turnsPages: step.format === 'table' }
}

function note(
  { as }: ExtractStep,
  stage: Stage,
  read: { value: string | Record<string, string>[]; plain?: string; doubt?: string },
): void {
  stage.note({ type: 'extract', ...stage.place, name: as, row: stage.frame.items.join(' / ') || undefined, ...read })
}

/** A target that is no `value` or `list` is a control or a block that another step acts on. */
async function elementOf(turn: Turn, { target }: ExtractStep, { values }: Stage): Promise<PageElement | null> {
  const finding = target && (await awaitTarget(turn, target, values))
  if (finding && 'problem' in finding) throw new Lost(finding.problem)
  return finding?.element ?? null
}

/** A routine that asks whether the value is empty has a way to go on without it. */
function isTestedForEmpty({ as }: ExtractStep, { frame }: Stage): boolean {
  const tests = stepsOfKind(frame.procedure.steps, 'if').flatMap(({ condition }) => condition.tests)
  return tests.some((test) => test.comparison === 'is_empty' && onlyNameIn(test.field) === as)
}

async function shownValue(turn: Turn, step: ExtractStep, stage: Stage): Promise<Partial<ShownValue>> {
  const { target, part } = step
  if (part?.of === 'address') return {}
  if (target?.role !== 'value') {
    const element = await elementOf(turn, step, stage)
    return element
      ? turn.ask(element.document, 'valueAt', element.id)
      : { text: await wholeText(turn, null, { isPlain: true }) }
  }
  const look = (): ReturnType<typeof findValue> => findValue(turn, target, stage.values)
  const isFilled = (found: Awaited<ReturnType<typeof look>>): boolean => 'text' in found && !isStandIn(found.text)
  const first = await awaitFound(turn, look)
  if (isFilled(first)) return first
  // A page may draw the label first, and fill the value in later. A link needs no text.
  const mayBeEmpty = part?.of === 'link' || isTestedForEmpty(step, stage) || step.mayBeEmpty
  const patience = mayBeEmpty === undefined ? PATIENCE_MS : mayBeEmpty ? GLANCE_MS : FILLING_MS
  await lookUntil(turn, patience, async () => isFilled(await look()))
  const last = await awaitFound(turn, look)
  if (isFilled(last) || mayBeEmpty !== false) return last
  throw new Lost(
    `The page shows ${last.text ? quote(last.text) : 'nothing'} where it had a value when this was taught. If that can be right, tick "It may be empty" in this step.`,
  )
}

async function textReading(turn: Turn, step: ExtractStep, stage: Stage): Promise<Proposal> {
  const isBlock = step.target?.role !== 'value' && !step.part
  const element = isBlock ? await elementOf(turn, step, stage) : null
  const shown = isBlock ? undefined : await shownValue(turn, step, stage)
  async function perform(): Promise<string> {
    const value = shown ? textOfValue(turn, shown, step.part) : await wholeText(turn, element)
    if (value.length > LONGEST_TEXT)
      throw new ActionError(
        `That is more than the ${LONGEST_TEXT.toLocaleString('en')} characters that a text may have.`,
      )
    const plain = shown ? value : await wholeText(turn, element, { isPlain: true })
    note(step, stage, { value, plain: plain === value ? undefined : plain })
    return `It is ${quote(value)}.`
  }
  return { parsed: readingAction(aboutStep(step, stage), element ? { ref: element.ref } : {}, perform) }
}

async function tableReading(turn: Turn, step: ExtractStep, stage: Stage): Promise<Proposal> {
  const { target, next = null } = step
  const element = target?.role === 'list' ? null : await elementOf(turn, step, stage)
  const source = await awaitFound(turn, async () => {
    if (target?.role === 'list') return findList(turn, target, stage.values)
    const found = await listAt(turn, element)
    return found
      ? { ...found, values: {} }
      : { problem: `There is no table ${element ? `at ${element.label}` : 'on the page'}.` }
  })
  async function perform(): Promise<Effect> {
    const { rows, doubt, report } = await readList(turn, { ...source, next }, step)
    note(step, stage, { value: rows, doubt })
    return { report, wasSoAlready: true }
  }
  return { parsed: readingAction(aboutStep(step, stage), {}, perform) }
}

export const extract: StepDefinition<ExtractStep> = {
  rewrite: (step, { description }) => changed(step, ['target'], description),
  problems({ format, target, part, columns = [], next }) {
    const names = columns.map(({ as }) => as.toLowerCase())
    const twice = columns.find((_, at) => names.indexOf(names[at] ?? '') < at)
    return [
      ...(twice ? [`Two columns are named ${quote(twice.as)}.`] : []),
      ...(format === 'text' && (next ?? columns[0]) ? ['Only a table has columns and pages.'] : []),
      ...(format === 'text' && target?.role === 'list' ? ['Read a list as a table.'] : []),
      ...(format === 'table' && (part ?? target?.role === 'value') ? ['Read one value as a text.'] : []),
      ...(part?.of === 'link' && !target ? ['Point at the link.'] : []),
    ]
  },
  task: (step, stage) =>
    afterFindingRow(step, stage, {
      async next(turn) {
        for (const document of await shownDocuments(turn))
          if (!document.holder || step.target?.frames) await untilLoaded(turn, document)
        await assertRightPage(turn)
        return (step.format === 'table' ? tableReading : textReading)(turn, step, stage)
      },
      isStillToDo: () => true,
    }),
  after({ as }, { frame, findings: { extract: read } }) {
    const value = read && (read.plain ?? read.value)
    frame.scope.set(as, Array.isArray(value) ? value.map((fields) => ({ type: 'record', fields })) : value)
  },
  target: ({ target }) => (target?.role === 'value' || target?.role === 'list' ? undefined : target),
  hasEnded: ({ extract: read }) => read !== undefined,
  isTelling: () => true,
  playwright: extractCode,
}
