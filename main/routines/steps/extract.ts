import { quote } from '#main/actions/wording'
import type { PageElement } from '#main/browser/element'
import { ActionError } from '#main/browser/errors'
import { wholeText } from '#main/browser/observation/lookups'
import type { Turn } from '#main/browser/turn'
import type { ExtractStep } from '#shared/model/steps/extract'
import { valueOfJson } from '#shared/model/values'
import { REDACTED } from '#shared/secrets'
import { amount } from '#shared/text/format'
import { literal } from '../export/playwright/expressions.ts'
import { Locators } from '../export/playwright/locators.ts'
import { awaitTarget, readingAction } from '../interpreter/looking.ts'
import { assertRightPage } from '../interpreter/pages.ts'
import { Lost, type Stage, type Task } from '../interpreter/task.ts'
import { tableAt } from '../targets/rows.ts'
import { mapStrings } from '../templates.ts'
import { changed, type StepDefinition } from './definition.ts'

const MOST_CHARACTERS = 2_000_000

function extractTask(step: ExtractStep, stage: Stage): Task {
  const { values, place, frame } = stage
  async function perform(turn: Turn, _: unknown, element: PageElement | null): Promise<string> {
    const read = step.format === 'table' ? await tableAt(turn, element) : await wholeText(turn, element)
    if (JSON.stringify(read).length > MOST_CHARACTERS)
      throw new ActionError(
        `That is more than the ${MOST_CHARACTERS.toLocaleString('en')} characters that a step may extract.`,
      )
    const { redactor } = turn.workspace
    // No later step may pass a secret on, or find it out by comparing.
    const value = mapStrings(read, (text) => {
      const redacted = redactor.text(text)
      return redacted.includes(REDACTED) ? redacted : text
    })
    const text = typeof value === 'string' ? await wholeText(turn, element, { isPlain: true }) : undefined
    const row = frame.items.join(' / ') || undefined
    stage.note({ type: 'extract', ...place, name: step.as, row, value, plain: text === value ? undefined : text })
    return typeof value === 'string'
      ? `It is ${quote(redactor.text(value))}.`
      : `It has ${amount(value.length, 'row')}.`
  }
  return {
    async next(turn) {
      await assertRightPage(turn)
      const finding = step.target && (await awaitTarget(turn, step.target, values))
      if (finding && 'problem' in finding) throw new Lost(finding.problem)
      return { parsed: readingAction(step, values, finding?.target ?? {}, perform) }
    },
    isStillToDo: () => true,
  }
}

export const extract: StepDefinition<ExtractStep> = {
  rewrite: (step, { description }) => changed(step, ['target'], description),
  task: extractTask,
  after({ as }, { frame, findings: { extract: read } }) {
    frame.scope.set(as, read && valueOfJson(read.plain ?? read.value))
  },
  target: ({ target }) => target,
  isTelling: () => true,

  playwright({ id, as, format, target }, { write }) {
    const locator = target ? new Locators(write).of(target) : 'page.locator("body")'
    return [`outputs.set(${literal(id)}, extracted(outcome, scopes, ${literal(as)}, await ${format}Of(${locator})))`]
  },
}
