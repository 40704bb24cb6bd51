import { basename } from 'node:path'
import { isIn } from '#main/actions/traits'
import { formatsOf, ISO_FORMAT } from '#main/values/date-formats'
import type { Clock } from '#main/values/dates'
import type { Reading } from '#main/values/field-values'
import { refuse } from '#shared/errors'
import type { Parameter, Procedure } from '#shared/model/routines'
import type { ActionStep } from '#shared/model/steps/action'
import { findNamed, foldName } from '#shared/text/names'
import { type DecimalSign, decimalSignOf, numbersIn } from '#shared/text/numbers'
import { actionSteps, everyText, rewrite } from '../rewrite.ts'
import type { Rewriter } from '../steps/definition.ts'
import { parameterise } from '../targets/parameterise.ts'
import { replaceTemplates, valueNamed, type Values } from '../templates.ts'
import { intoAddress, intoText } from './occurrences.ts'
import { readValue } from './values.ts'

export { proposeParameters } from './proposals.ts'

/** Wherever the steps use `value`, they will use the parameter. What is left out is inferred. */
export type NewParameter = Partial<Parameter> & { name: string; value: string }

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
    text: (text) => intoText(text, value, name),
    address: (address) => intoAddress(address, value, name),
    description: (description) => parameterise(description, value, `{{${name}}}`),
  }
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

/** A value is text unless it is plainly more, so that a later one is not refused for want of a type that nobody chose. */
export function inferredType(procedure: Procedure, value: string): Parameter['type'] {
  if (formatsOf(value).length === 1) return 'date'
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
  const [format, other] = formatsOf(value)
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

export function addParameter(procedure: Procedure, wish: NewParameter): Procedure {
  const { name, value } = wish
  const { parameters } = procedure
  const files = parameters.filter(({ type }) => type === 'file')
  const file =
    files.find((each) => each.default === value) ??
    files.find((each) => each.default !== null && basename(each.default) === basename(value))
  const templated = value.trim() === '' ? procedure : rewrite(procedure, templating(value, name))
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
  const result = wishes.toSorted((a, b) => b.value.length - a.value.length).reduce(addParameter, procedure)
  const place = ({ name }: Parameter): number => wishes.findIndex((wish) => wish.name === name)
  return { ...result, parameters: result.parameters.toSorted((a, b) => place(a) - place(b)) }
}
