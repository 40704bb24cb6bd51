import { isSameInput } from '#shared/model/dependents'
import type { Parameter, ParameterValues } from '#shared/model/routines'

const valueFor = (values: ParameterValues, { name }: Parameter): string | undefined =>
  Object.entries(values).find(([given]) => isSameInput(given, name))?.[1]

/** What the fields show, and so what runs: each input's value, or else its default. One with neither is left out. */
export function shownValues(parameters: Parameter[], values: ParameterValues): ParameterValues {
  const entries = parameters.map((parameter) => [parameter.name, valueFor(values, parameter) ?? parameter.default])
  return Object.fromEntries(entries.filter(([, value]) => value !== null))
}

/** The names of the values that no input takes any more. */
export function lostAmong(parameters: Parameter[], values: ParameterValues): string[] {
  return Object.keys(values).filter((given) => !parameters.some(({ name }) => isSameInput(given, name)))
}

/** A lost value may be meant for a new input. So a new one then has no default, and must be filled in. */
export function withoutNewDefaults(parameters: Parameter[], earlier: ParameterValues): Parameter[] {
  if (lostAmong(parameters, earlier).length === 0) return parameters
  return parameters.map((each) => (valueFor(earlier, each) === undefined ? { ...each, default: null } : each))
}

/** For sending. It throws rather than leave an input to a default that its field did not show. */
export function checkedValues(parameters: Parameter[], values: ParameterValues): ParameterValues {
  const shown = shownValues(parameters, values)
  const missing = parameters.find(({ name }) => !Object.hasOwn(shown, name))
  if (missing) throw new Error(`The input “${missing.name}” needs a value.`)
  return shown
}
