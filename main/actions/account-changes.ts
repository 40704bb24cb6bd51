/** What the actions that store something in an account share. They reach only those of the page's own origin. */

import type { SecretsForOrigin } from '#main/accounts/accounts'
import { ActionError } from '#main/browser/errors'
import type { Turn } from '#main/browser/turn'
import type { Stakes } from '#main/policy/policy'
import { messageOf } from '#shared/errors'
import type { CredentialSummary } from '#shared/model/accounts'
import { originOf } from '#shared/text/address'
import { findNamed } from '#shared/text/names'

/** Long enough for the person to answer a keychain's prompt. */
export const VAULT_MS = 90_000

export const knownAccount = ({ workspace, tab }: Turn, name: string): CredentialSummary | undefined =>
  findNamed(workspace.credentialBroker.at(originOf(tab.url)), name)

/** `lossIn` says what an account that is there already would lose. */
export function stakesOfStoring(
  turn: Turn,
  name: string,
  lossIn: (known: CredentialSummary) => string | false,
): Stakes {
  if (!turn.workspace.secrets.canBeKept)
    throw new ActionError('Nothing was done: a worker cannot keep a secret. Run this on your own computer.')
  const known = knownAccount(turn, name)
  return { changesAccount: name, consequence: (known && lossIn(known)) || undefined }
}

/** Returns the account's name. */
export function storeInAccount(turn: Turn, secrets: Omit<SecretsForOrigin, 'origin'>): Promise<string> {
  const storing = turn.workspace.credentialBroker.store({ ...secrets, origin: originOf(turn.tab.url) })
  return turn.wait(storing, VAULT_MS).catch((error: unknown) => {
    turn.signal.throwIfAborted()
    throw new ActionError(`Nothing was kept: ${messageOf(error)}`)
  })
}
