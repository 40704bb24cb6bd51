import type { ActionStep, Expectation, RepeatStep, ScriptStep, SignInStep, Step } from '#shared/model/routines'
import { sentenceOf } from '#shared/text/step-sentence'
import { earlierSteps } from '../../rewrite.ts'
import { actionLines, targetOf } from './actions.ts'
import { type Expressions, literal, variablePrefix } from './expressions.ts'
import { Locators } from './locators.ts'

/** Where a step stands. */
interface Context {
  write: Expressions
  /** What its number starts with. */
  prefix: string
  isInRepeat: boolean
  /** Those of the whole routine. */
  all: Step[]
}

export const indented = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`)

const block = (head: string, body: string[], tail = '}'): string[] => [`${head} {`, ...indented(body), tail]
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

function signInLines({ credential, steps, landsOn }: SignInStep, context: Context): string[] {
  const write = context.write.inSignIn(credential)
  const [first] = steps
  if (!first) {
    const prefix = variablePrefix(credential)
    for (const field of ['username', 'password', 'totp']) write.secret(prefix, field)
    const landing = landsOn && write.address(landsOn)
    return [
      `await fillSignInForm(page, ${literal(prefix)})`,
      ...(landing ? [`if (page.url() !== ${landing}) await page.goto(${landing})`] : []),
    ]
  }
  const lines = [...stepsLines(steps, { ...context, write }), 'await signedIn(page)']
  const entrance = targetOf(first, write)
  return entrance ? block(`if (await isThere(${entrance}))`, lines) : lines
}

function repeatLines({ sample, containing, steps }: RepeatStep, context: Context): string[] {
  const keys = new Locators(context.write).keysOfRows(sample, containing)
  const body = [
    'await step("The row for " + row)',
    'if (page.url() !== list) await page.goto(list)',
    ...stepsLines(steps, { ...context, isInRepeat: true }),
  ]
  return ['{', ...indented(['const list = page.url()', ...block(`for (const row of ${keys})`, body)]), '}']
}

/** The code goes in as text, a line at a time, so that it cannot change what stands around it. */
function scriptLines({ id, code }: ScriptStep, { write, all, isInRepeat }: Context): string[] {
  const outputs = earlierSteps(all, id).map((step) => {
    if (step.kind === 'extract')
      return `outcome.extracts[${literal(step.as)}]${isInRepeat && !all.includes(step) ? '[row]' : ''}`
    return step.kind === 'script' ? `outcome.outputs[${literal(step.id)}]` : 'null'
  })
  const keys = new Set(Array.from(code.matchAll(/\bhelpers\.env\.([a-z_]\w*)/gi), ([, key]) => key))
  const env = Array.from(keys, (key) => `${key}: ${write.text(`{{env.${key}}}`)}`)
  return [
    '// Wheelhouse runs this code in a sandbox. Here it has none, and can do all that your account can.',
    'outcome.outputs ??= Object.create(null)',
    `outcome.outputs[${literal(id)}] = await userScript(page, [`,
    ...indented(code.split('\n').map((line) => `${literal(line)},`)),
    `], { outputs: [${outputs.join(', ')}], params: { ...values${isInRepeat ? ', row' : ''} }, env: {${env.join(', ')}} })`,
  ]
}

function ownLines(step: Step, context: Context): string[] {
  const { write } = context
  switch (step.kind) {
    case 'action':
      return isDialog(step) ? [] : actionLines(step, write)
    case 'sign_in':
      return signInLines(step, context)
    case 'repeat':
      return repeatLines(step, context)
    case 'person':
      return [`await byHand(${write.text(step.reason)})`]
    case 'goal':
      return ['// A script has no agent, so this goal is left to the person.', `await byHand(${write.text(step.goal)})`]
    case 'script':
      return scriptLines(step, context)
    case 'check':
      return [`await checkText(page, ${write.text(step.text)}${step.shown ? '' : ', { shown: false }'})`]
    case 'extract': {
      const target = step.target ? new Locators(write).of(step.target) : 'page.locator("body")'
      const [slot, value] = [`outcome.extracts[${literal(step.as)}]`, `await ${step.format}Of(${target})`]
      return [context.isInRepeat ? `${slot} = { ...${slot}, [row]: ${value} }` : `${slot} = ${value}`]
    }
  }
}

function dialogsFrom(steps: Step[], start: number): ActionStep[] {
  const step = steps[start]
  return step?.kind === 'action' && isDialog(step) ? [step, ...dialogsFrom(steps, start + 1)] : []
}

function stepsLines(steps: Step[], context: Context): string[] {
  const { write, prefix } = context
  return steps.flatMap((step, index) => {
    // The step before it has answered it, and for the routine's first, the opening of the start page has.
    if (isDialog(step) && (index > 0 || prefix === '')) return []
    const number = `${prefix}${index + 1}.`
    const action = step.kind === 'action' && !isDialog(step) ? step : undefined
    // These have their effect by their nature, and wait for it themselves.
    const isMove = /^(?:navigate|open|back|tab)$/.test(action?.action.type ?? '')
    const expects = isMove ? { download: action?.expects.download } : (action?.expects ?? {})
    const dialogs = dialogsFrom(steps, isDialog(step) ? index : index + 1)
    const lines = awaitingEffects(ownLines(step, { ...context, prefix: number }), dialogs, expects, write)
    const mayBeMissing = action?.optional && targetOf(action, write)
    return [
      ...(prefix === '' ? [''] : []),
      `await step(${literal(`${number} ${step.name || sentenceOf(step)}`)})`,
      ...(mayBeMissing ? block(`if (await isThere(${mayBeMissing}))`, lines) : lines),
    ]
  })
}

/** The statements that open the start page and take the steps. */
export function procedureLines(url: string, steps: Step[], write: Expressions): string[] {
  const open = actionLines({ kind: 'action', id: 'start', action: { type: 'navigate', url }, expects: {} }, write)
  const greetings = dialogsFrom(steps, 0)
  const rest = stepsLines(steps, { write, prefix: '', isInRepeat: false, all: steps })
  return ['await step("Open the start page")', ...awaitingEffects(open, greetings, {}, write), ...rest]
}
