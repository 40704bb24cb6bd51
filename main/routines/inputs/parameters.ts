import { basename } from 'node:path'
import { isIn } from '#main/actions/traits'
import { formatsOf, ISO_FORMAT } from '#main/values/date-formats'
import type { Clock } from '#main/values/dates'
import type { Reading } from '#main/values/field-values'
import { refuse } from '#shared/errors'
import type { Parameter, Procedure } from '#shared/model/routines'
import { mapSteps } from '#shared/model/steps'
import type { ActionStep } from '#shared/model/steps/action'
import { findNamed, foldName } from '#shared/text/names'
import { type DecimalSign, decimalSignOf, numbersIn } from '#shared/text/numbers'
import { actionSteps, everyText, rewrite, rewriteStep } from '../rewrite.ts'
import type { Rewriter } from '../steps/definition.ts'
import { parameterise } from '../targets/parameterise.ts'
import { replaceTemplates, valueNamed, type Values } from '../templates.ts'
import { formatOfDay, intoChoice } from './choices.ts'
import { groupsEntering, isCommonplace, isNamedAfter } from './fields.ts'
import { intoAddress, intoText } from './occurrences.ts'
import { keepingPickedRows } from './picked-rows.ts'
import type { Proposal } from './proposals.ts'
import { readValue } from './values.ts'

export { proposeParameters } from './proposals.ts'

/** Wherever the steps use `value`, they will use the parameter. What is left out is inferred. */
export type NewParameter = Partial<Parameter> & Proposal & { meantRows?: string[] }

/** What a parameter comes to: the value that is given for it, or else its default. */
export function readParameter(parameter: Parameter, given: Values, clock: Clock): Reading {
  const text = valueNamed(given, parameter.name) ?? parameter.default
  return text === null ? { problem: 'It needs a value.' } : readValue(parameter, text, clock)
}

/** A value for each parameter, as the steps use it. */
export function resolveValues(parameters: Parameter[], given: Values, clock: Clock): Values {
  const named = Object.keys(given).map((name) => ({ name }))
  for (const each of named) {
    if (findNamed(named, each.name) !== each) refuse(`The input "${each.name}" is given twice.`)
    if (findNamed(parameters, each.name)) continue
    const names = parameters.map(({ name }) => name).join(', ')
    refuse(`There is no input "${each.name}". The routine has ${names || 'none'}.`)
  }
  const entries = parameters.map((parameter) => {
    const reading = readParameter(parameter, given, clock)
    return [
      parameter.name,
      'value' in reading ? reading.value : refuse(`Input "${parameter.name}": ${reading.problem}`),
    ]
  })
  return Object.fromEntries(entries)
}

/** Puts `{{name}}` wherever the value stands as whole words. */
export function templating(value: string, name: string): Rewriter {
  return {
    action: (action) => intoChoice(action, value, name),
    text: (text) => intoText(text, value, name),
    address: (address) => intoAddress(address, value, name),
    description: (description) => parameterise(description, value, `{{${name}}}`),
  }
}

/**
 * A value that several fields got becomes the input in the one that the wish is for: by its step, by its label, or by
 * its turn when `isOneOfSeveral`. A wish that singles out none is for all.
 */
function withTemplates(procedure: Procedure, wish: NewParameter, isOneOfSeveral: boolean): Procedure {
  const { name, value, stepId } = wish
  const rewriter = keepingPickedRows(procedure, wish, templating(value, name))
  const groups = groupsEntering(procedure.steps, value)
  const isRest = procedure.parameters.some((each) => each.default === value)
  const own =
    groups.find((group) => group.some(({ id }) => id === stepId)) ??
    groups.find((group) => group.some((step) => isNamedAfter(name, step))) ??
    (isOneOfSeveral || isRest ? groups[0] : undefined)
  if (!own || (groups.length === 1 && !isRest)) return rewrite(procedure, rewriter)
  // Elsewhere a name most likely means the first field's, and a figure cannot be told.
  const takesRest = own === groups[0] && !isRest && !isCommonplace(value)
  const others = groups.filter((group) => group !== own).flat()
  if (!takesRest)
    return {
      ...procedure,
      steps: mapSteps(procedure.steps, (step) =>
        own.some(({ id }) => id === step.id) ? rewriteStep(step, rewriter) : step,
      ),
    }
  const all = rewrite(procedure, rewriter)
  return { ...all, steps: mapSteps(all.steps, (step) => others.find(({ id }) => id === step.id) ?? step) }
}

/** Puts `{{to}}` wherever `{{from}}` stands. */
export function renaming(from: string, to: string): Rewriter {
  return everyText((text) =>
    replaceTemplates(text, (template) =>
      foldName(template.name) === foldName(from) && !template.isEscaped
        ? template.text.replace(template.name, to)
        : undefined,
    ),
  )
}

const stepsTyping = ({ steps }: Procedure, value: string): ActionStep[] =>
  actionSteps(steps).filter(({ action }) => isIn(action, 'typing') && action.text === value)

function goesOnlyInto(inputType: string, procedure: Procedure, value: string): boolean {
  const fields = stepsTyping(procedure, value)
  return fields.length > 0 && fields.every(({ target }) => target?.type === inputType)
}

