import { Script } from 'node:vm'
import { z } from 'zod'
import type { ActionDefinition } from '#main/actions/definition'
import { definitionOf, parseAction } from '#main/actions/parse'
import { keysOf } from '#main/browser/input/keyboard'
import { isPlaceholderField, placeholdersIn } from '#main/secrets/placeholders'
import { problemOfFormat } from '#main/values/date-formats'
import { explainIssues, messageOf, WheelhouseError } from '#shared/errors'
import { type ActionStep, MAX_STEPS, type Parameter, Procedure, type Step } from '#shared/model/routines'
import { StartAddress } from '#shared/text/address'
import { findNamed, foldName } from '#shared/text/names'
import { readValue } from './inputs/values.ts'
import { allSteps, everyText, rewriteStep } from './rewrite.ts'
import { namesIn, piecesOf, replaceTemplates } from './templates.ts'

export interface Problem {
  /** Null when it is not one step's. */
  stepId: string | null
  problem: string
}

/** The actions that programs have registered. */
type Custom = readonly ActionDefinition[]

const MOST_TOLD = 5
const SIGN_IN_NAMES = ['username', 'password', 'totp']
/** A routine ends after its last step, and has a kind of step for asking the person. */
const ONLY_THE_AGENTS = ['ask_person', 'complete', 'fail']
const ANY_ELEMENT = { ref: 'e1' }

function problemsOfName(name: string, known: string[]): string[] {
  const folded = foldName(name)
  if (folded.startsWith('env.') || known.includes(folded)) return []
  if (folded === 'row') return ['{{row}} has a meaning only inside a repeat.']
  return [`There is no parameter "${name}". Add it, or write {{{{${name}}} for the plain text {{${name}}}.`]
}

function problemsOfText(text: string, known: string[]): string[] {
  const misspelt = placeholdersIn(text).filter(({ field }) => !isPlaceholderField(field))
  return [
    ...namesIn(text).flatMap((name) => problemsOfName(name, known)),
    ...misspelt.map((each) => `${each.text} must end in .username, .password or .totp.`),
  ]
}

function problemsOfStart(url: string, known: string[]): string[] {
  const isLeftOpen = typeof piecesOf(url)[0] === 'object'
  const isAddress = isLeftOpen || StartAddress.safeParse(replaceTemplates(url, () => '1')).success
  return [...(isAddress ? [] : [`The start page ${url} is not a web address.`]), ...problemsOfText(url, known)]
}

function problemsOfParameter(parameter: Parameter, all: Parameter[]): string[] {
  const { name, type, format } = parameter
  if (findNamed(all, name) !== parameter) return [`Two parameters are named "${name}".`]
  if (foldName(name) === 'row') return ['No parameter can be named "row", which is the row of a repeat.']
  const ofFormat = type === 'date' && format ? problemOfFormat(format) : undefined
  if (ofFormat) return [`The format of "${name}": ${ofFormat}`]
  // A file may come and go between one run and the next.
  if (parameter.default === null || type === 'file') return []
  const reading = readValue(parameter, parameter.default, { now: new Date() })
  return 'problem' in reading ? [`The default of "${name}": ${reading.problem}`] : []
}

/** Otherwise a routine from somebody else could name any file of this machine. */
function isFileParameter(file: string, parameters: Parameter[]): boolean {
  const [first, second] = piecesOf(file)
  return typeof first === 'object' && !first.isEscaped && !second && findNamed(parameters, first.name)?.type === 'file'
}

/** What a template comes to is known only in a run, and is checked then. */
function exceptTemplates(definition: ActionDefinition, action: ActionStep['action']): ActionDefinition {
  const templated = Object.keys(definition.fields.shape).filter(
    (field) => namesIn(JSON.stringify(action[field]) ?? '').length > 0,
  )
  return {
    ...definition,
    fields: definition.fields.extend(Object.fromEntries(templated.map((field) => [field, z.unknown()]))),
  }
}

