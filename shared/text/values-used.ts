import type { Client } from '../commands/client.ts'
import { isSameInput } from '../model/dependents.ts'
import type { Parameter, ParameterValues } from '../model/routines.ts'
import { REDACTED } from '../secrets.ts'

export interface ValueUsed {
  name: string
  value: string
  /** None was given for it. */
  isDefault: boolean
}

/** What each input comes to now, fit to be shown. One that has no usable value is left for the run to refuse. */
export async function valuesUsed(
  client: Client,
  parameters: Parameter[],
  values: ParameterValues,
): Promise<ValueUsed[]> {
  const previews = await client.call('routines.previewValues', { parameters, values })
  return parameters.flatMap(({ name, secret }, index) => {
    const value = previews[index]?.value ?? null
    const isDefault = !Object.keys(values).some((given) => isSameInput(given, name))
    return value === null ? [] : { name, value: secret ? REDACTED : value, isDefault }
  })
}
