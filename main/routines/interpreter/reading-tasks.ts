/** The steps that only read the page. Their actions are a routine's own, and no decider is offered them. */

import { z } from 'zod'
import { type ActionDefinition, defineAction } from '#main/actions/definition'
import type { ParsedAction } from '#main/actions/parse'
import { quote } from '#main/actions/wording'
import type { PageElement } from '#main/browser/element'
import { ActionError, unlessPageFails } from '#main/browser/errors'
import { showsText, wholeText } from '#main/browser/observation/lookups'
import type { Turn } from '#main/browser/turn'
import type { Target } from '#shared/model/actions'
import type { SimpleStep } from '#shared/model/routines'
import type { RunHappening } from '#shared/model/runs/events'
import { sentenceOf } from '#shared/text/step-sentence'
import { tableAt } from '../targets/rows.ts'
import { fillText } from '../templates.ts'
import { awaitTarget } from './action-task.ts'
import { lookUntil, PATIENCE_MS } from './looking.ts'
import { assertRightPage } from './pages.ts'
import { Lost, type Stage, type Task } from './task.ts'

const MOST_EXTRACTED_CHARACTERS = 2_000_000

type StepOf<Kind> = Extract<SimpleStep, { kind: Kind }>
type Extracted = Extract<RunHappening, { type: 'extract' }>['value']

function reading(
  step: SimpleStep,
  { values }: Stage,
  target: Target,
  perform: ActionDefinition['perform'],
): ParsedAction {
  const definition = defineAction({
    type: step.kind,
    description: '',
    fields: z.object({}),
    target: 'optional',
    changes: 'nothing',
    sentence: () => fillText(sentenceOf(step), values),
    perform,
  })
  return { definition, action: { type: step.kind, ...target }, target, isFlagged: false }
}

export function checkTask(step: StepOf<'check'>, stage: Stage): Task {
  const text = fillText(step.text, stage.values)
  async function check(turn: Turn): Promise<string> {
    if (await lookUntil(turn, PATIENCE_MS, async () => (await showsText(turn, text)) === step.shown)) return 'It holds.'
    throw new ActionError(`The page ${step.shown ? 'does not show' : 'shows'} ${quote(text)}.`)
  }
  return {
    async next(turn) {
      // A text is missing from any page but the right one. That it is there may well be meant of a sign-in page.
      if (!step.shown || !(await showsText(turn, text).catch(unlessPageFails))) await assertRightPage(turn)
      return { parsed: reading(step, stage, {}, check) }
    },
    isStillToDo: () => true,
  }
}

export function extractTask(step: StepOf<'extract'>, stage: Stage): Task {
  async function extract(turn: Turn, _: unknown, element: PageElement | null): Promise<string> {
    const value: Extracted = step.format === 'table' ? await tableAt(turn, element) : await wholeText(turn, element)
    if (JSON.stringify(value).length > MOST_EXTRACTED_CHARACTERS)
      throw new ActionError(
        `That is more than the ${MOST_EXTRACTED_CHARACTERS.toLocaleString('en')} characters that a step may extract.`,
      )
    stage.note({ type: 'extract', name: step.as, row: stage.values.row, value })
    return typeof value === 'string'
      ? `It is ${quote(turn.workspace.redactor.text(value))}.`
      : `It has ${value.length} rows.`
  }
  return {
    async next(turn) {
      await assertRightPage(turn)
      const finding = step.target && (await awaitTarget(turn, step.target, stage))
      if (finding && 'problem' in finding) throw new Lost(finding.problem)
      return { parsed: reading(step, stage, finding?.target ?? {}, extract) }
    },
    isStillToDo: () => true,
  }
}