function problemsOfAction({ action, target, to }: ActionStep, parameters: Parameter[], custom: Custom): string[] {
  const { type } = action
  if (ONLY_THE_AGENTS.includes(type)) return [`Only the agent can use ${type}. It cannot be a step.`]
  if (action.ref || action.coordinates) return ['A ref or coordinates do not outlast a page. Describe the target.']
  const definition = definitionOf(type, custom)
  const needsTarget = definition?.target === 'required'
  if (needsTarget && !target && !action.selector) return [`The ${type} action has no target.`]
  if (type === 'drag' && !to) return ['The drag has no target to drop on.']
  try {
    parseAction(
      { ...action, ...(target && ANY_ELEMENT), ...(to && { to: ANY_ELEMENT }) },
      custom.map((each) => exceptTemplates(each, action)),
    )
    if (type === 'press' && namesIn(String(action.key)).length === 0) keysOf(String(action.key))
  } catch (error) {
    const remedy = definition ? '' : ' For one of your own, start the program that registers it.'
    return [messageOf(error) + remedy]
  }
  if (type === 'wait' && !action.text && typeof action.ms !== 'number') return ['Give wait either ms or text.']
  if (type === 'scroll' && (action.direction ?? action.y) === undefined) return ['Give scroll a direction or a y.']
  const files = type === 'upload' ? [action.files].flat().map(String) : []
  return files
    .filter((file) => !isFileParameter(file, parameters))
    .map((file) => `An upload takes only file parameters, and "${file}" is not one.`)
}

/** The code is only compiled here, and never run. */
function problemsOfCode(code: string): string[] {
  if (code.trim() === '') return ['The script has no code.']
  try {
    new Script(`(async function () {${code}\n})`, { filename: 'script' })
    return []
  } catch (error) {
    const line = /^script:(\d+)/.exec(String(Reflect.get(Object(error), 'stack')))?.[1]
    return [
      `SyntaxError: ${messageOf(error)}${line ? ` (line ${Math.min(Number(line), code.split('\n').length)})` : ''}`,
    ]
  }
}

function problemsOfStep(step: Step, known: string[], parameters: Parameter[], custom: Custom): Problem[] {
  const own = step.kind === 'action' ? problemsOfAction(step, parameters, custom) : []
  if (step.kind === 'script') own.push(...problemsOfCode(step.code))
  rewriteStep(
    'steps' in step ? { ...step, steps: [] } : step,
    everyText((text) => {
      own.push(...problemsOfText(text, known))
      return text
    }),
  )
  const knownInside = [...known, ...(step.kind === 'repeat' ? ['row'] : SIGN_IN_NAMES)]
  const inner: Step[] = 'steps' in step ? step.steps : []
  return [
    ...Array.from(new Set(own), (problem) => ({ stepId: step.id, problem })),
    ...inner.flatMap((each) => problemsOfStep(each, knownInside, parameters, custom)),
  ]
}

function problemsOfIds(steps: Step[]): Problem[] {
  const seen = new Set<string>()
  return steps
    .filter(({ id }) => seen.has(id) || !seen.add(id))
    .map(({ id }) => ({ stepId: id, problem: `Two steps have the id "${id}".` }))
}

/** What keeps a procedure from being saved or run. */
export function problemsOf({ url, parameters, steps }: Procedure, custom: Custom = []): Problem[] {
  const all = allSteps(steps)
  const known = parameters.map(({ name }) => foldName(name))
  const general = [
    ...(steps.length === 0 ? ['It has no steps.'] : []),
    ...(all.length > MAX_STEPS ? [`It has ${all.length} steps, and may have at most ${MAX_STEPS}.`] : []),
    ...problemsOfStart(url, known),
    ...parameters.flatMap((parameter) => problemsOfParameter(parameter, parameters)),
  ]
  return [
    ...general.map((problem) => ({ stepId: null, problem })),
    ...problemsOfIds(all),
    ...steps.flatMap((step) => problemsOfStep(step, known, parameters, custom)),
  ]
}

/** As the operator counts them: "3", or "3.2" for the second step inside the third. */
export function numberOfStep(steps: Step[], id: string): string | undefined {
  for (const [index, step] of steps.entries()) {
    if (step.id === id) return String(index + 1)
    const inner = 'steps' in step ? numberOfStep(step.steps, id) : undefined
    if (inner) return `${index + 1}.${inner}`
  }
  return undefined
}

/** Throws a usage error that names the first problems. */
export function validated(given: Procedure, custom: Custom = []): Procedure {
  const { data: procedure, error } = Procedure.safeParse(given)
  if (error) throw new WheelhouseError('usage', `The routine is not valid. ${explainIssues(error)}`)
  const problems = problemsOf(procedure, custom)
  if (problems.length === 0) return procedure
  const told = problems
    .slice(0, MOST_TOLD)
    .map(({ stepId, problem }) => (stepId ? `Step ${numberOfStep(procedure.steps, stepId)}: ${problem}` : problem))
  const more = problems.length > MOST_TOLD ? ` And ${problems.length - MOST_TOLD} more.` : ''
  throw new WheelhouseError('usage', `The routine is not valid. ${told.join(' ')}${more}`)
}
