import type { ActionDefinition } from '#main/actions/definition'
import { isPlaceholderField, placeholdersIn } from '#main/secrets/placeholders'
import { problemOfFormat } from '#main/values/date-formats'
import { explainIssues, WheelhouseError } from '#shared/errors'
import { type Parameter, Procedure } from '#shared/model/routines'
import {
  allSteps,
  branchesOf,
  kindOfStep,
  MAX_NESTING,
  MAX_STEPS,
  numberOfStep,
  type Step,
  valuesGivenBy,
} from '#shared/model/steps'
import { CLOCK_VALUES, type NamedValue } from '#shared/model/steps/kind'
import { StartAddress } from '#shared/text/address'
import { findNamed, foldName } from '#shared/text/names'
import { piecesOf } from '#shared/text/templates'
import { readValue } from './inputs/values.ts'
import { textsOfStep } from './rewrite.ts'
import type { Surroundings } from './steps/definition.ts'
import { definitionOfStep } from './steps/registry.ts'
import { namesIn, replaceTemplates } from './templates.ts'

export interface Problem {
  /** Null when it is not one step's. */
  stepId: string | null
  problem: string
}

/** The actions that programs have registered. */
type Custom = readonly ActionDefinition[]

const MOST_TOLD = 5

function problemsOfName(reference: string, known: NamedValue[]): string[] {
  const [name = '', field] = reference.split('.')
  if (foldName(name) === 'env' && field) return []
  const types = known.filter((each) => findNamed([each], name)).map(({ type }) => type)
  const asPlainText = `write {{{{${reference}}} for the plain text {{${reference}}}.`
  if (types.length === 0 && foldName(name) === 'row') return ['{{row}} has a meaning only inside a for each over rows.']
  if (types.length === 0)
    return [`There is no input "${name}", and no earlier step gives that value. Add it, or ${asPlainText}`]
  const hasFields = types.some((type) => type === undefined || type === 'record' || type === 'list')
  const isPartOfDate = types.includes('date') && /^(?:year|month|day)$/i.test(field ?? '')
  return field === undefined || hasFields || isPartOfDate
    ? []
    : [`"${name}" is a ${types[0]}, and has no fields. Use {{${name}}}, or ${asPlainText}`]
}

function problemsOfText(text: string, known: NamedValue[]): string[] {
  const misspelt = placeholdersIn(text).filter(({ field }) => !isPlaceholderField(field))
  return [
    ...namesIn(text).flatMap((name) => problemsOfName(name, known)),
    ...misspelt.map((each) => `${each.text} must end in .username, .password or .totp.`),
  ]
}

function problemsOfStart(url: string, known: NamedValue[]): string[] {
  const isLeftOpen = typeof piecesOf(url)[0] === 'object'
  const isAddress = isLeftOpen || StartAddress.safeParse(replaceTemplates(url, () => '1')).success
  return [...(isAddress ? [] : [`The start page ${url} is not a web address.`]), ...problemsOfText(url, known)]
}

function problemsOfParameter(parameter: Parameter, all: Parameter[]): string[] {
  const { name, type, format } = parameter
  if (findNamed(all, name) !== parameter) return [`Two inputs are named "${name}".`]
  if (foldName(name) === 'row') return ['No input can be named "row", which is the row of a for each.']
  const ofFormat = type === 'date' && format ? problemOfFormat(format) : undefined
  if (ofFormat) return [`The format of "${name}": ${ofFormat}`]
  // A file may come and go between one run and the next.
  if (parameter.default === null || type === 'file') return []
  const reading = readValue(parameter, parameter.default, { now: new Date() })
  return 'problem' in reading ? [`The default of "${name}": ${reading.problem}`] : []
}

/** `before` are the values that the first of these steps can use. */
function problemsOfSteps(steps: Step[], before: NamedValue[], surroundings: Omit<Surroundings, 'values'>): Problem[] {
  const known = [...before]
  const { holders } = surroundings
  return steps.flatMap((step) => {
    if (holders.length > MAX_NESTING)
      return {
        stepId: step.id,
        problem: `It is inside more than ${MAX_NESTING} other steps. Move some into another routine.`,
      }
    const knownInside = [...known, ...(kindOfStep(step).givesInside?.(step) ?? [])]
    const ofItem = definitionOfStep(step).textsOfItem?.(step) ?? []
    const own = new Set([
      ...(definitionOfStep(step).problems?.(step, { ...surroundings, values: known }) ?? []),
      ...textsOfStep(step).flatMap((text) => problemsOfText(text, ofItem.includes(text) ? knownInside : known)),
    ])
    const inner = branchesOf(step).flatMap((branch) =>
      problemsOfSteps(branch.steps, knownInside, { ...surroundings, holders: [...holders, step] }),
    )
    known.push(...valuesGivenBy(step))
    return [...Array.from(own, (problem) => ({ stepId: step.id, problem })), ...inner]
  })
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
  const general = [
    ...(steps.length === 0 ? ['It has no steps.'] : []),
    ...(all.length > MAX_STEPS ? [`It has ${all.length} steps, and may have at most ${MAX_STEPS}.`] : []),
    ...problemsOfStart(url, parameters),
    ...parameters.flatMap((parameter) => problemsOfParameter(parameter, parameters)),
  ]
  return [
    ...general.map((problem) => ({ stepId: null, problem })),
    ...problemsOfIds(all),
    ...problemsOfSteps(steps, [...parameters, ...CLOCK_VALUES], { parameters, holders: [], customActions: custom }),
  ]
}

/** Throws a usage error that names the first problems, if there are any. */
export function refuseProblems({ steps }: Procedure, problems: Problem[], heading = 'The routine is not valid.'): void {
  if (problems.length === 0) return
  const told = problems
    .slice(0, MOST_TOLD)
    .map(({ stepId, problem }) => (stepId ? `Step ${numberOfStep(steps, stepId)}: ${problem}` : problem))
  const more = problems.length > MOST_TOLD ? ` And ${problems.length - MOST_TOLD} more.` : ''
  throw new WheelhouseError('usage', `${heading} ${told.join(' ')}${more}`)
}

export function validated(given: Procedure, custom: Custom = []): Procedure {
  const { data: procedure, error } = Procedure.safeParse(given)
  if (error) throw new WheelhouseError('usage', `The routine is not valid. ${explainIssues(error)}`)
  refuseProblems(procedure, problemsOf(procedure, custom))
  return procedure
}
