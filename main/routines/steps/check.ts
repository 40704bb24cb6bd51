import { ActionError, unlessPageFails } from '#main/browser/errors'
import { showsText } from '#main/browser/observation/lookups'
import type { Turn } from '#main/browser/turn'
import { sentenceOf } from '#shared/model/steps'
import type { CheckStep } from '#shared/model/steps/check'
import { quote } from '#shared/text/quote'
import { lookUntil, PATIENCE_MS, readingAction } from '../interpreter/looking.ts'
import { assertRightPage } from '../interpreter/pages.ts'
import type { Stage, Task } from '../interpreter/task.ts'
import { fillText } from '../templates.ts'
import { changed, type StepDefinition } from './definition.ts'

function checkTask(step: CheckStep, { values }: Stage): Task {
  const text = fillText(step.text, values)
  async function perform(turn: Turn): Promise<string> {
    if (await lookUntil(turn, PATIENCE_MS, async () => (await showsText(turn, text)) === step.shown)) return 'It holds.'
    throw new ActionError(`The page ${step.shown ? 'does not show' : 'shows'} ${quote(text)}.`)
  }
  return {
    async next(turn) {
      // A text is missing from any page but the right one. That it is there may well be meant of a sign-in page.
      if (!step.shown || !(await showsText(turn, text).catch(unlessPageFails))) await assertRightPage(turn)
      return { parsed: readingAction({ type: 'check', sentence: fillText(sentenceOf(step), values) }, {}, perform) }
    },
    isStillToDo: () => true,
  }
}

export const check: StepDefinition<CheckStep> = {
  rewrite: (step, { text }) => changed(step, ['text'], text),
  task: checkTask,
  isTelling: () => true,
  onlyChecks: true,
  playwright: ({ text, shown }, { write }) => [
    `await checkText(page, ${write.text(text)}${shown ? '' : ', { shown: false }'})`,
  ],
}
