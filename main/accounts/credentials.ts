import type { z } from 'zod'
import { explainIssues, WheelhouseError } from '#shared/errors'
import { CredentialOrigins, CredentialSecrets, VaultName } from '#shared/model/accounts'
import { parseSeed } from './totp.ts'

const Credential = CredentialSecrets.extend({ name: VaultName, origins: CredentialOrigins })
/** What an account signs in with, and where. */
export type Credential = z.output<typeof Credential>

/** Validates a credential, without quoting it in any error. A blank seed counts as none. */
export function checkCredential(given: z.input<typeof Credential>): Credential {
  const { data, error } = Credential.safeParse(given)
  if (error) throw new WheelhouseError('usage', explainIssues(error))
  const totp = data.totp?.trim() || null
  if (totp !== null) parseSeed(totp)
  return { ...data, origins: [...new Set(data.origins)], totp }
}
