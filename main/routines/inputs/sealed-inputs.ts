/** The values of secret inputs are stored sealed, and opened only for a run. */

import type { SealedValues } from '#main/accounts/vault/sealed-values'
import { refuse } from '#shared/errors'
import type { Parameter, Procedure } from '#shared/model/routines'
import { isSealed } from '#shared/secrets'
import { secretsInAddresses } from '#shared/secrets/in-addresses'
import { findNamed } from '#shared/text/names'
import { valueNamed, type Values } from '../templates.ts'

const subjectOf = (name: string): string => `The value of the input "${name}"`

export async function withSealedDefaults(
  procedure: Procedure,
  vault: SealedValues,
  { isProgramsOwn }: { isProgramsOwn?: boolean } = {},
): Promise<Procedure> {
  const sealed = async (parameter: Parameter): Promise<Parameter> => {
    const { secret, default: value } = parameter
    return secret && value && !isSealed(value)
      ? { ...parameter, default: await vault.seal({ value, isProgramsOwn }, subjectOf(parameter.name)) }
      : parameter
  }
  return { ...procedure, parameters: await Promise.all(procedure.parameters.map(sealed)) }
}

export async function sealValues(parameters: Parameter[], values: Values, vault: SealedValues): Promise<Values> {
  const entries = Object.entries(values).map(async ([name, value]) => {
    const isSecret = findNamed(parameters, name)?.secret ?? secretsInAddresses(value).length > 0
    return [name, isSecret && value && !isSealed(value) ? await vault.seal({ value }, subjectOf(name)) : value] as const
  })
  return Object.fromEntries(await Promise.all(entries))
}

/**
 * `given`, with the sealed defaults added, and all opened. `isTrusted` is off where a program could have a secret of the
 * operator's typed into a page of its own choosing.
 */
export async function openValues(
  parameters: Parameter[],
  given: Values,
  vault: SealedValues,
  { isTrusted }: { isTrusted: boolean },
): Promise<Values> {
  const defaults = parameters.flatMap(({ name, default: preset }) =>
    preset !== null && isSealed(preset) && valueNamed(given, name) === undefined ? [[name, preset] as const] : [],
  )
  const entries = [...Object.entries(given), ...defaults].map(async ([name, text]) => {
    if (!isSealed(text)) return [name, text] as const
    const { value, isProgramsOwn } = await vault.open(text, `The kept value of "${name}"`)
    if (isTrusted || isProgramsOwn) return [name, value] as const
    return refuse(`Give a value for "${name}". The operator's own is used only with the routine as they know it.`)
  })
  return Object.fromEntries(await Promise.all(entries))
}
