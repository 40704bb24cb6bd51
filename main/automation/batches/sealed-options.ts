/** An address among a batch's options may hold a key. It is stored with that hidden, and kept whole under the vault. */

import type { SealedValues } from '#main/accounts/vault/sealed-values'
import { mapText } from '#main/secrets/matching/own-records'
import { BatchOptions } from '#shared/model/batches'
import { secretsInAddresses, withAddressSecretsHidden } from '#shared/secrets/in-addresses'

const SUBJECT = "Part of an address in the batch's options"

export const holdsSecrets = (options: BatchOptions): boolean => secretsInAddresses(JSON.stringify(options)).length > 0

export async function sealOptions(options: BatchOptions, vault: SealedValues): Promise<BatchOptions> {
  const whole = new Set<string>()
  const shown = mapText(options, (text) => {
    const hidden = withAddressSecretsHidden(text)
    if (hidden !== text) whole.add(text)
    return hidden
  })
  if (whole.size === 0) return options
  const sealed = await Promise.all([...whole].map((value) => vault.seal({ value }, SUBJECT)))
  return { ...BatchOptions.parse(shown), sealed: [...sealed, ...(options.sealed ?? [])] }
}

/** A secret goes back only into the very address that it came from. */
export async function openOptions(
  { sealed = [], ...options }: BatchOptions,
  vault: SealedValues,
): Promise<BatchOptions> {
  const whole = await Promise.all(sealed.map(async (text) => (await vault.open(text, SUBJECT)).value))
  return BatchOptions.parse(
    mapText(options, (text) => whole.find((each) => withAddressSecretsHidden(each) === text) ?? text),
  )
}