const formatOfPickedDay = ({ steps }: Procedure, value: string): string | undefined =>
  actionSteps(steps)
    .map(({ action }) => formatOfDay(action, value))
    .find(Boolean)

/** A value is text unless it is plainly more, so that a later one is not refused for want of a type that nobody chose. */
export function inferredType(procedure: Procedure, value: string): Parameter['type'] {
  if (formatsOf(value).length === 1 || formatOfPickedDay(procedure, value)) return 'date'
  const hasCents = /\d[.,]\d\d$/.test(value)
  const isNumeric = stepsTyping(procedure, value).some(({ target }) => hasCents || target?.role === 'spinbutton')
  return isNumeric && numbersIn(value).length > 0 ? 'number' : 'text'
}

/** A number input has a decimal point underneath, whatever it shows and whatever was given for it. */
function inferredDecimal(procedure: Procedure, value: string): DecimalSign | undefined {
  return goesOnlyInto('number', procedure, value) ? '.' : decimalSignOf(value)
}

function inferredFormat(procedure: Procedure, value: string): string | undefined {
  if (goesOnlyInto('date', procedure, value)) return undefined
  const picked = formatOfPickedDay(procedure, value)
  const [format, other] = picked ? [picked] : formatsOf(value)
  if (other)
    refuse(`"${value}" does not show whether the day or the month comes first. Give the format: ${format} or ${other}.`)
  if (!format) refuse(`"${value}" does not show how the site writes dates. Give the format, such as dd.MM.yyyy.`)
  return format === ISO_FORMAT ? undefined : format
}

/** An uploaded file and a secret are parameters from the start, so that they only take the name. */
function withRenamed(procedure: Procedure, old: Parameter, { name, value, default: preset }: NewParameter): Procedure {
  const renamed = { ...old, name, default: preset === undefined ? (old.secret ? value : old.default) : preset }
  const parameters = procedure.parameters.map((each) => (each === old ? renamed : each))
  return { ...rewrite(procedure, renaming(old.name, name)), parameters }
}

/** A journal does not say what a secret was, so a value that no step shows is taken for it, if there is no choice. */
function secretFor({ parameters }: Procedure, { name, value }: NewParameter): Parameter | undefined {
  const secrets = parameters.filter((each) => each.secret)
  const unknown = secrets.filter((each) => each.default === null)
  return (
    secrets.find((each) => each.default === value) ??
    findNamed(unknown, name) ??
    (unknown.length === 1 ? unknown[0] : undefined)
  )
}

export function addParameter(procedure: Procedure, wish: NewParameter, isOneOfSeveral = false): Procedure {
  const { name, value } = wish
  const { parameters } = procedure
  const files = parameters.filter(({ type }) => type === 'file')
  const file =
    files.find((each) => each.default === value) ??
    files.find((each) => each.default !== null && basename(each.default) === basename(value))
  const templated = value.trim() === '' ? procedure : withTemplates(procedure, wish, isOneOfSeveral)
  const isUnused = JSON.stringify(templated) === JSON.stringify(procedure)
  const existing = file ?? (isUnused ? secretFor(procedure, wish) : undefined)
  const namesake = findNamed(parameters, name)
  if (namesake && namesake !== existing) refuse(`There is an input "${namesake.name}" already.`)
  if (existing) return withRenamed(procedure, existing, wish)
  if (isUnused) {
    const holder = parameters.find((each) => each.default === value)
    if (holder) refuse(`"${value}" is the input "${holder.name}" already, and cannot be told apart for "${name}".`)
    refuse(
      `No step uses "${value}", so it cannot become the input "${name}". Give it as it was typed or shown, in whole words.`,
    )
  }
  const type = wish.type ?? inferredType(procedure, value)
  const format = type === 'date' ? (wish.format ?? inferredFormat(procedure, value)) : undefined
  const decimal = type === 'number' ? (wish.decimal ?? inferredDecimal(procedure, value)) : undefined
  const parameter = {
    name,
    type,
    default: wish.default === undefined ? value : wish.default,
    ...(format && { format }),
    ...(decimal && { decimal }),
  }
  return { ...templated, parameters: [...parameters, parameter] }
}

/** The longest value goes first, so that "Ann" does not take part of "Ann Lee". They are listed as they were given. */
export function addParameters(procedure: Procedure, wishes: NewParameter[]): Procedure {
  const hasField = ({ name, value }: NewParameter): number =>
    Number(
      groupsEntering(procedure.steps, value)
        .flat()
        .some((step) => isNamedAfter(name, step)),
    )
  const isOneOfSeveral = (wish: NewParameter): boolean =>
    wishes.some((each) => each !== wish && each.value === wish.value)
  const result = wishes
    .toSorted((a, b) => b.value.length - a.value.length || hasField(b) - hasField(a))
    .reduce((made, wish) => addParameter(made, wish, isOneOfSeveral(wish)), procedure)
  const place = ({ name }: Parameter): number => wishes.findIndex((wish) => wish.name === name)
  return { ...result, parameters: result.parameters.toSorted((a, b) => place(a) - place(b)) }
}
