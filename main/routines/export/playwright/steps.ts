import { refuse } from '#shared/errors'
import { numberOfStep, sentenceOf, type Step } from '#shared/model/steps'
import type { ActionStep, Expectation } from '#shared/model/steps/action'
import { definitionOfStep } from '../../steps/registry.ts'
import { actionLines, targetOf } from './actions.ts'
import { block, type Expressions, literal } from './expressions.ts'

/** Where a list of steps stands. */
interface Context {
  write: Expressions
  /** Those of the whole routine. */
  all: Step[]
}

const isDialog = (step: Step): boolean => step.kind === 'action' && step.action.type === 'dialog'

/** Playwright must be waiting for an effect before the action that has it. */
function awaitingEffects(lines: string[], dialogs: ActionStep[], own: Expectation, write: Expressions): string[] {
  const has = (effect: keyof Expectation): boolean =>
    [own, ...dialogs.map(({ expects }) => expects)].some((each) => each[effect])
  const answers = dialogs.map(({ action: { accept, text } }) =>
    typeof text === 'string'
      ? `{ accept: ${accept === true}, text: ${write.text(text)} }`
      : `{ accept: ${accept === true} }`,
  )
  const around = (call: string, body: string[], end = ')'): string[] => block(`${call}, async () =>`, body, `}${end}`)
  const answered = answers.length > 0 ? around(`await answering(page, [${answers.join(', ')}]`, lines) : lines
  if (has('download')) return around('outcome.downloads.push(await downloading(page, downloadFolder', answered, '))')
  if (has('tab')) return around('page = await changingTab(page', answered)
  return has('leaves') ? around('await leaving(page', answered) : answered
}

function ownLines(step: Step, context: Context): string[] {
  return definitionOfStep(step).playwright(step, {
    ...context,
    linesOf: (steps, write = context.write) => stepsLines(steps, { ...context, write }),
    refuse: (why) =>
      refuse(
        `Step ${numberOfStep(context.all, step.id)} ${why}, which a script for Playwright cannot: ${sentenceOf(step)}.`,
      ),
  })
}

function dialogsFrom(steps: Step[], start: number): ActionStep[] {
  const step = steps[start]
  return step?.kind === 'action' && isDialog(step) ? [step, ...dialogsFrom(steps, start + 1)] : []
}

function stepsLines(steps: Step[], context: Context): string[] {
  const { write, all } = context
  return steps.flatMap((step, index) => {
    // The step before it has answered it, and for the routine's first, the opening of the start page has.
    if (isDialog(step) && (index > 0 || steps === all)) return []
    const number = `${numberOfStep(all, step.id)}.`
    const action = step.kind === 'action' && !isDialog(step) ? step : undefined
    // These have their effect by their nature, and wait for it themselves.
    const isMove = /^(?:navigate|open|back|tab)$/.test(action?.action.type ?? '')
    const own = action?.action.type === 'save_pdf' ? {} : (action?.expects ?? {})
    const expects = isMove ? { download: own.download } : own
    const dialogs = dialogsFrom(steps, isDialog(step) ? index : index + 1)
    const lines = awaitingEffects(isDialog(step) ? [] : ownLines(step, context), dialogs, expects, write)
    const mayBeMissing = action?.optional && targetOf(action, write)
    return [
      ...(steps === all ? [''] : []),
      `await step(${literal(`${number} ${step.name || sentenceOf(step)}`)})`,
      ...(mayBeMissing ? block(`if (await isThere(${mayBeMissing}))`, lines) : lines),
    ]
  })
}

/** The statements that open the start page and take the steps. */
export function procedureLines(url: string, steps: Step[], write: Expressions): string[] {
  const open = actionLines({ kind: 'action', id: 'start', action: { type: 'navigate', url }, expects: {} }, write)
  const greetings = dialogsFrom(steps, 0)
  const rest = stepsLines(steps, { write, all: steps })
  return ['await step("Open the start page")', ...awaitingEffects(open, greetings, {}, write), ...rest]
}
